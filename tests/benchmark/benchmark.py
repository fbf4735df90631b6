"""Prints dxflags beside its peers. Run it with `meson test -C build --benchmark -v`."""

import argparse
import collections
import itertools
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import bitcode
import containers

MANY_FILES = 100_000
TURNS, PASSES_PER_TURN = 20, 3
PAIRS = 151
SMALL_MODULE, LARGE_MODULE = 10_000, 100_000
Usage = collections.namedtuple("Usage", "status wall cpu kilobytes")
Pass = collections.namedtuple("Pass", "cpu faults allocated")


def numbers(command, **options):
    output = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True,
                            **options).stdout
    return map(float, output.split())


def row(work, ours, peer="", outcome=""):
    print(f"  {work:<50}{ours:>11}{peer:>11}  {outcome}".rstrip(), flush=True)


def heading(text, *columns):
    print(f"\n{text}")
    row("", *columns)


def microseconds(seconds):
    return f"{seconds * 1e6:.1f} us"


def holds_dxil(path):
    content = path.read_bytes()
    return content.startswith(b"DXBC") and "DXIL" in containers.parts(content)


class Benchmark:
    def __init__(self, options, folder):
        self.options, self.folder = options, folder

    def launch(self, *command):
        usage = Usage(*numbers([self.options.programs / "launch", *command]))
        if usage.status > 1:
            sys.exit(f"{command[0]} ended with status {usage.status:.0f}")
        return usage

    def check(self, *arguments):
        return self.launch(self.options.dxflags, "check", *arguments)

    def in_memory(self, subject, files, passes, argument="-"):
        return Pass(*numbers([self.options.programs / f"time_{subject}", passes, argument],
                             input="".join(f"{path}\n" for path in files)))

    def copy(self, name, files):
        """So that the command meets these files and no others."""
        for index, path in enumerate(files):
            folder = self.folder / name / str(index // 1000)
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / f"{index}.dxil")
        return self.folder / name

    def take_turns(self, folder, files):
        """The best pass of each subject. They alternate, as a shared machine changes speed."""
        subjects = {"library": ("library", "-"), "many": ("library", "many"),
                    "stream": ("stream", "-")}
        if self.options.dxc:
            subjects["dxc"] = "dxc", Path(self.options.dxc, "lib/libdxcompiler.so")
        if self.options.with_llvm:
            subjects["llvm"] = "llvm", "-"
        passes = collections.defaultdict(list)
        for _ in range(TURNS):
            passes["command"] += [self.check("-j1", folder) for _ in range(PASSES_PER_TURN)]
            for subject, (program, argument) in subjects.items():
                passes[subject].append(self.in_memory(program, files, PASSES_PER_TURN, argument))
        return {subject: min(all_passes, key=lambda one: one.cpu)
                for subject, all_passes in passes.items()}

    def per_file(self, name, files):
        heading(f"{name}: {len(files)} files, CPU time per file", "dxflags", "peer")

        def compare(work, ours, peer, note=""):
            row(work, microseconds(ours / len(files)), microseconds(peer / len(files)),
                f"{peer / ours:.1f}x{note}")

        folder = self.copy(name, files)
        best = self.take_turns(folder, files)
        command = best["command"].cpu
        row("check -j1, with start-up, file reading and digest", microseconds(command / len(files)))
        compare("the library, for many verdicts, against that", best["many"].cpu, command)
        compare("the library, one whole report at a time", best["library"].cpu, command)
        if self.options.dxc:
            compare("check -j1, against DXC's validator in process", command, best["dxc"].cpu,
                    f" (DXC refuses {best['dxc'].faults:.0f})")
        if self.options.with_llvm:
            llvm = best["llvm"]
            note = f" (libLLVM refuses {llvm.faults:.0f})" if llvm.faults else ""
            compare("check -j1, against libLLVM parsing alone", command, llvm.cpu, note)
            compare("the stream reader, against libLLVM parsing alone", best["stream"].cpu,
                    llvm.cpu, note)
        self.beside_check(folder)

    def over_check(self, arguments, folder):
        """In a fixed order, the runs may fall into step with something else on the machine."""
        commands = [arguments, ["check"]]
        times = {index: self.launch(self.options.dxflags, *commands[index], "-j1", folder).cpu
                 for index in random.sample(range(2), 2)}
        return times[0] / times[1]

    def beside_check(self, folder):
        """The median of pairs of runs, as the difference is smaller than the machine's drift."""
        targets = ["fl12_2+sm6.8", "fl12_0+sm6.6"]
        if self.options.corpus:
            targets.append(Path(self.options.corpus, "devices/d3d12/rtx-3060-laptop.json"))
        works = {f"check --target {Path(target).name}": ["check", "--target", target]
                 for target in targets}
        works["diff with itself"] = ["diff", folder]
        for work, arguments in works.items():
            ratios = [self.over_check(arguments, folder) for _ in range(PAIRS)]
            row(f"{work}, over check", f"{statistics.median(ratios):.3f}x")

    def one_process(self, path):
        heading(f"One file of {path.stat().st_size} bytes: median CPU time of a process", "dxflags",
                "peer")
        ours = statistics.median(self.check(path).cpu for _ in range(101))
        if not self.options.dxc:
            row("check", microseconds(ours))
            return
        dxv = Path(self.options.dxc, "bin/dxv")
        peer = statistics.median(self.launch(dxv, path).cpu for _ in range(101))
        row("check, against dxv", microseconds(ours), microseconds(peer), f"{peer / ours:.1f}x")

    def many_files(self, files):
        heading(f"{MANY_FILES} files", "-j1", "-j2")
        folder = self.copy("many", itertools.islice(itertools.cycle(files), MANY_FILES))
        runs = [[self.check(jobs, folder) for jobs in ("-j1", "-j2")] for _ in range(5)]
        one, two = (min(usage.wall for usage in usages) for usages in zip(*runs))
        row("wall time", f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}x")
        row("peak memory", *(f"{max(usage.kilobytes for usage in usages) / 1024:.1f} MB"
                             for usages in zip(*runs)))

    def scaling(self):
        """Each load is the first of its process. Later ones would find the pages of a small module
        in place, and not those of a large one."""
        heading("Ten times as much in one module, loaded from memory", SMALL_MODULE, LARGE_MODULE)
        for name, make in bitcode.GROWING.items():
            small, large = (self.first_load(make(size)) for size in (SMALL_MODULE, LARGE_MODULE))
            row(f"{name}: CPU time", f"{small.cpu * 1e3:.2f} ms", f"{large.cpu * 1e3:.2f} ms",
                f"{large.cpu / small.cpu:.1f}x")
            row(f"{name}: memory allocated", f"{small.allocated / 2**20:.1f} MB",
                f"{large.allocated / 2**20:.1f} MB", f"{large.allocated / small.allocated:.1f}x")

    def first_load(self, library):
        path = self.folder / "generated.dxil"
        path.write_bytes(library.container())
        subprocess.run([self.options.dxflags, "fix", path, "-o", path], check=True,
                       capture_output=True)
        fastest = min(self.in_memory("library", [path], 1) for _ in range(15))
        if fastest.faults:
            sys.exit("a generated module does not pass")
        return fastest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "dxflags", "programs", "samples":
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--corpus", help="without it, the samples stand in")
    parser.add_argument("--dxc", help="a DXC build folder")
    parser.add_argument("--with-llvm", action="store_true")
    options = parser.parse_args()

    folders = {"Samples": options.samples}
    if options.corpus:
        folders = {"Public corpus": Path(options.corpus, "public/dxil"),
                   "Own corpus": Path(options.corpus, "dxil")}
    sets = {name: sorted(filter(holds_dxil, folder.rglob("*.dxil")))
            for name, folder in folders.items()}
    if not options.dxc:
        print("DXC is left out: give its build folder with -Ddxc=FOLDER.")
    if not options.with_llvm:
        print("libLLVM is left out: build with -Dllvm=enabled.")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(options, Path(folder))
        for name, files in sets.items():
            benchmark.per_file(name, files)
        benchmark.one_process(options.samples / "features/WaveOps.dxil")
        benchmark.many_files(list(itertools.chain(*sets.values())))
        benchmark.scaling()


if __name__ == "__main__":
    main()
