"""Real compiler output: nothing valid is an error, and trimming agrees with the verdicts."""

import unittest

from assembler import declarations
from harness import CORPUS, errors
from pieces import SpirvTest


class CorpusTest(SpirvTest):
    def test_only_opaque_stores_are_errors(self):
        reports = self.objects("check", CORPUS / "spirv", status=1)
        self.assertGreater(len(reports), 100)
        for report in reports:
            allowed = {"opaque-store"} if "opaque_store" in report["path"] else set()
            self.assertLessEqual({one["id"] for one in errors(report)}, allowed)

    def test_trim_removes_what_check_calls_spare(self):
        for report in self.objects("check", CORPUS / "spirv", CORPUS / "public" / "spirv-reflect",
                                   status=1):
            if errors(report):
                continue
            with self.subTest(report["path"]), open(report["path"], "rb") as file:
                module = file.read()
                spare = {one["name"] for one in report["requirements"]
                         if one.get("verdict") in ("unneeded", "redundant")}
                self.assertEqual(declarations(module) - declarations(self.trim(module)), spare)
                lean = self.trim(module, "--dead-code")
                self.assertEqual(self.trim(lean, "--dead-code"), lean)


if __name__ == "__main__":
    unittest.main()
