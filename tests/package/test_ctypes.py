"""samples/embed/requirements.py says what the C sample says."""

import os
import sys
import unittest

from harness import DATA, SAMPLES, CommandTest
from projects import GOOD, WRONG, run

PACKER = os.environ["DXF_PACKER"]
SCRIPT = [sys.executable, SAMPLES / "embed" / "requirements.py", os.environ["DXF_SHARED_LIBRARY"]]


class Ctypes(CommandTest):
    def test_good_shaders(self):
        shaders = [*SAMPLES.glob("*/*.dxil"), DATA / "spirv" / "types_64bit.1.spv"]
        index = run(PACKER, self.folder / "pack", *shaders).splitlines()
        self.assertEqual(run(*SCRIPT, *shaders).splitlines(),
                         [line.split("\t", 2)[2] for line in index])

    def test_bad_shaders(self):
        bad = [WRONG, self.write("cut", GOOD.read_bytes()[:1000]), self.write("empty", "")]
        self.assertEqual(run(*SCRIPT, *bad, status=1),
                         run(PACKER, self.folder / "pack", *bad, status=1))


if __name__ == "__main__":
    unittest.main()
