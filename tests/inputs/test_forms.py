"""Source arrays, packs and archives."""

import bz2
import gzip
import lzma
import struct
import tarfile
import unittest
import zipfile

from harness import DATA
from listing import (A, B, C, SPIRV, ListingTest, container, noise, patched, tarred, zipped,
                     zstd_frame)

BLOCK = 128 << 10


def elements(data, style="0x{:02x}", separator=", ", code="B"):
    return separator.join(style.format(value) for value, in struct.iter_unpack("<" + code, data))


def c_array(symbol, data):
    return f"const unsigned char {symbol}[] = {{\n{elements(data)}\n}};\n"


class SourceArrays(ListingTest):
    def test_ways_to_write_an_element(self):
        for style, code in [("0X{:X}", "B"), ("{:3}", "B"), ("{}", "b"), ("0{:o}", "B"),
                            ("0b{:_b}", "B"), ("0o{:o}_u8", "B"), ("0x{:x}u8", "B"),
                            ("{} as u8", "B"), ("0x{:_x}", "I"),
                            ("(unsigned char)0x{:x}", "B"), ("static_cast<uint8_t>({})", "B"),
                            ("std::byte{{0x{:x}}}", "B"), ("'\\x{:x}'", "B"), ("0x{:08x}", "I"),
                            ("{}UL", "I"), ("{}", "i"), ("UINT32_C(0x{:x})", "I")]:
            with self.subTest(style=style, code=code):
                text = f"T shader[] = {{{elements(A, style, code=code)},}};"
                self.assertEqual(self.shaders_in("a.h", text), [("a.h#shader", A)])

    def test_what_may_stand_between_elements(self):
        for separator in [",", " ,\n\t", ", // 0x11, } it's \"\n", " /* 1, **/, /* };\n*/",
                          ",\n#if 0\n1, ' }\n#ifdef X\n#else\n2,\n#endif\n3,\n#endif\n",
                          "\n  # if 0 // no\n9\n#else\n,\n#endif\n", ",\r", ", \\\n"]:
            with self.subTest(separator):
                text = f"char shader[] = {{{elements(A, separator=separator)}}};"
                self.assertEqual(self.shaders_in("a.h", text), [("a.h#shader", A)])

    def test_declarations_give_the_symbol(self):
        for declaration, symbol in [
                ("static const uint8_t s[SIZE * 4] __attribute__((aligned(4))) = {@};", "#s"),
                ("alignas(4) constexpr std::array<uint8_t, 256> s{{@}};", "#s"),
                ("void f(void) { int n = 1; static const BYTE s[] =\n{@}; }", "#s"),
                ("struct T { public: std::vector<char> s = {@}; };", "#s"),
                ("const unsigned char g_lib.no::entry[] = {@};", "#g_lib.no::entry"),
                ("#[rustfmt::skip] pub const S: [u8; 256] = [@];", "#S"),
                ("static S: &'static [u8] = &[@];", "#S"), ("let mut s = vec![@];", "#s"),
                ("#define S {@}", "#S"), ("{@}", ""), ("@", "")]:
            with self.subTest(declaration):
                text = declaration.replace("@", elements(A))
                self.assertEqual(self.shaders_in("a", text), [("a" + symbol, A)])

    def test_strings(self):
        lines = [elements(A[:100], "\\x{:02x}", ""), elements(A[100:], "\\{:03o}", "")]
        for joint in ('"\n"', "\\\n", "\\\r\n"):
            text = f'const char *s = "{joint.join(lines)}";'
            self.assertEqual(self.shaders_in("a.h", text), [("a.h#s", A)])

    def test_several_arrays_and_a_reused_symbol(self):
        text = c_array("a", A) + c_array("other", noise(99)) + c_array("b", SPIRV) + c_array("a", C)
        self.assertEqual([(each.name, each.data) for each in self.find_in("d/s.h", text)],
                         [("s.h#a", A), ("s.h#b", SPIRV), ("s.h#a~2", C)])

    def test_an_array_that_is_a_pack(self):
        pack = struct.pack("<2I", 2, 0) + A + B
        for code in "BI":
            self.assertEqual(self.shaders_in("a.h", f"T p[] = {{{elements(pack, code=code)}}};"),
                             [("a.h#p@0x8", A), (f"a.h#p@{8 + len(A):#x}", B)])

    def test_constants_comments_and_disabled_arrays_are_no_shaders(self):
        self.write("a.c", "char magic[] = {'D', 'X', 'B', 'C'}; int m = 0x43425844, n = 0x07230203;"
                   'int head[] = {0x07230203, 0x10000, 0, 1, 0}; puts("DXBC is not there at all");'
                   f"/* {c_array('a', A)} */\n#if 0\n{c_array('b', B)}#endif\n")
        self.assertEqual((self.find("."), self.skipped), ([], 1))

    def test_a_header_that_is_cut_short_is_passed_on(self):
        self.assertEqual(self.shaders_in("a.h", "char a[] = {" + elements(A[:99])),
                         [("a.h#a", A[:99])])

    def test_an_array_with_a_damaged_magic_is_not_skipped(self):
        found = self.find_in("a.h", c_array("a", b"DXBD" + A[4:]) + c_array("b", B))
        self.assert_problem(found[:1], "broken", "a.h#a", "does not hold DXBC")
        self.assertEqual([each.data for each in found[1:]], [B])

    def test_encodings_and_every_place_where_a_piece_may_end(self):
        large = container(4, 30_000)
        text = "// é\n#if 0\n{ 1, 2 }\n#endif\n/* x */" + c_array("a", large) + c_array("b", B)
        for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"):
            for shift in range(6):
                self.write(f"t/{encoding}{shift}",
                           (" " * shift + text).replace("\n", "\r\n").encode(encoding))
        self.assertTrue([data for _, data in self.shaders("t")] == [large, B] * 30)
        for shift in range(70):
            self.write(f"u/{shift}", "\n" * (8192 - shift) + "#if 0\n{\n#endif\n/**/// }\n"
                       + c_array("symbol", A))
        self.assertEqual({(path.split("#")[1], data) for path, data in self.shaders("u")},
                         {("symbol", A)})
        self.assertEqual(self.skipped, 0)


class Packs(ListingTest):
    def test_paths_have_the_offset_and_names_the_number(self):
        self.assertEqual([each[1:] for each in self.find_in("p", b"\1\2\3" + A + B + b"tail")],
                         [("p@0x3", "p@1", "", A), (f"p@{3 + len(A):#x}", "p@2", "", B)])

    def test_padding_does_not_make_a_pack_but_a_second_container_does(self):
        self.assertEqual(self.shaders_in("p", A + bytes(9)), [("p", A + bytes(9))])
        for gap in (0, 3 * BLOCK):
            self.assertEqual(self.shaders_in("p", A + bytes(gap) + B),
                             [("p@0x0", A), (f"p@{len(A) + gap:#x}", B)])

    def test_a_container_at_each_offset_around_the_end_of_a_block(self):
        for name, filler in [("binary", b"\0\1"), ("text", b"a\n"), ("words", b"a\0")]:
            for shift in range(45):
                self.write(f"{name}/{shift:02}", (filler * BLOCK)[:BLOCK - shift] + A)
            self.assertEqual(self.shaders(name),
                             [(f"{name}/{shift:02}@{BLOCK - shift:#x}", A) for shift in range(45)])

    def test_a_damaged_container_is_reported_wherever_it_stands(self):
        for offset, word in [(20, 7), (24, 1 << 27), (24, 0), (28, 1 << 20), (32, 0), (36, 1),
                             (44, 1 << 27)]:
            for place in range(3):
                with self.subTest(offset=offset, word=word, place=place):
                    parts = [A, B]
                    parts.insert(place, patched(C, offset, word))
                    for head in (b"", b"\0head"):
                        found = self.find_in("p", head + b"".join(parts))
                        self.assertEqual([each.kind for each in found],
                                         ["broken" if i == place else "shader" for i in range(3)])

    def test_a_pack_that_ends_inside_a_container(self):
        self.assert_problem(self.find_in("p", b"\0" + A[:-1]), "broken", "p@0x1", "PRIV")
        self.assertEqual(self.find_in("p", b"\0" + A + B[:26])[1].kind, "broken")

    def test_the_four_letters_alone_are_no_finding(self):
        decoys = b"\0DXBC" + bytes(50) + b"DXBC" + noise(50) + b"DXBC" * 20
        self.write("t/a", decoys + patched(A, 20, 7))
        self.assertEqual((self.find("t"), self.skipped), ([], 1))
        self.assertEqual([data for _, data in self.shaders_in("p", decoys + A + decoys)], [A])


class Archives(ListingTest):
    MEMBERS = {"./d/é.dxil": A, "readme": b"text", "b.spv": SPIRV, "c.h": c_array("c", C).encode()}

    def test_members_are_read_like_the_files_of_a_folder(self):
        archives = [zipped(self.MEMBERS), zipped(self.MEMBERS, zipfile.ZIP_STORED),
                    zstd_frame(tarred(self.MEMBERS)),
                    tarred(self.MEMBERS, format=tarfile.GNU_FORMAT),
                    *(tarred(self.MEMBERS, kind) for kind in ("", "gz", "bz2", "xz"))]
        for index, archive in enumerate(archives):
            with self.subTest(index):
                found = self.find_in("t/x", archive)
                self.assertEqual([(each.path, each.name, each.data) for each in found],
                                 [("t/x/d/é.dxil", "d/é.dxil", A), ("t/x/b.spv", "b.spv", SPIRV),
                                  ("t/x/c.h#c", "c.h#c", C)])
                self.assertEqual(self.skipped, 1)
                self.assertEqual(self.find("t")[0].name, "x/d/é.dxil")

    def test_7z_on_disk_and_inside_another_archive(self):
        seven = (DATA / "forms/archive/three_shaders.7z").read_bytes()
        same = (DATA / "forms/archive/three_shaders.zip").read_bytes()
        wanted = sorted(self.shaders_in("x", same))
        self.assertEqual(len(wanted), 3)
        for archive in (seven, seven + bytes(2 * BLOCK), gzip.compress(seven)):
            self.assertEqual(sorted(self.shaders_in("x", archive)), wanted)

    def test_an_archive_larger_than_a_block(self):
        members = {str(i): container(i, 50_000) for i in range(9)}
        for archive in (zipped(members), tarred(members, "gz")):
            found = self.shaders_in("x", archive)
            self.assertTrue([data for _, data in found] == [*members.values()])

    def test_compressed_files(self):
        for compress in (gzip.compress, bz2.compress, lzma.compress, zstd_frame):
            self.assertEqual(self.shaders_in("x", compress(A)), [("x", A)])
            self.assertEqual(self.shaders_in("x", compress(A + B[:9]) + compress(B[9:])),
                             [("x@0x0", A), (f"x@{len(A):#x}", B)])
            self.assert_problem(self.find_in("x", compress(b"")), "not-shader", "x", "no shader")

    def test_a_pack_that_starts_with_a_compressed_stream(self):
        for compress in (gzip.compress, bz2.compress):
            for size in (200, 3 * BLOCK):
                first = container(4, size)
                head = compress(first)
                self.assertTrue(self.shaders_in("x", head + B) ==
                                [("x", first), (f"x@{len(head):#x}", B)], (compress, size))
        self.assertEqual(self.shaders_in("x", gzip.compress(A, compresslevel=0)), [("x", A)])

    def test_nesting_up_to_the_limit(self):
        nested = A
        for _ in range(8):
            nested = zipped({"n": nested})
        self.assertEqual(self.shaders_in("x", nested), [("x" + "/n" * 8, A)])
        found = self.find_in("x", zipped({"n": nested, "b": B}))
        self.assert_problem(found[:-1], "broken", "x" + "/n" * 8, "limit of 8")
        self.assertEqual(found[-1].data, B)

    def test_a_compression_applied_again_and_again(self):
        nested = A
        for _ in range(8):
            nested = gzip.compress(nested)
        self.assertEqual(self.shaders_in("x", nested), [("x", A)])
        self.assert_problem(self.find_in("x", gzip.compress(nested)), "broken", "x", "limit of 8")

    def test_the_limit_on_expansion_is_reported_once(self):
        self.write("b", B)
        self.write("x", zipped({"bomb": zstd_frame(A, zero_blocks=1 << 20), "never": C}))
        found = self.find("x", "b")
        self.assert_problem(found[:-1], "broken", "x", "expands past the limit of 1 GB")
        self.assertEqual(found[-1].data, B)

    def test_an_archive_cut_anywhere_loses_nothing_silently(self):
        members = {"a": A, "b": B}
        archives = [zipped(members), tarred(members, "gz"), tarred(members, "xz"),
                    zstd_frame(A + B)]
        for index, archive in enumerate(archives):
            sizes = range(12, len(archive), 7)
            for size in sizes:
                self.write(f"{index}/{size:04}", archive[:size])
            found = self.find(str(index))
            for size in sizes:
                own = [each for each in found if each.name.startswith(f"{size:04}")]
                if "broken" not in [each.kind for each in own]:
                    self.assertEqual([each.data for each in own], [A, B], (index, size))

    def test_a_damaged_or_encrypted_member_does_not_stop_the_others(self):
        archive = zipped({"a": A, "b": B}, zipfile.ZIP_STORED)
        directory = archive.index(b"PK\1\2")
        encrypted = bytearray(archive)
        encrypted[6] = encrypted[directory + 8] = 1
        for data, words in [(patched(archive, 200, 0), "CRC"), (encrypted, "zip data")]:
            found = self.find_in("x", data)
            self.assert_problem(found[:1], "broken", "x/a", words)
            self.assertEqual([each.data for each in found[1:]], [B])


if __name__ == "__main__":
    unittest.main()
