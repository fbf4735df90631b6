"""Runs every console block of the README and the docs, and compares the output.

A page's blocks run in order, in a copy of the folders that they may read. `./dev run` stands for
`dxflags`, both streams count, and a line of `...` stands for any lines.
"""

import os
import re
import shutil
import subprocess
import textwrap
import unittest

from harness import DXFLAGS, SOURCE, CommandTest

BLOCK = re.compile(r"^ *```console\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
SEPARATOR = "\x1e"


def steps(page):
    """Each command with the output that follows it."""
    return [step for block in BLOCK.findall(page) for step in STEP.findall(textwrap.dedent(block))]


def matches(wanted, output):
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + " *\n"
                      for line in wanted.rstrip("\n").splitlines())
    return re.fullmatch(pattern + "\n*", output) is not None


class Docs(CommandTest):
    def outputs(self, name, commands):
        root = self.folder / name
        for folder in "samples", "docs", "tests/data":
            shutil.copytree(SOURCE / folder, root / folder)
        # Each command sees the status of the one before, for `echo $?`.
        script = "".join(f"(status=$?; printf '{SEPARATOR}'; exit $status)\n"
                         f"{command.replace('./dev run', 'dxflags')}\n" for command in commands)
        path = os.path.dirname(DXFLAGS) + os.pathsep + os.environ["PATH"]
        result = subprocess.run(["bash", "-c", script], cwd=root, env=dict(os.environ, PATH=path),
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, timeout=300, check=False)
        return result.stdout.decode().split(SEPARATOR)[1:]

    def test_examples_give_the_output_shown(self):
        count = 0
        for page in sorted([*SOURCE.glob("README.md"), *SOURCE.glob("docs/*.md")]):
            shown = steps(page.read_text(encoding="utf-8"))
            outputs = self.outputs(page.name, [command for command, _ in shown]) if shown else []
            self.assertEqual(len(outputs), len(shown), page.name)
            count += len(shown)
            for (command, wanted), output in zip(shown, outputs):
                with self.subTest(f"{page.name}: {command}"):
                    if not matches(wanted, output):
                        self.assertEqual(wanted, output)
        self.assertGreater(count, 0)

    def test_the_comparison_is_strict(self):
        self.assertEqual(steps("```console\n$ a \\\n  b\nc\n$ d\n```\n```sh\n$ e\n```\n"),
                         [("a \\\n  b", "c\n"), ("d", "")])
        self.assertTrue(matches("a\n...\nd\n...\n", "a\nb\nc\nd\n"))
        for output in "a\nb\n", "a\nd\ne\n", "ab\nd\n", "":
            self.assertFalse(matches("a\n...\nd\n", output))
        self.assertFalse(matches("", "a\n"))

    def test_the_c_example_is_the_one_that_the_package_tests_compile(self):
        header = (SOURCE / "include" / "dxflags" / "dxflags.h").read_text(encoding="utf-8")
        example = "".join(re.findall(r"^ \*     (.*\n)", header, re.MULTILINE))
        self.assertIn("dxf_shader_open", example)
        for page in "README.md", "docs/embedding.md":
            self.assertIn(example, (SOURCE / page).read_text(encoding="utf-8"))

    def test_the_reference_has_every_option(self):
        reference = (SOURCE / "docs" / "commands.md").read_text(encoding="utf-8")
        for option in self.dxflags("completion", "words", "--", "--").stdout.split():
            self.assertIn(f"`{option}", reference)


if __name__ == "__main__":
    unittest.main()
