"""What the tests that build other projects share."""

import os
import re
import shutil
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

from harness import DATA, SAMPLES, SOURCE

GOOD = SAMPLES / "features" / "TiledResources.dxil"
GOOD_REQUIRES = ["TiledResources", "ShaderModel=6.0"]
WRONG = DATA / "wrong" / "doubles_bit_pattern_only.missing-Doubles.dxil"
BEYOND_THE_TARGET = SAMPLES / "features" / "RaytracingTier1_1.dxil"


def run(*command, status=0, cwd=None, **variables):
    """Gives both streams. With `status` None, the command must fail."""
    result = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, cwd=cwd, text=True, check=False,
                            env=os.environ | {name: str(at) for name, at in variables.items()})
    if (result.returncode == 0) if status is None else (result.returncode != status):
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout[-6000:]}")
    return result.stdout


def example_program():
    """The example at the top of dxflags.h, as a program that checks the file given."""
    comment = (SOURCE / "include" / "dxflags" / "dxflags.h").read_text().partition("*/")[0]
    example = textwrap.dedent("".join(re.findall(r"^ \*(     .*\n)", comment, re.MULTILINE)))
    return (Path(__file__).parent / "example.c.in").read_text().replace("@EXAMPLE@\n", example)


class ProjectTest(unittest.TestCase):
    """Gives the class a folder outside the source tree, with a repository of today's files."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.checkout = cls.folder / "checkout"
        shutil.copytree(SOURCE, cls.checkout,
                        ignore=lambda parent, names: [name for name in names
                                                      if parent == str(SOURCE)
                                                      and name.startswith(("build", ".git"))])
        run("git", "init", "-b", "main", cwd=cls.checkout)
        run("git", "add", ".", cwd=cls.checkout)
        run("git", "-c", "user.name=test", "-c", "user.email=test@localhost",
            "-c", "commit.gpgsign=false", "commit", "-m", "Test", cwd=cls.checkout)

    @classmethod
    def copy_sample(cls, name):
        """samples/embed, with the shader that it gates."""
        project = shutil.copytree(SAMPLES / "embed", cls.folder / name / "embed")
        (project.parent / "features").mkdir()
        shutil.copy(GOOD, project.parent / "features")
        return project

    def assert_packs(self, packer):
        pack = self.folder / "pack"
        self.assertEqual(run(packer, pack, GOOD).split()[3:], GOOD_REQUIRES)
        self.assertIn("[feature-missing]", run(packer, pack, WRONG, status=1))

    def assert_gates(self, project, build):
        """The build fails, and says why, for as long as its shader is bad."""
        shader = project.parent / "features" / GOOD.name
        for bad, finding in (WRONG, "feature-missing"), (BEYOND_THE_TARGET, "target-unsupported"):
            shutil.copy(bad, shader)
            for _ in range(2):
                self.assertIn(finding, run("ninja", "-C", build, status=None))
        shutil.copy(GOOD, shader)
        run("ninja", "-C", build)
