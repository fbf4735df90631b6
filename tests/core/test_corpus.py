"""Real compiler output supplies the answers."""

import collections
import csv
import unittest

import containers
from harness import CORPUS, CommandTest, errors

FOLDERS = sorted((CORPUS / "dxil").glob("1.9.2607*"))


def answers(shader, side):
    """The module's answer, and that of each function with an RDAT row."""
    return shader[side], {function["name"]: function[side] for function in shader["functions"]
                          if function["declared"]}


class Corpus(CommandTest):
    def show(self, *arguments, status=0):
        return self.objects("show", "--allow", "digest-missing", *arguments, status=status)

    def everything(self):
        return self.show(CORPUS / "dxil", CORPUS / "public" / "dxil", status=1)

    def test_the_only_error_is_one_that_the_official_validator_confirms(self):
        self.assertEqual([(shader["digest"], error["id"]) for shader in self.everything()
                          for error in errors(shader)], [("zero", "entry-derivatives")])

    def test_expected_equals_declared(self):
        shaders = self.everything()
        self.assertGreater(len(shaders), 3600)
        for shader in shaders:
            self.assertEqual(answers(shader, "expected"), answers(shader, "declared"),
                             shader["path"])

    def test_another_validator_gives_what_its_own_build_declares(self):
        compared = 0
        for folder in FOLDERS:
            builds = {shader["path"].rsplit("/", 1)[1]: shader for shader in self.show(folder)}
            validator = folder.name.partition("-val")[2] or "1.9"
            for shader in self.show("--validator", validator, *FOLDERS):
                built = builds.get(shader["path"].rsplit("/", 1)[1])
                if built and built["validator"] == validator:
                    compared += 1
                    self.assertEqual(answers(shader, "expected"), answers(built, "declared"),
                                     f"{shader['path']} at {validator}")
        self.assertGreater(compared, 10000)

    def test_needed_is_the_same_at_every_validator(self):
        first = {}
        for shader in self.show(*FOLDERS):
            needed = shader["needed"], [function["needed"] for function in shader["functions"]]
            self.assertEqual(first.setdefault(shader["path"].rsplit("/", 1)[1], needed), needed,
                             shader["path"])

    def test_every_wrong_container_fails_with_its_feature(self):
        with open(CORPUS / "wrong" / "manifest.tsv", encoding="utf-8") as manifest:
            rows = {row["file"]: row for row in csv.DictReader(manifest, delimiter="\t")}
        shaders = self.objects("check", CORPUS / "wrong", status=1)
        self.assertEqual(len(shaders), len(rows))
        for shader in shaders:
            row = rows[shader["path"].rsplit("/", 1)[1]]
            self.assertIn(("feature-" + row["fault"], row["feature"]),
                          [(error["id"], error.get("feature")) for error in errors(shader)])

    def test_any_flipped_feature_bit_fails_with_its_name(self):
        names = {row["bit"]: row["name"] for row in self.objects("features")
                 if row["bit"] is not None}
        bits = sorted(names)
        for number, path in enumerate(sorted((CORPUS / "dxil").glob("*/*.dxil"))):
            parts = containers.parts(path.read_bytes())
            places = [("SFI0", 0)] * ("SFI0" in parts)
            places += [("RDAT", row + containers.ROW_FEATURES)
                       for row in containers.function_rows(parts.get("RDAT", bytes(8)))[:2]]
            for index, (part, offset) in enumerate(places):
                bit = bits[(number + index) % len(bits)]
                containers.flip(parts[part], offset, bit)
                self.write(f"{number}.{index}.{bit}", containers.build(parts))
                containers.flip(parts[part], offset, bit)
        for shader in self.objects("check", self.folder, status=1):
            self.assertEqual([error.get("feature") for error in errors(shader)],
                             [names[int(shader["path"].rsplit(".", 1)[1])]], shader["path"])

    def test_every_feature_has_a_cause(self):
        paths = collections.defaultdict(list)
        for shader in self.everything():
            scopes = [shader, *shader["functions"]]
            for feature in {feature for scope in scopes for side in ("declared", "needed")
                            for feature in (scope[side] or {}).get("features", [])}:
                paths[feature].append(shader["path"])
        for feature, listed in paths.items():
            listing = self.write("list", "\n".join(listed))
            explained = self.objects("why", feature, f"@{listing}")
            self.assertEqual(len(explained), len(listed))
            for shader in explained:
                self.assertTrue(any(cause["chain"] or cause.get("resource")
                                    for cause in shader["causes"]), (feature, shader))


if __name__ == "__main__":
    unittest.main()
