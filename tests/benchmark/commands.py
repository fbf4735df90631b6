"""Times every command and library call on every kind of input, as a multiple of `check`."""

import argparse
import itertools
import subprocess
import tarfile
import tempfile
from pathlib import Path

from benchmark import MANY_FILES, Benchmark, holds_dxil

LARGE_PARTS, FUNCTIONS_PER_PART, STATEMENTS = 24, 50, 40

# INPUT and OUTPUT stand for paths. The second group takes a single shader.
COMMANDS = ["check INPUT", "check --target fl12_2+sm6.8 INPUT", "check --json INPUT",
            "check --format html INPUT", "show INPUT", "show --json INPUT",
            "show --format html INPUT", "show --summary INPUT", "why WaveOps INPUT",
            "why --json WaveOps INPUT", "lock INPUT -o OUTPUT", "diff INPUT INPUT",
            "diff --json INPUT INPUT", "diff --format html INPUT INPUT",
            "diff --validator 1.8 INPUT"]
SINGLE_COMMANDS = ["rdat dump INPUT", "rdat dump --json INPUT", "rdat emit INPUT -o OUTPUT",
                   "fix INPUT -o OUTPUT"]
CALLS = ["load", "why", "profile", "dump_rdat", "emit_rdat", "fix"]


def large_library(dxc, folder):
    """About 20 MB. It is linked from parts, as DXC takes quadratic time with debug information."""
    debug = [dxc, "-T", "lib_6_6", "-Zi", "-Qembed_debug"]
    body = "".join(f"  v = v * w + v.yzwx * {line + 2};\n" for line in range(STATEMENTS))
    for part in range(LARGE_PARTS):
        (folder / f"{part}.hlsl").write_text("".join(
            f"export float4 f{part}_{index}(float4 v, float4 w) {{\n{body}"
            "  return WaveActiveSum(v);\n}\n" for index in range(FUNCTIONS_PER_PART)))
        subprocess.run([*debug, f"{part}.hlsl", "-Fo", f"{part}.part"], cwd=folder, check=True)
    parts = ";".join(f"{part}.part" for part in range(LARGE_PARTS))
    subprocess.run([*debug, "-link", parts, "-Fo", "large.dxil"], cwd=folder, check=True)
    return folder / "large.dxil"


def make_inputs(benchmark):
    options, folder = benchmark.options, benchmark.folder
    inputs = {"tiny": options.samples / "debug/call_chain.dxil"}
    if options.dxc:
        inputs["large"] = large_library(Path(options.dxc, "bin/dxc"), folder)
    source = Path(options.corpus, "public/dxil") if options.corpus else options.samples
    good = [path for path in sorted(source.rglob("*.dxil")) if holds_dxil(path)]
    files = list(itertools.islice(itertools.cycle(good), MANY_FILES))
    inputs["tree"] = benchmark.copy("tree", files)
    inputs["pack"] = folder / "shaders.pak"
    with open(inputs["pack"], "wb") as pack:
        for path in files:
            pack.write(b"entry\0" + path.read_bytes())
    inputs["tar.gz"] = folder / "shaders.tar.gz"
    with tarfile.open(inputs["tar.gz"], "w:gz", compresslevel=1) as archive:
        archive.add(inputs["tree"], "shaders")
    return inputs


def print_table(names, measure, inputs):
    """The first row is in milliseconds of CPU time, and the others are multiples of it."""
    print(f"\n{'':<36}" + "".join(f"{kind:>11}" for kind in inputs))
    base = {}
    for name in names:
        cells = []
        for kind, path in inputs.items():
            cpu = measure(name, path)
            if cpu is None:
                cells.append("")
            elif kind in base:
                cells.append(f"{cpu / base[kind]:.1f}x")
            else:
                base[kind] = cpu
                cells.append(f"{cpu * 1e3:.4g} ms")
        label = name.replace(" INPUT", "").replace(" -o OUTPUT", "")
        print(f"{label:<36}" + "".join(f"{cell:>11}" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "dxflags", "programs", "samples":
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--corpus", help="without it, the samples stand in")
    parser.add_argument("--dxc", help="a DXC build folder, to compile the large library")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(parser.parse_args(), Path(folder))
        inputs = make_inputs(benchmark)
        shaders = {kind: path for kind, path in inputs.items() if path.suffix == ".dxil"}
        for kind, path in shaders.items():
            print(f"{kind}: {path.stat().st_size} bytes")

        def time_command(command, path):
            is_single = path in shaders.values()
            if command in SINGLE_COMMANDS and not is_single:
                return None
            words = [{"INPUT": path, "OUTPUT": benchmark.folder / "output"}.get(word, word)
                     for word in command.split()] + ["-j1"] * (not is_single)
            return min(benchmark.launch(benchmark.options.dxflags, *words).cpu
                       for _ in range(9 if is_single else 2))

        print_table(COMMANDS + SINGLE_COMMANDS, time_command, inputs)
        print_table(CALLS, lambda call, path: benchmark.in_memory("library", [path], 9, call).cpu,
                    shaders)


if __name__ == "__main__":
    main()
