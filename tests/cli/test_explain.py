"""`explain`, `features` and `rules`."""

import unittest

from harness import CommandTest

# Module flags: 0x4 Doubles, 0x10 raw buffers, 0x80000 WaveOps.
MESSAGE = ("error: validation errors\r\nerror: Flags must match usage.\r\n"
           "note: Flags declared=20, actual=524304\r\nValidation failed.\r\n")
MISMATCH = {"schema": 1, "type": "mismatch", "declared": "0x14", "actual": "0x80010",
            "missing": ["WaveOps"], "extra": ["Doubles"], "both": ["EnableRawAndStructuredBuffers"]}


class Numbers(CommandTest):
    def test_a_message_however_it_is_pasted(self):
        self.assertEqual(self.objects("explain", MESSAGE), [MISMATCH])
        self.assertEqual(self.objects("explain", *MESSAGE.split()), [MISMATCH])
        self.assertEqual(self.objects("explain", MESSAGE.upper()), [MISMATCH])
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            self.assertEqual(self.objects("explain", stdin=(MESSAGE * 2).encode(encoding)),
                             [MISMATCH] * 2)

    def test_a_message_as_text(self):
        text = self.dxflags("explain", "-", stdin=MESSAGE.encode()).stdout
        self.assertRegex(text, r"missing +0x80000 +WaveOps")
        self.assertRegex(text, r"extra +0x4 +Doubles")

    def test_a_bare_number_has_two_readings(self):
        for number in "16384", "0x4000":
            [found] = self.objects("explain", number)
            self.assertEqual((found["as_feature_bits"], found["as_module_flags"]),
                             (["WaveOps"], ["LEVEL9ComparisonFiltering"]))
        self.assertEqual(self.objects("explain", 1 << 63)[0]["as_feature_bits"], ["bit 63"])

    def test_one_module_flag_has_two_meanings(self):
        self.assertIn("MinimumPrecision", self.objects("explain", "0x20")[0]["as_module_flags"])
        self.assertIn("NativeLowPrecision",
                      self.objects("explain", "0x800020")[0]["as_module_flags"])

    def test_what_cannot_be_explained(self):
        cases = [("Flags must match usage.", "found no 'Flags declared"),
                 (f"declared={1 << 64}, actual=1", "found no 'Flags declared"),
                 (str(1 << 64), "unknown"), ("WaveOp", "did you mean 'WaveOps'?")]
        for words, message in cases:
            self.assertIn(message, self.dxflags("explain", words, status=2).stderr)
        self.assertIn("empty", self.dxflags("explain", status=2).stderr)


class Tables(CommandTest):
    def test_a_feature_by_any_spelling(self):
        [feature] = self.objects("explain", "d3d_shader_requires_wave_ops")
        self.assertEqual((feature["name"], feature["bit"], feature["module_bit"]),
                         ("WaveOps", 14, 19))
        self.assertIn("D3D12_OPTIONS1.WaveOps", feature["queries"][0])
        self.assertIn(feature, self.objects("features"))

    def test_a_rule(self):
        text = self.dxflags("explain", "subobject-rt-tier-1-1").stdout
        self.assertRegex(text, r"applies to +validator 1\.5 to 1\.7")
        self.assertRegex(text, r"way out +\w")

    def test_other_kinds_of_name(self):
        found = self.objects("explain", "digest-stale", "v1.8.2505", "shader-model", "RayQueryKHR")
        self.assertEqual([entry["type"] for entry in found],
                         ["diagnostic", "release", "requirement", "requirement"])
        self.assertEqual((found[0]["severity"], found[1]["validator"]), ("error", "1.9"))

    def test_every_row_is_listed_and_explained(self):
        for command, key in ("features", "name"), ("rules", "id"):
            rows = self.objects(command)
            self.assertGreater(len(rows), 20)
            names = [row[key] for row in rows]
            self.assertLessEqual(set(names), set(self.dxflags(command).stdout.split()))
            explained = self.objects("explain", *names)
            self.assertEqual([row for row in rows if row not in explained], [])


if __name__ == "__main__":
    unittest.main()
