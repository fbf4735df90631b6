"""samples/embed/packer.c"""

import os
import unittest

from harness import DATA, SAMPLES, CommandTest
from projects import GOOD, GOOD_REQUIRES, WRONG, run

PACKER = os.environ["DXF_PACKER"]


class Packer(CommandTest):
    def test_the_index_locates_each_shader_and_says_what_it_requires(self):
        wanted = {GOOD: GOOD_REQUIRES,
                  SAMPLES / "features" / "WaveSize.dxil": ["ShaderModel=6.8", "WaveSize=16-64"],
                  DATA / "spirv" / "types_64bit.1.spv": ["SpirvVersion=1.0", "Shader", "Float64",
                                                         "Int64"]}
        pack = self.folder / "pack"
        index = [line.split("\t") for line in run(PACKER, pack, *wanted).splitlines()]
        self.assertEqual([path for _, _, path, *_ in index], list(map(str, wanted)))
        for (offset, size, _, *requirements), shader in zip(index, wanted):
            self.assertEqual(pack.read_bytes()[int(offset):][:int(size)], shader.read_bytes())
            self.assertCountEqual(requirements, wanted[shader])

    def test_each_bad_shader_is_named_and_nothing_is_written(self):
        bad = {WRONG: "[feature-missing]",
               self.write("cut", GOOD.read_bytes()[:1000]): "[damaged]",
               self.write("empty", ""): "neither a DXBC container nor SPIR-V",
               self.folder / "absent": "cannot be read",
               self.folder: "cannot be read"}
        pack = self.write("pack", "as it was")
        lines = run(PACKER, pack, GOOD, *bad, status=1).splitlines()
        for path, reason in bad.items():
            self.assertTrue(any(line.startswith(f"{path}: ") and line.endswith(reason)
                                for line in lines), (path, lines))
        self.assertEqual(pack.read_text(), "as it was")


if __name__ == "__main__":
    unittest.main()
