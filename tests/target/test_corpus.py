"""--target with the dumps and profiles of real devices."""

import json
import unittest

from harness import CORPUS, CommandTest, diagnostics

DUMPS = CORPUS / "devices/d3d12"
PROFILES = CORPUS / "devices/vulkan"

# Written from Microsoft's pages, apart from the library's table: feature bit -> field, minimum.
FIELDS = {
    0: ("", "DoublePrecisionFloatShaderOps", 1), 8: ("", "TiledResourcesTier", 2),
    9: ("", "PSSpecifiedStencilRefSupported", 1), 10: ("", "ConservativeRasterizationTier", 3),
    14: ("1", "WaveOps", 1), 17: ("3", "BarycentricsSupported", 1),
    18: ("4", "Native16BitShaderOpsSupported", 1), 19: ("6", "VariableShadingRateTier", 2),
    20: ("5", "RaytracingTier", 11), 21: ("7", "SamplerFeedbackTier", 90),
    22: ("9", "AtomicInt64OnTypedResourceSupported", 1),
    23: ("9", "AtomicInt64OnGroupSharedSupported", 1),
    24: ("9", "DerivativesInMeshAndAmplificationShadersSupported", 1),
    28: ("11", "AtomicInt64OnDescriptorHeapResourceSupported", 1),
    29: ("14", "AdvancedTextureOpsSupported", 1), 30: ("14", "WriteableMSAATexturesSupported", 1),
    31: ("21", "SampleCmpGradientAndBiasSupported", 1),
    32: ("21", "ExtendedCommandInfoSupported", 1),
}


class RealDevices(CommandTest):
    def test_doubles_fail_on_the_arc_and_pass_on_the_rtx(self):
        shader = CORPUS / "dxil/1.9.2607/doubles_basic.dxil"
        self.dxflags("check", "--target", DUMPS / "arc-a770.json", shader, status=1)
        self.dxflags("check", "--target", DUMPS / "rtx-3060-laptop.json", shader)

    def check_adapter(self, target, adapter):
        failures = 0
        for shader in self.objects("check", "--target", target, CORPUS / "dxil/1.9.2607",
                                   status=(0, 1)):
            bits = int(shader["declared"]["bits"], 16) | int(shader["needed"]["bits"], 16)
            messages = " ".join(found["message"]
                                for found in diagnostics(shader, "target-unsupported"))
            for bit, (number, field, minimum) in FIELDS.items():
                value = adapter.get("D3D12_FEATURE_DATA_D3D12_OPTIONS" + number, {}).get(field, 0)
                if value >= minimum and field != "RaytracingTier":
                    self.assertNotIn("." + field, messages, shader["path"])
                elif value < minimum and bits >> bit & 1:
                    self.assertIn("." + field, messages, shader["path"])
                    failures += 1
        return failures

    def test_every_adapter_refuses_what_its_fields_say(self):
        failures = 0
        for dump in sorted(DUMPS.glob("*.json")):
            for index, adapter in enumerate(json.loads(dump.read_text())["Adapters"]):
                with self.subTest(dump=dump.name, adapter=index):
                    failures += self.check_adapter(f"{dump}#{index}", adapter)
        self.assertGreater(failures, 100)

    def test_profiles_refuse_what_they_lack(self):
        gtx = "vp_gpuinfo_nvidia_geforce_gtx_1060_537_13_0_0_windows_10.json"
        for profile, shader, lacking in [
            (gtx, "ray_pipeline_entry_points.1", ["RayQueryKHR", "SPV_KHR_ray_query"]),
            (gtx, "int64_atomics.1", []),
            ("vp_gpuinfo_radeon_rx_580_series_2_0_258_windows_10.json", "types_64bit.1", []),
            ("VP_ANDROID_15_requirements.json", "types_64bit.1", ["Float64", "Int64"]),
            ("VP_ANDROID_15_requirements.json", "subgroup_operations.2", []),
            ("VP_KHR_roadmap.json#2024", "subgroup_operations.2", []),
            ("VP_KHR_roadmap.json", "demote_to_helper.1", []),
        ]:
            with self.subTest(profile=profile, shader=shader):
                [result] = self.objects("check", "--target", PROFILES / profile,
                                        CORPUS / f"spirv/{shader}.spv", status=1 if lacking else 0)
                self.assertEqual(sorted(found["feature"] for found
                                        in diagnostics(result, "target-unsupported")), lacking)


if __name__ == "__main__":
    unittest.main()
