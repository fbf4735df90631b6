"""The Windows command, under Wine, does what the Linux command does. .ci/windows runs this."""

import json
import os
import re
import shutil
import subprocess
import tarfile
import unittest
import zipfile
from itertools import zip_longest

from harness import CORPUS, DATA, DXFLAGS, SAMPLES, CommandTest
from projects import GOOD, GOOD_REQUIRES, WRONG, run

WINDOWS_COMMAND = ["wine", os.environ["DXF_WINDOWS_COMMAND"]]
SHARED_LIBRARY = os.environ["DXF_SHARED_LIBRARY"]
LIBRARY = "samples/validator-1.7/state_additions.dxil"

# No one code page has all of these, and the last needs a surrogate pair.
NAME = "Tür тень 影 🎮"


class Wine(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "samples").symlink_to(SAMPLES)
        (self.folder / "data").symlink_to(DATA)

    def outputs(self, command, status, writes, stdin):
        result = subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True,
                                timeout=600, check=False)
        self.assertEqual(result.returncode, status, result.stdout[-2000:] + result.stderr[-2000:])
        written = [(self.folder / name).read_bytes() for name in writes]
        return [result.stdout, result.stderr, *written]

    def same(self, *arguments, status=0, writes=(), stdin=b""):
        """Gives the output, once both commands are seen to agree byte for byte."""
        linux = self.outputs([DXFLAGS, *arguments], status, writes, stdin)
        for name in writes:
            self.write(name, "to be replaced")
        windows = self.outputs([*WINDOWS_COMMAND, *arguments], status, writes, stdin)
        for wanted, found in zip(linux, windows):
            for lines in zip_longest(wanted.splitlines(True), found.splitlines(True)):
                self.assertEqual(*lines)
        return linux[0].decode()

    @unittest.skipUnless(CORPUS.is_dir(), "needs the corpus")
    def test_the_corpus(self):
        (self.folder / "corpus").symlink_to(CORPUS)
        self.assertGreater(self.same("show", "--json", "corpus", status=1).count("\n"), 3900)
        self.same("check", "-v", "--target", "fl12_0+sm6.6", "--target", "vulkan1.2", "corpus",
                  status=1)
        self.same("why", "--json", "WaveOps", "corpus/dxil")
        self.same("lock", "corpus/dxil", "corpus/public/dxil", "-o", "lock", writes=["lock"])
        self.same("diff", "--json", "corpus/dxil/1.9.2607-val1.4", "corpus/dxil/1.9.2607", status=1)

    def test_every_form_of_input(self):
        self.same("show", "--json", "-j4", "samples", "data", status=1)

    def test_reports(self):
        self.same("show", "-v", "samples")
        self.same("show", "--summary", "samples")
        self.same("why", "--json", "Doubles", "data/forms")
        self.same("rdat", "dump", LIBRARY)
        self.same("check", "--format", "html", "data/wrong", status=1)
        self.same("diff", "samples/validator-1.7", "samples/validator-1.8", status=1)
        self.same("rules")
        self.same("check", "--no-such-option", status=2)

    def test_pipes_are_binary(self):
        self.same("check", "-", stdin=GOOD.read_bytes())
        self.same("lock", "samples", "-o", "-")

    def test_names_beyond_ascii_are_read(self):
        shader = self.write(f"{NAME}/{NAME}.dxil", GOOD.read_bytes())
        with zipfile.ZipFile(self.folder / NAME / f"{NAME}.zip", "w") as archive:
            archive.write(shader, shader.name)
        with tarfile.open(self.folder / NAME / f"{NAME}.tar.gz", "w:gz") as archive:
            archive.add(shader, shader.name)
        self.write(f"{NAME}.list", f"{NAME}/{NAME}.dxil\r\n")
        self.write(f"{NAME}.target", (SAMPLES / "targets" / "minimum.target").read_bytes())
        output = self.same("show", "--json", NAME, f"@{NAME}.list")
        self.assertEqual([json.loads(line)["path"].rpartition("/")[2]
                          for line in output.splitlines()], [shader.name] * 4)
        self.same("check", "-v", "--target", f"{NAME}.target", f"{NAME}/{NAME}.dxil")

    def test_names_beyond_ascii_are_written(self):
        shutil.copy(DATA / "spirv" / "over_declared_capabilities.1.spv", self.folder / "a.spv")
        for arguments in (["fix", LIBRARY], ["rdat", "emit", LIBRARY], ["trim", "a.spv"],
                          ["lock", "samples"]):
            name = f"{arguments[0]} {NAME}"
            self.same(*arguments, "-o", name, writes=[name])
        self.same("check", "samples", "--depfile", NAME, writes=[NAME])

    def test_a_path_longer_than_260_characters(self):
        self.write("/".join(["a" * 100] * 4), WRONG.read_bytes())
        self.same("check", "a" * 100, status=1)

    def test_a_drive_letter_and_backslashes(self):
        path = "Z:" + str(GOOD).replace("/", "\\")
        self.assertIn("no errors", run(*WINDOWS_COMMAND, "check", path))
        self.assertIn(f"{path}.absent", run(*WINDOWS_COMMAND, "check", f"{path}.absent", status=2))

    def test_the_dll_serves_the_packer_and_needs_only_windows(self):
        folder = os.path.dirname(SHARED_LIBRARY)
        index = run("wine", os.environ["DXF_PACKER"], self.folder / "pack", GOOD, WINEPATH=folder)
        self.assertEqual(index.split()[3:], GOOD_REQUIRES)
        headers = run("x86_64-w64-mingw32-objdump", "-p", SHARED_LIBRARY)
        self.assertCountEqual(re.findall(r"DLL Name: (.*)", headers),
                              ["KERNEL32.dll", "msvcrt.dll"])


if __name__ == "__main__":
    unittest.main()
