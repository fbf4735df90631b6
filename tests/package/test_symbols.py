"""What the library offers to a linker, and what it asks of one."""

import os
import re
import unittest
from pathlib import Path

from harness import DXFLAGS, SOURCE
from projects import run

SHARED = os.environ["DXF_SHARED_LIBRARY"]
STATIC = os.environ["DXF_STATIC_LIBRARY"]

# Nothing that prints, exits, allocates or reads a locale's tables. The compiler adds the third
# line, and the last tells what the processor has.
HARMLESS_LIBC = re.compile(r"(__)?(mem\w+|bcmp|str(n?len|n?cmp|n?cpy|r?chr|c?spn|pbrk|str)"
                           r"|v?snprintf)(_chk)?"
                           r"|_GLOBAL_OFFSET_TABLE_|__stack_chk_fail"
                           r"|__cpu_model|__cpu_features2|__x86_get_cpuid_feature_leaf")


def symbols(*arguments):
    """Each as its file, its name without a version, and its type."""
    return [(file, name.partition("@")[0], kind) for file, name, kind in
            re.findall(r"^(.*): (\S+) (\w)", run("nm", "-A", "-P", *arguments), re.MULTILINE)]


def declared_functions():
    text = "".join(header.read_text() for header in (SOURCE / "include" / "dxflags").iterdir())
    return set(re.findall(r"^DXF_API [^;(]*?(\w+)\(", text, re.MULTILINE))


class Symbols(unittest.TestCase):
    maxDiff = None

    def test_the_version_script_lists_what_the_headers_declare(self):
        script = (SOURCE / "src" / "library" / "dxflags.map").read_text()
        self.assertCountEqual(re.findall(r"^ +(\w+);", script, re.MULTILINE), declared_functions())

    def test_the_shared_library_exports_just_that_with_versions(self):
        exports = [line.split()[0] for line in
                   run("nm", "-D", "-P", "--defined-only", SHARED).splitlines()
                   if not line.startswith("DXFLAGS_")]
        self.assertCountEqual([name.partition("@@DXFLAGS_")[0] for name in exports],
                              declared_functions())
        self.assertEqual([name for name in exports if "@@DXFLAGS_" not in name], [])

    def test_the_shared_library_links_only_libc(self):
        dynamic = run("readelf", "-d", SHARED, LC_ALL="C")
        self.assertRegex(" ".join(re.findall(r"NEEDED.*\[(.*)\]", dynamic)), r"^libc\.so[.\d]*$")
        self.assertIn("soname: [libdxflags.so.0]", dynamic)

    def test_the_static_library_keeps_to_its_prefix(self):
        self.assertEqual({name[:4] for _, name, _ in symbols("-g", "--defined-only", STATIC)},
                         {"dxf_"})

    def test_only_the_arena_allocates_and_nothing_prints_or_exits(self):
        self.assertCountEqual(
            [(re.search(r"(\w+\.c)\.o\]", file)[1], name) for file, name, _ in symbols("-u", STATIC)
             if not name.startswith("dxf_") and not HARMLESS_LIBC.fullmatch(name)],
            [("_base_arena.c", "malloc"), ("_base_arena.c", "free")])

    def test_there_is_no_global_state(self):
        sections = re.findall(r"^(\.\S+) +[1-9]", run("size", "-A", STATIC), re.MULTILINE)
        self.assertIn(".text", sections)
        self.assertEqual([name for name in sections
                          if re.match(r"\.t?(bss|data(?!\.rel\.ro))", name)], [])

    def test_the_command_uses_only_the_public_functions(self):
        build = Path(DXFLAGS).parent
        objects = [path for folder in ("dxflags.p", "src/host/*.p", "src/inputs/*.p")
                   for path in build.glob(f"{folder}/*.o")]
        used = {name for _, name, _ in symbols("-u", *objects) if name.startswith("dxf_")}
        self.assertIn("dxf_shader_load", used)
        self.assertEqual(used - declared_functions(), set())


if __name__ == "__main__":
    unittest.main()
