"""Each public header compiles alone, as C and as C++."""

import re
import unittest

from harness import SOURCE, CommandTest
from projects import run

STRICT = ["-fsyntax-only", "-pedantic-errors", "-Werror", "-Wall", "-Wextra", "-Wshadow",
          "-Wconversion", "-Wundef", "-I", SOURCE / "include"]
COMPILERS = [["gcc", "-xc", "-std=c99"], ["g++", "-xc++", "-std=c++11"],
             ["clang", "-xc", "-std=c99"], ["clang", "-xc++", "-std=c++20"],
             ["clang", "-xc", "--target=x86_64-pc-windows-msvc", "-ffreestanding"],
             ["clang", "-xc++", "--target=x86_64-pc-windows-msvc", "-ffreestanding"]]

# It needs Direct3D's header first; tests/target compiles it.
OPTIONAL = "d3d12.h"
HEADERS = sorted(path for path in (SOURCE / "include" / "dxflags").iterdir()
                 if path.name != OPTIONAL)


class Headers(CommandTest):
    def test_each_compiles_alone_and_twice(self):
        for header in HEADERS:
            source = self.write("source", f"#include <dxflags/{header.name}>\n" * 2)
            for compiler in COMPILERS:
                with self.subTest(header=header.name, compiler=compiler):
                    run(*compiler, *STRICT, source)

    def test_they_include_only_each_other_and_freestanding_c(self):
        included = {name for header in HEADERS
                    for name in re.findall(r"^#include .(.*).$", header.read_text(), re.MULTILINE)}
        self.assertEqual(included - {"stdbool.h", "stddef.h", "stdint.h"},
                         {f"dxflags/{header.name}" for header in HEADERS} - {"dxflags/dxflags.h"})


if __name__ == "__main__":
    unittest.main()
