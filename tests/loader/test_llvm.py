"""The reference reader, and what the command does when its program fails."""

import random
import shutil
import unittest

import containers
from harness import DATA, DXFLAGS, SAMPLES, CommandTest, diagnostics
from test_stream import FORMS, name_in_a_blob, with_wave_call

WAVES = SAMPLES / "features" / "WaveOps.dxil"
GREET = "head -c 8 /dev/zero\n"


class ComparingTest(CommandTest):
    def assert_readers_agree(self, *paths):
        stream, llvm, both = (self.objects("show", "--reader", reader, *paths, status=(0, 1))
                              for reader in ("stream", "llvm", "both"))
        self.assertTrue(stream)
        self.assertEqual((len(llvm), len(both)), (len(stream), len(stream)))
        for by_stream, by_llvm, by_both in zip(stream, llvm, both):
            with self.subTest(by_stream["path"]):
                self.assertEqual(by_both, by_stream)
                # From LLVM 17 on pointers are opaque, and a resource's element type can be lost.
                if not any("opaque pointers" in found["message"]
                           for found in diagnostics(by_llvm, "damaged")):
                    self.assertEqual(by_llvm, by_stream)


class ReferenceTest(ComparingTest):
    def test_readers_agree_on_compiled_shaders(self):
        self.assert_readers_agree(SAMPLES, DATA / "dxil", DATA / "forms" / "debug-embedded")

    def test_readers_agree_on_what_other_writers_use(self):
        # libLLVM reads a blob only where it expects one.
        for form in set(FORMS) - {name_in_a_blob}:
            library = with_wave_call()
            form(library)
            self.write(f"{form.__name__}.dxil", library.container())
        self.assert_readers_agree(self.folder)

    def test_damage_costs_only_its_file(self):
        chance = random.Random(1)
        paths = []
        for index in range(40):
            parts = containers.parts(WAVES.read_bytes())
            containers.flip(parts["DXIL"], 28, chance.randrange((len(parts["DXIL"]) - 28) * 8))
            paths += [self.write(f"{index}.dxil", containers.build(parts)), WAVES]
        shaders = self.objects("check", "--reader", "llvm", "-j1", *paths, status=1)
        self.assertEqual([shader["path"] for shader in shaders], list(map(str, paths)))
        self.assertEqual(shaders[1::2], self.objects("check", WAVES) * 40)
        self.assertTrue(any("libLLVM" in found["message"]
                            for shader in shaders for found in diagnostics(shader, "damaged")))

    def test_why_shows_the_instruction_past_debug_calls(self):
        answer, = self.objects("why", "WaveOps", SAMPLES / "debug" / "call_chain.dxil")
        self.assertRegex(answer["causes"][0]["instruction"],
                         r"^%\w+ = call float @dx.op.waveActiveOp.f32\(i32 119")


class ProgramTest(CommandTest):
    """Runs a copy of the command, beside a stand-in for dxflags-llvm."""

    def check(self, script, reader, status):
        command = shutil.copy(DXFLAGS, self.folder)
        if script:
            self.write("src/llvm/dxflags-llvm", f"#!/bin/sh\n{script}\n").chmod(0o755)
        result = self.dxflags("check", "--reader", reader, WAVES, status=status, executable=command)
        return result.stdout + result.stderr

    def test_it_is_missing(self):
        for reader in "llvm", "both":
            self.assertIn("needs dxflags-llvm", self.check(None, reader, status=2))

    def test_the_default_reader_does_not_start_it(self):
        self.check(f"touch '{self.folder}/started'", "stream", status=0)
        self.assertFalse((self.folder / "started").exists())

    def test_a_failure_to_start_is_not_the_shaders_fault(self):
        for reader in "llvm", "both":
            self.assertIn("did not start", self.check("exit 127", reader, status=2))

    def test_it_ends_with_no_answer(self):
        self.assertRegex(self.check(GREET, "llvm", status=1), r"no answer.*\[damaged\]")
        self.assertRegex(self.check(GREET, "both", status=1), r"no answer.*\[readers-differ\]")

    def test_it_answers_with_nonsense(self):
        self.assertIn("invalid answer", self.check(GREET + "echo zzzzzzzzzzzz", "llvm", status=1))
        self.assertIn("reply is not that of", self.check(GREET * 2, "llvm", status=1))


if __name__ == "__main__":
    unittest.main()
