"""`check` on containers with one part edited and the digest redone."""

import unittest

import containers
import edits
from containers import function_rows
from edits import CURRENT, PartsTest, parts_of, put, records, word
from harness import DATA, diagnostics, errors

WAVES = CURRENT / "wave_size_attribute.3.dxil"
MESH = CURRENT / "stage_mesh_payload_and_primitives.2.dxil"
HULL = CURRENT / "view_id_tessellation_and_geometry.1.dxil"
STREAMS = CURRENT / "stage_geometry_streams.dxil"
STENCIL = CURRENT / "stencil_ref_output.1.dxil"
VALIDATOR_1_7 = DATA / "dxil" / "1.9.2607-val1.7"
RELEASE_1_6 = DATA / "dxil" / "1.6.2112"


def edited(path, code, offset, value):
    parts = parts_of(path)
    parts[code][offset] = value
    return parts


class EveryByte(PartsTest):

    def passing_offsets(self, path, code, offsets):
        """Those at which a flipped bit gives no error."""
        for offset in offsets:
            parts = parts_of(path)
            containers.flip(parts[code], offset, 7 - offset % 8)
            self.write(f"{path.stem}/{offset}", edits.with_digest(containers.build(parts),
                                                                  bytes(16)))
        shaders = self.objects("check", "--allow", "digest-missing", self.folder / path.stem,
                               status=1)
        self.assertEqual(len(shaders), len(offsets))
        return sorted(
            int(shader["path"].rsplit("/", 1)[1]) for shader in shaders if not errors(shader))

    def test_rdat(self):
        for path in (edits.RESOURCES, CURRENT / "lib_unresolved_externals.1.dxil", edits.NODES,
                     edits.STAGE_TABLES):
            with self.subTest(path):
                size = len(parts_of(path)["RDAT"])
                self.assertEqual(
                    self.passing_offsets(path, "RDAT", range(0, size, 1 + size // 400 * 2)), [])

    def test_psv0_but_for_the_padding_of_its_strings(self):
        for path in (edits.ATOMICS, WAVES, MESH, HULL, STREAMS, STENCIL):
            with self.subTest(path):
                psv = parts_of(path)["PSV0"]
                resource_count = word(psv, 56)
                strings = 64 + (4 + 24 * resource_count if resource_count else 0)
                end = strings + word(psv, strings - 4)
                padding = range(strings + len(psv[strings:end].rstrip(b"\0")) + 1, end)
                offsets = [
                    at for at in range(min(len(psv), 400)) if at not in padding and at != strings
                ]
                unnamed = self.unread_name_offsets(psv, end)
                self.assertEqual(
                    [at for at in self.passing_offsets(path, "PSV0", offsets) if at not in unnamed],
                    [])

    @staticmethod
    def unread_name_offsets(psv, strings_end):
        """Nothing reads the name of a system value."""
        first = strings_end + 4 + 4 * word(psv, strings_end) + 4
        elements = range(first, first + 16 * sum(psv[32:35]), 16)
        return {element + i for element in elements if psv[element + 11] for i in range(4)}


class Rdat(PartsTest):

    def test_fields_are_named_in_words(self):
        rdat = parts_of(edits.RAYS)["RDAT"]
        miss, = (row for row in function_rows(rdat) if word(rdat, row + 16) == 11)
        payload = word(rdat, miss + 20)
        for offset, value, words in [
            (20, payload + 4, f", payload size: declared {payload + 4}, computed {payload}"),
            (16, 12, ", kind: declared callable, computed miss"),
            (36, 1, ", stages: declared 0x801 (pixel, miss), computed 0x800 (miss)"),
            (40, 0x65, ", min target: declared 0xb0065 (miss 6.5), computed 0xb0063 (miss 6.3)"),
            (44, 32, ", min wave size: declared 32, computed 0")
        ]:
            with self.subTest(words):
                self.assert_finds(edited(edits.RAYS, "RDAT", miss + offset, value), "rdat-mismatch",
                                  words)

    def test_a_resource_field(self):
        first = records(parts_of(edits.RESOURCES)["RDAT"], edits.RESOURCE_TABLE)[-1]
        self.assert_finds(
            edited(edits.RESOURCES, "RDAT", first + 28, 0), "rdat-mismatch",
            "resource `ordered`, flags: declared none, computed 0x4 (RasterizerOrdered)")

    def test_a_field_deep_in_a_node(self):
        rdat = parts_of(edits.NODES)["RDAT"]
        limit = next(at for at in records(rdat, edits.NODE_IO_ATTRIBUTES) if word(rdat, at) == 2)
        found = self.findings(edited(edits.NODES, "RDAT", limit + 4, 99))
        self.assertRegex(
            found[0][1], r"function `\w+`, shader info, (in|out)puts\[\d\], "
            r"attributes\[\d\], max records: declared 99, computed \d")

    def test_missing_and_extra_rows(self):
        parts = {**parts_of(edits.RAYS), "RDAT": parts_of(edits.SUBOBJECTS)["RDAT"]}
        self.assert_finds(parts, "rdat-mismatch", "has no record")
        parts = {**parts_of(edits.SUBOBJECTS), "RDAT": parts_of(edits.RESOURCES)["RDAT"]}
        self.assert_finds(parts, "rdat-mismatch",
                          "function `pure` has a record, but is not in the code")

    def test_bytes_that_no_record_explains(self):
        parts = parts_of(edits.RAYS)
        parts["RDAT"] += bytes(4)
        self.assert_finds(parts, "rdat-mismatch", "the records agree")

    def test_malformed_subobjects(self):
        rdat = parts_of(edits.SUBOBJECTS)["RDAT"]
        rows = records(rdat, edits.SUBOBJECT_TABLE)
        for offset, value, words in [(rows[0], 5, "kind is of no known value"),
                                     (rows[1] + 14, 1, "root_signature refers to nothing"),
                                     (edits.tables(rdat)[edits.RAW_BYTES] + 4, 200,
                                      "no serialized root signature"),
                                     (rows[1] + 4, rdat[rows[0] + 4], "`config` is defined twice")]:
            with self.subTest(words):
                self.assert_finds(edited(edits.SUBOBJECTS, "RDAT", offset, value),
                                  "subobject-invalid", words)

    def test_a_hit_group_with_its_shaders_swapped(self):
        shader, = self.objects("check", DATA / "rdat" / "swapped_hit_group.dxil")
        found, = diagnostics(shader, "hit-group-stage")
        self.assertIn("names `shade` as its anyhit shader, but its stage is closesthit",
                      found["message"])

    def test_the_atomic_mark_is_computed(self):
        library = CURRENT / "lib_atomic64_each_kind.dxil"
        rdat = parts_of(library)["RDAT"]
        marked = next(row for row in records(rdat, edits.RESOURCE_TABLE) if rdat[row + 28] & 0x10)
        self.assert_finds(edited(library, "RDAT", marked + 28, 0), "rdat-mismatch",
                          "computed 0x10 (Atomics64Use)")

    def test_an_atomic_mark_in_the_metadata_that_the_code_contradicts(self):
        self.assert_finds(parts_of(DATA / "rdat" / "missing_atomic_mark.dxil"),
                          "atomic64-mark-missing", "UAV u0")
        self.assert_finds(parts_of(DATA / "rdat" / "linked_atomic_mark.dxil"),
                          "atomic64-mark-extra", "UAV u0", status=0)


class Releases(PartsTest):

    def assert_right_in_its_day(self, path, rule, *options):
        shader, = self.objects("check", "--allow", "digest-missing", path, *options)
        self.assertIn(rule,
                      [found.get("rule") for found in diagnostics(shader, "validator-refuses")])

    def test_old_output_passes_with_a_note(self):
        for name, rule in [("subobjects_duplicate_root_signatures.dxil", "rdat-bytes-unshared"),
                           ("stage_geometry_streams.dxil", "psv-gs-stream-overlap")]:
            with self.subTest(rule):
                self.assert_right_in_its_day(RELEASE_1_6 / name, rule)
                self.dxflags("check", "--allow", "digest-missing", "--release", "1.7.2308",
                             RELEASE_1_6 / name, status=1)

    def test_stage_tables_of_release_1_8_2505(self):
        library = CURRENT / "lib_graphics_entries.2.dxil"
        parts = {**parts_of(library), "RDAT": self.emit(library, "--release", "1.8.2505")}
        self.assertIn(13, edits.tables(parts["RDAT"]))
        self.assert_finds(parts, "rdat-mismatch", "shader info")
        self.assert_right_in_its_day(self.write("old.dxil", containers.build(parts)),
                                     "rdat-stage-tables", "--release", "1.8.2505")

    def test_any_one_function_may_list_a_shared_array_element(self):
        old = ("--release", "1.6.2106")
        parts = parts_of(edits.SHARED_ELEMENT)
        first, second = (row + 8 for row in function_rows(parts["RDAT"])[:2])
        listed, null = word(parts["RDAT"], first), 0xFFFFFFFF
        for choice, status in [((listed, null), 0), ((null, listed), 0), ((listed, listed), 1),
                               ((null, null), 1)]:
            with self.subTest(choice):
                put(parts["RDAT"], first, choice[0])
                put(parts["RDAT"], second, choice[1])
                self.assert_finds(parts, "rdat-mismatch" if status else "validator-refuses",
                                  "resources" if status else "rdat-first-user-only", *old,
                                  status=status)

    def test_a_part_of_another_validator_version_is_skew(self):
        for path, code, words in [(edits.RAYS, "RDAT", "function records of"),
                                  (edits.ATOMICS, "PSV0", "runtime info of")]:
            for host, donor in [(path, VALIDATOR_1_7 / path.name),
                                (VALIDATOR_1_7 / path.name, path)]:
                with self.subTest(host):
                    self.assert_finds({
                        **parts_of(host), code: parts_of(donor)[code]
                    }, "validator-skew", words)

    def test_an_old_compiler_keeps_its_psv0_under_a_newer_stamp(self):
        parts = parts_of(RELEASE_1_6 / "stage_geometry_streams.dxil")
        self.assertEqual([word(parts["PSV0"], at) for at in (0, 52, 56)], [48, 1, 24])
        put(parts["PSV0"], 0, 36)
        put(parts["PSV0"], 56, 16)
        del parts["PSV0"][76:84]
        del parts["PSV0"][40:52]
        self.assert_finds(parts, "validator-refuses", "layout of validator 1.1 to 1.5", status=0)


class Shaders(PartsTest):

    def test_psv0_fields(self):
        for path, offset, value, words in [
            (WAVES, 20, 4, "minimum wave size: declared 4"),
            (WAVES, 28, 0, "stage: declared pixel, computed compute"),
            (WAVES, 44, 9, "threads in Y: declared 9, computed 2"),
            (MESH, 29, 0, "ViewID use: declared 0, computed 1"),
            (edits.ATOMICS, 84, 0,
             "resource u0 of space 0, flags (1 is use by a 64-bit atomic): declared 0")
        ]:
            with self.subTest(words):
                self.assert_finds(edited(path, "PSV0", offset, value), "psv-mismatch", words)

    def test_psv0_may_order_its_strings_freely(self):
        parts = parts_of(WAVES)
        self.assertEqual(parts["PSV0"].count(b"\0main\0\0\0"), 1)
        parts["PSV0"] = parts["PSV0"].replace(b"\0main\0\0\0", b"\0\0main\0\0")
        put(parts["PSV0"], 52, 2)
        self.assertEqual(self.findings(parts, status=0), [])

    def test_system_values(self):
        rows = parts_of(STENCIL)["OSG1"]
        stencil, = (at for at in range(20, 8 + 32 * word(rows, 0), 32) if rows[at] == 69)
        self.assert_finds(edited(STENCIL, "OSG1", stencil, 0), "signature-mismatch",
                          "system value: declared none, computed SV_StencilRef")
        self.assert_finds(edited(STENCIL, "OSG1", 0,
                                 word(rows, 0) - 1), "signature-mismatch", "missing")
        self.assert_finds({**parts_of(WAVES), "OSG1": rows}, "signature-mismatch", "number of rows")
        self.assert_finds(edited(HULL, "PSG1", 20, 1), "signature-mismatch", "declared SV_Position")

    def test_small_parts(self):
        for path, code, offset, value, wanted, words in [
            (WAVES, "DXIL", 0, 0x66, "program-header",
             "declared compute 6.6, computed compute 6.8"),
            (WAVES, "DXIL", 2, 0, "program-header", "declared pixel 6.8"),
            (WAVES, "DXIL", 12, 0, "program-header", "DXIL version: declared 1.0, computed 1.8"),
            (WAVES, "DXIL", 5, 0, "program-header", "size in words"),
            (WAVES, "HASH", 4, parts_of(WAVES)["HASH"][4] ^ 1, "hash-mismatch",
             parts_of(WAVES)["HASH"][4:].hex()),
            (WAVES, "HASH", 0, 2, "part-invalid", "unknown flags"),
            (WAVES, "PSV0", 0, 40, "part-invalid", "runtime info of 40 bytes"),
            (WAVES, "ISG1", 0, 9, "part-invalid", "ISG1 is cut short"),
            (edits.RAYS, "VERS", 12, 99, "part-invalid", "VERS")
        ]:
            with self.subTest(words):
                self.assert_finds(edited(path, code, offset, value), wanted, words)

    def test_the_fixed_dxil_version_of_mesa_is_a_warning(self):
        parts = edited(DATA / "rdat" / "named_mesa.dxil", "DXIL", 12, 0)
        self.assert_finds(parts, "program-header", "DXIL version: declared 1.0", status=0)

    def test_missing_parts(self):
        for path, codes in [(HULL, ["SFI0", "ISG1", "OSG1", "PSG1", "PSV0"]),
                            (edits.RAYS, ["SFI0", "RDAT"])]:
            for code in codes:
                with self.subTest(code):
                    parts = parts_of(path)
                    del parts[code]
                    self.assert_finds(parts, "part-missing", code)

    def test_parts_that_should_not_be_there(self):
        shader, library = parts_of(WAVES), parts_of(edits.RAYS)
        self.assert_finds([*shader.items(), ("SFI0", shader["SFI0"])], "part-repeated", "SFI0")
        self.assert_finds({
            **shader, "RDAT": library["RDAT"]
        }, "part-invalid", "RDAT does not belong")
        self.assert_finds({
            **library, "PSV0": shader["PSV0"]
        }, "part-invalid", "PSV0 does not belong")
        self.assert_finds({**shader, "SFI0": bytes(4)}, "part-invalid", "SFI0 has 4 bytes")
        self.assert_finds({**shader, "ILDB": library["DXIL"]}, "program-header", "ILDB")

    def test_unusual_parts_are_warnings(self):
        shader = parts_of(WAVES)
        old = parts_of(VALIDATOR_1_7 / edits.RAYS.name)
        for parts, words in [({
                **shader, "ABCD": b""
        }, "no known kind"), ({
                "PRIV": b"",
                **shader
        }, "not the last"), ({
                "ILDN": b"odd",
                **shader
        }, "misaligns"), ({
                **old, "VERS": parts_of(edits.RAYS)["VERS"]
        }, "newer than validator 1.7")]:
            with self.subTest(words):
                self.assert_finds(parts, "part-unusual", words, status=0)


if __name__ == "__main__":
    unittest.main()
