"""The CPU time of check and trim, beside spirv-opt and spirv-val where those are on PATH."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from assembler import function, shader
from harness import CORPUS, DXFLAGS, SAMPLES
from pieces import block, bound

FUNCTIONS, STEPS, TREE_SIZE, RUNS = 1000, 50, 1000, 3


def large_module():
    """Each function runs a chain of loads, arithmetic and stores on a buffer of its own."""
    functions = "\n" + block("float")
    for n in range(FUNCTIONS):
        body = f"%p{n} = AccessChain %ptr_StorageBuffer_float %b{n} %uint_0\n" + "".join(
            f"%l{n}x{step} = Load %float %p{n}; %m{n}x{step} = FMul %float %l{n}x{step} "
            f"%float_{step}; %s{n}x{step} = FAdd %float %m{n}x{step} %l{n}x{step}; "
            f"Store %p{n} %s{n}x{step}\n" for step in range(STEPS))
        functions += bound(f"b{n}", "StorageBuffer", "block", n) + function(f"f{n}", body)
    calls = "".join(f"%c{n} = FunctionCall %void %f{n}\n" for n in range(FUNCTIONS))
    return shader("Shader Int64 RayQueryKHR", calls, functions=functions)


def seconds(commands, must_pass=True):
    """The least CPU time, user and system, that running all the commands has taken."""
    def run(command):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode == 0 or not must_pass, command
        return usage.ru_utime + usage.ru_stime
    return min(sum(map(run, commands)) for _ in range(RUNS if len(commands) == 1 else 1))


def compare(title, ours, peer, commands, must_pass=True):
    print(title)
    theirs = seconds(commands, must_pass) if shutil.which(commands[0][0]) else None
    print(f"  {peer:<45}", f"{theirs * 1000:9.1f} ms" if theirs else "not on PATH")
    for name, command in ours.items():
        time = seconds([[DXFLAGS, *command]], must_pass)
        print(f"  dxflags {name:<37} {time * 1000:9.1f} ms",
              f"{theirs / time:6.0f}x" if theirs else "")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large, output, tree = folder / "large.spv", folder / "out.spv", folder / "tree"
        large.write_bytes(large_module())
        optimize = ["spirv-opt", "--target-env=vulkan1.2", "--trim-capabilities", large,
                    "-o", output]
        ours = {"check": ["check", large], "trim": ["trim", large, "-o", output]}
        for options in [], ["--skip-validation"]:
            compare(f"One module of {large.stat().st_size / 1e6:.1f} MB", ours,
                    " ".join(["spirv-opt --trim-capabilities", *options]), [optimize + options])

        sources = sorted((CORPUS if CORPUS.is_dir() else SAMPLES).rglob("*.spv"))
        tree.mkdir()
        files = [shutil.copyfile(sources[n % len(sources)], tree / f"{n}.spv")
                 for n in range(TREE_SIZE)]
        compare(f"A tree of {TREE_SIZE} modules", {"check -j 1": ["check", "-j", "1", tree]},
                "spirv-val, once for each",
                [["spirv-val", "--target-env", "vulkan1.3", file] for file in files], False)


if __name__ == "__main__":
    main()
