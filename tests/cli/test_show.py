"""The table of `show`, and the JSON object that it shares with `check`."""

import unittest

import shaders
from harness import DATA, CommandTest, diagnostics, errors
from shaders import CLEAN, DOUBLES, FOUNDING, NEWEST, ROOT_SIGNATURE, SPIRV, WRONG


class Text(CommandTest):
    def test_founding_case(self):
        text = self.dxflags("show", FOUNDING).stdout
        self.assertIn("DXIL library, shader model 6.3, validator 1.7, digest valid\n", text)
        self.assertRegex(text, r"module +declared +expected +needed\n")
        self.assertRegex(text, r"RaytracingTier1_1 +yes +yes +- +rule subobject-rt-tier-1-1\n")
        self.assertRegex(text, r"entry sky \(miss\)\n")
        self.assertRegex(text, r"subobject \w+ \(StateObjectConfig\)\n +RaytracingTier1_1 +yes")
        self.assertNotRegex(text, r" \n")

    def test_a_lone_entry_point_is_not_repeated(self):
        self.assertEqual(self.dxflags("show", DOUBLES).stdout.count("Doubles"), 1)
        verbose = self.dxflags("show", "-v", DOUBLES).stdout
        self.assertIn("entry main (compute)", verbose)
        self.assertRegex(verbose, r"feature bits +0x1 +0x1 +0x1\n +module flags +0x14 +0x14")

    def test_requirements_with_no_bit(self):
        self.assertRegex(self.dxflags("show", NEWEST / "wave_size_attribute.1.dxil").stdout,
                         r"WaveSize .*\d")
        self.assertRegex(self.dxflags("show", NEWEST / "lib_unresolved_externals.1.dxil").stdout,
                         r"ExternalCallee +possibly")

    def test_spirv_has_verdicts_and_variables(self):
        text = self.dxflags("show", SPIRV).stdout
        self.assertRegex(text, r"SPIR-V 1\.\d")
        self.assertRegex(text, r"declared +needed\n")
        self.assertRegex(text, r"yes +- +unneeded")
        text = self.dxflags("show", DATA / "spirv" / "unused_push_constant.1.spv").stdout
        self.assertRegex(text, r"entry main .*\n +input location 0 +yes +yes +live")
        self.assertEqual(text.count("input location 0"), 1)

    def test_another_version_is_a_what_if_for_show_alone(self):
        self.assertIn("validator 1.8 (stamped 1.7)",
                      self.dxflags("show", "--validator", "1.8", FOUNDING).stdout)
        self.dxflags("check", "--validator", "1.8", FOUNDING, status=1)
        self.dxflags("show", "--validator", "1.8", WRONG, status=1)
        self.dxflags("show", WRONG, status=1)


class Json(CommandTest):
    def test_founding_case_as_the_contract_has_it(self):
        [shader] = self.objects("show", FOUNDING)
        self.assertEqual({key: shader[key] for key in ("schema", "path", "format", "stage",
                                                       "shader_model", "validator", "stamp",
                                                       "digest")},
                         {"schema": 1, "path": str(FOUNDING), "format": "dxil", "stage": "library",
                          "shader_model": "6.3", "validator": "1.7", "stamp": "1.7",
                          "digest": "valid"})
        self.assertEqual(shader["declared"]["bits"], "0x100000")
        self.assertEqual(shader["declared"]["features"], ["RaytracingTier1_1"])
        self.assertRegex(shader["declared"]["module_flags"], "^0x[0-9a-f]+$")
        self.assertEqual(shader["expected"], shader["declared"])
        self.assertEqual((shader["needed"]["bits"], shader["needed"]["features"]), ("0x0", []))

        [function] = [row for row in shader["functions"] if row["display_name"] == "sky"]
        self.assertTrue(function["name"].startswith("\x01?sky@@"))
        self.assertEqual(function["declared"], {"bits": "0x100000", "stages": "0x800",
                                                "features": ["RaytracingTier1_1"],
                                                "min_target": "0xb0060"})
        self.assertEqual(function["needed"], {"bits": "0x0", "features": [], "stages": "0x800",
                                              "min_target": "0xb0063"})
        self.assertIn(("RaytracingTier1_1", "subobject-rt-tier-1-1", "warning"),
                      [(found["feature"], found["rule"], found["severity"])
                       for found in diagnostics(shader, "over-declared")])
        self.assertIn("RaytracingTier1_1", [requirement["name"] for row in shader["subobjects"]
                                            for requirement in row["requirements"]])

    def test_validator_is_the_one_that_expected_is_for(self):
        [shader] = self.objects("show", "--validator", "1.10", FOUNDING)
        self.assertEqual((shader["validator"], shader["stamp"]), ("1.10", "1.7"))
        self.assertNotIn("RaytracingTier1_1", shader["expected"]["features"])

    def test_spirv(self):
        [shader] = self.objects("show", SPIRV)
        self.assertEqual((shader["format"], shader["expected"]), ("spirv", None))
        self.assertEqual(set(shader["needed"]), {"capabilities", "extensions"})
        self.assertLess(set(shader["needed"]["capabilities"]),
                        set(shader["declared"]["capabilities"]))

    def test_every_input_gets_the_same_keys_from_both_commands(self):
        paths = [CLEAN, ROOT_SIGNATURE, self.write("cut.dxil", shaders.truncated()),
                 self.write("lfs.dxil", shaders.LFS_POINTER), self.write("a.cso", shaders.legacy())]
        shown = self.objects("show", *paths, status=1)
        self.assertEqual(shown, self.objects("check", *paths, status=1))
        self.assertEqual([shader["path"] for shader in shown], list(map(str, paths)))
        clean, root_signature, cut, pointer, legacy = shown
        for shader in shown:
            self.assertEqual(list(shader), list(clean))
        self.assertEqual(root_signature["needed"]["features"], [])
        self.assertEqual((legacy["declared"]["features"], legacy["needed"]), (["Doubles"], None))
        self.assertIsNone(pointer["format"])
        for shader in cut, pointer:
            self.assertTrue(shader["damaged"] and errors(shader))
            self.assertIsNone(shader["needed"])

    def test_a_shader_reads_the_same_alone_as_after_others(self):
        paths = sorted(DATA.glob("dxil/*/*.dxil"))[:60]
        together = self.objects("show", "-j1", *paths, status=(0, 1))
        self.assertEqual(together, self.objects("show", "-j1", *paths[::-1], status=(0, 1))[::-1])
        self.assertEqual(together[-1:], self.objects("show", paths[-1], status=(0, 1)))


if __name__ == "__main__":
    unittest.main()
