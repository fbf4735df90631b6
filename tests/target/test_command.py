"""--target, --allow, --deny and --summary, on made-up devices."""

import json
import unittest

from harness import DATA, CommandTest, diagnostics, errors

DOUBLES = DATA / "dxil/1.9.2607/doubles_basic.dxil"
RAY_QUERY = DATA / "dxil/1.9.2607/ray_query_inline.1.dxil"
WAVE_SIZE = DATA / "dxil/1.9.2607/wave_size_attribute.1.dxil"
FOUNDING_OLD = DATA / "dxil/1.9.2607-val1.7/quirk_subobject_state_additions.1.dxil"
FOUNDING_NEW = DATA / "dxil/1.9.2607/quirk_subobject_state_additions.1.dxil"
SPIRV_RAY_QUERY = DATA / "spirv/ray_query_compute.1.spv"
SPIRV_64_BITS = DATA / "spirv/types_64bit.1.spv"
SPIRV_SUBGROUPS = DATA / "spirv/subgroup_operations.2.spv"
TIER_1_0 = "fl12_1+sm6.5+RaytracingTier1_0"


class TargetTest(CommandTest):
    def lacking(self, target, shader):
        """The features by which a shader fails a target."""
        [result] = self.objects("check", "--target", target, shader, status=(0, 1))
        self.assertEqual(errors(result), diagnostics(result, "target-unsupported"))
        return sorted(found["feature"] for found in errors(result))

    def assert_refused(self, target, *parts):
        result = self.dxflags("check", "--target", target, DOUBLES, status=2)
        self.assertEqual(result.stdout, "")
        for part in parts:
            self.assertIn(part, result.stderr)


class Specs(TargetTest):
    def test_a_failure_names_the_field_both_values_and_the_cause(self):
        [shader] = self.objects("check", "--target", TIER_1_0, RAY_QUERY, status=1)
        [failure] = errors(shader)
        self.assertEqual(failure["feature"], "RaytracingTier1_1")
        for part in ["OPTIONS5.RaytracingTier >= 11", "offers 10", "cause: ", "RayQuery"]:
            self.assertIn(part, failure["message"])
        self.assertNotIn("over-declaration", failure["message"])

    def test_an_over_declaration_is_called_one_and_its_rule_cannot_excuse_it(self):
        [shader] = self.objects("check", "--target", TIER_1_0, FOUNDING_OLD, status=1)
        [failure] = errors(shader)
        self.assertIn("no function needs RaytracingTier1_1", failure["message"])
        self.dxflags("check", "--target", TIER_1_0, "--allow", failure["rule"], FOUNDING_OLD,
                     status=1)
        self.dxflags("check", "--target", TIER_1_0, "--allow", failure["id"], FOUNDING_OLD)

    def test_a_subobject_only_warns(self):
        [shader] = self.objects("check", "--target", TIER_1_0, FOUNDING_NEW)
        [warning] = diagnostics(shader, "target-subobject")
        self.assertIn("growable", warning["message"])
        self.dxflags("check", "--target", TIER_1_0, "--werror", FOUNDING_NEW, status=1)

    def test_a_root_signature_by_itself_fails(self):
        self.assertEqual(self.lacking("fl12_0+sm6.5", DATA / "targets/heap_root_signature.dxil"),
                         ["ResourceDescriptorHeapIndexing", "ShaderModel"])

    def test_a_wave_size_must_be_offered(self):
        lanes = "fl12_2+sm6.8+WaveLaneCountMin=4+WaveLaneCountMax="
        self.assertEqual(self.lacking(lanes + "128", WAVE_SIZE), [])
        self.assertEqual(self.lacking(lanes + "4", WAVE_SIZE), ["WaveSize"])

    def test_every_target_must_pass(self):
        self.dxflags("check", "--target", "sm6.0+Doubles", DOUBLES)
        self.dxflags("check", "--target", "sm6.0+Doubles", "--target", "fl12_2", DOUBLES, status=1)

    def test_a_shader_of_the_other_api_is_not_passed_in_silence(self):
        self.assertIn("target-unchecked",
                      self.dxflags("check", "--target", "fl12_2", SPIRV_64_BITS).stdout)
        self.dxflags("check", "--target", "vulkan1.3", "--deny", "target-unchecked", DOUBLES,
                     status=1)

    def test_deny_takes_a_feature_of_either_api(self):
        for name, path in [("Doubles", DOUBLES), ("Float64", SPIRV_64_BITS)]:
            [shader] = self.objects("check", "--deny", name.lower(), path, status=1)
            self.assertEqual([(found["id"], found["feature"]) for found in errors(shader)],
                             [("feature-denied", name)])
        self.dxflags("check", "--deny", "WaveOps", DOUBLES)

    def test_a_misspelt_name_or_a_missing_file_is_bad_usage(self):
        self.assert_refused("fl12_0+Dubles", "did you mean 'Doubles'?")
        self.assert_refused("gone.json", "gone.json: ")
        self.assert_refused(self.folder, str(self.folder))
        self.assertIn("'Doubles'", self.dxflags("check", "--deny", "Dubles", DOUBLES,
                                                status=2).stderr)

    def test_a_folder_does_not_hide_a_spec(self):
        self.write("fl12_2/a.dxil", RAY_QUERY.read_bytes())
        self.dxflags("check", "--target", "fl12_2", "fl12_2", cwd=self.folder)


class Waivers(TargetTest):
    TEXT = (f"dxflags-target 1\n{TIER_1_0}\n"
            "waive RaytracingTier in rt/**\nwaive Doubles in tools/**\n")

    def setUp(self):
        super().setUp()
        self.target = self.write("minimum.target", self.TEXT)
        self.write("out/rt/a.dxil", RAY_QUERY.read_bytes())

    def check(self, *arguments, **options):
        return self.dxflags("check", "--target", self.target.name, *arguments, cwd=self.folder,
                            **options)

    def test_a_waiver_holds_however_the_shader_is_named_and_nowhere_else(self):
        for path in ["out", "out/rt", "out/rt/a.dxil"]:
            self.check(path)
        self.write("out/b.dxil", RAY_QUERY.read_bytes())
        self.check("out", status=1)

    def test_an_unused_waiver_is_reported(self):
        [line] = self.check("out").stderr.splitlines()
        self.assertRegex(line, r"minimum.target:4: warning: .*Doubles in tools/\*\*.*waiver-unused")
        self.check("out", "--werror", status=1)
        self.assertEqual(self.check("out", "--allow", "waiver-unused").stderr, "")

    def test_a_file_from_windows_gives_the_same_result(self):
        expected = self.check("out", "--json").stdout
        for encoding in ["utf-8-sig", "utf-16"]:
            self.target.write_bytes(self.TEXT.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.check("out", "--json").stdout, expected)


def adapter(name, doubles, flags=0):
    return {"DXGI_ADAPTER_DESC1": {"Description": name, "Flags": flags, "Memory": 2**64 - 1},
            "D3D12_FEATURE_DATA_SHADER_MODEL": {"HighestShaderModel": 0x66},
            "D3D12_FEATURE_DATA_D3D12_OPTIONS": {"DoublePrecisionFloatShaderOps": doubles}}


class Dumps(TargetTest):
    def dump(self, *adapters, encoding="utf-8"):
        return self.write("dump.json", json.dumps({"Adapters": adapters}).encode(encoding))

    def test_the_first_hardware_adapter_is_taken_unless_another_is_picked(self):
        dump = self.dump(adapter("Basic Render", True, flags=2), adapter("Tiny 100", False),
                         adapter("Big 3060", True), encoding="utf-16")
        for choice, lacking in [("", ["Doubles"]), ("#0", []), ("#1", ["Doubles"]), ("#BIG", []),
                                ("#3060", [])]:
            self.assertEqual(self.lacking(f"{dump}{choice}", DOUBLES), lacking)
        self.assert_refused(f"{dump}#3", "no adapter", "#2 Big 3060")
        self.assert_refused(f"{dump}#i", "more than one adapter")

    def test_a_field_that_the_dump_lacks_is_unknown(self):
        dump = self.dump(adapter("Old", True))
        self.assertIn("unknown", self.dxflags("check", "--target", dump, RAY_QUERY,
                                              status=1).stdout)

    def test_a_bad_dump_is_refused_with_its_name_and_the_cause(self):
        for adapters, cause in [([], "no adapter"), ([{}], "HighestShaderModel"),
                                ([adapter("A", True, flags=2)], "only a software adapter"),
                                ([adapter("A", "no")], "DoublePrecisionFloatShaderOps"),
                                ([adapter("A", -1)], "whole number")]:
            self.assert_refused(self.dump(*adapters), "dump.json: ", cause)
        self.assert_refused(self.write("cut.json", '{\n"Adapters": ['), "cut.json: line 2")
        self.assert_refused(self.write("other.json", "{}"), "neither a D3d12info dump")


def features(struct, **members):
    return {"features": {"VkPhysicalDevice" + struct: members}}


class Profiles(TargetTest):
    BLOCKS = {
        "int": features("Features", shaderInt64=True, shaderFloat64=False),
        "float": features("Features", shaderFloat64=True),
        "both": features("Features", shaderInt64=True, shaderFloat64=True),
        "rays": {"extensions": {"VK_KHR_ray_query": 1, "VK_KHR_swapchain": 70}},
        "no rays": features("RayQueryFeaturesKHR", rayQuery=False),
        "subgroups": {"properties": {"VkPhysicalDeviceSubgroupProperties": {
            "supportedOperations": [f"VK_SUBGROUP_FEATURE_{name}_BIT"
                                    for name in ["VOTE", "ARITHMETIC", "BALLOT"]]}}},
        "bad": features("Features", shaderInt64="yes"),
    }

    def profiles(self, file_name="profiles.json", **profiles):
        return self.write(file_name, json.dumps({"capabilities": self.BLOCKS, "profiles": {
            name: {"api-version": "1.2.100", **profile} for name, profile in profiles.items()}}))

    def profile(self, *blocks, **more):
        return self.profiles(only={"capabilities": blocks, **more})

    def test_blocks_add_up_and_alternatives_give_what_they_share(self):
        for blocks, lacking in [(["float", "int"], []), ([["int", "both"]], ["Float64"]),
                                ([["float", "int"]], ["Float64", "Int64"])]:
            self.assertEqual(self.lacking(self.profile(*blocks, optionals=["both"]),
                                          SPIRV_64_BITS), lacking)

    def test_an_extension_brings_its_mandatory_feature_unless_the_device_denies_it(self):
        self.assertEqual(self.lacking(self.profile(), SPIRV_RAY_QUERY),
                         ["RayQueryKHR", "SPV_KHR_ray_query"])
        self.assertEqual(self.lacking(self.profile("rays"), SPIRV_RAY_QUERY), [])
        self.assertEqual(self.lacking(self.profile("rays", "no rays"), SPIRV_RAY_QUERY),
                         ["RayQueryKHR"])

    def test_a_property_counts_in_the_struct_from_before_its_promotion(self):
        self.assertNotEqual(self.lacking(self.profile(), SPIRV_SUBGROUPS), [])
        self.assertEqual(self.lacking(self.profile("subgroups"), SPIRV_SUBGROUPS), [])

    def test_a_parent_may_be_in_a_file_beside_it_and_a_cycle_does_no_harm(self):
        child = self.profile("int", profiles=["parent"])
        self.assert_refused(child, "inherits from parent")
        self.profiles("other.json", parent={"capabilities": ["float"], "profiles": ["only"]})
        self.assertEqual(self.lacking(child, SPIRV_64_BITS), [])

    def test_every_profile_of_a_file_counts_unless_one_is_picked(self):
        path = self.profiles(high_end={"capabilities": ["int"]}, high={"capabilities": ["both"]})
        self.assertEqual(self.lacking(path, SPIRV_64_BITS), ["Float64"])
        self.assertEqual(self.lacking(f"{path}#high", SPIRV_64_BITS), [])

    def test_a_bad_profile_is_refused_with_the_cause(self):
        self.assert_refused(self.profile("gone"), "profiles.json: ", "no block 'gone'")
        self.assert_refused(self.profile([]), "no block")
        self.assert_refused(self.profile("bad"), "shaderInt64 is not true or false")
        self.assert_refused(self.profile(**{"api-version": 1.3}), "api-version")
        self.assert_refused(self.profiles(), "defines no profile")


class Summary(CommandTest):
    def test_it_counts_shaders_and_names_what_to_query(self):
        [summary] = self.objects("show", "--summary", FOUNDING_OLD, RAY_QUERY, FOUNDING_NEW,
                                 SPIRV_RAY_QUERY)
        self.assertEqual(summary["shaders"], 4)
        rows = {(row["feature"], row["when"]): row for row in summary["requirements"]}
        row = rows["RaytracingTier1_1", "always"]
        self.assertEqual((row["shaders"], row["needed_by"], row["example"]), (2, 1, str(RAY_QUERY)))
        self.assertEqual([(query["field"], query["minimum"]) for query in row["queries"]],
                         [("D3D12_FEATURE_DATA_D3D12_OPTIONS5.RaytracingTier", 11)])
        self.assertEqual(rows["RaytracingTier1_1", "subobject"]["shaders"], 2)
        [query] = rows["RayQueryKHR", "always"]["queries"]
        self.assertEqual((query["field"], query["prerequisites"]),
                         ("VkPhysicalDeviceRayQueryFeaturesKHR.rayQuery", ["VK_KHR_ray_query"]))

    def test_it_says_what_it_leaves_out(self):
        cut = self.write("cut.dxil", DOUBLES.read_bytes()[:-40])
        output = self.dxflags("show", "--summary", DOUBLES, cut, status=(0, 1)).stdout
        self.assertIn("leaves out 1 damaged shader", output)
        self.assertRegex(output, r"Doubles +1 +1 .*\n.*DoublePrecisionFloatShaderOps == TRUE")


if __name__ == "__main__":
    unittest.main()
