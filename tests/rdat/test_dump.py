"""`rdat dump`, against what the HLSL of each container says."""

import unittest

import containers
import edits
from edits import PartsTest, parts_of, put


class Dump(PartsTest):

    def tables(self, path):
        dump, = self.objects("rdat dump", path)
        return {table["name"]: table.get("records") for table in dump["tables"]}

    def test_resources_and_their_users(self):
        tables = self.tables(edits.RESOURCES)
        mailbox, = (found for found in tables["resources"] if found["name"] == "mailbox")
        self.assertEqual(
            (mailbox["class"], mailbox["kind"], mailbox["space"], mailbox["lower_bound"]),
            ("UAV", "RawBuffer", 1, 4))
        self.assertEqual(mailbox["flags"], {"bits": "0x1", "names": ["GloballyCoherent"]})
        used = {
            function["unmangled_name"]:
            [tables["resources"][i]["name"] for i in function["resources"]["records"]]
            for function in tables["functions"]
        }
        self.assertEqual(used["pushes"], ["Params", "queue"])
        self.assertEqual(used["pure"], [])

    def test_subobjects_have_the_fields_of_their_kind(self):
        found = {record["name"]: record for record in self.tables(edits.SUBOBJECTS)["subobjects"]}
        self.assertEqual(
            found["blob"], {
                "kind": "HitGroup",
                "name": "blob",
                "type": "ProceduralPrimitive",
                "any_hit": "filter_hit",
                "closest_hit": "shade",
                "intersection": "intersect"
            })
        self.assertEqual(found["local_binding"]["exports"], ["solid", "blob"])
        self.assertEqual(found["sizes"]["max_payload_size"], 20)
        self.assertTrue(found["local_layout"]["root_signature"].startswith("0200000001000000"))

    def test_stage_tables(self):
        tables = self.tables(edits.STAGE_TABLES)
        self.assertEqual(tables["compute_info"][0]["threads"], [8, 4, 1])
        self.assertEqual(tables["amplification_info"][0]["group_shared_bytes"], 28)
        self.assertEqual(tables["geometry_info"][0]["stream_mask"], 3)
        depth = tables["signature_elements"][tables["pixel_info"][0]["outputs"]["records"][1]]
        self.assertEqual((depth["semantic"], depth["start_row"]), ("SV_Depth", 255))

    def test_stage_tables_as_numbered_in_release_1_8_2403(self):
        parts = parts_of(edits.STAGE_TABLES)
        parts["RDAT"] = self.emit(edits.STAGE_TABLES, "--release", "1.8.2403")
        self.assertEqual(max(edits.tables(parts["RDAT"])), 20)
        self.assertEqual(self.tables(self.write("old.dxil", containers.build(parts))),
                         self.tables(edits.STAGE_TABLES))

    def test_text(self):
        text = self.dxflags("rdat", "dump", edits.RAYS).stdout
        self.assertRegex(text, r"functions \(type 4\): \d+ records of 52 bytes")
        self.assertRegex(text, r"min_target +0x70063 \(raygeneration 6.3\)")
        self.assertNotIn("\x01", text)

    def test_a_reference_to_nothing_is_shown(self):
        parts = parts_of(edits.RESOURCES)
        put(parts["RDAT"], containers.function_rows(parts["RDAT"])[0] + 8, 0x999)
        function = self.tables(self.write("a.dxil", containers.build(parts)))["functions"][0]
        self.assertEqual(function["resources"], {"broken": "0x999"})

    def test_needs_no_readable_code(self):
        parts = parts_of(edits.RESOURCES)
        parts["DXIL"][24:] = bytes(len(parts["DXIL"]) - 24)
        self.assertEqual(self.tables(self.write("a.dxil", containers.build(parts))),
                         self.tables(edits.RESOURCES))

    def test_refusals_name_the_file_and_the_cause(self):
        parts = parts_of(edits.RESOURCES)
        put(parts["RDAT"], edits.tables(parts["RDAT"])[edits.FUNCTION_TABLE], 1000)
        for path, cause in [(edits.ATOMICS, "no RDAT part"),
                            (self.write("torn.dxil",
                                        edits.RAYS.read_bytes()[:300]), "cut short"),
                            (self.write("rows.dxil", containers.build(parts)), "table functions")]:
            with self.subTest(cause):
                result = self.dxflags("rdat", "dump", path, status=1)
                self.assertRegex(result.stderr, f"{path.name}.*{cause}")
                self.assertEqual(result.stdout, "")


if __name__ == "__main__":
    unittest.main()
