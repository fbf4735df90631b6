"""Diffs between the corpus's builds, held against the containers' own bytes."""

import itertools
import struct
import unittest

import containers
from harness import CORPUS, CommandTest

FOLDERS = {minor: CORPUS / "dxil" / f"1.9.2607-val1.{minor}" for minor in (0, 3, 4, 5, 6, 7, 8)}
FOLDERS[9] = CORPUS / "dxil" / "1.9.2607"
RELEASES = [CORPUS / "dxil" / name for name in ("1.6.2112", "1.7.2308", "1.9.2607")]

# From DXC's source, not from the rule table under test: the validator versions at which a rule
# holds, whether it then asks for more, and the requirements that it bears on (None for any).
RULES = {
    "uav-load-any-format": (0, 0, True, {"TypedUAVLoadAdditionalFormats"}),
    "rt-index-hs-ds-input":
        (0, 3, False, {"ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer"}),
    "wave-ops-any-stage": (0, 4, False, {"Stages"}),
    "barrier-any-stage": (0, 4, False, {"Stages"}),
    "stage-mask-1-4": (0, 4, True, {"Stages"}),
    "stage-mask-1-7": (5, 7, True, {"Stages"}),
    "barycentrics-unset": (0, 5, False, {"Barycentrics", "ShaderModel"}),
    "uav-count-by-record": (0, 5, False, {"64UAVs"}),
    "subobject-rt-tier-1-1": (5, 7, True, {"RaytracingTier1_1"}),
    "annotate-handle-sm66": (6, 6, True, {"ShaderModel"}),
    "lod-clamp-not-tiled": (0, 7, False, {"TiledResources"}),
    "uavs-every-stage-wide": (0, 7, True, {"UAVsAtEveryStage"}),
    "msaa-uav-any-function": (0, 7, True, {"WriteableMSAATextures"}),
    "derivatives-untracked":
        (0, 7, False, {"UsesDerivatives", "DerivativesInMeshAndAmpShaders", "ShaderModel"}),
    "derivatives-pixel-only": (0, 7, True, {"Stages"}),
    "requires-group-untracked": (0, 7, False, {"RequiresGroup"}),
    "no-call-propagation": (0, 7, False, None),
    "min-sm-partial": (0, 7, False, {"ShaderModel"}),
    "sampler-feedback-unset": (0, 8, False, {"SamplerFeedback"}),
}
# The stages that a rule can bar a function from, as a mask.
BARRED_BY = {"stage-mask-1-4": 0xE000, "stage-mask-1-7": 0x8000, "derivatives-pixel-only": 0x6020}


def declarations(path):
    """Features, stages and shader model: of the module, and of each function row."""
    parts = containers.parts(path.read_bytes())
    found = [(int.from_bytes(parts.get("SFI0", b""), "little"), 0, 0)]
    for row in containers.function_rows(parts["RDAT"]) if "RDAT" in parts else []:
        features, stages, target = struct.unpack_from("<QII", parts["RDAT"],
                                                      row + containers.ROW_FEATURES)
        found.append((features, stages, target & 0xFF))
    return found


def count_gains(old, new):
    return sum(bin(new_features & ~old_features).count("1") + bool(old_stages & ~new_stages)
               + (new_model > old_model)
               for (old_features, old_stages, old_model), (new_features, new_stages, new_model)
               in zip(declarations(old), declarations(new)))


class Corpus(CommandTest):
    def changed(self, old, new):
        """By name, the shaders that both sides hold and that differ, advisory changes included."""
        shaders = self.objects("diff", old, new, status=(0, 1))
        self.assertNotIn("damaged", [shader["state"] for shader in shaders])
        for shader in shaders:
            for key in "gained", "lost":
                shader[key] += shader[f"advisory_{key}"]
        return {shader["new"].split("/")[-1]: shader for shader in shaders
                if shader["state"] == "changed"}

    def assert_right_rule(self, change, gained, old, new):
        self.assertEqual(change["cause"], "rule", change)
        first, last, raises, requirements = RULES[change["rule"]]
        in_force_before = gained != raises
        self.assertEqual((first <= old <= last, first <= new <= last),
                         (in_force_before, not in_force_before), change)
        if requirements:
            self.assertIn(change["feature"], requirements, change)
        else:
            self.assertIn("function", change)
        if change["rule"] in BARRED_BY:
            moved = int(change["old"], 16) ^ int(change["new"], 16)
            self.assertTrue(moved & BARRED_BY[change["rule"]], change)

    def test_between_validators_every_change_is_found_and_has_its_rule(self):
        seen = set()
        for (old, old_folder), (new, new_folder) in itertools.permutations(FOLDERS.items(), 2):
            changed = self.changed(old_folder, new_folder)
            for path in old_folder.iterdir():
                if not (new_folder / path.name).exists():
                    continue
                shader = changed.get(path.name, {"gained": [], "lost": []})
                with self.subTest(path=path, new=new):
                    self.assertEqual((len(shader["gained"]), len(shader["lost"])),
                                     (count_gains(path, new_folder / path.name),
                                      count_gains(new_folder / path.name, path)))
                    for key in "gained", "lost":
                        for change in shader[key]:
                            self.assert_right_rule(change, key == "gained", old, new)
                            seen.add(change["rule"])
        self.assertEqual(seen, set(RULES))

    def test_a_forecast_is_what_the_compiler_then_does(self):
        def changes(shader):
            return shader and (shader["gained"], shader["lost"])

        for old, new in itertools.combinations(FOLDERS, 2):
            real = self.changed(FOLDERS[old], FOLDERS[new])
            forecast = self.changed(f"--validator=1.{new}", FOLDERS[old])
            for name in {*real, *forecast}:
                self.assertEqual(changes(forecast.get(name)), changes(real.get(name)), name)

    def test_between_releases_no_valid_container_is_blamed(self):
        for old, new in itertools.combinations(RELEASES, 2):
            causes = {change["cause"] for shader in self.changed(old, new).values()
                      for change in shader["gained"] + shader["lost"]}
            self.assertIn("rule", causes)
            self.assertNotIn("declaration", causes)

    def test_an_unversioned_library_goes_by_its_compiler(self):
        shader = self.changed(*RELEASES[1:])["lib_one_feature_per_export.4.dxil"]
        self.assertEqual(shader["old_validator"], "1.7")
        self.assertEqual({change["cause"] for change in shader["lost"]}, {"rule"})

    def test_a_wrong_container_is_blamed(self):
        for path in (CORPUS / "wrong").glob("*.dxil"):
            name, fault, _ = path.name.rsplit(".", 2)
            [shader] = self.objects("diff", FOLDERS[9] / f"{name}.dxil", path, status=(0, 1))
            self.assertEqual([change["cause"] for change in
                              shader["gained" if fault.startswith("extra") else "lost"]],
                             ["declaration"], path)

    def test_a_lock_stands_in_for_its_tree(self):
        lock = self.folder / "lock"
        for tree in [*FOLDERS.values(), *RELEASES, CORPUS / "spirv", CORPUS / "public" / "dxil",
                     CORPUS / "public" / "dxbc"]:
            self.dxflags("lock", tree, "-o", lock)
            for sides in (tree, tree), (lock, tree), (tree, lock):
                self.assertEqual(self.objects("diff", *sides), [])
            by_tree, by_lock = ([{**shader, "old": None} for shader in
                                 self.objects("diff", old, FOLDERS[8], status=(0, 1))]
                                for old in (tree, lock))
            self.assertEqual(by_lock, by_tree)


if __name__ == "__main__":
    unittest.main()
