"""The stream reader on generated modules: the forms that it takes, its refusals and its limits."""

import unittest

from bitcode import (ARRAY, BINARY, BLOB, BLOCK_COUNT, BRANCH, CALL, CHARACTER, CONSTANTS, DOUBLE,
                     FIXED, FUNCTION, I1, I32, I32_POINTER, INFO, NAME, NAMED_NODE, NODE, RETURN,
                     SYMBOLS, USE_LISTS, VALUE, VARIABLE, VOID, VOID_FUNCTION, WAVE_FUNCTION, Bits,
                     Block, Library, abbreviated, abbreviation, call_chain, fixed, variable)
from harness import CommandTest, diagnostics

UNABBREVIATED = fixed(3, 4)


def with_wave_call():
    library = Library()
    library.insert(0, library.wave_call())
    return library


def symbols_last(library):
    library.module.items.remove(library.symbols)
    library.module.items.append(library.symbols)


def shared_abbreviation(library):
    library.module.items.insert(1, Block(INFO, [
        (1, SYMBOLS), abbreviation(1, (VARIABLE, 8), (ARRAY,), (CHARACTER,))]))
    letter_f, digit_0 = fixed(5, 6), fixed(52, 6)
    library.symbols.items[0] = abbreviated(0, variable(0, 8) + variable(2) + letter_f + digit_0)


def name_in_a_blob(library):
    head = abbreviation(1, (FIXED, 0), (BLOB,)) + abbreviated(0, variable(2))
    library.symbols.items[0] = Bits(head + "0" * (-len(head) % 32) + fixed(0x3066, 32))


def name_in_an_array(width):
    """The array holds the value that the symbol names, too."""
    def form(library):
        library.symbols.items[0] = Bits(
            abbreviation(1, (ARRAY,), (FIXED, width)) +
            abbreviated(0, variable(3) + "".join(fixed(field, width) for field in b"\0f0")))
    form.__name__ = f"name_in_an_array_of_{width}_bits"
    return form


def name_in_scalars(library):
    letters = fixed(5, 6) + fixed(ord("0"), 7)
    library.symbols.items[0] = Bits(abbreviation((FIXED, 3), 0, (CHARACTER,), (FIXED, 7)) +
                                    abbreviated(0, fixed(1, 3) + letters))


def own_after_shared_abbreviation(library):
    library.module.items.insert(1, Block(INFO, [(1, SYMBOLS), abbreviation(9, 9)]))
    library.symbols.items[0] = Bits(abbreviation(1, 0, *b"f0") + abbreviated(1))


def many_blocks_add_to_many_shared_abbreviations(library):
    library.module.items.insert(1, Block(INFO, [(1, CONSTANTS), *[abbreviation(9, 9)] * 1000]))
    library.module.items[-1:-1] = [Block(CONSTANTS, [abbreviation(8, 8)])] * 200


def unknown_blocks(library):
    nested = Block(99, [(1, 2, 3)])
    for _ in range(200):
        nested = Block(99, [nested])
    library.module.items.append(nested)
    library.bodies[0].items.append(Block(USE_LISTS, [(1, 1, 0, library.constant(0))]))


def forward_reference(library):
    one_ahead = 2**32 - 1
    library.insert(0, (BINARY, one_ahead, I1, one_ahead, 0), (BINARY, 2, 2, 0))


def add_constants(library, *records):
    """After the wave call, whose result is then the value before them."""
    library.insert(0, Block(CONSTANTS, list(records)))


def short_compare_exchange(library):
    add_constants(library, (1, I32_POINTER), (3,))
    library.insert(0, (37, 1, 3, 3, 0, 6, 1), (BINARY, 1, 4, 0))


def inline_assembly(library):
    pointer = library.add_type(8, VOID_FUNCTION, 0)
    add_constants(library, (1, pointer), (23, 0, 3, *b"nop", 0))
    library.insert(0, (CALL, 0, 0, 1))


def alias(library):
    pointer = library.add_type(8, VOID_FUNCTION, 0)
    position = library.module.items.index(library.constants) + 1
    library.module.items.insert(position, (9, pointer, 0, 0))
    library.first_local += 1
    library.bodies[0].items[1] = library.wave_call()


FORMS = [symbols_last, shared_abbreviation, own_after_shared_abbreviation, name_in_a_blob,
         *map(name_in_an_array, (7, 8, 16)), name_in_scalars, unknown_blocks,
         many_blocks_add_to_many_shared_abbreviations, forward_reference, short_compare_exchange,
         inline_assembly, alias]


def in_body(*records):
    return lambda library: library.insert(0, *records)


def in_block(name, *records):
    return lambda library: getattr(library, name).items.extend(records)


def many_arguments(library):
    signature = library.add_type(21, 0, VOID, *[I32] * 2000)
    library.bodies[0].items[1:2] = []
    library.module.items += [(8, signature, 0, 0, 0, 0, 0, 0, 0)] * 2000
    library.module.items += [Block(FUNCTION, [(BLOCK_COUNT, 1), (RETURN,)])] * 2000


def many_narrow_constants(library):
    """With the abbreviations that the shortcut takes."""
    library.module.items.insert(1, Block(INFO, [
        (1, CONSTANTS), abbreviation(1, (FIXED, 1)), abbreviation(4, (VARIABLE, 8))]))
    library.constants.items += [abbreviated(0, "1")] * 60_000


def many_recalled_definitions(library):
    """They take 40,000 items, and the records leave about half of that."""
    library.module.items += [Block(SYMBOLS, [abbreviation(*[9] * 20)])] * 2000
    library.module.items.append(abbreviation(99, *[0] * 997))
    items = len(library.container()) * 8 // 2 + 2**16
    library.module.items += [abbreviated(0)] * ((items - 20_000) // 1000)


def call_where_ids_are_wider(library):
    """With ids of four bits, it would be one that the shortcut takes."""
    fields = (CALL, 5, 0, 1 << 15, WAVE_FUNCTION, *library.wave_call()[3:])
    call = Bits(UNABBREVIATED + "".join(map(variable, fields)))
    library.module.items[-1] = Block(FUNCTION, [(BLOCK_COUNT, 1), call, (RETURN,)], id_width=10)


REFUSALS = [
    ("version 2", in_block("module", (1, 2))),
    ("only 0 of 1 functions have their body", lambda library: library.module.items.pop()),
    ("body belongs to no function", in_block("module", Block(FUNCTION))),
    ("before the type table", lambda library: library.module.items.remove(library.types)),
    ("second type table", lambda library: library.module.items.append(library.types)),
    ("type 8 is not defined", in_block("types", (20, 0, 8))),
    ("points to a type that is not defined", in_block("types", (8, 500, 0))),
    ("integer type has 0 bits", in_block("types", (7, 0))),
    ("unknown code 99", in_block("types", (99,))),
    ("integer constant has a type", in_block("constants", (1, DOUBLE), (4, 2))),
    ("constant has an operand that is none", in_block("constants", (7, 5000))),
    ("symbol names a value", in_block("symbols", (1, 5000, 65))),
    ("refers to nothing", in_block("metadata", (NODE, 5000))),
    ("refers to nothing", in_block("metadata", (VALUE, I32, 5000))),
    ("refers to nothing", in_block("metadata", (NAME, 65), (NAMED_NODE, 5000))),
    ("not followed by its nodes", in_block("metadata", (NAME, 65))),
    ("never defines", in_body((BINARY, 2**32 - 50, I1, 1, 0))),
    ("too few fields", in_body((BINARY, 1))),
    (f"type {I32} in place of type {I1}", in_body((BINARY, 1, 2, 0))),
    ("does not match the type of its callee", lambda library: library.insert(
        0, library.call(library.wave_function, results_before=1))),
    ("is used as a pointer", in_body((20, 1, 0, 0))),
    ("selects no member", in_body((26, 1, 0))),
    ("no instruction with code 13", in_body((13,))),
    ("block that does not exist", in_body((BRANCH, 1))),
    ("blocks that it declares", in_body((RETURN,))),
    ("abbreviation 4 is not defined", in_body(abbreviated(0))),
    ("abbreviation 4 is not defined", in_block("module", Block(SYMBOLS, [abbreviation(9, 9)]),
                                               Block(SYMBOLS, [abbreviated(0)]))),
    ("field of over 32 bits", in_body(abbreviation(1, (FIXED, 33)))),
    ("chunks of 1 bit", in_body(abbreviation(1, (VARIABLE, 1)))),
    ("misplaced array", in_body(abbreviation(1, (ARRAY,), (ARRAY,), (FIXED, 1)))),
    ("more than 64 bits", in_body(Bits(UNABBREVIATED + "1" * 100))),
    ("past the end of its block", in_body(Bits(UNABBREVIATED + variable(2) + variable(2**40)))),
    ("does not end where its length says", in_body(Bits("0" * 64))),
    ("expands past the limit", in_block("module", abbreviation(99, *[0] * 1000),
                                        *[abbreviated(0)] * 1000)),
    ("expands past the limit", many_arguments),
    ("expands past the limit", many_narrow_constants),
    ("expands past the limit", many_recalled_definitions),
    ("abbreviation 547 is not defined", call_where_ids_are_wider),
    ("expands past the limit", in_block("symbols", abbreviation(1, 0, (ARRAY,), (FIXED, 1)),
                                        abbreviated(0, variable(200_000) + "1" * 200_000))),
    ("past the end of its block", in_body(abbreviation(99, (ARRAY,), 0),
                                          abbreviated(0, variable(200)))),
    ("abbreviation 4 is not defined", in_block("module", Block(INFO, [
        (1, SYMBOLS), abbreviation(1, 99), abbreviated(0)]))),
]


class StreamTest(CommandTest):
    def test_forms_that_other_writers_use(self):
        for form in FORMS:
            with self.subTest(form.__name__):
                library = with_wave_call()
                form(library)
                shader, = self.objects("show", self.write("form.dxil", library.container()),
                                       status=(0, 1))
                self.assertEqual([(function["name"], function["needed"]["features"])
                                  for function in shader["functions"]], [("f0", ["WaveOps"])],
                                 shader["diagnostics"])

    def test_no_module_is_read_with_the_abbreviations_of_an_earlier_one(self):
        """They differ only far into their definitions, and are more than a memo holds."""
        names, paths = [f"f{index % 150:03}" for index in range(300)], []
        for index, name in enumerate(names):
            library = with_wave_call()
            library.symbols.items[0] = Bits(
                abbreviation(1, 0, *b"long_start_", *name.encode()) + abbreviated(0))
            paths += [self.write(f"{index}.dxil", library.container())] * 2
        shaders = self.objects("show", "-j1", *paths, status=(0, 1))
        self.assertEqual([shader["functions"][0]["name"] for shader in shaders],
                         [f"long_start_{name}" for name in names for _ in range(2)])

    def test_each_refusal_names_its_cause_and_offset(self):
        paths = []
        for index, (_, damage) in enumerate(REFUSALS):
            library = with_wave_call()
            damage(library)
            paths.append(self.write(f"{index}.dxil", library.container()))
        shaders = self.objects("check", *paths, status=1)
        self.assertEqual(len(shaders), len(REFUSALS))
        for (cause, _), shader in zip(REFUSALS, shaders):
            with self.subTest(cause):
                found, = diagnostics(shader, "damaged")
                self.assertRegex(found["message"], f"DXIL.*bitcode offset 0x[0-9a-f]+: .*{cause}")

    def test_call_chain_100000_deep(self):
        path = self.write("deep.dxil", call_chain(100_000).container())
        self.dxflags("fix", path, "-o", path)
        self.dxflags("check", path)
        self.assertRegex(self.dxflags("why", "WaveOps", path).stdout, "f0 -> f1 -> .* -> f99999\n")

    def test_recursion(self):
        for depth in 1, 10_000:
            with self.subTest(depth):
                library = call_chain(depth)
                library.insert(depth - 1, library.call(0, results_before=1))
                path = self.write("recursive.dxil", library.container())
                shader, = self.objects("check", path, status=1)
                self.assertEqual(shader["functions"][0]["needed"]["features"], ["WaveOps"])
                self.assertIn("WaveIsFirstLane", self.dxflags("why", "WaveOps", path).stdout)


if __name__ == "__main__":
    unittest.main()
