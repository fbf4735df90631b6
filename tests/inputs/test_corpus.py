"""Each form in which the corpus holds a shader gives the answers of the raw container."""

import unittest

from harness import CORPUS, CommandTest

FORMS = CORPUS / "forms"
THREE = ["1.9.2607/doubles_basic", "1.9.2607/empty_compute.1", "1.9.2607/wave_ops_basic.1"]


class Forms(CommandTest):
    def answers(self, *paths):
        return [{key: value for key, value in shader.items() if key != "path"}
                for shader in self.objects("check", *paths)]

    def raw(self, *names):
        return self.answers(*(CORPUS / f"dxil/{name}.dxil" for name in names))

    def test_packs_and_archives(self):
        for path in [*FORMS.glob("archive/*"), FORMS / "pack/three_shaders.pak"]:
            with self.subTest(path.name):
                self.assertCountEqual(self.answers(path), self.raw(*THREE))

    def test_headers_however_they_are_saved(self):
        founding = "quirk_subobject_state_additions"
        for name, build in [("doubles_basic", "1.9.2607/doubles_basic"),
                            (founding, f"1.9.2607-val1.7/{founding}.1")]:
            text = (FORMS / f"header/{name}.h").read_text()
            for encoding in ("utf-8", "utf-8-sig", "utf-16"):
                for line_end in ("\r\n", "\n", "\r"):
                    path = self.write("a.h", text.replace("\n", line_end).encode(encoding))
                    self.assertEqual(self.answers(path), self.raw(build))

    def test_debug_builds_and_no_pdb_taken_for_a_shader(self):
        wanted = self.raw(THREE[0])[0]
        for path in [*FORMS.glob("debug*pdb*"), FORMS / "debug-embedded/doubles_basic.dxil"]:
            [found] = self.answers(path)
            for answer in ("declared", "expected", "needed"):
                self.assertEqual(found[answer], wanted[answer], path)


if __name__ == "__main__":
    unittest.main()
