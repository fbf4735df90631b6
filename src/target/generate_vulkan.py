#!/usr/bin/env python3
"""Writes the Vulkan tables: src/target/vulkan_tables.def and src/cli/target/vulkan_members.def.

A trait is something that a device has or lacks: a version, an extension, a feature, a property
or one bit of a property. Target files name traits, so a name must never change.
"""

import argparse
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

SOURCE = Path(__file__).resolve().parent.parent
PREFIX = "VkPhysicalDevice"
MOST_PREREQUISITES = 3

# Members that share their name with another feature. The others keep the plain name.
RENAMED = {
    ("BufferDeviceAddressFeaturesEXT", "bufferDeviceAddress"): "bufferDeviceAddressEXT",
    ("CooperativeMatrixFeaturesNV", "cooperativeMatrix"): "cooperativeMatrixNV",
    ("OpacityMicromapFeaturesEXT", "micromap"): "micromapEXT",
    **{("CooperativeMatrix2FeaturesNV", member): member + "NV"
       for member in ["cooperativeMatrixReductions", "cooperativeMatrixConversions",
                      "cooperativeMatrixPerElementOperations"]},
}

# The rest is in the specification's text, but not in vk.xml.
SUBGROUP_MEMBERS = {
    "subgroupSupportedStages": "supportedStages",
    "subgroupSupportedOperations": "supportedOperations",
    "subgroupQuadOperationsInAllStages": "quadOperationsInAllStages",
}
REQUIRED_LIMITS = {
    "VK_VERSION_1_1": ["subgroupSupportedStages.compute", "subgroupSupportedOperations.basic"],
    "VK_VERSION_1_4": ["shaderSignedZeroInfNanPreserveFloat16",
                       "shaderSignedZeroInfNanPreserveFloat32"],
}
SPIRV_VERSIONS = {
    "1.0": ["VK_VERSION_1_0"],
    "1.1": ["VK_VERSION_1_1"],
    "1.2": ["VK_VERSION_1_1"],
    "1.3": ["VK_VERSION_1_1"],
    "1.4": ["VK_VERSION_1_2", "VK_KHR_spirv_1_4"],
    "1.5": ["VK_VERSION_1_2"],
    "1.6": ["VK_VERSION_1_3"],
}


@dataclass(frozen=True, order=True)
class Member:
    struct: str
    name: str
    bit: str = ""


def short(struct: str) -> str:
    return struct.removeprefix(PREFIX)


def symbol(name: str) -> str:
    return re.sub(r"\W", "_", name)


class Registry:
    def __init__(self, path: Path) -> None:
        self.root = ElementTree.parse(path).getroot()
        self.structs: dict[str, list[str]] = {}
        self.aliases: dict[str, str] = {}
        for node in self.root.findall("types/type[@category='struct']"):
            name = short(node.attrib["name"])
            if "alias" in node.attrib:
                self.aliases[name] = short(node.attrib["alias"])
            elif name == "Features" or re.search("(Features|Properties)2",
                                                 node.get("structextends", "")):
                self.structs[name] = [m.findtext("name", "") for m in node.findall("member")]
        for node in self.root.iterfind(".//enum[@alias]"):
            self.aliases[node.attrib["name"]] = node.attrib["alias"]

        self.requires = [("VK_VERSION_" + symbol(node.attrib["number"]), block)
                         for node in self.root.findall("feature")
                         if "vulkan" in node.attrib["api"].split(",")
                         for block in node.findall("require")]
        self.requires += [(node.attrib["name"], block)
                          for node in self.root.findall("extensions/extension")
                          if "vulkan" in node.attrib["supported"].split(",")
                          for block in node.findall("require")]
        self.providers: dict[str, set[str]] = defaultdict(set)
        for provider, block in self.requires:
            for node in block.findall("type"):
                self.providers[self.resolve(short(node.attrib["name"]))].add(provider)

    def resolve(self, name: str) -> str:
        while name in self.aliases:
            name = self.aliases[name]
        return name

    def spellings(self, name: str) -> list[str]:
        target = self.resolve(name)
        return [target] + sorted(alias for alias in self.aliases if self.resolve(alias) == target)

    def trait_name(self, struct: str, member: str) -> str:
        return RENAMED.get((self.resolve(struct), member), member)

    def homes(self, member: Member) -> list[Member]:
        """The structs that hold the same thing: the extension's, and that of the core version."""
        name = self.trait_name(member.struct, member.name)
        structs = [struct for struct, members in self.structs.items()
                   if member.name in members and self.trait_name(struct, member.name) == name]
        if sum(not re.match(r"Vulkan\d", struct) for struct in structs) > 1:
            raise SystemExit(f"{name} is in {structs}: add the newer one to RENAMED")
        homes = [Member(struct, member.name, member.bit) for struct in structs]
        if member.name in SUBGROUP_MEMBERS:
            homes.append(Member("SubgroupProperties", SUBGROUP_MEMBERS[member.name], member.bit))
        return homes

    def header_version(self) -> str:
        defines = {node.findtext("name"): "".join(node.itertext())
                   for node in self.root.findall("types/type[@category='define']")
                   if "vulkan" in node.get("api", "").split(",")}
        major, minor = re.findall(r", (\d+)", defines["VK_HEADER_VERSION_COMPLETE"])[-2:]
        return f"{major}.{minor}.{defines['VK_HEADER_VERSION'].split()[-1]}"


class Tables:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.members: dict[str, Member] = {}
        # requirement -> the trait that it takes, or "" -> versions and extensions, of which any one
        self.ways: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))

    def add_member(self, member: Member, part: str = "") -> str:
        name = self.registry.trait_name(member.struct, member.name) + (part and "." + part)
        self.members.setdefault(name, member)
        return name

    def add_enable(self, requirement: str, enable: dict[str, str]) -> None:
        trait = part = ""
        bit = enable.get("value", "").replace("VK_TRUE", "")
        if bit:
            first, *rest = bit.removeprefix("VK_SUBGROUP_FEATURE_").split("_BIT")[0].split("_")
            part = first.lower() + "".join(word.title() for word in rest)
        prerequisites = enable.get("requires") or enable.get("version") or enable["extension"]
        if "requires" in enable:
            member = Member(short(enable.get("struct") or enable["property"]),
                            enable.get("feature") or enable["member"], bit)
            trait = self.add_member(member, part)
            # vk.xml dates the features of 1.1 by Vulkan11Features, which came only with 1.2.
            if member.struct == "Vulkan11Features":
                prerequisites += ",VK_VERSION_1_1"
        self.ways[requirement][trait].update(prerequisites.split(","))

    def add_registry(self, grammar: Path) -> None:
        kinds = json.loads(grammar.read_text(encoding="utf-8"))["operand_kinds"]
        main_names = {alias: row["enumerant"] for kind in kinds if kind["kind"] == "Capability"
                      for row in kind["enumerants"] for alias in row.get("aliases", [])}
        for tag in ["spirvcapability", "spirvextension"]:
            for node in self.registry.root.iter(tag):
                name = node.attrib["name"]
                for enable in node.findall("enable"):
                    self.add_enable(main_names.get(name, name), enable.attrib)
        for version, prerequisites in SPIRV_VERSIONS.items():
            self.ways["SPIR-V " + version][""].update(prerequisites)

    def add_device_features(self, path: Path) -> None:
        for row in re.findall(r"^[A-Z_]+\((.*?)\)", path.read_text(encoding="utf-8"), re.M | re.S):
            _, struct, name, part, bit = (re.split(r",\s*", row) + ["", ""])[:5]
            member = Member(struct, name, bit)
            trait = self.add_member(member, part)
            for home in self.registry.homes(member):
                self.ways[trait][trait] |= self.registry.providers[home.struct]

    def providers(self) -> set[str]:
        versions = {name for name, _ in self.registry.requires if name.startswith("VK_VERSION")}
        return versions.union(*(names for ways in self.ways.values() for names in ways.values()))

    def mandates(self) -> list[tuple[str, str, str]]:
        """(version or extension, a further trait or "", the trait that those two bring)"""
        def trait(name: str) -> str:
            struct, _, member = name.rpartition("::")
            return self.registry.trait_name(short(struct), member)

        rows = {(version, "", name) for version, names in REQUIRED_LIMITS.items() for name in names}
        for provider, block in self.registry.requires:
            for node in block.findall("feature"):
                brought = self.registry.trait_name(short(node.attrib["struct"]),
                                                   node.attrib["name"])
                rows |= {(provider, trait(condition), brought)
                         for condition in block.get("depends", "").split(",")
                         if "(" not in block.get("depends", "")}
        # This drops what no shader depends on, conjunctions, and a choice among features.
        known = {"", *self.members, *self.providers()}
        return sorted(row for row in rows if known.issuperset(row))


def lowest_version_first(prerequisites: set[str]) -> list[str]:
    versions = sorted(name for name in prerequisites if name.startswith("VK_VERSION"))
    names = versions[:1] + sorted(prerequisites.difference(versions))
    assert 0 < len(names) <= MOST_PREREQUISITES, names
    return names


def core_rows(tables: Tables) -> list[str]:
    rows = [f'TRAIT({name}, "{name}", "", "")' for name in
            sorted(tables.providers(), key=lambda name: (not name.startswith("VK_VERSION"), name))]
    for name, member in sorted(tables.members.items()):
        spelled = " & ".join(filter(None, [member.name, member.bit]))
        rows.append(f'TRAIT({symbol(name)}, "{name}", "{member.struct}", '
                    f'"{"" if spelled == name else spelled}")')
    for requirement, ways in sorted(tables.ways.items()):
        rows.append(f'REQUIREMENT({symbol(requirement)}, "{requirement}")')
        for trait, prerequisites in sorted(ways.items()):
            names = lowest_version_first(prerequisites) + ["NONE"] * MOST_PREREQUISITES
            rows.append(f"WAY({symbol(requirement)}, {symbol(trait) or 'NONE'}, "
                        f"{', '.join(names[:MOST_PREREQUISITES])})")
    return rows + [f"MANDATE({', '.join(symbol(name) or 'NONE' for name in row)})"
                   for row in tables.mandates()]


def member_rows(tables: Tables) -> list[str]:
    registry = tables.registry
    return [f'MEMBER("{name}", "{struct}", "{home.name}", "{bit}")'
            for name, member in sorted(tables.members.items())
            for home in sorted(registry.homes(member))
            for struct in registry.spellings(home.struct)
            for bit in registry.spellings(home.bit)]


def write(path: Path, registry: Registry, legend: list[str], rows: list[str]) -> None:
    comment = ["/* Generated by src/target/generate_vulkan.py from vk.xml "
               f"{registry.header_version()}, which is",
               " * Copyright The Khronos Group Inc., under Apache-2.0 OR MIT.",
               f" * A struct is given without its {PREFIX} prefix.", " *"]
    comment += [" * " + line for line in legend] + [" */"]
    macros = sorted({row.partition("(")[0] for row in rows})
    defaults = [f"#ifndef {macro}\n#define {macro}(...)\n#endif" for macro in macros]
    undefines = [f"#undef {macro}" for macro in macros]
    path.write_bytes("\n".join(comment + defaults + rows + undefines + [""]).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("registry", type=Path, help="vk.xml, from KhronosGroup/Vulkan-Headers")
    parser.add_argument("grammar", type=Path,
                        help="spirv.core.grammar.json, from KhronosGroup/SPIRV-Headers")
    arguments = parser.parse_args()
    registry = Registry(arguments.registry)
    tables = Tables(registry)
    tables.add_registry(arguments.grammar)
    tables.add_device_features(SOURCE / "spirv/device_features.def")
    write(SOURCE / "target/vulkan_tables.def", registry,
          ['TRAIT(symbol, name, struct, member or "" if that is the name); versions come first',
           "REQUIREMENT(symbol, name), in the order of strcmp",
           "WAY(requirement, trait, three versions or extensions of which one must be there too)",
           "MANDATE(trait, further trait, the trait that a device with both must have)"],
          core_rows(tables))
    write(SOURCE / "cli/target/vulkan_members.def", registry,
          ['MEMBER(trait, struct, member, flag or ""): each place where a profile may state it'],
          member_rows(tables))


if __name__ == "__main__":
    main()
