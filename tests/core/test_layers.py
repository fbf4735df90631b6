"""The layers depend one way only."""

import re
import unittest

from harness import SOURCE

LIBRARY = ["base", "container", "ir", "loader", "dxil", "flags", "rdat", "report", "parts", "check",
           "spirv", "target", "diff", "api"]
COMMAND = ["host", "inputs", "cli"]

# Macros only, and what the command must know to start dxflags-llvm.
SHARED_WITH_THE_COMMAND = {"base/compiler.h", "llvm/location.h", "llvm/protocol.h"}

# What a layer must not know, though it lies below.
HIDDEN = {
    "flags": {"container", "loader"},
    "rdat": {"ir", "loader", "flags"},
    "spirv": {"container", "ir", "loader", "dxil", "rdat", "parts", "check"},
    "target": {"container", "ir", "loader", "rdat", "parts", "check"},
    "diff": {"container", "ir", "loader", "rdat", "parts", "check"},
}


def includes(layer):
    folder = SOURCE / layer if (SOURCE / layer).is_dir() else SOURCE / "src" / layer
    for path in folder.rglob("*.[ch]"):
        for header in re.findall(r'^#include "(\w+/.*)"', path.read_text(), re.MULTILINE):
            yield f"{path.relative_to(SOURCE)} includes {header}", header


class Layers(unittest.TestCase):
    def test_the_library_includes_only_what_lies_below(self):
        for height, layer in enumerate(LIBRARY):
            allowed = set(LIBRARY[:height + 1]) - HIDDEN.get(layer, set())
            self.assertEqual([fault for fault, header in includes(layer)
                              if header.split("/")[0] not in allowed], [])

    def test_the_command_sees_only_the_public_headers(self):
        for height, layer in enumerate(COMMAND):
            self.assertEqual([fault for fault, header in includes(layer)
                              if header.split("/")[0] not in COMMAND[:height + 1]
                              and header not in SHARED_WITH_THE_COMMAND], [])


if __name__ == "__main__":
    unittest.main()
