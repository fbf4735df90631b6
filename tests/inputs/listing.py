"""Runs list_inputs, and makes the files that the tests of the input forms give it."""

import io
import os
import random
import struct
import subprocess
import tarfile
import zipfile
from collections import namedtuple

import containers
from harness import CommandTest

Found = namedtuple("Found", "kind path name problem data")
LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'4d' * 32}\nsize 3344\n"
PDB = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0".ljust(512, b"\0")
SPIRV = struct.pack("<7I", 0x07230203, 0x10300, 0, 9, 0, 0x20011, 1)


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def container(seed, size=200):
    """Sound in its layout, and different for each seed. Finding it takes no more."""
    head = containers.build({"SFI0": bytes(8), "PRIV": b""})
    return (head[:24] + struct.pack("<I", len(head) + size) + head[28:-4] + struct.pack("<I", size)
            + noise(size, seed))


A, B, C = container(1), container(2), container(3)


def patched(data, offset, word):
    return data[:offset] + struct.pack("<I", word) + data[offset + 4:]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(members, compression="", **options):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}", **options) as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def zstd_frame(data, zero_blocks=0):
    """`zero_blocks` times 128 KB of zeros, as runs, and then `data` uncompressed."""
    def header(size, kind, last):
        return (size << 3 | kind << 1 | last).to_bytes(3, "little")
    return (b"\x28\xb5\x2f\xfd\0\x38" + (header(1 << 17, 1, 0) + b"\0") * zero_blocks
            + header(len(data), 0, 1) + data)


class ListingTest(CommandTest):
    def find(self, *arguments, jobs=2, stdin=b"", **options):
        """Runs in `self.folder`, and also sets `self.skipped` and `self.skipped_pdbs`."""
        result = subprocess.run([os.environ["DXF_LIST_INPUTS"], str(jobs), *arguments], input=stdin,
                                capture_output=True, cwd=self.folder, timeout=120, check=False,
                                **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.skipped, self.skipped_pdbs = map(int, result.stderr.split())
        output, found = io.BytesIO(result.stdout), []
        while line := output.readline():
            *fields, size = line.decode(errors="surrogateescape").split("\t")
            found.append(Found(*fields, output.read(int(size))))
        return found

    def shaders(self, *arguments, **options):
        """Pairs of path and bytes. Anything but a shader fails the test."""
        found = self.find(*arguments, **options)
        self.assertEqual([each for each in found if each.kind != "shader"], [])
        return [(each.path, each.data) for each in found]

    def find_in(self, name, content):
        self.write(name, content)
        return self.find(name)

    def shaders_in(self, name, content):
        self.write(name, content)
        return self.shaders(name)

    def assert_problem(self, found, kind, path, words):
        self.assertEqual([(each.kind, each.path) for each in found], [(kind, path)])
        self.assertIn(words, found[0].problem)
