"""Files, folders, lists, standard input and --exclude."""

import os
import unittest

from listing import (A, B, C, LFS_POINTER, PDB, SPIRV, ListingTest, container, noise, tarred,
                     zipped)


class Folders(ListingTest):
    def test_content_decides_and_the_order_is_sorted(self):
        for name, data in {"b/x": B, "a.txt": A, "c.spv": SPIRV, "notes.dxil": "text\n"}.items():
            self.write("out/" + name, data)
        for root in ("out", "out/"):
            self.assertEqual([(each.path, each.name, each.data) for each in self.find(root)],
                             [("out/a.txt", "a.txt", A), ("out/b/x", "b/x", B),
                              ("out/c.spv", "c.spv", SPIRV)])
            self.assertEqual(self.skipped, 1)

    def test_a_named_file_goes_by_its_base_name(self):
        self.assertEqual(self.find_in("out/a.dxil", A)[0].name, "a.dxil")

    def test_any_number_of_jobs_gives_the_same(self):
        many = [container(i, 3000) for i in range(40)] * 60
        for i in range(700):
            self.write(f"t/{i % 7}/{i}", many[i])
        self.write("t/3/pack", b"head".join(many))
        self.write("t/3/pack2", many[0] + container(5, 9 << 20) + many[1])
        self.write("t/5/zip", zipped({str(i): data for i, data in enumerate(many)}))
        serial = self.find("t", jobs=1)
        self.assertEqual(len(serial), 703 + 2 * len(many))
        self.assertTrue([each.data for each in serial if "pack@" in each.path] == many)
        for jobs in (2, 3, 16):
            self.assertTrue(self.find("t", jobs=jobs) == serial, jobs)

    def test_version_control_folders_are_left_out(self):
        self.write("t/.git/lfs/objects/old", A)
        self.write("t/.cache/new", B)
        self.assertEqual(self.shaders("t"), [("t/.cache/new", B)])

    def test_links_are_followed_and_loops_end(self):
        self.write("t/a", A)
        self.write("other/b", B)
        for link, target in {"t/loop": ".", "t/out": "../other", "other/back": "../t"}.items():
            (self.folder / link).symlink_to(target)
        self.assertEqual(self.shaders("t"), [("t/a", A), ("t/out/b", B)])

    def test_folders_that_all_link_to_each_other(self):
        for i in range(14):
            self.write(f"t/{i}/a", A)
            for j in range(14):
                (self.folder / f"t/{i}/to{j}").symlink_to(f"../{j}")
        self.assertLessEqual(len(self.shaders("t")), 28)

    def test_a_link_to_nowhere_is_unreadable(self):
        (self.folder / "self").symlink_to("self")
        self.assert_problem(self.find("."), "unreadable", "./self", "symbolic links")

    def test_a_pipe_in_a_folder_is_not_opened(self):
        os.mkfifo(self.folder / "control")
        os.mkfifo(self.folder / "a.dxil")
        self.assert_problem(self.find("."), "unreadable", "./a.dxil", "a pipe")
        self.assertEqual(self.skipped, 1)

    @unittest.skipIf(os.geteuid() == 0, "root may read anything")
    def test_unreadable_files_and_folders_are_reported(self):
        self.write("t/file", A).chmod(0)
        (self.folder / "t/folder").mkdir(0)
        self.write("t/good", B)
        self.assertEqual([(each.kind, each.problem) for each in self.find("t")],
                         [("unreadable", "Permission denied")] * 2 + [("shader", "")])

    def test_what_is_left_of_a_shader_is_not_skipped(self):
        for name, data, words in [("a.dxil", b"", "empty"), ("a.CSO", b"DX", "too short"),
                                  ("a.spv", bytes(4000), "zeros"), ("a.pak", LFS_POINTER, "LFS"),
                                  ("a.cso", LFS_POINTER.replace("\n", "\r\n"), "git lfs pull"),
                                  ("b.dxil", b"BC\xc0\xde\x21\x0c", "bitcode"),
                                  ("any", b"DXBD" + A[4:], "does not hold DXBC")]:
            with self.subTest(name):
                self.write(f"{name}.d/{name}", data)
                self.assert_problem(self.find(f"{name}.d"), "broken", f"{name}.d/{name}", words)

    def test_a_container_cut_at_any_length_is_passed_on(self):
        for size in range(4, len(A)):
            self.write(f"t/{size:03}", A[:size])
        self.assertEqual([data for _, data in self.shaders("t")],
                         [A[:size] for size in range(4, len(A))])

    def test_other_files_are_skipped_and_counted(self):
        for name, data in {"empty": b"", "a.png": LFS_POINTER, "a.pdb": PDB + A, "b": noise(999),
                           "DXBC.md": "DXBC is a format.\n"}.items():
            self.write(name, data)
        self.assertEqual((self.find("."), self.skipped, self.skipped_pdbs), ([], 5, 1))


class NamedFiles(ListingTest):
    def test_it_says_what_the_file_seems_to_be(self):
        hlsl = "float4 main() : SV_Target { return 0; }\n"
        for name, data, words in [("a", b"", "empty"), ("b.dxil", hlsl, "HLSL source"),
                                  ("c", hlsl.encode("utf-16"), "HLSL source"),
                                  ("d.HLSL", "void main() {}", "HLSL source"),
                                  ("e", b"BC\xc0\xde\x21\x0c", "bitcode"), ("f", PDB + A, "PDB"),
                                  ("g", "; Note: shader\n", "disassembly"), ("h", "hello", "text"),
                                  ("i", noise(999), "binary"),
                                  ("j", zipped({"a": "b"}), "archive with no shader")]:
            with self.subTest(name):
                self.assert_problem(self.find_in(name, data), "not-shader", name, words)

    def test_an_lfs_pointer_of_any_name(self):
        self.assert_problem(self.find_in("a.png", LFS_POINTER), "broken", "a.png", "Git LFS")

    def test_a_missing_file_does_not_stop_the_others(self):
        self.write("a", A)
        self.assertEqual([(each.kind, each.problem) for each in self.find("gone", "@gone", "a")],
                         [("unreadable", "No such file or directory")] * 2 + [("shader", "")])

    def test_an_endless_device_is_refused(self):
        self.assert_problem(self.find("/dev/zero"), "not-shader", "/dev/zero", "device")

    def test_standard_input_and_pipes_take_every_form(self):
        large = container(4, 300_000)
        for data, suffix in [(large, ""), (b"head" + large, "@0x4"), (zipped({"a": large}), "/a"),
                             (tarred({"a": large}, "gz"), "/a")]:
            for path in ("-", "/dev/stdin"):
                self.assertEqual(self.shaders(path, stdin=data), [(path + suffix, large)])

    def test_lists_as_they_are_saved(self):
        self.write("a b.dxil", A)
        self.write("é😀/b", B)
        text = '# shaders\n"a b.dxil"\n\n  é😀 \t'
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
            for line_end in ("\n", "\r\n", "\r"):
                self.write("list", text.replace("\n", line_end).encode(encoding))
                self.assertEqual(self.shaders("@list"), [("a b.dxil", A), ("é😀/b", B)])
        self.assertEqual(self.shaders("@-", stdin=b"a b.dxil\n"), [("a b.dxil", A)])

    def test_a_list_that_is_not_text(self):
        for data, words in [(A, "not text"), (b"\xff\xfea\0b", "UTF-16"),
                            (b"\xff\xfe\0\xd8a\0", "UTF-16")]:
            self.write("list", data)
            self.assert_problem(self.find("@list"), "unreadable", "@list", words)


class Excludes(ListingTest):
    def test_globs(self):
        names = ["a.dxil", "debug/b.dxil", "debug/deep/c.cso", "z.zip/debug/d.cso", "é.cso"]
        for name in names:
            if "zip" not in name:
                self.write("out/" + name, A)
        self.write("out/z.zip", zipped({"debug/d.cso": B}))
        for glob, excluded in [("*.dxil", [0, 1]), ("debug", [1, 2, 3]), ("debug/", [1, 2, 3]),
                               ("debug/*.cso", [3]), ("debug/**/*.cso", [2, 3]),
                               ("**/deep/**", [2]), ("./out/a.dxil", [0]), ("[a-b].*", [0, 1]),
                               ("[!a-b].dxil", []), ("*.zip", [3]), ("bug", []),
                               ("?.cso", [2, 3, 4]), ("*/debug/*", [1, 2, 3]), ("[", []), ("", [])]:
            with self.subTest(glob):
                self.assertEqual([each.name for each in self.find("-x" + glob, "out")],
                                 [name for i, name in enumerate(names) if i not in excluded])

    def test_named_files_but_not_the_way_to_a_named_folder(self):
        self.write("debug/shaders/a", C)
        self.assertEqual(self.find("-xdebug", "debug/shaders/a"), [])
        self.assertEqual(self.shaders("-xdebug", "debug/shaders"), [("debug/shaders/a", C)])


if __name__ == "__main__":
    unittest.main()
