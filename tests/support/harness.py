"""What the tests of the command share."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["DXF_SOURCE"])
SAMPLES = SOURCE / "samples"
DATA = SOURCE / "tests" / "data"
CORPUS = Path(os.environ.get("DXF_CORPUS") or "no corpus was given")
DXFLAGS = os.environ["DXFLAGS"]


class CommandTest(unittest.TestCase):
    """Gives each test an empty folder, `self.folder`."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else bytes(content))
        return path

    def dxflags(self, *arguments, status=0, stdin=b"", **options):
        """Runs the command and asserts its exit status, which may be a tuple of several."""
        result = subprocess.run([DXFLAGS, *map(str, arguments)], input=stdin, capture_output=True,
                                timeout=300, check=False, **options)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        self.assertIn(result.returncode, status if isinstance(status, tuple) else (status,),
                      result.stdout[-2000:] + result.stderr[-4000:])
        return result

    def objects(self, command, *arguments, **options):
        """The JSON Lines of a run."""
        output = self.dxflags(*command.split(), "--json", *arguments, **options).stdout
        return [json.loads(line) for line in output.split("\n") if line]


def diagnostics(shader, wanted_id):
    return [found for found in shader["diagnostics"] if found["id"] == wanted_id]


def errors(shader):
    return [found for found in shader["diagnostics"] if found["severity"] == "error"]
