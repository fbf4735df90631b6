"""The command on long runs, and when the machine lets it down."""

import contextlib
import os
import pty
import resource
import signal
import subprocess
import time
import unittest

from harness import DATA, DXFLAGS, SAMPLES, CommandTest
from listing import SPIRV, tarred

PACK = (DATA / "forms/pack/three_shaders.pak").read_bytes()
ZIP = DATA / "forms/archive/three_shaders.zip"
HEADER = DATA / "forms/header/doubles_basic.h"
MEGABYTE = 1 << 20


def limited(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


def start(*arguments, **streams):
    pipes = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")}
    return subprocess.Popen([DXFLAGS, *map(str, arguments)], **(pipes | streams))


class Faults(CommandTest):
    def test_a_full_disk_leaves_the_old_file(self):
        output = self.write("out/file", "old")
        for command, source in [("lock", ZIP), ("fix", SAMPLES / "features/Doubles.dxil"),
                                ("trim", DATA / "spirv/over_declared_capabilities.1.spv")]:
            with self.subTest(command):
                result = self.dxflags(command, source, "-o", output, status=2,
                                      **limited(resource.RLIMIT_FSIZE, 16))
                self.assertRegex(result.stderr, "out/file.*File too large")
                self.assertEqual((os.listdir(output.parent), output.read_text()), (["file"], "old"))

    def test_an_interrupt_says_so_and_writes_nothing(self):
        with start("lock", "-", "-o", self.folder / "out") as process:
            process.stdin.write(PACK * 100)  # more than a pipe holds, so it has started
            process.stdin.flush()
            process.send_signal(signal.SIGTERM)
            self.assertEqual((process.wait(), process.stderr.read().strip()),
                             (-signal.SIGTERM, b"dxflags: interrupted"))
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_file_that_shrinks_while_it_is_read(self):
        path = self.write("pack", PACK * 2000)
        with start("check", "-j1", "--json", path) as process:
            process.stdout.read(1)  # it now waits for the pipe, early in the file
            os.truncate(path, len(PACK) * 1000)
            errors = process.communicate()[1].decode()
        self.assertEqual((process.returncode, errors),
                         (2, f"dxflags: {path}: the file shrank while it was read\n"))

    def test_a_low_limit_of_open_files_changes_no_answer(self):
        shader = (SAMPLES / "features/Doubles.dxil").read_bytes()
        for index in range(3000):
            self.write(f"{index // 700 if index < 1500 else index // 3}/{index}.dxil", shader)
        for jobs, limit, taken in (1, 12, 0), (8, 24, 0), (8, 100, 0), (1, 256, 230), (8, 256, 230):
            with self.subTest(jobs=jobs, limit=limit, taken=taken), contextlib.ExitStack() as stack:
                held = [stack.enter_context(open(os.devnull, "rb")).fileno() for _ in range(taken)]
                result = self.dxflags("check", "-j", jobs, self.folder, pass_fds=held,
                                      **limited(resource.RLIMIT_NOFILE, limit))
                self.assertIn("Checked 3000 shaders: no errors", result.stdout)


class Memory(CommandTest):
    def setUp(self):
        super().setUp()
        if subprocess.run([DXFLAGS, "--version"], capture_output=True, check=False,
                          **limited(resource.RLIMIT_DATA, 32 * MEGABYTE)).returncode:
            self.skipTest("a sanitizer needs all the address space")

    def test_a_huge_pack_with_a_damaged_size_streams(self):
        damaged = bytearray(PACK)
        damaged[PACK.index(b"DXBC") + 27] = 15
        path = self.write("pack", damaged + PACK * 5000)
        with open(path, "ab") as pack:
            pack.truncate(300 * MEGABYTE)
            pack.write(PACK)
        found = self.objects("check", "-j2", path, status=1,
                             **limited(resource.RLIMIT_DATA, 32 * MEGABYTE))
        self.assertEqual(len(found), 3 * 5002)

    def test_running_out_is_an_error_at_any_point(self):
        paths = [ZIP, HEADER, self.write("a.tgz", tarred({"p": PACK * 200}, "gz")),
                 DATA / "forms/archive/three_shaders.pak.zst"]
        whole, statuses = self.dxflags("check", "--json", *paths).stdout, set()
        for size in [*range(MEGABYTE // 2, 5 * MEGABYTE, 96 << 10), 64 * MEGABYTE]:
            result = self.dxflags("check", "--json", "-j2", *paths, status=(0, 2),
                                  **limited(resource.RLIMIT_DATA, size))
            statuses.add(result.returncode)
            if result.returncode == 0:
                self.assertTrue(result.stdout == whole, size)
            else:
                self.assertRegex(result.stderr, "out of memory|cannot be loaded", size)
        self.assertEqual(statuses, {0, 2})

    def test_a_shader_too_large_for_it_does_not_stop_the_others(self):
        path = self.write("large.spv", SPIRV)
        os.truncate(path, 100 * MEGABYTE)
        result = self.dxflags("check", "--json", path, HEADER, status=2,
                              **limited(resource.RLIMIT_DATA, 32 * MEGABYTE))
        self.assertIn("large.spv: out of memory", result.stderr)
        self.assertIn("doubles_basic.h#", result.stdout)


class Progress(CommandTest):
    def run_slowly(self, errors):
        with start("check", "-", stderr=errors, env=os.environ | {"TERM": "xterm"}) as process:
            process.stdin.write(PACK * 100)
            process.stdin.flush()
            time.sleep(1.1)
            return process.communicate(PACK * 300)[1]

    def test_a_terminal_gets_a_line_that_is_erased(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.run_slowly(terminal)
        os.write(terminal, b"END")
        shown = b""
        while not shown.endswith(b"END"):
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"^(\d+ shaders, \d+ MB read, \d+ s\x1b\[K\r|\x1b\[K)+\x1b\[KEND$")
        self.assertIn(b"shaders", shown)

    def test_a_pipe_gets_none(self):
        self.assertEqual(self.run_slowly(subprocess.PIPE), b"")


if __name__ == "__main__":
    unittest.main()
