"""Escaping, colour, failed writes and threads."""

import os
import pty
import subprocess
import unittest

import containers
import shaders
from harness import DXFLAGS, CommandTest
from shaders import CALL_CHAIN, CLEAN, DOUBLES, FOUNDING, SPIRV, UNDER_DECLARED, WRONG

HOSTILE = "é\x1b[2J\n\x7f\u009b\u202e\u2066\"<".encode() + b"\xff\xc0\xaf\xed\xa0\x80\xe2\x82"
ESCAPED = r'é\x1b[2J\x0a\x7f\u009b\u202e\u2066"<\xff\xc0\xaf\xed\xa0\x80\xe2\x82'
COMMANDS = (["check"], ["check", "-v"], ["show"], ["why", "Doubles"])


class Escaping(CommandTest):
    def test_a_path_stays_text(self):
        self.write(os.fsdecode(HOSTILE), WRONG.read_bytes())
        for words in COMMANDS:
            with self.subTest(words):
                text = self.dxflags(*words, self.folder, status=(0, 1)).stdout
                self.assertIn(ESCAPED, text)
                self.assertTrue(text.replace("\n", "").isprintable())
        self.assertIn(ESCAPED, self.dxflags("check", os.fsdecode(HOSTILE + b"x"), status=2).stderr)

    def test_a_path_in_json_is_ascii_and_keeps_all_that_is_valid(self):
        self.write(os.fsdecode(HOSTILE), CLEAN.read_bytes())
        self.assertTrue(self.dxflags("check", "--json", self.folder).stdout.isascii())
        self.assertEqual(self.objects("check", self.folder)[0]["path"],
                         f"{self.folder}/{HOSTILE[:-8].decode()}" + "\ufffd" * 8)

    def test_a_name_in_a_shader_stays_text(self):
        parts = containers.parts(FOUNDING.read_bytes())
        name = self.objects("show", FOUNDING)[0]["subobjects"][0]["name"].encode()
        parts["RDAT"] = parts["RDAT"].replace(name + b"\0", b"\x1b\xff" + name[2:] + b"\0")
        path = self.write("a.dxil", containers.build(parts))
        self.assertIn(r"\x1b\xff", self.dxflags("show", "-v", path, status=(0, 1)).stdout)
        self.assertEqual(self.objects("show", path, status=(0, 1))[0]["subobjects"][0]["name"][:2],
                         "\x1b\ufffd")


class Colour(CommandTest):
    def on_terminal(self, **variables):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run([DXFLAGS, "check", CLEAN], stdout=theirs, check=True,
                       env={"TERM": "xterm", **variables})
        os.close(theirs)
        return os.read(ours, 1000)

    def test_it_follows_the_terminal_and_no_color(self):
        self.assertIn(b"\x1b[", self.on_terminal())
        self.assertNotIn(b"\x1b[", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b[", self.dxflags("check", CLEAN).stdout)

    def test_it_changes_nothing_else(self):
        for words in COMMANDS:
            coloured = self.dxflags(*words, "--color=always", FOUNDING, DOUBLES).stdout
            self.assertIn("\x1b[", coloured)
            for sequence in "0", "1", "2", "1;31", "1;32", "1;33", "36":
                coloured = coloured.replace(f"\x1b[{sequence}m", "")
            self.assertEqual(coloured, self.dxflags(*words, FOUNDING, DOUBLES).stdout)


class Writes(CommandTest):
    def assert_write_fails(self, output, cause):
        for words in (["--version"], ["features"], ["check", CLEAN], ["show", *[CALL_CHAIN] * 300],
                      ["check", "--json", *[CLEAN] * 300], ["why", "Doubles", *[DOUBLES] * 300]):
            result = subprocess.run([DXFLAGS, *words], stdout=output, stderr=subprocess.PIPE,
                                    text=True, timeout=300, check=False)
            self.assertEqual((result.returncode, result.stderr),
                             (2, f"dxflags: cannot write to standard output: {cause}\n"), words[0])

    def test_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        self.assert_write_fails(writing, "Broken pipe")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_full_disk(self):
        with open("/dev/full", "wb") as full:
            self.assert_write_fails(full, "No space left on device")


class Threads(CommandTest):
    def test_output_is_the_same_at_any_count(self):
        contents = [path.read_bytes() for path in
                    (CLEAN, FOUNDING, WRONG, CALL_CHAIN, SPIRV, UNDER_DECLARED)]
        contents.append(shaders.truncated())
        for i in range(400):
            self.write(f"{i % 5}/{i}", contents[i % len(contents)])
        for words in (["check"], ["show"], ["why", "Doubles"], ["check", "--json"]):
            first, *others = (self.dxflags(*words, f"-j{jobs}", self.folder, status=1).stdout
                              for jobs in (1, 2, 9))
            self.assertTrue(others == [first, first], words)


if __name__ == "__main__":
    unittest.main()
