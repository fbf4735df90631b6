"""The Meson sample, with dxflags as a subproject from a wrap."""

import shutil
import unittest

from projects import GOOD, ProjectTest, run

WRAP = """[wrap-git]
url = {url}
revision = main

[provide]
dependency_names = dxflags
program_names = dxflags
"""


class Subproject(ProjectTest):
    def sample_with_wrap(self, name):
        project = self.copy_sample(name)
        (project / "subprojects").mkdir()
        (project / "subprojects" / "dxflags.wrap").write_text(
            WRAP.format(url=self.checkout.as_uri()))
        return project

    def build_and_move_away(self, project, *programs):
        """Gives the folder that has all that is left."""
        run("ninja", "-C", project / "build")
        kept = project.parent / "kept"
        kept.mkdir()
        for program in programs:
            shutil.copy(project / "build" / program, kept)
        shutil.rmtree(project)
        return kept

    def test_the_library_and_the_command(self):
        project = self.sample_with_wrap("whole")
        run("meson", "setup", "build", "--force-fallback-for=dxflags", cwd=project)
        self.assert_gates(project, project / "build")
        kept = self.build_and_move_away(project, "packer", "subprojects/dxflags/dxflags")
        self.assert_packs(kept / "packer")
        self.assertIn("no errors", run(kept / "dxflags", "check", GOOD))

    def test_the_library_alone_needs_only_directx_headers(self):
        project = self.sample_with_wrap("alone")
        rules = project / "meson.build"
        rules.write_text(rules.read_text().partition("# The gate.")[0])
        packages = self.folder / "packages"
        packages.mkdir()
        shutil.copy(run("pkg-config", "--path", "DirectX-Headers").strip(), packages)
        summary = run("meson", "setup", "build", cwd=project, PKG_CONFIG_LIBDIR=packages,
                      PKG_CONFIG_PATH="", CMAKE="false")
        self.assertRegex(summary, r"command *: NO")
        self.assert_packs(self.build_and_move_away(project, "packer") / "packer")


if __name__ == "__main__":
    unittest.main()
