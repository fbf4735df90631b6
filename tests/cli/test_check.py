"""What `check` prints, its exit status, and its depfile."""

import unittest

import shaders
from harness import CommandTest
from shaders import CLEAN, FORMS, FOUNDING, ROOT_SIGNATURE, UNDER_DECLARED, WRONG


class Check(CommandTest):
    def copies(self, shader, count):
        for i in range(count):
            self.write(f"{shader.stem[:12]}/{i:03}.dxil", shader.read_bytes())

    def check(self, *arguments, **options):
        return self.dxflags("check", *arguments, cwd=self.folder, **options)

    def test_a_clean_run_is_one_line(self):
        self.assertEqual(self.check(CLEAN).stdout, "Checked 1 shader: no errors.\n")

    def test_an_error_names_the_file_and_the_feature(self):
        lines = self.check(CLEAN, WRONG, status=1).stdout.splitlines()
        self.assertRegex(lines[0], r"missing-Doubles.dxil: error: .*Doubles.* \[feature-missing\]$")
        self.assertRegex(lines[-1], r"^Checked 2 shaders: \d+ errors? in 1 shader")

    def test_a_few_warnings_come_in_full(self):
        self.assertRegex(self.check(FOUNDING).stdout,
                         r"\.dxil: warning: .*RaytracingTier1_1.*subobject-rt-tier-1-1")

    def test_many_warnings_are_grouped_largest_first(self):
        self.copies(FOUNDING, 40)
        self.copies(UNDER_DECLARED, 50)
        lines = self.check(".").stdout.splitlines()
        self.assertLess(len(lines), 25)
        self.assertRegex(lines[0], r"^warning: 50 shaders: under-declared TypedUAVLoad\w+ \[rule")
        self.assertRegex(lines[2], r"also .*001.dxil, .*002.dxil and 47 more$")
        self.assertIn("warning: 40 shaders: over-declared RaytracingTier1_1 "
                      "[rule subobject-rt-tier-1-1]", lines)
        self.assertEqual(self.check("-v", ".").stdout.count(": warning: "),
                         int(lines[-1].split(" warnings")[0].split()[-1]))

    def test_errors_are_never_grouped(self):
        self.copies(WRONG, 30)
        self.assertEqual(len({line.split(":")[0] for line in
                              self.check(".", status=1).stdout.splitlines()[:-1]}), 30)

    def test_policy_changes_the_status(self):
        self.write("a.dxil", shaders.unsigned())
        self.assertIn("[digest-missing]", self.check("a.dxil", status=1).stdout)
        self.assertEqual(self.check("--allow", "digest-missing", "a.dxil").stdout,
                         "Checked 1 shader: no errors, 1 note (see -v).\n")
        self.assertIn(": note: ", self.check("-v", "--allow", "digest-missing", "a.dxil").stdout)
        self.check("--werror", FOUNDING, status=1)

    def test_the_summary_counts_each_kind_apart(self):
        self.copies(CLEAN, 2)
        self.copies(ROOT_SIGNATURE, 1)
        self.write("old.cso", shaders.legacy())
        self.write("a.pdb", (FORMS / "debug-pdb" / "doubles_basic.pdb").read_bytes())
        self.write("a.txt", "words")
        self.write("b.txt", "words")
        self.assertEqual(self.check(".").stdout,
                         "Checked 2 shaders, 1 legacy DXBC shader (code not read), 1 root "
                         "signature: no errors. Skipped 1 PDB, 2 other files.\n")

    def test_damaged_and_broken_inputs_fail_and_the_rest_are_checked(self):
        self.write("a.dxil", shaders.truncated())
        self.write("b.dxil", shaders.LFS_POINTER)
        self.write("c.dxil", CLEAN.read_bytes())
        output = self.check(".", status=1).stdout
        self.assertRegex(output, r"a\.dxil: error: .*\[damaged\]")
        self.assertRegex(output, r"b\.dxil: error: .*LFS")
        self.assertIn("Checked 3 shaders: 2 errors in 2 shaders", output)

    def test_an_unusable_path_outranks_findings(self):
        self.write("a.hlsl", "float4 main() : SV_Target { return 0; }\n")
        result = self.check("gone.dxil", WRONG, "a.hlsl", status=2)
        self.assertRegex(result.stderr, r"^dxflags: gone.dxil: .*\ndxflags: a.hlsl: .*HLSL")
        self.assertIn("2 unusable paths", result.stdout)

    def test_no_shader_is_no_pass(self):
        self.write("a.txt", "words")
        for words in (["check"], ["show", "--json"], ["why", "Doubles"]):
            result = self.dxflags(*words, self.folder, status=2)
            self.assertRegex(result.stderr, "no shader found in .*skipped 1 file")
            self.assertEqual(result.stdout, "")

    def test_depfile_escapes_paths_and_names_its_target(self):
        self.write("a b#$:.dxil", CLEAN.read_bytes())
        self.check("a b#$:.dxil", "--depfile", "my ok.d")
        self.assertEqual((self.folder / "my ok.d").read_text(),
                         "my\\ ok: \\\n  a\\ b\\#$$\\:.dxil\na\\ b\\#$$\\:.dxil:\n")

    def test_depfile_target_is_the_output(self):
        self.write("a.dxil", CLEAN.read_bytes())
        self.dxflags("lock", "a.dxil", "-o", "a.lock", "--depfile", "deps", cwd=self.folder)
        self.assertTrue((self.folder / "deps").read_text().startswith("a.lock: \\\n  a.dxil\n"))

    def test_depfile_failures(self):
        self.write("a\nb.dxil", CLEAN.read_bytes())
        self.assertIn("line break", self.check(".", "--depfile", "x.d", status=2).stderr)
        self.assertFalse((self.folder / "x.d").exists())
        self.assertIn("no/x.d: ", self.check(CLEAN, "--depfile", "no/x.d", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
