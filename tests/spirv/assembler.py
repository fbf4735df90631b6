"""A small SPIR-V assembler, driven by src/spirv/grammar.def, so that a test can be a few lines.

Statements are as in spirv-as, without the "Op", and end at a line break or a semicolon. They are
sorted into the module's sections. Common ids define themselves: %float, %v4uint, %uint_3, %true,
%ptr_Input_float, %array_float, %runtime_float and %undef_float.
"""

import re
import shlex
import struct

from harness import SOURCE

GRAMMAR = (SOURCE / "src" / "spirv" / "grammar.def").read_text()


def rows(macro):
    return [row.split(", ") for row in re.findall(rf"^{macro}\((.*)\)$", GRAMMAR, re.MULTILINE)]


LISTS = {row[0]: row[1:] for row in rows("LIST")} | {"0": []}
LAYOUTS = {row[0]: [kind[5:] for kind in row[1:]] for row in rows("LAYOUT")} | {"0": []}
OPCODES = {row[0]: row for row in rows("OPCODE")}
ENUMERANTS = {(row[0], row[1]): row for row in rows("ENUMERANT")}
CAPABILITIES = {row[0]: row for row in rows("CAPABILITY")}

SCALARS = {"void": "TypeVoid", "bool": "TypeBool", "uchar": "TypeInt 8 0", "ushort": "TypeInt 16 0",
           "uint": "TypeInt 32 0", "int": "TypeInt 32 1", "ulong": "TypeInt 64 0",
           "half": "TypeFloat 16", "float": "TypeFloat 32", "double": "TypeFloat 64",
           "bfloat": "TypeFloat 16 BFloat16KHR", "true": "ConstantTrue %bool",
           "action": "TypeFunction %void", "sampler": "TypeSampler"}
PATTERNS = [(r"ptr_([A-Za-z]+)_(\w+)", r"TypePointer \1 %\2"),
            (r"array_(\w+)", r"TypeArray %\1 %uint_4"),
            (r"runtime_(\w+)", r"TypeRuntimeArray %\1"),
            (r"undef_(\w+)", r"Undef %\1"),
            (r"(u?int|float|ushort|half)_(\d+)", r"Constant %\1 \2"),
            (r"v(\d)([a-z]+)", r"TypeVector %\2 \1")]
SECTIONS = ["Capability", "Extension", "ExtInstImport", "MemoryModel", "EntryPoint",
            "ExecutionMode(Id)?", "String|Source(Continued)?", "(Member)?Name",
            r"(Group)?(Member)?Decorat\w+", r"Type\w+|(Spec)?Constant\w*|Undef|Global\w+"]
GLOBALS, CODE = len(SECTIONS) - 1, len(SECTIONS)
MODES = {"GLCompute": "LocalSize 2 2 1", "Fragment": "OriginUpperLeft",
         "Geometry": "InputPoints, OutputPoints, OutputVertices 1, Invocations 1",
         "TessellationEvaluation": "Triangles",
         "MeshEXT": "LocalSize 2 2 1, OutputPoints, OutputVertices 1, OutputPrimitivesEXT 1"}


def statements(text):
    """Yields (result or None, opcode, operands)."""
    for line in re.findall(r'(?:"[^"]*"|[^;\n"])+', text):
        tokens = shlex.split(line, posix=False)
        if "=" in tokens:
            yield tokens[0], tokens[2], tokens[3:]
        elif tokens:
            yield None, tokens[0], tokens[1:]


def string_words(text):
    data = text.encode()
    return list(struct.unpack(f"<{len(data) // 4 + 1}I", data + bytes(4 - len(data) % 4)))


class Assembler:
    def __init__(self, text):
        parsed = list(statements(text))
        self.defined = {result for result, _, _ in parsed}
        self.ids = {}
        self.sections = [[] for _ in range(CODE + 1)]
        for statement in parsed:
            self.add(*statement)

    def id(self, name):
        return self.ids.setdefault(name, len(self.ids) + 1)

    def define(self, name):
        if name in self.defined:
            return
        self.defined.add(name)
        text = SCALARS.get(name[1:]) or next(
            match.expand(form) for pattern, form in PATTERNS
            if (match := re.fullmatch(pattern, name[1:])))
        self.add(name, *next(statements(text))[1:])

    def operand_words(self, layout, operands):
        kinds = [kind for kind in layout if kind not in ("Optional", "Repeated")]
        words = []
        for token in operands:
            kind = kinds.pop(0) if kinds else None
            if token[0] == "%":
                words.append(self.id(token))
            elif token[0] == '"':
                words += string_words(token[1:-1])
            elif token in CAPABILITIES and kind == "Word":
                words.append(int(CAPABILITIES[token][1]))
            elif (kind, token.split("|")[0]) in ENUMERANTS:
                chosen = [ENUMERANTS[kind, name] for name in token.split("|")]
                words.append(sum(int(row[2], 0) for row in chosen))
                kinds[:0] = [kind for row in chosen for kind in LAYOUTS[row[5]]]
            else:
                words.append(int(token, 0))
        return words

    def add(self, result, opcode, operands):
        """An opcode may be a number, and one that starts with Global stays outside functions."""
        section = next((index for index, pattern in enumerate(SECTIONS)
                        if re.fullmatch(pattern, opcode)), CODE)
        if opcode.endswith("Variable") and operands[1] != "Function":
            section = GLOBALS
        for token in operands:
            if token[0] == "%":
                self.define(token)
        _, number, _, results, _, _, layout = OPCODES.get(opcode.removeprefix("Global"),
                                                          [0, opcode, 0, "0", 0, 0, "0"])
        typed = int(results) == 2
        words = [self.id(token) for token in operands[:typed] + [result] * bool(result)]
        words += self.operand_words(LAYOUTS[layout], operands[typed:])
        self.sections[section] += [(len(words) + 1) << 16 | int(number), *words]


def assemble(text, version="1.5"):
    assembler = Assembler(text)
    words = [0x07230203, 0x10000 | int(version[2:]) << 8, 0, len(assembler.ids) + 1, 0]
    words += [word for section in assembler.sections for word in section]
    return struct.pack(f"<{len(words)}I", *words)


def function(name, body="", signature="%void None %action", parameters="", end="Return"):
    return (f"\n%{name} = Function {signature}; {parameters}; %{name}_start = Label\n"
            f'{body}\n{end}\nFunctionEnd; Name %{name} "{name}"\n')


def extension_of(capability, version):
    """The extension to declare beside a capability in that version, as a list of none or one."""
    enablers = LISTS[CAPABILITIES[capability][4]]
    if any(name.startswith("VERSION") and name[-1] <= version[-1] for name in enablers):
        return []
    return ["SPV" + name[3:] for name in enablers if name.startswith("EXT")][:1]


def shader(declares="Shader", body="", stage="GLCompute", version="1.5", functions="",
           model="Logical GLSL450", unlisted=""):
    """One entry point, "main". Each capability that `declares` names brings its extension."""
    names = declares.split()
    names += [extension for name in names if name in CAPABILITIES
              for extension in extension_of(name, version)]
    text = [f'Extension "{name}"' if name.startswith("SPV") else f"Capability {name}"
            for name in dict.fromkeys(names)]
    classes = "(?!Function)" if version >= "1.4" else "Input|Output"
    listed = [name for name in re.findall(rf"(%\w+) = Variable \S+ (?:{classes})", body + functions)
              if name not in unlisted.split()]
    text += [f"MemoryModel {model}", f'EntryPoint {stage} %main "main" {" ".join(listed)}']
    text += [f"ExecutionMode %main {mode}" for mode in MODES.get(stage, "").split(", ") if mode]
    return assemble("\n".join(text) + functions + function("main", body), version)


def instructions(module):
    """Yields (offset in bytes, opcode, operand bytes)."""
    at = 20
    while at < len(module):
        opcode, length = struct.unpack_from("<HH", module, at)
        yield at, opcode, module[at + 4:at + length * 4]
        at += length * 4


def declarations(module):
    names = {int(row[1]): name for name, row in CAPABILITIES.items()}
    found = set()
    for _, opcode, operands in instructions(module):
        if opcode == int(OPCODES["Capability"][1]):
            number = int.from_bytes(operands, "little")
            found.add(names.get(number, str(number)))
        elif opcode == int(OPCODES["Extension"][1]):
            found.add(operands.rstrip(b"\0").decode())
    return found


def without(module, capability):
    return module.replace(struct.pack("<II", 0x20011, int(CAPABILITIES[capability][1])), b"", 1)


def swapped(module):
    count = len(module) // 4
    return struct.pack(f">{count}I", *struct.unpack(f"<{count}I", module))
