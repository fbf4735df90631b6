"""The command line, the help, the completions and the manual page."""

import os
import re
import shlex
import subprocess
import unittest

from harness import DXFLAGS, CommandTest
from shaders import CLEAN, FOUNDING


class Usage(CommandTest):
    def commands(self):
        listing = self.dxflags("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        return [re.split(r"  +", line.strip())[0] for line in listing.splitlines()]

    def test_bad_usage_is_named(self):
        cases = [
            ("chekc x", "unknown command 'chekc'; did you mean 'check'?"),
            ("frobnicate", "unknown command 'frobnicate'; see"),
            (f"{shlex.quote(str(CLEAN))}", "a command must come first"),
            ("rdat", "'rdat dump' or 'rdat emit'"),
            ("check", "check needs PATH..."),
            ("why Doubles", "why needs FEATURE PATH..."),
            ("features extra", "unexpected 'extra'"),
            ("check --werorr x", "did you mean '--werror'?"),
            ("check -Q x", "unknown option '-Q'"),
            ("check x --validator", "--validator needs VERSION"),
            ("check x --exclude=", "--exclude needs GLOB"),
            ("check x --json=yes", "--json takes no value"),
            ("check x --validator 1.11", "from 1.0 to 1.10, not '1.11'"),
            ("check x --validator 1.8.2505", "use --release"),
            ("check x --release 1.8", "use --validator"),
            ("check x --release 1.8.2506", "unknown DXC release"),
            ("check x --reader fast", "--reader takes stream|llvm|both"),
            ("check x -j many", "-j takes a number"),
            ("check x -j -1", "-j takes a number"),
            ("check x -j 99999999999999999999", "-j takes a number"),
            ("check x --summary", "check does not take --summary"),
            ("check x --json --format html", "different formats"),
            ("check x --allow digest-mising", "digest-missing"),
            ("why Doubles x --format html", "why writes only text or json"),
            ("why Dubles x", "did you mean 'Doubles'?"),
            ("why Doubles x --pdb nowhere", "--pdb nowhere: "),
            ("fix x", "fix needs -o"),
            ("completion csh", "bash|zsh|fish"),
        ]
        for line, message in cases:
            with self.subTest(line):
                result = self.dxflags(*shlex.split(line), status=2, cwd=self.folder)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_no_command_gives_the_overview_as_an_error(self):
        self.assertEqual(self.dxflags(status=2).stderr, self.dxflags("--help").stdout)

    def test_options_go_anywhere(self):
        wanted = self.dxflags("show", "--validator", "1.8", "--json", FOUNDING).stdout
        strict = dict(os.environ, POSIXLY_CORRECT="1")
        for words in (["--json", "--validator=1.8", "show", FOUNDING],
                      ["show", FOUNDING, "--validator", "1.8", "--format", "JSON"]):
            self.assertEqual(self.dxflags(*words, env=strict).stdout, wanted)

    def test_two_dashes_end_the_options(self):
        self.write("--json", CLEAN.read_bytes())
        self.assertIn("Checked 1 shader",
                      self.dxflags("check", "--", "--json", cwd=self.folder).stdout)

    def test_version(self):
        self.assertRegex(self.dxflags("--version").stdout, r"^dxflags \d+\.\d+\.\d+\n$")

    def test_every_command_has_short_help_with_examples(self):
        self.assertLessEqual(len(self.dxflags("--help").stdout.splitlines()), 35)
        for command in self.commands():
            with self.subTest(command):
                text = self.dxflags(*command.split(), "--help").stdout
                self.assertEqual(text, self.dxflags("help", *command.split()).stdout)
                self.assertTrue(text.startswith(f"Usage: dxflags {command}"))
                self.assertIn(f"dxflags {command}", text.split("Examples:\n")[1])
                self.assertLessEqual(len(text.splitlines()), 40)

    def test_the_help_names_every_option(self):
        text = "".join(self.dxflags("help", *command.split()).stdout
                       for command in ["", *self.commands()])
        for option in self.dxflags("completion", "words", "--", "--").stdout.split():
            self.assertIn(f" {option}", text)

    def test_examples_use_only_options_that_their_command_takes(self):
        for command in self.commands():
            options, examples = self.dxflags("help", *command.split()).stdout.split("Examples:\n")
            for option in re.findall(r" (--[a-z-]+)", examples):
                self.assertIn(option, options, command)

    def test_manual_page_has_every_command(self):
        page = self.dxflags("manual").stdout
        self.assertTrue(page.startswith(".TH DXFLAGS 1"))
        for command in self.commands():
            self.assertIn(f".SS dxflags {command}", page)

    def test_bash_completes(self):
        cases = [("ch", "check"), ("rdat d", "dump"), ("rd", "rdat"), ("why waveo", "WaveOps"),
                 ("check --we", "--werror"), ("why --we", ""), ("check --reader b", "both"),
                 ("check --reader = b", "both"), ("-j 2 sh", "show"), ("check fi", ""),
                 ("check --allow digest-mi", "digest-missing"), ("why WaveOps wa", "")]
        script = self.dxflags("completion", "bash").stdout
        for typed, wanted in cases:
            with self.subTest(typed):
                offered = subprocess.run(
                    ["bash", "-c", f'dxflags() {{ "$0" "$@"; }}\n{script}'
                     f'COMP_WORDS=(dxflags {typed}); COMP_CWORD={len(typed.split())}\n'
                     '_dxflags; echo "${COMPREPLY[*]}"', DXFLAGS],
                    capture_output=True, text=True, check=True).stdout
                self.assertEqual(offered.strip(), wanted)


if __name__ == "__main__":
    unittest.main()
