"""Every library of the corpus: RDAT is reproduced, and a flipped bit is caught and repaired."""

import random
import unittest

import containers
import edits
from harness import CORPUS, errors

CONTAINERS = [
    path for folder in ("dxil", "public/dxil") for path in sorted((CORPUS / folder).rglob("*.dxil"))
]
LIBRARIES = [path for path in CONTAINERS if "RDAT" in edits.parts_of(path)]
PART_DIAGNOSTICS = ("part-", "program-", "hash-", "psv-", "signature-", "rdat-", "subobject-",
                    "atomic64-")


class Corpus(edits.PartsTest):

    def test_no_part_of_any_container_is_faulted(self):
        shaders = self.objects("check", CORPUS / "dxil", CORPUS / "public" / "dxil", status=(0, 1))
        self.assertEqual(len(shaders), len(CONTAINERS))
        self.assertEqual([(shader["path"], found["message"]) for shader in shaders
                          for found in shader["diagnostics"]
                          if found["id"].startswith(PART_DIAGNOSTICS)], [])

    def test_emit_reproduces_rdat(self):
        self.assertGreater(len(LIBRARIES), 500)
        for path in LIBRARIES:
            with self.subTest(path):
                rdat = edits.parts_of(path)["RDAT"]
                self.assertEqual(self.emit(path), rdat)
                self.assertEqual(
                    self.emit(self.write("zeroed.dxil", edits.with_zeroed_rows(path.read_bytes()))),
                    rdat)

    def test_a_flipped_bit_is_caught_and_repaired(self):
        choose = random.Random(1)
        for path in LIBRARIES:
            parts = edits.parts_of(path)
            good = containers.build(parts)
            rows = containers.function_rows(parts["RDAT"])
            if not rows or errors(
                    self.objects("check", self.write("a.dxil", good), status=(0, 1))[0]):
                continue
            with self.subTest(path):
                containers.flip(parts["RDAT"],
                                choose.choice(rows) + containers.ROW_FEATURES,
                                choose.randrange(128))
                flipped = self.write("a.dxil", containers.build(parts))
                self.dxflags("check", flipped, status=1)
                self.dxflags("fix", flipped, "-o", flipped)
                self.assertEqual(flipped.read_bytes(), good)


if __name__ == "__main__":
    unittest.main()
