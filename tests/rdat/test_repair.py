"""`rdat emit` and `fix`, against the bytes that DXC wrote."""

import struct
import unittest

import containers
import edits
from edits import CURRENT, PartsTest, parts_of, put, with_digest
from harness import DATA, errors

LIBRARIES = [
    path for folder in ("dxil", "rdat") for path in sorted((DATA / folder).rglob("*.dxil"))
    if "RDAT" in parts_of(path)
]
ROOT_SIGNATURE = containers.build({"RTS0": struct.pack("<6I", 2, 0, 24, 0, 24, 0)})


def with_wrong_stage(path):
    parts = parts_of(path)
    containers.flip(parts["RDAT"],
                    containers.function_rows(parts["RDAT"])[0] + containers.ROW_STAGES, 3)
    return containers.build(parts)


class Emit(PartsTest):

    def test_reproduces_rdat_without_its_function_rows(self):
        self.assertGreater(len(LIBRARIES), 10)
        for path in LIBRARIES:
            with self.subTest(path):
                zeroed = self.write("zeroed.dxil", edits.with_zeroed_rows(path.read_bytes()))
                self.assertEqual(self.emit(zeroed), parts_of(path)["RDAT"])

    def test_for_another_validator(self):
        builds = {
            "1.9": edits.RAYS,
            **{
                version: DATA / "dxil" / f"1.9.2607-val{version}" / edits.RAYS.name
                for version in ("1.3", "1.7")
            }
        }
        for source in builds.values():
            for version, build in builds.items():
                with self.subTest(source=source, version=version):
                    self.assertEqual(self.emit(source, "--validator", version),
                                     parts_of(build)["RDAT"])

    def test_old_releases_store_equal_root_signatures_twice(self):
        name = "subobjects_duplicate_root_signatures.dxil"
        old = parts_of(DATA / "dxil" / "1.6.2112" / name)["RDAT"]
        self.assertEqual(self.emit(CURRENT / name, "--release", "1.6.2112"), old)
        self.assertLess(len(self.emit(CURRENT / name, "--release", "1.7.2308")), len(old))

    def test_refusals_write_nothing(self):
        parts = parts_of(edits.SUBOBJECTS)
        put(parts["RDAT"], edits.records(parts["RDAT"], edits.SUBOBJECT_TABLE)[0] + 4, 0xFFFF)
        for arguments, cause in [([edits.ATOMICS], "only a library"),
                                 ([edits.SUBOBJECTS, "--validator", "1.3"], "has subobjects"),
                                 ([self.write("a.dxil",
                                              containers.build(parts))], "cannot be kept")]:
            with self.subTest(cause):
                result = self.dxflags("rdat", "emit", *arguments, "-o", self.folder / "out",
                                      status=1)
                self.assertIn(cause, result.stderr)
                self.assertFalse((self.folder / "out").exists())

    def test_does_not_replace_its_input(self):
        path = self.write("a.dxil", edits.RAYS.read_bytes())
        self.dxflags("rdat", "emit", path, "-o", path, status=2)
        self.assertEqual(path.read_bytes(), edits.RAYS.read_bytes())


class Fix(PartsTest):

    def fix(self, container, *options):
        path = self.write("in.dxil", container)
        said = self.dxflags("fix", path, "-o", path, *options).stdout
        return path.read_bytes(), said

    def assert_refused(self, container, cause, *options):
        path = self.write("in.dxil", container)
        self.assertIn(cause, self.dxflags("fix", path, "-o", path, *options, status=1).stderr)
        self.assertEqual(path.read_bytes(), container)

    def test_a_good_container_stays_as_it_is(self):
        for path in [*LIBRARIES, edits.ATOMICS, self.write("root.dxil", ROOT_SIGNATURE)]:
            with self.subTest(path):
                fixed, said = self.fix(path.read_bytes())
                self.assertEqual(fixed, path.read_bytes())
                self.assertIn("nothing to change", said)

    def test_every_feature_stage_and_target_bit(self):
        good = edits.RAYS.read_bytes()
        row = containers.function_rows(containers.parts(good)["RDAT"])[1] + containers.ROW_FEATURES
        for code, offset, count in [("SFI0", 0, 64), ("RDAT", row, 128)]:
            for bit in range(count):
                parts = containers.parts(good)
                containers.flip(parts[code], offset, bit)
                self.write(f"flipped/{code}{bit}.dxil", containers.build(parts))
        shaders = self.objects("check", self.folder / "flipped", status=1)
        self.assertEqual([len(errors(shader)) > 0 for shader in shaders], [True] * 192)
        for path in (self.folder / "flipped").iterdir():
            self.assertEqual(self.fix(path.read_bytes())[0], good, path)

    def test_says_what_it_changed(self):
        parts = containers.parts(with_wrong_stage(edits.RESOURCES))
        containers.flip(parts["SFI0"], 0, 14)
        lines = self.fix(containers.build(parts))[1].splitlines()
        self.assertEqual(len(lines), 3)
        self.assertIn("SFI0: cleared WaveOps", lines[0])
        self.assertRegex(lines[1],
                         "RDAT: function `reads`, stages: declared 0xfff7 .* computed 0xffff")
        self.assertIn("digest", lines[2])

    def test_restores_missing_parts(self):
        for missing in [{"SFI0"}, {"RDAT"}, {"SFI0", "RDAT"}]:
            with self.subTest(missing):
                kept = {
                    code: data
                    for code, data in parts_of(edits.NODES).items() if code not in missing
                }
                self.assertEqual(self.fix(containers.build(kept))[0], edits.NODES.read_bytes())

    def test_keeps_other_parts_and_trailing_bytes(self):

        def extended(container):
            return containers.build({
                **containers.parts(container), "X\x01YZ": b"abcd",
                "PRIV": b"odd"
            }) + b"tail"

        self.assertEqual(
            self.fix(extended(with_wrong_stage(edits.RAYS)))[0], extended(edits.RAYS.read_bytes()))

    def test_only_sign_gives_a_digest_where_there_was_none(self):
        good = edits.RAYS.read_bytes()
        for digest in (bytes(16), b"\1" * 16, b"\2" * 16):
            with self.subTest(digest):
                wrong = with_digest(with_wrong_stage(edits.RAYS), digest)
                self.assertEqual(self.fix(wrong)[0], with_digest(good, digest))
                self.assertEqual(self.fix(wrong, "--sign")[0], good)

    def test_a_stale_digest_needs_sign(self):
        good = edits.RAYS.read_bytes()
        stale = with_digest(with_wrong_stage(edits.RAYS), good[4:20])
        self.assert_refused(stale, "--sign")
        self.assertEqual(self.fix(stale, "--sign")[0], good)

    def test_refuses_wrong_flags_inside_the_bitcode(self):
        wrong = DATA / "wrong" / "doubles_bit_pattern_only.missing-Doubles.dxil"
        self.assert_refused(wrong.read_bytes(), "flags inside the bitcode", "--sign")

    def test_never_signs_what_is_still_wrong(self):
        parts = parts_of(edits.ATOMICS)
        parts["HASH"][4] ^= 1
        self.assert_refused(with_digest(containers.build(parts), bytes(16)), "hash-mismatch",
                            "--sign")

    def test_cannot_change_the_validator_version(self):
        self.assert_refused(edits.RAYS.read_bytes(), "-validator-version", "--validator", "1.7")

    def test_does_not_replace_a_file_that_holds_more(self):
        numbers = ", ".join(map(hex, edits.ATOMICS.read_bytes()))
        source = f"const unsigned char g_main[] = {{{numbers}}};\n"
        path = self.write("shader.h", source)
        self.dxflags("fix", path, "-o", path, status=2)
        self.assertEqual(path.read_text(), source)
        self.dxflags("fix", path, "-o", self.folder / "bare.dxil")
        self.assertEqual((self.folder / "bare.dxil").read_bytes(), edits.ATOMICS.read_bytes())


if __name__ == "__main__":
    unittest.main()
