"""The shaders that the tests of diff use, and a base class that lays them out."""

import containers
from harness import DATA, CommandTest


def dxil(name, validator=None):
    folder = f"1.9.2607-val{validator}" if validator else "1.9.2607"
    return (DATA / "dxil" / folder / f"{name}.dxil").read_bytes()


PLAIN = dxil("empty_compute.1")
WAVES = dxil("wave_ops_basic.1")
CLAMP_1_7, CLAMP_1_8 = dxil("quirk_lod_clamp.1", "1.7"), dxil("quirk_lod_clamp.1", "1.8")
WRONG = (DATA / "wrong" / "wave_ops_basic.1.extra-Barycentrics.dxil").read_bytes()
DAMAGED = containers.build({**containers.parts(PLAIN), "DXIL": b"no bitcode.."})

# Legal in a file name on POSIX, and harmful in a terminal, Markdown, HTML or a script.
ODD_NAME = "<img src=x onerror=alert(1)>'\"`a`|*b*[c](d)&amp;@me<!--<script>\x1b[31m\n\u202e"


class DiffTest(CommandTest):
    def tree(self, name, files):
        for path, content in files.items():
            self.write(f"{name}/{path}", content)
        return self.folder / name

    def lock_with(self, name, *lines):
        return self.write(name, "\n".join(["dxflags-lock 1", *lines, "end", ""]))
