"""What `trim` removes, keeps and adds."""

import unittest

from assembler import (CAPABILITIES, OPCODES, declarations, function, instructions, shader, swapped,
                       without)
from harness import DATA, SAMPLES
from pieces import SCENE, SpirvTest, block, bound, buffer, loaded, trace, varying, verdicts

DEAD_CODE = ("--dead-code",)
WIDE_SUM = "%sum = FAdd %double %undef_double %undef_double"


def count(module, opcode):
    return sum(number == int(OPCODES[opcode][1]) for _, number, _ in instructions(module))


class PeerTest(SpirvTest):
    """The inputs on which spirv-opt --trim-capabilities has been seen to fall short."""

    def test_ray_query_after_its_binding_was_stripped(self):
        self.assert_trims(shader("Shader RayQueryKHR"), "RayQueryKHR SPV_KHR_ray_query")

    def test_ray_query_with_its_unused_binding(self):
        module = shader("Shader RayQueryKHR", SCENE)
        self.assertEqual(self.trim(module), module)
        self.assert_trims(module, "RayQueryKHR SPV_KHR_ray_query", options=DEAD_CODE)

    def test_ray_query_beside_a_ray_pipeline(self):
        self.assert_trims(shader("RayQueryKHR RayTracingKHR", trace(), "RayGenerationKHR"),
                          "RayQueryKHR SPV_KHR_ray_query")

    def test_geometry_for_primitive_id_in_a_hit_shader(self):
        body = varying("in", "Input", "int", "BuiltIn PrimitiveId") + "%x = Load %int %in"
        self.assert_trims(shader("Geometry RayTracingKHR", body, "ClosestHitKHR"), "Geometry")

    def test_float16_only_for_storage(self):
        body = loaded("half") + "%wide = FConvert %float %value"
        self.assert_trims(shader("Shader Float16 StorageBuffer16BitAccess", body), "Float16")

    def test_float16_only_for_bfloat16(self):
        body = "%wide = FConvert %float %undef_bfloat"
        self.assert_trims(shader("Shader Float16 BFloat16TypeKHR", body), "Float16")

    def test_device_scope_with_only_workgroup_scopes(self):
        self.assert_trims(shader("Shader VulkanMemoryModel VulkanMemoryModelDeviceScope",
                                 "MemoryBarrier %uint_2 %uint_72", model="Logical Vulkan"),
                          "VulkanMemoryModelDeviceScope")

    def test_unused_variable_pointers(self):
        self.assert_trims(shader("Shader VariablePointers", loaded("uint")), "VariablePointers")

    def test_16_bit_storage_without_arithmetic(self):
        for capability, body in (
                ("UniformAndStorageBuffer16BitAccess", loaded("half", "Uniform")),
                ("StoragePushConstant16", loaded("ushort", "PushConstant")),
                ("StorageBuffer16BitAccess", loaded("half")),
                ("StorageInputOutput16", varying("in", "Input", "half", "Location 0"))):
            self.assert_trims(shader("Shader " + capability, body, "Vertex"), "")

    def test_needed_capability_that_was_only_implied(self):
        elect = "%x = GroupNonUniformElect %bool %uint_3"
        self.assert_trims(shader("Shader GroupNonUniformVote", elect), "GroupNonUniformVote",
                          "GroupNonUniform")
        self.assert_trims(shader("Geometry"), "Geometry", "Shader")

    def test_extensions_are_judged_by_the_header(self):
        old = shader("Shader StoragePushConstant16", loaded("half", "PushConstant"), version="1.0")
        self.assertIn("SPV_KHR_16bit_storage", declarations(self.assert_trims(old, "")))
        model = shader("Shader VulkanMemoryModel", version="1.3", model="Logical Vulkan")
        self.assertIn("SPV_KHR_vulkan_memory_model", declarations(self.assert_trims(model, "")))
        self.assert_trims(shader("Shader StoragePushConstant16 SPV_KHR_16bit_storage",
                                 loaded("half", "PushConstant")), "SPV_KHR_16bit_storage")

    def test_ray_flag_that_skips_boxes(self):
        module = shader("RayTracingKHR RayTraversalPrimitiveCullingKHR", trace("%uint_512"),
                        "RayGenerationKHR")
        self.assert_trims(module, "SPV_KHR_ray_query")

    def test_subgroup_memory_scope(self):
        self.assert_trims(shader("Shader GroupNonUniform", "MemoryBarrier %uint_3 %uint_72"), "")

    def test_storage_buffer_covered_by_the_uniform_capability(self):
        body = loaded("half") + "%x = FNegate %half %value"
        self.assert_trims(shader("Shader Float16 UniformAndStorageBuffer16BitAccess", body),
                          "UniformAndStorageBuffer16BitAccess", "StorageBuffer16BitAccess")

    def test_recursive_type(self):
        pointer = "%ptr_PhysicalStorageBuffer_node"
        body = f"""TypeForwardPointer {pointer} PhysicalStorageBuffer; %node = TypeStruct {pointer}
            MemberDecorate %node 0 Offset 0; {pointer} = TypePointer PhysicalStorageBuffer %node"""
        module = shader("Shader PhysicalStorageBufferAddresses Int16", body,
                        model="PhysicalStorageBuffer64 GLSL450")
        self.assert_trims(module, "Int16")
        self.assertEqual(count(self.trim(module, *DEAD_CODE), "TypeStruct"), 0)


class TrimTest(SpirvTest):
    def test_each_of_vulkans_capabilities_goes_from_a_module_that_does_not_use_it(self):
        names = [name for name, row in CAPABILITIES.items() if row[2] == "IN_VULKAN"]
        plain = shader(version="1.6")
        stay = {name for name in names
                if self.trim(shader("Shader " + name, version="1.6")) != plain}
        self.assertEqual(stay, {"DescriptorHeapEXT", "TileShadingQCOM"})
        self.assertGreaterEqual(len(names), 201)

    def test_an_implied_capability_is_written_out_with_its_extension(self):
        module = shader("Shader RayTraversalPrimitiveCullingKHR", "%query = TypeRayQueryKHR")
        self.assert_trims(module.replace(b"SPV_KHR_ray_query\0\0", b"SPV_KHR_ray_tracing"),
                          "RayTraversalPrimitiveCullingKHR SPV_KHR_ray_tracing",
                          "RayQueryKHR SPV_KHR_ray_query")

    def test_what_is_unknown_stays_and_an_unknown_use_keeps_all(self):
        self.assert_trims(shader("Shader Int64 9999 SPV_NEW_idea"), "Int64")
        for body in ("9999 %uint_1", "Decorate %main 9999 1 2", '%set = ExtInstImport "New.1"'):
            module = shader("Shader Int64", body, functions=function("unused"))
            self.assertEqual(self.trim(module, *DEAD_CODE), module)
            report = self.report(module)
            self.assertEqual(verdicts(report, "capability")["Int64"], "unprovable")
            self.assertEqual([one["id"] for one in report["diagnostics"]], ["grammar-unknown"])

    def test_byte_order_is_kept(self):
        module = shader("Shader RayQueryKHR Float64", WIDE_SUM)
        self.assertEqual(self.trim(swapped(module)), swapped(shader("Shader Float64", WIDE_SUM)))

    def test_a_missing_capability_is_refused_or_added(self):
        module = without(shader("Shader ShaderClockKHR", "%x = ReadClockKHR %v2uint %uint_3"),
                         "ShaderClockKHR").replace(b"SPV_KHR_shader_clock", b"SPV_KHR_quad_control")
        output = self.folder / "out.spv"
        result = self.dxflags("trim", self.write("in.spv", module), "-o", output, status=1)
        self.assertIn("ShaderClockKHR is needed", result.stderr)
        self.assertFalse(output.exists())
        self.assert_trims(module, "SPV_KHR_quad_control", "ShaderClockKHR SPV_KHR_shader_clock",
                          ("--add-missing",))

    def test_in_place_and_its_messages(self):
        path = self.write("in.spv", shader("Shader Int64"))
        self.assertIn("removed capability Int64", self.dxflags("trim", path, "-o", path).stdout)
        self.assertIn("nothing to change", self.dxflags("trim", path, "-o", path).stdout)
        self.assertEqual(path.read_bytes(), shader())

    def test_other_inputs_are_refused(self):
        output = self.folder / "out.spv"
        for path, message in ((next(DATA.rglob("*.dxil")), "not SPIR-V"),
                              (self.write("cut.spv", shader()[:-4]), "cut short")):
            self.assertIn(message, self.dxflags("trim", path, "-o", output, status=1).stderr)
        self.assertFalse(output.exists())


class DeadCodeTest(SpirvTest):
    def test_a_dead_function_holds_its_capability(self):
        module = shader("Shader Float64", functions=function("unused", WIDE_SUM))
        report = self.report(module)
        self.assertEqual(verdicts(report, "capability")["Float64"], "held by dead code")
        self.assertEqual([one["id"] for one in report["diagnostics"]], ["held-by-dead-code"])
        self.assertEqual(report["functions"][0]["needed"]["capabilities"], ["Shader"])
        self.assert_trims(module, "")
        trimmed = self.assert_trims(module, "Float64", options=DEAD_CODE)
        self.assertEqual(count(trimmed, "Function"), 1)

    def test_dead_loads_go_with_their_resources_and_effects_stay(self):
        body = (varying("in", "Input", "uint", "Location 0") + "%kept = Load %uint %in\n" +
                varying("spare", "Input", "uint", "Location 1") + "%lost = Load %uint %spare\n" +
                varying("out", "Output", "uint", "Location 0") + buffer("uint") +
                bound("unread", "Uniform", "block", 1) + "Store %member %kept")
        trimmed = self.trim(shader(body=body, stage="Vertex"), *DEAD_CODE)
        self.assertEqual(verdicts(self.report(trimmed), "variable"),
                         {"input location 0": "live", "set 0 binding 0": "live",
                          "output location 0": "unreferenced"})

    def test_an_input_that_turns_on_sample_shading_stays(self):
        body = varying("in", "Input", "v2float", "BuiltIn SamplePosition")
        module = shader("Shader SampleRateShading", body, "Fragment")
        self.assertEqual(self.trim(module, *DEAD_CODE), module)
        self.assertEqual(self.report(module)["diagnostics"], [])

    def test_a_counter_goes_after_its_buffer(self):
        body = (block("uint") + bound("counter", "StorageBuffer", "block", 1) +
                bound("items", "StorageBuffer", "block") +
                "DecorateId %items CounterBuffer %counter")
        self.assertEqual(count(self.trim(shader(body=body), *DEAD_CODE), "Variable"), 0)

    def test_debug_information_survives(self):
        trimmed = self.trim((SAMPLES / "spirv" / "debug_info.spv").read_bytes(), *DEAD_CODE)
        cause = self.objects("why", "Float64", self.write("lean.spv", trimmed))[0]["causes"][0]
        self.assertEqual(cause["line"], 13)


if __name__ == "__main__":
    unittest.main()
