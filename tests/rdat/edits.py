"""Containers for the tests of parts, and ways to damage them."""

import struct

import containers
from harness import DATA, CommandTest

CURRENT = DATA / "dxil" / "1.9.2607"
RAYS = CURRENT / "ray_all_six_stages.1.dxil"
RESOURCES = CURRENT / "lib_resource_tables.1.dxil"
SUBOBJECTS = CURRENT / "subobjects_only_all_kinds.dxil"
NODES = CURRENT / "node_output_kinds.dxil"
ATOMICS = CURRENT / "atomic64_typed.1.dxil"
STAGE_TABLES = DATA / "rdat" / "stage_tables.dxil"
SHARED_ELEMENT = DATA / "rdat" / "shared_element.dxil"

# Types of RDAT's parts.
STRINGS, ARRAYS, RESOURCE_TABLE, FUNCTION_TABLE, RAW_BYTES, SUBOBJECT_TABLE = range(1, 7)
NODE_IO_ATTRIBUTES = 8


def parts_of(path):
    return containers.parts(path.read_bytes())


def word(data, offset):
    return struct.unpack_from("<I", data, offset)[0]


def put(data, offset, value):
    struct.pack_into("<I", data, offset, value)


def tables(rdat):
    """A dict from each type to the offset of its data."""
    offsets = struct.unpack_from(f"<{word(rdat, 4)}I", rdat, 8)
    return {word(rdat, offset): offset + 8 for offset in offsets}


def records(rdat, table):
    start = tables(rdat).get(table)
    if start is None:
        return []
    return [start + 8 + i * word(rdat, start + 4) for i in range(word(rdat, start))]


def with_zeroed_rows(container):
    parts = containers.parts(container)
    rdat = parts["RDAT"]
    for row in records(rdat, FUNCTION_TABLE):
        stride = word(rdat, tables(rdat)[FUNCTION_TABLE] + 4)
        rdat[row:row + stride] = bytes(stride)
    return containers.build(parts)


def with_digest(container, digest):
    return container[:4] + digest + container[20:]


class PartsTest(CommandTest):

    def emit(self, path, *options):
        self.dxflags("rdat", "emit", path, "-o", self.folder / "out.rdat", *options)
        return (self.folder / "out.rdat").read_bytes()

    def findings(self, parts, *options, status=1):
        """The ids and messages that `check` gives for a container of these parts."""
        path = self.write("edited.dxil", containers.build(parts))
        shader, = self.objects("check", path, *options, status=status)
        return [(found["id"], found["message"]) for found in shader["diagnostics"]]

    def assert_finds(self, parts, wanted_id, words, *options, status=1):
        found = self.findings(parts, *options, status=status)
        self.assertTrue(any(id == wanted_id and words in message for id, message in found), found)
