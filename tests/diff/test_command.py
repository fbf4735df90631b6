"""The diff and lock commands."""

import os
import re
import shutil
import unittest
from urllib.parse import quote

import containers
from harness import DATA
from shaders import CLAMP_1_7, CLAMP_1_8, DAMAGED, ODD_NAME, PLAIN, WAVES, WRONG, DiffTest, dxil

ENTRIES = "entry_points_with_disjoint_resources"
CLAMP_GAINED = [{"feature": "TiledResources", "cause": "rule", "rule": "lod-clamp-not-tiled"}]


def brief(changes):
    return [(change.get("display_name"), change["feature"], change["rule"] or change["cause"])
            for change in changes]


class Changes(DiffTest):
    def diff(self, old, new, status):
        """What changed between two files."""
        [shader] = self.objects("diff", self.write("old.bin", old), self.write("new.bin", new),
                                status=status)
        return shader

    def test_text_leads_with_the_summary(self):
        self.tree("old", {"a": CLAMP_1_7, "b/c": CLAMP_1_7, "gone": PLAIN, "same": PLAIN})
        self.tree("new", {"a": CLAMP_1_8, "b/c": CLAMP_1_8, "fresh": WAVES, "same": PLAIN})
        self.assertEqual(self.dxflags("diff", "old", "new", status=1, cwd=self.folder).stdout, """\
2 shaders gain TiledResources: rule lod-clamp-not-tiled, 1.7 to 1.8
1 shader gains WaveOps: code

new/a: changed
  + TiledResources: rule lod-clamp-not-tiled, 1.7 to 1.8
new/b/c: changed
  + TiledResources: rule lod-clamp-not-tiled, 1.7 to 1.8
new/fresh: added
  + WaveOps: code
old/gone: removed

Compared 5 shaders: 2 changed, 1 added, 1 removed. 3 gain a requirement.
""")

    def test_a_loss_alone_passes(self):
        shader = self.diff(CLAMP_1_8, CLAMP_1_7, 0)
        self.assertEqual((shader["gained"], shader["lost"]), ([], CLAMP_GAINED))
        self.assertEqual(shader["old"], str(self.folder / "old.bin"))

    def test_a_wrong_container(self):
        self.assertEqual(brief(self.diff(WAVES, WRONG, 1)["gained"]),
                         [(None, "Barycentrics", "declaration")])

    def test_use_that_is_not_declared(self):
        gained = self.diff(PLAIN, dxil("quirk_heap_rasterizer_ordered"), 1)["gained"]
        self.assertIn({"feature": "ROVs", "cause": "code", "rule": None, "undeclared": True},
                      gained)

    def test_shader_model_and_wave_size(self):
        [model] = self.diff(PLAIN, dxil("empty_compute.2"), 1)["gained"]
        self.assertEqual((model["feature"], model["old"], model["new"]),
                         ("ShaderModel", "6.0", "6.6"))
        shader = self.diff(dxil("wave_size_attribute.3"), dxil("wave_size_attribute.1"), 1)
        self.assertEqual([(change["old"], change["new"]) for change in shader["gained"]],
                         [("16-64", "32")])

    def test_functions_pair_by_name(self):
        name = "quirk_lib_callee_flags"
        shader = self.diff(dxil(name, "1.7"), dxil(name, "1.8"), 1)
        self.assertIn(("main", "WaveOps", "no-call-propagation"), brief(shader["gained"]))
        self.assertTrue(all("function" in change for change in shader["gained"]))

    def test_a_flag_that_asks_nothing_of_a_device_passes(self):
        start = "shader a dxil library\nfunction f library"
        [shader] = self.objects("diff", self.lock_with("old", start),
                                self.lock_with("new", start, "feature UsesDerivatives"))
        self.assertEqual((shader["gained"], brief(shader["advisory_gained"])),
                         ([], [("f", "UsesDerivatives", "code")]))

    def test_a_functions_shader_model_by_rule_counts_only_above_its_librarys(self):
        def lock(validator, library, function):
            return self.lock_with(validator, "shader a dxil library", f"validator {validator}",
                                  f"shader-model {library}", "function f library",
                                  f"shader-model {function}")

        for library, key, status in ("6.5", "advisory_gained", 0), ("6.3", "gained", 1):
            [shader] = self.objects("diff", lock("1.7", library, "6.0/6.0/6.5 -min-sm-partial"),
                                    lock("1.8", library, "6.5"), status=status)
            self.assertEqual(brief(shader[key]), [("f", "ShaderModel", "min-sm-partial")])

    def test_removed_functions_are_listed(self):
        shader = self.diff(dxil("lib_one_feature_per_export.1"),
                           dxil("lib_one_feature_per_export.2"), 0)
        self.assertIn("lanes", [scope["display_name"] for scope in shader["removed"]])
        self.assertIn((None, "WaveOps", "code"), brief(shader["lost"]))

    def test_the_subobject_rule(self):
        name = "quirk_subobject_state_additions.1"
        upgrade = self.diff(dxil(name, "1.7"), dxil(name, "1.8"), 0)
        self.assertIn((None, "RaytracingTier1_1", "subobject-rt-tier-1-1"), brief(upgrade["lost"]))
        self.assertEqual(upgrade["gained"], [])
        downgrade = self.diff(dxil(name, "1.8"), dxil(name, "1.7"), 1)
        self.assertEqual(brief(downgrade["gained"]), brief(upgrade["lost"]))
        self.assertEqual(brief(downgrade["advisory_gained"]),
                         [("square", "Stages", "stage-mask-1-7")])

    def test_forecast(self):
        tree = self.tree("shaders", {"a": CLAMP_1_7, "b": CLAMP_1_8, "wrong": WRONG})
        [shader] = self.objects("diff", "--validator", "1.8", tree, status=1)
        self.assertEqual((shader["old"], shader["new"], shader["gained"]),
                         (str(tree / "a"), str(tree / "a"), CLAMP_GAINED))
        [shader] = self.objects("diff", "--release", "1.7.2308", tree / "b")
        self.assertEqual(shader["lost"], CLAMP_GAINED)

    def test_a_release_brings_its_validator_unless_one_is_given(self):
        path = self.write("a", CLAMP_1_7)
        [shader] = self.objects("diff", "--release", "1.8.2505", path, status=1)
        self.assertEqual(shader["gained"], CLAMP_GAINED)
        self.assertEqual(self.objects("diff", "--release", "1.8.2505", "--validator", "1.7", path),
                         [])

    def test_bad_usage(self):
        shader, lock = self.write("a", PLAIN), self.lock_with("a.lock")
        for arguments, message in [
                ([shader], "needs OLD and NEW"),
                (["--validator", "1.8", shader, shader], "takes one path"),
                (["--validator", "1.8", lock], "not a lock file"),
                ([shader, self.folder / "missing"], "missing"),
                ([self.write("notes", "text"), shader], "notes")]:
            result = self.dxflags("diff", *arguments, status=2)
            self.assertIn(message, result.stderr)
            self.assertEqual(result.stdout, "")


class Spirv(DiffTest):
    def diff(self, old, new, status):
        return self.objects("diff", DATA / "spirv" / f"{old}.spv", DATA / "spirv" / f"{new}.spv",
                            status=status)[0]

    def test_a_push_constant_vanishes(self):
        lost = self.diff("unused_push_constant.2", "unused_push_constant.1", 0)["lost"]
        self.assertEqual([(change["feature"], change["variable"]) for change in lost
                          if change["kind"] == "variable"],
                         [("push constant", "draw: struct"),
                          ("set 0 binding 0", "Frame: uniform buffer")])

    def test_the_longer_interface_lists_of_1_4_are_no_change(self):
        for sides in [("unused_push_constant.2", "unused_push_constant.4"),
                      (f"{ENTRIES}.1", f"{ENTRIES}.2")]:
            shader = self.diff(*sides, 1)
            self.assertEqual([change["kind"] for change in shader["gained"] + shader["lost"]],
                             ["spirv-version"])

    def test_each_of_several_entry_points_has_its_variables(self):
        text = self.dxflags("lock", DATA / "spirv" / f"{ENTRIES}.1.spv", "-o", "-").stdout
        old = self.write("old", re.sub(r'    variable "set 0 binding 2".*\n', "", text))
        [shader] = self.objects("diff", old, DATA / "spirv" / f"{ENTRIES}.1.spv", status=1)
        self.assertEqual(brief(shader["gained"]), [("fill_ramp", "set 0 binding 2", "code")])

    def test_a_variables_type_counts_and_its_name_does_not(self):
        path = DATA / "spirv" / "unused_push_constant.2.spv"
        text = self.dxflags("lock", path, "-o", "-").stdout
        for renamed in "Other: ", "":
            old = self.write("old", text.replace("Frame: ", renamed))
            self.assertEqual(self.objects("diff", old, path), [])
        old = self.write("old", text.replace("Frame: uniform", "Frame: storage"))
        [shader] = self.objects("diff", old, path, status=1)
        self.assertEqual([change["variable"] for change in shader["lost"] + shader["gained"]],
                         ["Frame: storage buffer", "Frame: uniform buffer"])

    def test_capabilities_and_extensions(self):
        gained = self.diff("unused_push_constant.1", "unused_acceleration_structure.2", 1)["gained"]
        self.assertLessEqual({("RayQueryKHR", "capability"), ("SPV_KHR_ray_query", "extension")},
                             {(change["feature"], change["kind"]) for change in gained})


class Sides(DiffTest):
    def test_any_mix_of_forms(self):
        def forms(name, clamp):
            tree = self.tree(name, {"deep/a.dxil": clamp, "b.dxil": WAVES})
            self.dxflags("lock", tree, "-o", f"{tree}.lock")
            return [tree, f"{tree}.lock", shutil.make_archive(tree, "zip", tree),
                    shutil.make_archive(tree, "gztar", tree)]

        olds, news = forms("old", CLAMP_1_7), forms("new", CLAMP_1_8)
        for old in olds:
            self.assertEqual(self.objects("diff", old, olds[0]), [])
            for new in news:
                [shader] = self.objects("diff", old, new, status=1)
                self.assertEqual(shader["gained"], CLAMP_GAINED)

    def test_only_single_files_pair_whatever_their_names(self):
        old, new = self.tree("old", {"a": CLAMP_1_7}), self.tree("new", {"b": CLAMP_1_8})
        self.dxflags("lock", old / "a", "-o", self.folder / "a.lock")
        header = self.write("b.h", f"const unsigned char g_main[] = {{{str([*CLAMP_1_8])[1:-1]}}};")
        for sides, states in [((old / "a", header), ["changed"]),
                              ((self.folder / "a.lock", new / "b"), ["changed"]),
                              ((old, new), ["removed", "added"]),
                              ((shutil.make_archive(old, "zip", old), new / "b"),
                               ["removed", "added"])]:
            self.assertEqual([shader["state"] for shader in
                              self.objects("diff", *sides, status=(0, 1))], states)

    def test_sides_that_start_at_other_folders(self):
        self.tree("old", {"x/ps": CLAMP_1_7, "y/ps": WAVES, "y/cs": PLAIN, "cs": PLAIN})
        new = self.tree("new", {"x/ps": CLAMP_1_8, "y/ps": WAVES, "y/cs": PLAIN, "cs": PLAIN})
        self.write("list", "old/x/ps\nold/y/ps\nold/y/cs\nold/cs\n")
        self.dxflags("lock", "@list", "-o", "lock", cwd=self.folder)
        shutil.make_archive(self.folder / "old", "gztar", self.folder, "old")
        for old in "old.tar.gz", "@list", "lock":
            shaders = self.objects("diff", old, new, cwd=self.folder, status=1)
            self.assertEqual([(shader["new"], shader["gained"]) for shader in shaders],
                             [(str(new / "x/ps"), CLAMP_GAINED)])
        self.assertIn("No name is on both sides",
                      self.dxflags("diff", "old/x", new, cwd=self.folder, status=1).stdout)

    def test_shaders_move_in_a_pack(self):
        old = self.write("old.pak", b"pack" + CLAMP_1_7 + WAVES + PLAIN)
        new = self.write("new.pak", b"longer" + PLAIN + PLAIN + WAVES + CLAMP_1_8)
        for path in old, "-":
            shaders = self.objects("diff", path, new, stdin=old.read_bytes(), status=1)
            self.assertEqual([(shader["old"], shader["gained"]) for shader in shaders],
                             [(None, []), (f"{path}@0x4", CLAMP_GAINED)])

    def test_standard_input(self):
        new = self.write("new", CLAMP_1_8)
        lock = self.dxflags("lock", self.write("old", CLAMP_1_7), "-o", "-").stdout.encode()
        for old in lock, CLAMP_1_7:
            [shader] = self.objects("diff", "-", new, stdin=old, status=1)
            self.assertEqual(shader["gained"], CLAMP_GAINED)

    def test_damage_never_passes(self):
        stale = bytearray(PLAIN)
        containers.flip(stale, 4, 0)
        pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{0:064}\nsize 9\n"
        good = self.tree("good", {"a.dxil": PLAIN, "b.dxil": CLAMP_1_8})
        lock = self.write("kept.lock", "as it was")
        for content in DAMAGED, PLAIN[:100], stale, pointer:
            bad = self.tree("bad", {"a.dxil": content, "b.dxil": CLAMP_1_8})
            for sides, key in [((good, bad), "new_error"), ((bad, good), "old_error"),
                               ((bad, bad), "old_error"), (("--validator=1.8", bad), "new_error")]:
                [shader] = self.objects("diff", *sides, status=1)
                self.assertEqual(shader["state"], "damaged")
                self.assertIn(shader[key], self.dxflags("diff", *sides, status=1).stdout)
            self.assertIn("a.dxil", self.dxflags("lock", bad, "-o", lock, status=1).stderr)
            self.assertEqual(lock.read_text(), "as it was")


class Locks(DiffTest):
    def test_a_lock_as_editors_save_it(self):
        old = self.tree("old", {"a": CLAMP_1_7, "b": dxil("quirk_lib_callee_flags", "1.7")})
        new = self.tree("new", {"a": CLAMP_1_8, "b": dxil("quirk_lib_callee_flags", "1.8")})
        text = self.dxflags("lock", old, "-o", "-").stdout
        wanted = self.objects("diff", self.write("lock", text), new, status=1)
        for saved in [text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16"),
                      text.replace("\n", "\r"), "\n" + text.replace("\n", " \n\n"), text.strip(),
                      text.replace("  ", "\t"), text.replace("feature Tiled", "FEATURE tiled")]:
            self.assertEqual(self.objects("diff", self.write("lock", saved), new, status=1), wanted)

    def test_exclude_applies_to_what_is_in_a_lock(self):
        tree = self.tree("tree", {"a": PLAIN, "debug/b": WAVES, "c@2.pak": b"\0" + WAVES})
        lock, excludes = self.folder / "lock", ["--exclude=debug", "--exclude=*.pak"]
        self.dxflags("lock", tree, "-o", lock)
        self.assertEqual(self.objects("diff", *excludes, lock, tree), [])
        self.write("tree/new", WAVES)
        [shader] = self.objects("diff", *excludes, lock, tree, status=1)
        self.assertEqual(brief(shader["gained"]), [(None, "WaveOps", "code")])

    def test_a_lock_and_a_shader_are_not_mistaken_for_each_other(self):
        first, second = self.write("a", PLAIN), self.write("b", WAVES)
        self.assertIn("will not replace",
                      self.dxflags("lock", "-o", first, second, status=2).stderr)
        self.assertEqual(first.read_bytes(), PLAIN)
        self.assertIn("a lock file", self.dxflags("check", self.lock_with("c"), status=2).stderr)

    def test_order_of_inputs_does_not_matter(self):
        paths = [self.write(name, shader)
                 for name, shader in [("a", CLAMP_1_7), ("b", CLAMP_1_8), ("c", WAVES)]]
        self.assertEqual(self.dxflags("lock", *paths, "-o", "-", "-j1").stdout,
                         self.dxflags("lock", *paths[::-1], "-o", "-", "-j3").stdout)

    def test_an_upgrade_touches_only_the_lines_that_matter(self):
        def lines(validator):
            names = ["quirk_lod_clamp.1", "empty_compute.1"]
            tree = self.tree(validator, {name: dxil(name, validator) for name in names})
            return self.dxflags("lock", tree, "-o", "-").stdout.split("\n")

        changed = [new.strip() for old, new in zip(lines("1.7"), lines("1.8")) if old != new]
        self.assertEqual(changed, ["validator 1.8", "feature TiledResources"])

    def test_the_frozen_version_1_file_gives_causes(self):
        new = self.tree("new", {"lighting/terrain pass.dxil": CLAMP_1_8})
        shaders = self.objects("diff", DATA / "locks" / "version-1.lock", new, status=1)
        self.assertEqual([shader["gained"] for shader in shaders if shader["new"]], [CLAMP_GAINED])

    def test_a_newer_format_is_refused_by_name(self):
        lock = self.write("new.lock", "dxflags-lock 7\n")
        self.assertRegex(self.dxflags("diff", lock, lock, status=2).stderr,
                         "new.lock: lock format version 7 is newer")

    def test_limits(self):
        for line in "validator 1.8" + " rule" * 1000, "feature WaveOps" + " +rule" * 1000:
            lock = self.lock_with("a.lock", "shader a dxil", line)
            self.assertIn("a.lock: line 3: over the limit",
                          self.dxflags("diff", lock, lock, status=2).stderr)

    def test_the_depfile_names_the_lock(self):
        lock, depfile = self.lock_with("a.lock"), self.folder / "diff.d"
        self.dxflags("diff", "--depfile", depfile, lock, self.write("a", PLAIN), status=1)
        self.assertIn("a.lock", depfile.read_text())

    def test_an_odd_function_name_stays_text(self):
        library = dxil("quirk_lib_callee_flags", "1.8")
        text = self.dxflags("lock", self.write("new", library), "-o", "-").stdout
        old = self.write("old", text.replace("function main", f"function {quote(ODD_NAME)}"))
        self.assertRegex(self.dxflags("diff", old, self.folder / "new", status=(0, 1)).stdout,
                         r"\A[ -~\n]*removed function <img[ -~\n]*\Z")
        [shader] = self.objects("diff", old, self.folder / "new", status=(0, 1))
        self.assertEqual([scope["display_name"] for scope in shader["removed"]], [ODD_NAME])

    @unittest.skipIf(os.name == "nt", "Windows allows no such file name")
    def test_odd_names_stay_text(self):
        name = ODD_NAME + os.fsdecode(b"\xff")
        old, new = self.tree("old", {name: CLAMP_1_7}), self.tree("new", {name: CLAMP_1_8})
        lock = self.folder / "lock"
        self.dxflags("lock", old, "-o", lock)
        self.assertRegex(lock.read_bytes(), rb"\A[ -~\n]*\Z")
        self.assertRegex(self.dxflags("diff", lock, new, status=1).stdout, r"\A[ -~\n]*\Z")
        [shader] = self.objects("diff", lock, new, status=1)
        self.assertEqual((shader["old"], shader["gained"]), (ODD_NAME + "\ufffd", CLAMP_GAINED))


if __name__ == "__main__":
    unittest.main()
