"""What `why` prints, and how it finds PDBs."""

import unittest

import containers
import shaders
from harness import DATA, SAMPLES, CommandTest
from shaders import CALL_CHAIN, CLEAN, DOUBLES, FORMS, FOUNDING, SPIRV

STRIPPED = FORMS / "debug-pdb" / "doubles_basic.dxil"
PDB = STRIPPED.with_suffix(".pdb")
BY_HASH = FORMS / "debug-pdb-by-hash"
EMBEDDED = FORMS / "debug-embedded"
SOURCE_LINE = "values[i] = values[i] * values[i + 1] + 0.25L;"


class Why(CommandTest):
    def why(self, *arguments, **options):
        return self.dxflags("why", *arguments, **options).stdout

    def test_the_caret_is_under_the_column(self):
        lines = self.why("Doubles", EMBEDDED / "doubles_basic.dxil").splitlines()
        self.assertTrue(lines[0].endswith(": Doubles is declared and needed"))
        self.assertRegex(lines[1], r"doubles_basic.hlsl:7:\d+: main ")
        self.assertEqual(lines[2], "     7 |   " + SOURCE_LINE)
        self.assertEqual(lines[3], "       | " + " " * (int(lines[1].split(":")[2]) - 1) + "^")

    def test_the_chain_runs_from_the_entry_point(self):
        text = self.why("wave_ops", EMBEDDED / "lib_deep_call_chain.dxil")
        self.assertIn("top -> level1 -> level2 -> level3\n", text)
        self.assertEqual(text.count("WaveActiveMin"), 1)
        self.assertRegex(text, r"also from: +level\d, level\d\n")

    def test_without_debug_information_it_says_how_to_get_lines(self):
        self.assertRegex(self.why("WaveOps", CALL_CHAIN),
                         r"level3 .*WaveActiveOp(.|\n)*note: .*-Zi")

    def test_a_rule_comes_with_its_way_out(self):
        text = self.why("RaytracingTier1_1", FOUNDING)
        self.assertIn("is declared, but not needed", text)
        self.assertRegex(text, r"rule: +subobject-rt-tier-1-1\n(.|\n)*way out: .*1\.8")

    def test_not_required(self):
        self.assertEqual(self.why("Doubles", CLEAN), f"{CLEAN}: Doubles is not required\n")
        self.write("a.dxil", CLEAN.read_bytes())
        self.assertEqual(self.why("Doubles", self.folder),
                         "Doubles is not required: 1 shader read.\n")

    def test_a_tree_lists_only_shaders_that_require_it(self):
        self.write("a.dxil", CLEAN.read_bytes())
        self.write("b.dxil", DOUBLES.read_bytes())
        text = self.why("D3D_SHADER_REQUIRES_DOUBLES", self.folder)
        self.assertNotIn("a.dxil", text)
        self.assertNotIn("instruction:", text)
        self.assertTrue(text.endswith("Doubles is required by 1 of 2 shaders.\n"))

    def test_what_only_a_subobject_needs_is_not_required(self):
        path = SAMPLES / "validator-1.8" / "state_additions.dxil"
        self.assertIn("not required by the module or by any function, only by subobject growable",
                      self.why("RaytracingTier1_1", path))
        self.assertIs(self.objects("why", "RaytracingTier1_1", path)[0]["required"], False)

    def test_what_is_only_possible_is_counted_apart(self):
        text = self.why("RaytracingTier1_1", DATA / "own" / "feedback_clamp.dxil", FOUNDING, CLEAN)
        self.assertIn("is required by 1 of 3 shaders; 1 may need it", text)

    def first_cause(self, feature, shader):
        return self.objects("why", feature, DATA / "own" / f"{shader}.dxil")[0]["causes"][0]

    def test_no_rule_is_blamed_for_what_is_declared_and_needed(self):
        for feature in "ROVs", "SampleCmpGradientOrBias", "Doubles":
            self.assertNotIn("rule", self.first_cause(feature, "causes"), feature)

    def test_a_system_value_has_the_line_of_its_first_use(self):
        for feature, line in ("StencilRef", 6), ("ViewID", 7), ("Barycentrics", 8):
            self.assertEqual(self.first_cause(feature, "system_values")["line"], line, feature)

    def test_the_shader_model_is_not_put_down_to_the_handles_that_come_with_it(self):
        self.assertIn("descriptor heap", self.first_cause("ShaderModel", "late_heap_use")["what"])

    def test_a_damaged_shader_is_not_said_to_be_free_of_it(self):
        path = self.write("a.dxil", shaders.truncated())
        text = self.why("Doubles", path, status=1)
        self.assertIn("[damaged]", text)
        self.assertNotIn("not required", text)
        self.assertIsNone(self.objects("why", "Doubles", path, status=1)[0]["required"])

    def test_legacy_and_spirv(self):
        self.assertIn("Doubles is declared; the code",
                      self.why("Doubles", self.write("a.cso", shaders.legacy())))
        self.assertIn("Shader is declared and needed", self.why("Shader", SPIRV))

    def test_json(self):
        clean, doubles = self.objects("why", "doubles", CLEAN, EMBEDDED / "doubles_basic.dxil")
        self.assertEqual((clean["feature"], clean["required"], clean["causes"]),
                         ("Doubles", False, []))
        cause = doubles["causes"][0]
        self.assertEqual((cause["chain"], cause["line"], cause["source"].strip()),
                         (["main"], 7, SOURCE_LINE))


class Pdb(CommandTest):
    def has_source(self, *arguments):
        return SOURCE_LINE in self.dxflags("why", "Doubles", *arguments).stdout

    def test_beside_the_shader_by_its_recorded_name_or_the_shader_s_own(self):
        shader = self.write("renamed.cso", STRIPPED.read_bytes())
        self.assertFalse(self.has_source(shader))
        for name in PDB.name, "renamed.pdb", "renamed.cso.pdb":
            pdb = self.write(name, PDB.read_bytes())
            self.assertTrue(self.has_source(shader), name)
            pdb.unlink()

    def test_in_a_folder_or_named_directly(self):
        shader = BY_HASH / "doubles_basic.dxil"
        self.assertFalse(self.has_source(shader))
        self.assertTrue(self.has_source(shader, "--pdb", self.folder, "--pdb", BY_HASH / "pdb"))
        self.assertTrue(self.has_source(shader, "--pdb", next((BY_HASH / "pdb").iterdir())))

    def test_another_shader_s_pdb_is_named_and_not_used(self):
        parts = containers.parts(STRIPPED.read_bytes())
        containers.flip(parts["HASH"], 4, 0)
        shader = self.write("a.dxil", containers.build(parts))
        self.write("a.pdb", PDB.read_bytes())
        text = self.dxflags("why", "Doubles", shader).stdout
        self.assertNotIn(SOURCE_LINE, text)
        self.assertRegex(text, r"note: .*a\.pdb: ")


if __name__ == "__main__":
    unittest.main()
