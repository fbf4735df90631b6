"""The flags, the digest and the releases, through the command."""

import itertools
import re
import unittest

import containers
from harness import DATA, SAMPLES, SOURCE, CommandTest, diagnostics, errors

FOUNDING = "quirk_subobject_state_additions.1.dxil"
TIER = "RaytracingTier1_1"


def build(folder, name):
    return DATA / "dxil" / folder / name


class Tables(unittest.TestCase):
    def test_the_effects_of_one_fact_follow_each_other(self):
        rows = (SOURCE / "flags" / "effects.def").read_text()
        facts = re.findall(r"^WHEN\((\w+)", rows, re.MULTILINE)
        self.assertCountEqual([fact for fact, _ in itertools.groupby(facts)], set(facts))


class FoundingCase(CommandTest):
    def test_validators_1_5_to_1_7_charge_every_function_for_the_subobject(self):
        for minor in range(4, 10):
            folder = f"1.9.2607-val1.{minor}" if minor < 9 else "1.9.2607"
            with self.subTest(folder):
                (shader,) = self.objects("check", build(folder, FOUNDING))
                charged = 5 <= minor <= 7
                for scope in [shader, *shader["functions"]]:
                    self.assertEqual(TIER in scope["declared"]["features"], charged)
                    self.assertEqual(TIER in scope["expected"]["features"], charged)
                    self.assertNotIn(TIER, scope["needed"]["features"])
                rules = [found["rule"] for found in diagnostics(shader, "over-declared")
                         if found["feature"] == TIER]
                self.assertEqual(rules, ["subobject-rt-tier-1-1"] * charged)

    def test_why_names_the_subobject_and_the_rule(self):
        output = self.dxflags("why", TIER, build("1.9.2607-val1.7", FOUNDING)).stdout
        self.assertIn("StateObjectConfig", output)
        self.assertIn("subobject-rt-tier-1-1", output)


class Mismatches(CommandTest):
    def setUp(self):
        super().setUp()
        self.parts = containers.parts(
            build("1.9.2607-val1.8", "quirk_lib_callee_flags.dxil").read_bytes())

    def only_error(self):
        (shader,) = self.objects("check", self.write("a", containers.build(self.parts)), status=1)
        (error,) = errors(shader)
        return error

    def test_a_bit_missing_from_sfi0_is_named_with_its_cause(self):
        containers.flip(self.parts["SFI0"], 0, 14)
        error = self.only_error()
        self.assertEqual((error["id"], error["feature"]), ("feature-missing", "WaveOps"))
        self.assertRegex(error["message"], "missing from SFI0: .* uses a wave operation")

    def test_the_cause_of_a_missing_bit_is_one_that_the_validator_counts(self):
        self.parts = containers.parts((DATA / "own" / "causes.dxil").read_bytes())
        containers.flip(self.parts["SFI0"], 0, 0)
        self.assertIn("`main` uses a double", self.only_error()["message"])

    def test_an_extra_bit_in_a_row_names_the_function(self):
        row = containers.function_rows(self.parts["RDAT"])[0]
        containers.flip(self.parts["RDAT"], row + containers.ROW_FEATURES, 0)
        error = self.only_error()
        self.assertEqual((error["id"], error["feature"]), ("feature-extra", "Doubles"))
        self.assertIn(f"the RDAT row of `{error['function']}`", error["message"])

    def test_a_bit_that_stands_for_nothing_is_extra(self):
        containers.flip(self.parts["SFI0"], 0, 50)
        self.assertIn("bit 50 is extra in SFI0", self.only_error()["message"])

    def test_wrong_module_flags_fail_though_sfi0_agrees_with_them(self):
        for name, feature, fault in [("inner_coverage.1.extra-ROVs.dxil", "ROVs", "extra"),
                                     ("lib_stage_masks.missing-WaveOps.dxil", "WaveOps",
                                      "missing")]:
            (shader,) = self.objects("check", DATA / "wrong" / name, status=1)
            (error,) = errors(shader)
            self.assertEqual((error["id"], error["feature"]), ("feature-" + fault, feature))


class Digests(CommandTest):
    def test_each_kind_of_digest(self):
        good = (SAMPLES / "features" / "Doubles.dxil").read_bytes()
        for digest, name, found, status in [
                (good[4:20], "valid", [], 0),
                (bytes(16), "zero", [("digest-missing", "error")], 1),
                (b"\1" * 16, "bypass", [("digest-bypass", "warning")], 0),
                (b"\2" * 16, "preview-bypass", [("digest-preview", "warning")], 0),
                (b"\3" * 16, "stale", [("digest-stale", "error")], 1)]:
            with self.subTest(name):
                path = self.write("a", good[:4] + digest + good[20:])
                (shader,) = self.objects("check", path, status=status)
                self.assertEqual(shader["digest"], name)
                self.assertEqual([(each["id"], each["severity"]) for each in shader["diagnostics"]],
                                 found)

    def test_a_digest_is_valid_at_every_length_of_the_last_block(self):
        parts = containers.parts((SAMPLES / "features" / "Doubles.dxil").read_bytes())
        for size in range(64):
            self.write(f"{size}", containers.build({**parts, "PRIV": bytes(range(size))}))
        shaders = self.objects("check", self.folder)
        self.assertEqual([shader["digest"] for shader in shaders], ["valid"] * 64)

    def test_a_short_file_names_the_part_and_the_offset(self):
        good = (SAMPLES / "features" / "Doubles.dxil").read_bytes()
        (shader,) = self.objects("check", self.write("a", good[:-40]), status=1)
        self.assertRegex(errors(shader)[0]["message"], "part DXIL at offset 0x[0-9a-f]+ is cut")


class Releases(CommandTest):
    FEEDBACK = SAMPLES / "features" / "SamplerFeedback.dxil"

    def test_a_release_that_would_have_written_something_else_fails_it(self):
        (shader,) = self.objects("check", "--release", "1.8.2505", self.FEEDBACK, status=1)
        self.assertEqual([(error["feature"], error["rule"]) for error in errors(shader)],
                         [("SamplerFeedback", "feedback-flag-late")])

    def test_a_stamp_above_the_validator_is_skew(self):
        (shader,) = self.objects("check", "--validator", "1.8",
                                 SAMPLES / "features" / "Doubles.dxil", status=1)
        self.assertEqual([error["id"] for error in errors(shader)], ["validator-skew"])

    def test_old_releases_set_the_mesh_flag_for_a_callee(self):
        path = DATA / "own" / "mesh_callee_derivative.dxil"
        for release, features in [("1.9.2607", []),
                                  ("1.7.2308", ["DerivativesInMeshAndAmpShaders"])]:
            (shader,) = self.objects("show", "--release", release, path, status=(0, 1))
            self.assertEqual(shader["expected"]["features"], features)

    def test_a_shader_from_mesa_is_right(self):
        (shader,) = self.objects("check", "--allow", "digest-missing",
                                 DATA / "own" / "other_producer.dxil")
        self.assertEqual(shader["needed"]["features"], ["Doubles", "Int64Ops"])

    def test_a_linked_library_keeps_native_16_bits_in_the_other_data_layout(self):
        (shader,) = self.objects("check", DATA / "own" / "linked_native_16bit.dxil")
        self.assertEqual(shader["expected"]["features"], ["NativeLowPrecision"])

    def test_with_no_stamp_the_layout_tells_the_release(self):
        (shader,) = self.objects("check", "--allow", "digest-missing",
                                 DATA / "own" / "unversioned.dxil")
        self.assertEqual(shader["releases"], ["1.6.2104", "1.6.2106", "1.6.2112"])
        self.assertEqual([found["id"] for found in shader["diagnostics"]], ["digest-missing"])

    def test_with_no_stamp_a_release_writes_the_layouts_of_the_next_validator(self):
        for number in 1, 2:
            with self.subTest(number):
                (shader,) = self.objects("check", "--allow", "digest-missing",
                                         DATA / "own" / f"unversioned_layouts.{number}.dxil")
                self.assertEqual((shader["stamp"], shader["releases"]), ("0.0", ["1.9.2607"]))

    def test_res_may_alias_with_no_other_flag_is_right(self):
        (shader,) = self.objects("check", "--allow", "digest-missing",
                                 build("1.9.2607", "quirk_res_may_alias_rejected.1.dxil"))
        self.assertEqual([found["severity"] for found in diagnostics(shader, "validator-refuses")],
                         ["note"])


class Lines(CommandTest):
    def test_embedded_and_separate_debug_information_give_the_same_line(self):
        outputs = [self.dxflags("why", "Doubles", DATA / "forms" / form / "doubles_basic.dxil",
                                *options).stdout
                   for form, options in [
                       ("debug-embedded", []), ("debug-pdb", []),
                       ("debug-pdb-by-hash", ["--pdb", DATA / "forms/debug-pdb-by-hash/pdb"])]]
        source = (SAMPLES / "hlsl" / "doubles_basic.hlsl").read_text().split("\n")
        for output in outputs:
            line = int(output.split("doubles_basic.hlsl:")[1].split(":")[0])
            self.assertIn(source[line - 1].strip(), output)

    def test_a_slim_pdb_says_that_it_has_no_lines(self):
        path = DATA / "forms" / "debug-slim-pdb" / "doubles_basic.dxil"
        self.assertIn("-Zs", self.dxflags("why", "Doubles", path).stdout)

    def test_a_pdb_of_another_shader_is_not_believed(self):
        shader = self.write("a.dxil", (SAMPLES / "features" / "Int64Ops.dxil").read_bytes())
        self.write("a.pdb", (DATA / "forms" / "debug-pdb" / "doubles_basic.pdb").read_bytes())
        self.assertNotIn(".hlsl", self.dxflags("why", "Int64Ops", shader).stdout)


if __name__ == "__main__":
    unittest.main()
