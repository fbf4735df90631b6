"""Interfaces, opaque stores, causes, and the four public reports behind them."""

import unittest

from assembler import assemble, function, shader, swapped
from harness import DATA, SAMPLES, diagnostics, errors
from pieces import SCENE, SpirvTest, block, bound, image, loaded, requirement, varying, verdicts

INPUT = varying("in", "Input", "float", "Location 0")
OUTPUT = varying("out", "Output", "float", "Location 0")
LOCAL = "%local = Variable %ptr_Function_float Function\n"
READ = "%read = Load %float %in\n"
PRIVATE = "\n%global = Variable %ptr_Private_float Private\n"


def sample(name):
    return SAMPLES / "spirv" / f"{name}.spv"


def data(name):
    return DATA / "spirv" / f"{name}.spv"


def of_value(body, result):
    return "\n%maps = TypeFunction %float %float" + function(
        "helper", body, "%float None %maps", "%given = FunctionParameter %float",
        f"ReturnValue {result}")


def of_pointer(body):
    return "\n%fills = TypeFunction %void %ptr_Function_float" + function(
        "helper", body, "%void None %fills", "%given = FunctionParameter %ptr_Function_float")


CALL = "%result = FunctionCall %float %helper %read\n"
FILL = "%call = FunctionCall %void %helper %local\n"
FILLER = of_pointer(READ + "Store %given %read")
SETTER = PRIVATE + function("helper", READ + "Store %global %read")
SET = "%call = FunctionCall %void %helper\n"

# The state of the input, the body of main, and other functions.
LIVENESS = [
    ("unreferenced", "", ""),
    ("unreferenced", "", function("unused", READ + "Store %out %read")),
    ("referenced", READ + "%x = FNegate %float %read", ""),
    ("live", READ + "%x = FNegate %float %read; Store %out %x", ""),
    ("referenced", LOCAL + READ + "Store %local %read; %x = Load %float %local", ""),
    ("live", LOCAL + READ + "Store %local %read; %x = Load %float %local; Store %out %x", ""),
    ("live", LOCAL + "CopyMemory %local %in; CopyMemory %out %local", ""),
    ("referenced", READ + CALL, of_value("", "%given")),
    ("referenced", READ + CALL + "Store %out %result", of_value("", "%float_0")),
    ("live", READ + CALL + "Store %out %result", of_value("", "%given")),
    ("live", READ + CALL, of_value("Store %out %given", "%float_0")),
    ("referenced", LOCAL + FILL, FILLER),
    ("live", LOCAL + FILL + "%x = Load %float %local; Store %out %x", FILLER),
    ("referenced", SET, SETTER),
    ("live", SET + "%x = Load %float %global; Store %out %x", SETTER),
    ("live", READ + "%low = FOrdLessThan %bool %read %float_0; SelectionMerge %on None\n"
     "BranchConditional %low %stop %on; %stop = Label; Kill; %on = Label", ""),
]


class PublicReportTest(SpirvTest):
    def test_ray_query_left_behind(self):
        report = self.objects("check", sample("ray_query_left"))[0]
        self.assertEqual([one["feature"] for one in diagnostics(report, "over-declared")],
                         ["RayQueryKHR", "SPV_KHR_ray_query"])
        self.assert_trims(sample("ray_query_left").read_bytes(), "RayQueryKHR SPV_KHR_ray_query")

    def test_the_variable_that_holds_ray_query_is_named(self):
        module = shader("Shader RayQueryKHR", SCENE, unlisted="%scene")
        held = diagnostics(self.report(module), "held-by-dead-code")[0]
        self.assertIn("variable 'scene'", held["message"])
        path = self.write("held.spv", module)
        self.assertEqual(self.objects("why", "RayQueryKHR", path)[0]["causes"][0]["resource"],
                         "scene")
        self.assertIn("kept capability RayQueryKHR, which only --dead-code",
                      self.dxflags("trim", path, "-o", path).stdout)

    def test_every_unlisted_extension_is_blamed_for_dead_inputs_and_opaque_stores(self):
        body = ("%copy = Variable %ptr_Function_image Function\n" + INPUT +
                image("2D 0 0 0 1 Unknown") + "Store %copy %handle")
        report = self.report(shader("Shader SPV_KHR_float_controls SPV_NEW_idea", body), status=1)
        for wanted in "cleanup-blocked", "opaque-store":
            self.assertIn("SPV_KHR_float_controls and SPV_NEW_idea, which are",
                          diagnostics(report, wanted)[0]["message"])

    def test_cleanup_blocked_by_an_extension(self):
        for name, extension, dead in (
                ("cleanup_blocked", "SPV_INTEL_subgroups", ["set 0 binding 1", "set 0 binding 2"]),
                ("dead_inputs", "SPV_KHR_fragment_shading_rate",
                 [f"set 0 binding {n}" for n in range(3)] +
                 [f"input location {n}" for n in (0, 1)])):
            found = diagnostics(self.objects("check", sample(name))[0], "cleanup-blocked")
            self.assertEqual([one["feature"] for one in found], dead)
            self.assertTrue(all(extension in one["message"] for one in found))

    def test_a_listed_extension_gets_no_blame(self):
        for extension, wanted in (("SPV_KHR_float_controls", "cleanup-blocked"),
                                  ("SPV_KHR_multiview", "unused-variable")):
            report = self.report(shader("Shader " + extension, INPUT + READ, "Vertex"))
            self.assertIn("loaded but never used", diagnostics(report, wanted)[0]["message"])

    def test_opaque_stores(self):
        report = self.objects("check", data("opaque_store_runtime_choice.2"), status=1)[0]
        self.assertEqual([(one["id"], one["function"]) for one in errors(report)],
                         [("opaque-store", "src.main")] * 2)
        self.assertIn("from 'day' into 'chosen'", errors(report)[0]["message"])
        self.assertIn("from 'night' into 'chosen'", errors(report)[1]["message"])

    def test_an_opaque_copy_is_a_warning_even_in_a_dead_function(self):
        body = ('%copy = Variable %ptr_Function_image Function; Name %copy "copy"\n' +
                "CopyMemory %copy %texture")
        globals_ = "\n" + image("2D 0 0 0 1 Unknown").rsplit("%handle", 1)[0]
        found = diagnostics(self.report(shader(functions=globals_ + function("unused", body))),
                            "opaque-store")
        self.assertEqual([(one["severity"], one["function"]) for one in found],
                         [("warning", "unused")])
        self.assertIn("from 'texture' into 'copy'", found[0]["message"])

    def test_an_unused_push_constant_on_both_sides_of_1_4(self):
        old, new = self.objects("show", data("unused_push_constant.2"),
                                sample("push_constant_kept"))
        for report in old, new:
            self.assertEqual(requirement(report, "push constant")["verdict"], "unreferenced")
            self.assertEqual(requirement(report, "input location 0")["verdict"], "live")
        self.assertIsNone(requirement(old["functions"][0], "push constant"))
        self.assertEqual(requirement(new["functions"][0], "push constant")["verdict"],
                         "unreferenced")

    def test_diff_names_the_variable_that_went(self):
        for old, new, variable in (
                (sample("push_constant_kept"), sample("push_constant_gone"), "push constant"),
                (data("unused_push_constant.2"), sample("push_constant_gone"), "push constant"),
                (data("unused_stage_inputs.2"), data("unused_stage_inputs.1"), "input location 1")):
            lost = self.objects("diff", old, new, status=(0, 1))[0]["lost"]
            self.assertIn(variable, [one["feature"] for one in lost])


class InterfaceTest(SpirvTest):
    def test_liveness_and_that_dead_code_removal_agrees(self):
        modules = [shader(body=body, stage="Fragment", functions="\n" + INPUT + OUTPUT + functions)
                   for _, body, functions in LIVENESS]
        trimmed = [self.trim(module, "--dead-code") for module in modules]
        found = self.reports(modules + trimmed)
        for case, before, after in zip(LIVENESS, found, found[len(modules):]):
            with self.subTest(case):
                state = verdicts(before["functions"][0], "variable")["input location 0"]
                self.assertEqual(state, case[0])
                self.assertEqual(verdicts(after, "variable").get("input location 0") == "live",
                                 state == "live")

    def test_keys(self):
        body = (varying("a", "Input", "v2float", "Location 3") + "Decorate %a Component 2\n" +
                varying("b", "Output", "v4float", "Location 0") + "Decorate %b Index 1\n" +
                varying("c", "Input", "v4float", "BuiltIn FragCoord") + loaded("uint") +
                "%alias = Variable %ptr_StorageBuffer_block StorageBuffer; Store %member %uint_1\n"
                "Decorate %group DescriptorSet 0; Decorate %group Binding 0\n"
                "%group = DecorationGroup; GroupDecorate %group %alias\n"
                "%own = Variable %ptr_Private_uint Private")
        report = self.report(shader(body=body, stage="Fragment"))
        self.assertEqual([(one["name"], one["verdict"], one["detail"])
                          for one in report["requirements"] if one["kind"] == "variable"],
                         [("input location 3 component 2", "unreferenced", "float2"),
                          ("output location 0 index 1", "unreferenced", "float4"),
                          ("input built-in FragCoord", "unreferenced", "float4"),
                          ("set 0 binding 0", "live", "buffer: storage buffer")])

    def test_each_entry_point_has_its_own_needs(self):
        report = self.objects("show", data("ray_pipeline_entry_points.2"))[0]
        self.assertEqual([entry["name"] for entry in report["functions"]
                          if "RayQueryKHR" in entry["needed"]["capabilities"]], ["surface"])

    def test_more_entry_points_than_one_set_holds(self):
        text = "Capability Shader; Capability Int64; MemoryModel Logical GLSL450\n" + block("uint")
        text += function("wide", "%x = CopyObject %ulong %undef_ulong")
        for n in range(300):
            call = f"%call{n} = FunctionCall %void %wide\n" if n % 7 == 0 else ""
            text += (bound(f"own{n}", "StorageBuffer", "block", n) +
                     f'EntryPoint Vertex %entry{n} "entry{n}" %own{n}' +
                     function(f"entry{n}", call + f"Store %own{n} %undef_block"))
        for n, entry in enumerate(self.report(assemble(text))["functions"]):
            self.assertEqual(verdicts(entry, "variable"), {f"set 0 binding {n}": "live"})
            self.assertEqual("Int64" in entry["needed"]["capabilities"], n % 7 == 0)

    def test_a_swapped_module_reads_the_same(self):
        module = sample("cleanup_blocked").read_bytes()
        self.assertEqual(self.report(swapped(module)), self.report(module))


class WhyTest(SpirvTest):
    def causes(self, name, module):
        return self.objects("why", name, self.write("why.spv", module))[0]["causes"]

    def test_chain_line_and_source(self):
        clock = "Line %file 11 5; %x = ReadClockKHR %v2uint %uint_3"
        module = shader("Shader ShaderClockKHR", """%file = String "clock.hlsl"
            Source 5 600 %file "first\n#line 10\nten\r\n    read "; SourceContinued "it\r\n"
            %call = FunctionCall %void %outer""", functions=function("inner", clock) + function(
                "outer", "%on = FunctionCall %void %inner"))
        for name in "ShaderClockKHR", "spv_khr_shader_clock", "shaderSubgroupClock":
            cause, = self.causes(name, module)
            self.assertEqual((cause["chain"], cause["file"], cause["line"], cause["column"]),
                             (["main", "outer", "inner"], "clock.hlsl", 11, 5))
            self.assertEqual(cause["source"], "    read it")

    def test_shader_debug_information(self):
        module = shader("Shader Float64 SPV_KHR_non_semantic_info", """
            %debug = ExtInstImport "NonSemantic.Shader.DebugInfo.100"; %file = String "wide.hlsl"
            %start = String "one\ntw"; %rest = String "o\nthree"
            %source = GlobalExtInst %void %debug 35 %file %start
            %more = GlobalExtInst %void %debug 102 %rest
            %line = ExtInst %void %debug 103 %source %uint_2 %uint_2 %uint_1 %uint_3
            %x = FConvert %double %float_0""")
        cause, = self.causes("Float64", module)
        self.assertEqual((cause["file"], cause["line"], cause["source"]), ("wide.hlsl", 2, "two"))

    def test_an_alternative_that_something_else_meets_is_no_cause(self):
        causes = self.causes("RayQueryKHR", data("ray_pipeline_entry_points.2").read_bytes())
        self.assertEqual({cause["chain"][0] for cause in causes}, {"surface"})

    def test_a_cause_without_alternatives_leads(self):
        module = shader("Shader StorageBuffer16BitAccess", loaded("half"))
        self.assertEqual([one["what"] for one in self.causes("StorageBuffer16BitAccess", module)],
                         ["keeps 16-bit values in StorageBuffer memory", "has a 16-bit float type"])

    def test_a_cause_is_not_repeated(self):
        body = (block("uchar") + "%x = AccessChain %ptr_PhysicalStorageBuffer_uchar "
                "%undef_ptr_PhysicalStorageBuffer_block %uint_0")
        module = shader("Shader StorageBuffer8BitAccess PhysicalStorageBufferAddresses", body,
                        model="PhysicalStorageBuffer64 GLSL450")
        self.assertEqual(len(self.causes("StorageBuffer8BitAccess", module)), 2)

    def test_an_alias_and_a_bare_declaration(self):
        module = shader("Shader UniformAndStorageBuffer16BitAccess")
        cause, = self.causes("StorageUniform16", module)
        self.assertIn("unneeded", cause["what"])


if __name__ == "__main__":
    unittest.main()
