"""Modules that break the format or a limit, and large ones that do not."""

import struct
import unittest

from assembler import assemble, function, shader
from harness import SAMPLES, errors
from pieces import SpirvTest, bound, verdicts

START = "Capability Shader; MemoryModel Logical GLSL450\n"


def with_word(module, index, value):
    return module[:index * 4] + struct.pack("<I", value) + module[index * 4 + 4:]


def nested_arrays(depth):
    return shader(body="%a0 = TypeArray %float %uint_1\n" + "".join(
        f"%a{n} = TypeArray %a{n - 1} %uint_1\n" for n in range(1, depth)))


def with_entries(count, variables=0):
    body = "".join(bound(f"v{n}", "UniformConstant", "sampler", n) +
                   f"%x{n} = Load %sampler %v{n}\n" for n in range(variables))
    return assemble(START + 'EntryPoint Vertex %main "main"\n' * count + function("main", body))


class DamagedTest(SpirvTest):
    def test_each_fault_is_named(self):
        plain = shader()
        cases = [
            ("cut short", plain[:-2]),
            ("cut short inside a function", plain[:-4]),
            ("not one of SPIR-V 1", with_word(plain, 1, 0x20000)),
            ("outside the header's bound", with_word(plain, 3, 2)),
            ("too short", plain + bytes(4)),
            ("past the limit",
             with_word(plain, 3, 0xFFFFFFFF) + struct.pack("<II", 0x20014, 1 << 30)),
            ("defined again", shader(body="%main = TypeBool")),
            ("which nothing defines", shader(body="Store 999 999")),
            ("lacks an operand", shader(body="Store %uint_0")),
            ("too many operands", shader(body="Nop 1")),
            ("a string with no end", shader(body="Extension 0x41414141")),
            ("no type", shader(body="%x = CopyObject %uint_0 %uint_0")),
            ("outside a function", plain + struct.pack("<I", 0x100FD)),
            ("is no function", assemble(START + 'EntryPoint Vertex %float "main"')),
            ("no OpMemoryModel", assemble("Capability Shader")),
            ("no entry point", assemble(START)),
            ("nest deeper than the limit of 255", nested_arrays(256)),
            ("more entry points than the limit of 16384", with_entries(16385)),
            ("more variables than the limit of 131072", with_entries(1025, 128)),
        ]
        for (fault, _), report in zip(cases, self.reports([module for _, module in cases])):
            with self.subTest(fault):
                self.assertEqual([one["id"] for one in errors(report)], ["damaged"])
                self.assertIn(fault, errors(report)[0]["message"])

    def test_no_prefix_of_a_module_passes(self):
        module = (SAMPLES / "spirv" / "ray_query_left.spv").read_bytes()
        for report in self.reports([module[:size] for size in range(20, len(module), 4)]):
            self.assertTrue(report["damaged"], report["path"])

    def test_at_the_limits(self):
        self.assertFalse(self.report(nested_arrays(255))["damaged"])
        self.dxflags("check", self.write("entries.spv", with_entries(16384)))

    def test_a_deep_call_chain_and_a_cycle(self):
        depth = 5000
        chain = "".join(function(f"f{n}", f"%c{n} = FunctionCall %void %f{n + 1}")
                        for n in range(depth))
        last = function(f"f{depth}", "%x = FConvert %double %float_0; %c = FunctionCall %void %f0")
        module = shader("Shader Float64", "%call = FunctionCall %void %f0", functions=chain + last)
        self.assertEqual(verdicts(self.report(module), "capability")["Float64"], "needed")


if __name__ == "__main__":
    unittest.main()
