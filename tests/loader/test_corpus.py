"""Both readers give the same answers, and the same IR, for all real compiler output."""

import unittest

import test_llvm
from harness import CORPUS


class CorpusTest(test_llvm.ComparingTest):
    def test_readers_agree(self):
        self.assert_readers_agree(*(CORPUS / name
                                    for name in ("dxil", "public/dxil", "wrong", "forms")))


if __name__ == "__main__":
    unittest.main()
