"""Checks shaders through ctypes: requirements.py LIBRARY SHADER...

LIBRARY is libdxflags.so.0 or dxflags.dll. Each good shader gets a line with what it requires.
"""

import ctypes
import sys
from ctypes import POINTER, byref, c_bool, c_char, c_char_p, c_int, c_size_t, c_uint32, c_uint64
from ctypes import c_void_p
from pathlib import Path

DXF_OK = 0
DXF_ERROR = 2
DXF_VALUE_TEXT_SIZE = 192


class Error(ctypes.Structure):
    _fields_ = [("status", c_int), ("message", c_char * 508)]


class Diagnostic(ctypes.Structure):
    _fields_ = [("id", c_char_p), ("severity", c_int), ("message", c_char_p),
                ("feature", c_char_p), ("rule", c_char_p), ("function", c_char_p)]


class Report(ctypes.Structure):
    _fields_ = [("format", c_int), ("digest", c_int), ("damaged", c_bool),
                ("shader_model", c_uint32), ("stamp", c_uint32), ("validator", c_uint32),
                ("producer", c_char_p), ("releases", c_uint64), ("module", c_void_p),
                ("functions", c_void_p), ("function_count", c_size_t),
                ("subobjects", c_void_p), ("subobject_count", c_size_t),
                ("diagnostics", POINTER(Diagnostic)), ("diagnostic_count", c_size_t)]


class Requirement(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("kind", c_int),
                ("declared", c_uint32), ("expected", c_uint32), ("needed", c_uint32)]


class Demands(ctypes.Structure):
    _fields_ = [("report", POINTER(Report)), ("scope", c_void_p),
                ("requirement", POINTER(Requirement)),
                ("scope_index", c_size_t), ("next_index", c_size_t)]


class BadShader(Exception):
    """Its arguments are the reasons."""


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    library.dxf_shader_open.argtypes = [c_char_p, c_size_t, c_void_p, POINTER(c_void_p),
                                        POINTER(Error)]
    library.dxf_shader_report.restype = POINTER(Report)
    library.dxf_shader_close.restype = None
    library.dxf_demands_next.restype = c_bool
    library.dxf_value_text.argtypes = [c_int, c_uint32, c_char_p]
    library.dxf_value_text.restype = c_char_p
    return library


def text(raw: bytes) -> str:
    """Strings from a shader need not be UTF-8."""
    return raw.decode(errors="backslashreplace")


def demands_of(library: ctypes.CDLL, report: Report) -> list[str]:
    found = []
    demands = Demands(ctypes.pointer(report))
    buffer = ctypes.create_string_buffer(DXF_VALUE_TEXT_SIZE)
    while library.dxf_demands_next(byref(demands)):
        requirement = demands.requirement.contents
        value = max(requirement.declared, requirement.needed)
        if value == 1:
            found.append(text(requirement.name))
        elif value:
            words = library.dxf_value_text(requirement.kind, value, buffer)
            found.append(f"{text(requirement.name)}={text(words)}")
    return found


def requirements(library: ctypes.CDLL, data: bytes) -> list[str]:
    """What a device must support to run the shader. Raises BadShader if it is wrong."""
    shader, error = c_void_p(), Error()
    if library.dxf_shader_open(data, len(data), None, byref(shader), byref(error)) != DXF_OK:
        raise BadShader(text(error.message))
    try:
        report = library.dxf_shader_report(shader).contents
        errors = [f"{text(diagnostic.message)} [{text(diagnostic.id)}]"
                  for diagnostic in report.diagnostics[:report.diagnostic_count]
                  if diagnostic.severity == DXF_ERROR]
        if errors:
            raise BadShader(*errors)
        return demands_of(library, report)
    finally:
        library.dxf_shader_close(shader)


def main(arguments: list[str]) -> int:
    if len(arguments) < 2:
        print(__doc__, file=sys.stderr)
        return 2
    library, status = load(arguments[0]), 0
    for path in arguments[1:]:
        try:
            print(path, *requirements(library, Path(path).read_bytes()), sep="\t")
        except BadShader as refusal:
            print(*(f"{path}: {reason}" for reason in refusal.args), sep="\n", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
