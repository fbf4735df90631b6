"""Takes containers apart and signs them, with no help from the code under test."""

import math
import struct

_SINES = [int(abs(math.sin(i + 1)) * 2**32) for i in range(64)]
_SHIFTS = [(7, 12, 17, 22), (5, 9, 14, 20), (4, 11, 16, 23), (6, 10, 15, 21)]
_MASK = 0xFFFFFFFF


def _md5_blocks(data):
    state = (0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476)
    for words in struct.iter_unpack("<16I", data):
        a, b, c, d = state
        for i in range(64):
            if i < 16:
                mixed, word = b & c | ~b & d, i
            elif i < 32:
                mixed, word = d & b | ~d & c, 5 * i + 1
            elif i < 48:
                mixed, word = b ^ c ^ d, 3 * i + 5
            else:
                mixed, word = c ^ (b | ~d), 7 * i
            total = (a + mixed + _SINES[i] + words[word % 16]) & _MASK
            shift = _SHIFTS[i // 16][i % 4]
            a, b, c, d = d, (b + (total << shift | total >> (32 - shift))) & _MASK, b, c
        state = tuple((old + new) & _MASK for old, new in zip(state, (a, b, c, d)))
    return struct.pack("<4I", *state)


def sign(container):
    body = bytes(container[20:])
    whole = len(body) // 64 * 64
    first, last = struct.pack("<I", len(body) * 8), struct.pack("<I", len(body) * 2 + 1)
    tail = body[whole:] + b"\x80"
    if len(tail) <= 56:
        padding = (first + tail).ljust(60, b"\0") + last
    else:
        padding = tail.ljust(64, b"\0") + first.ljust(60, b"\0") + last
    return b"DXBC" + _md5_blocks(body[:whole] + padding) + body


def parts(container):
    """A dict from each part's code to its data, in order."""
    found = {}
    for offset in struct.unpack_from(f"<{struct.unpack_from('<I', container, 28)[0]}I", container,
                                     32):
        code, size = struct.unpack_from("<4sI", container, offset)
        found[code.decode()] = bytearray(container[offset + 8:offset + 8 + size])
    return found


def build(named_parts):
    """A signed container from a dict, or from pairs, of codes and data."""
    pairs = list(named_parts.items() if isinstance(named_parts, dict) else named_parts)
    offsets, body = [], b""
    for code, data in pairs:
        offsets.append(32 + 4 * len(pairs) + len(body))
        body += struct.pack("<4sI", code.encode(), len(data)) + data
    header = struct.pack(f"<HHII{len(pairs)}I", 1, 0, 32 + 4 * len(pairs) + len(body), len(pairs),
                         *offsets)
    return sign(bytes(20) + header + body)


def function_rows(rdat):
    """The offset of each function row in an RDAT payload."""
    for offset in struct.unpack_from(f"<{struct.unpack_from('<I', rdat, 4)[0]}I", rdat, 8):
        if struct.unpack_from("<I", rdat, offset)[0] == 4:
            count, stride = struct.unpack_from("<II", rdat, offset + 8)
            return [offset + 16 + row * stride for row in range(count)]
    return []


# Offsets in a function row.
ROW_FEATURES, ROW_STAGES, ROW_TARGET = 28, 36, 40


def flip(data, offset, bit):
    data[offset + bit // 8] ^= 1 << bit % 8
