"""Writes LLVM 3.7 bitcode, for modules that no compiler would: huge, odd or invalid ones.

A block holds a list of items that a test may edit: records, as tuples of a code and its fields;
other blocks; and `Bits`, which are written as they are.
"""

import struct
from dataclasses import dataclass, field

import containers

INFO, MODULE, CONSTANTS, FUNCTION = 0, 8, 11, 12
SYMBOLS, METADATA, TYPES, USE_LISTS = 14, 15, 17, 18
ID_WIDTH = 4
FIXED, VARIABLE, ARRAY, CHARACTER, BLOB = 1, 2, 3, 4, 5
LAYOUT = b"e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"


@dataclass
class Block:
    id: int
    items: list = field(default_factory=list)
    id_width: int = ID_WIDTH


class Bits(str):
    """Zeros and ones, in the order of the stream."""


def fixed(value, width):
    return format(value, f"0{width}b")[::-1]


def variable(value, width=6):
    more, bits = 1 << width - 1, ""
    while value >= more:
        bits += fixed(value % more + more, width)
        value //= more
    return bits + fixed(value, width)


_SHORT_NUMBERS = [variable(value) for value in range(1024)]


def abbreviation(*operands):
    """Each operand is a literal number, or a tuple of an encoding and perhaps its width."""
    bits = fixed(2, ID_WIDTH) + variable(len(operands), 5)
    for operand in operands:
        if isinstance(operand, int):
            bits += "1" + variable(operand, 8)
        else:
            bits += "0" + fixed(operand[0], 3) + "".join(variable(w, 5) for w in operand[1:])
    return Bits(bits)


def abbreviated(index, bits=""):
    return Bits(fixed(4 + index, ID_WIDTH) + bits)


def _aligned(bits):
    return bits + "0" * (-len(bits) % 32)


def _items(items, id_width):
    # A block starts on a word, so only the bits since the last one bear on its alignment.
    finished, pending = [], []
    for item in items:
        if isinstance(item, Block):
            content = _aligned(_items(item.items, item.id_width) + fixed(0, item.id_width))
            pending += [fixed(1, id_width), variable(item.id, 8), variable(item.id_width, 4)]
            finished += [_aligned("".join(pending)), fixed(len(content) // 32, 32), content]
            pending = []
        elif isinstance(item, Bits):
            pending.append(item)
        else:
            pending.append(fixed(3, id_width))
            pending += [_SHORT_NUMBERS[number] if number < 1024 else variable(number)
                        for number in (item[0], len(item) - 1, *item[1:])]
    return "".join(finished + pending)


def encode(module):
    bits = _items([module], 2)
    return b"BC\xc0\xde" + int(bits[::-1], 2).to_bytes(len(bits) // 8, "little")


def container(bitcode):
    """A lib_6_3 container with an empty SFI0 and no RDAT, which `dxflags fix` can supply."""
    header = struct.pack("<II4sIII", 0x60063, 6 + len(bitcode) // 4, b"DXIL", 0x103, 16,
                         len(bitcode))
    return containers.build({"SFI0": bytes(8), "DXIL": header + bitcode})


# The types and the records of a Library.
VOID, I1, I32, VOID_FUNCTION, WAVE_FUNCTION, BYTE_BUFFER, I32_POINTER, DOUBLE = range(8)
BLOCK_COUNT, BINARY, RETURN, BRANCH, CALL = 1, 2, 10, 11, 34
STRING, VALUE, NODE, NAME, NAMED_NODE = 1, 2, 3, 4, 10
WAVE_IS_FIRST_LANE = 110
RAW_BUFFERS_FLAG, WAVE_OPS_FLAG = 1 << 4, 1 << 19


class Library:
    """Exports `void f0()`, `f1` and so on, which are empty until given instructions, and declares
    byte address buffers. Functions have the first value ids."""

    def __init__(self, function_count=1, resource_count=0, module_flags=WAVE_OPS_FLAG):
        self.wave_function = function_count
        self.first_resource = function_count + 1
        self.first_constant = self.first_resource + resource_count
        self.integers = [*range(max(resource_count, WAVE_IS_FIRST_LANE) + 1), module_flags]
        self.first_local = self.first_constant + len(self.integers)

        self.types = Block(TYPES, [
            (1, 8), (2,), (7, 1), (7, 32), (21, 0, VOID), (21, 0, I1, I32),
            (19, *b"struct.ByteAddressBuffer"), (20, 0, I32), (8, I32, 0), (4,)])
        self.constants = Block(CONSTANTS, [(1, I32)] + [(4, i << 1) for i in self.integers])
        self.metadata = Block(METADATA, [(VALUE, I32, self.constant(i))
                                         for i in range(len(self.integers))])
        self._add_metadata(resource_count)
        names = [f"f{i}" for i in range(function_count)] + ["dx.op.waveIsFirstLane"]
        names += [f"buffer{i}" for i in range(resource_count)]
        self.symbols = Block(SYMBOLS, [(1, i, *name.encode()) for i, name in enumerate(names)])
        self.bodies = [Block(FUNCTION, [(BLOCK_COUNT, 1), (RETURN,)])
                       for _ in range(function_count)]
        self.module = Block(MODULE, [
            (1, 1), self.types, (2, *b"dxil-ms-dx"), (3, *LAYOUT),
            *[(8, VOID_FUNCTION, 0, 0, 0, 0, 0, 0, 0)] * function_count,
            (8, WAVE_FUNCTION, 0, 1, 0, 0, 0, 0, 0),
            *[(7, BYTE_BUFFER, 3, 0, 0, 3, 0)] * resource_count,
            self.constants, self.metadata, self.symbols, *self.bodies])

    def _add_metadata(self, resource_count):
        def add(*record):
            self.metadata.items.append(record)
            return len(self.metadata.items) - 1

        def node(*fields):
            """Here the id of an integer's node is that integer."""
            return add(NODE, *(0 if field is None else field + 1 for field in fields))

        raw_buffer = 11
        pointer = self.add_type(8, BYTE_BUFFER, 0) if resource_count else None
        buffers = [node(i, add(VALUE, pointer, self.first_resource + i),
                        add(STRING, *f"buffer{i}".encode()), 0, i, 1, raw_buffer, 0, None)
                   for i in range(resource_count)]
        resources = node(node(*buffers), None, None, None) if buffers else None
        named = {b"dx.version": node(1, 3), b"dx.valver": node(1, 8),
                 b"dx.shaderModel": node(add(STRING, *b"lib"), 6, 3),
                 b"dx.entryPoints": node(None, add(STRING), None, resources,
                                         node(0, len(self.integers) - 1))}
        for name, root in named.items():
            self.metadata.items += [(NAME, *name), (NAMED_NODE, root)]

    def add_type(self, *record):
        _, index = self.types.items[0]
        self.types.items[0] = (1, index + 1)
        self.types.items.append(record)
        return index

    def constant(self, integer):
        return self.first_constant + integer

    def insert(self, function, *records):
        """Before the function's return."""
        self.bodies[function].items[-1:-1] = records

    def call(self, callee, *arguments, results_before=0):
        next_id = self.first_local + results_before
        return (CALL, 0, 0, *(next_id - value for value in (callee, *arguments)))

    def wave_call(self, results_before=0):
        return self.call(self.wave_function, self.constant(WAVE_IS_FIRST_LANE),
                         results_before=results_before)

    def container(self):
        return container(encode(self.module))


def many_instructions(count):
    library = Library()
    library.insert(0, *[(BINARY, 1, 1, 0)] * count, library.wave_call(results_before=count))
    return library


def many_functions(count):
    library = Library(count)
    for function in range(count):
        library.insert(function, library.wave_call())
    return library


def call_chain(depth):
    """Only the last function uses a wave operation itself."""
    library = Library(depth)
    for function in range(depth - 1):
        library.insert(function, library.call(function + 1))
    library.insert(depth - 1, library.wave_call())
    return library


def many_resources(count):
    return Library(resource_count=count, module_flags=RAW_BUFFERS_FLAG)


GROWING = {"instructions": many_instructions, "functions": many_functions,
           "call depth": call_chain, "resources": many_resources}
