"""Installs from the release tarball. Then the sources and builds go, and the prefix moves."""

import os
import re
import shutil
import unittest
from pathlib import Path

from harness import SAMPLES
from projects import GOOD, WRONG, ProjectTest, example_program, run

CPP_PROJECT = """
cmake_minimum_required(VERSION 3.20)
project(example CXX)
find_package(dxflags ${VERSION} REQUIRED)
foreach(library dxflags static)
  add_executable(with_${library} example.cpp)
  target_link_libraries(with_${library} dxflags::${library})
endforeach()
"""


class Installation(ProjectTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("meson", "setup", "build", cwd=cls.checkout)
        run("meson", "dist", "-C", "build", "--no-tests", "--formats", "gztar", cwd=cls.checkout)
        [tarball] = cls.checkout.glob("build/meson-dist/*.tar.gz")
        shutil.unpack_archive(tarball, cls.folder / "unpacked")
        shutil.rmtree(cls.checkout)

        [release] = (cls.folder / "unpacked").iterdir()
        run("meson", "setup", "build", "--prefix", cls.folder / "first", "-Dtests=disabled",
            "-Dllvm=enabled", cwd=release)
        run("meson", "install", "-C", "build", cwd=release)
        shutil.rmtree(release)

        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.command = cls.prefix / "bin" / "dxflags"
        [cls.library] = cls.prefix.glob("**/libdxflags.so.0")
        cls.pkg_config = {"PKG_CONFIG_PATH": cls.library.parent / "pkgconfig"}

    def assert_example_works(self, program):
        self.assertEqual(run(program, GOOD).split(), ["TiledResources", "ShaderModel"])
        run(program, WRONG, status=1)
        cut = self.folder / "cut.dxil"
        cut.write_bytes(GOOD.read_bytes()[:1000])
        run(program, cut, status=1)

    def test_the_command_finds_its_llvm_reader_also_through_a_link(self):
        link = self.folder / "link"
        link.symlink_to(self.command)
        for command in self.command, link:
            self.assertIn("no errors", run(command, "check", "--reader", "both", GOOD))
            run(command, "check", "--reader", "llvm", WRONG, status=1)

    def test_the_manual_and_completion_are_the_commands_own(self):
        for path, arguments in (("man/man1/dxflags.1", "manual"),
                                ("bash-completion/completions/dxflags", "completion bash"),
                                ("zsh/site-functions/_dxflags", "completion zsh"),
                                ("fish/vendor_completions.d/dxflags.fish", "completion fish")):
            self.assertEqual((self.prefix / "share" / path).read_text(),
                             run(self.command, *arguments.split()))

    def build_c(self, source, *options):
        program = self.folder / source.stem
        flags = run("pkg-config", "--cflags", "--libs", "dxflags", **self.pkg_config).split()
        run("cc", "-std=c99", source, "-o", program, *flags, f"-Wl,-rpath,{self.library.parent}",
            *options)
        return program

    def test_c_through_pkg_config(self):
        source = self.folder / "example.c"
        source.write_text(example_program())
        self.assert_example_works(self.build_c(source))
        self.assert_example_works(self.build_c(source, "-static"))

    def configure_cpp(self, version, **options):
        project = self.folder / f"cpp{version}"
        project.mkdir()
        (project / "example.cpp").write_text(example_program())
        (project / "CMakeLists.txt").write_text(CPP_PROJECT)
        return project / "build", run("cmake", "-GNinja", "-Bbuild", f"-DVERSION={version}",
                                      f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=project, **options)

    def test_cpp_through_find_package(self):
        build, _ = self.configure_cpp("0.1")
        run("ninja", "-C", build)
        for name, is_shared in ("with_dxflags", True), ("with_static", False):
            self.assert_example_works(build / name)
            self.assertEqual("libdxflags.so.0" in run("readelf", "-d", build / name), is_shared)

    def test_find_package_refuses_a_later_version(self):
        for version in "0.99", "99":
            self.assertIn("compatible", self.configure_cpp(version, status=None)[1])

    def test_the_cmake_sample(self):
        project = self.copy_sample("cmake")
        run("cmake", "-GNinja", "-Bbuild", f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=project)
        self.assert_gates(project, project / "build")
        self.assert_packs(project / "build" / "packer")

    def test_the_meson_sample(self):
        project = self.copy_sample("meson")
        run("meson", "setup", "build", cwd=project, **self.pkg_config,
            PATH=f"{self.command.parent}{os.pathsep}{os.environ['PATH']}")
        self.assert_gates(project, project / "build")
        self.assert_packs(project / "build" / "packer")

    def test_the_stripped_library_is_under_500_kb(self):
        run("strip", self.library, "-o", self.folder / "stripped")
        self.assertLess((self.folder / "stripped").stat().st_size, 500_000)

    def instructions(self, *command):
        counts = self.folder / "callgrind"
        # Meson's test runner has malloc fill every block.
        run("valgrind", "--tool=callgrind", f"--callgrind-out-file={counts}", *command,
            MALLOC_PERTURB_=0)
        return int(re.search(r"^summary: (\d+)", counts.read_text(), re.MULTILINE)[1])

    def test_a_call_from_memory_costs_no_more_than_the_command(self):
        """Each handles every sample once, and then twice, so that starting up cancels out. The
        count leaves out the kernel, where the command spends a third of its time."""
        allowance_for_the_kernel = 1.1
        shaders = sorted(SAMPLES.glob("features/*.dxil"))

        def per_shader(*command):
            return (self.instructions(*command, *shaders, *shaders)
                    - self.instructions(*command, *shaders)) // len(shaders)

        call = per_shader(self.build_c(Path(__file__).parent / "many_shaders.c"))
        command = per_shader(self.command, "check", "-j1")
        print(f"instructions per shader: {call} for a call, {command} for the command")
        self.assertGreater(call, 0)
        self.assertLessEqual(call, command * allowance_for_the_kernel)


if __name__ == "__main__":
    unittest.main()
