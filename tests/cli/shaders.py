"""The shaders that the tests of the main commands share."""

import containers
from harness import DATA

NEWEST = DATA / "dxil" / "1.9.2607"
CLEAN = NEWEST / "empty_compute.1.dxil"
DOUBLES = NEWEST / "doubles_basic.dxil"
ROOT_SIGNATURE = NEWEST / "root_signature_only.1.dxil"
CALL_CHAIN = NEWEST / "lib_deep_call_chain.dxil"
UNDER_DECLARED = NEWEST / "quirk_unorm_scalar_uav_load.dxil"
FOUNDING = DATA / "dxil" / "1.9.2607-val1.7" / "quirk_subobject_state_additions.1.dxil"
WRONG = DATA / "wrong" / "doubles_bit_pattern_only.missing-Doubles.dxil"
SPIRV = DATA / "spirv" / "over_declared_capabilities.1.spv"
FORMS = DATA / "forms"

LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 2048\n"


def truncated():
    return DOUBLES.read_bytes()[:-100]


def unsigned():
    return b"DXBC" + bytes(16) + CLEAN.read_bytes()[20:]


def legacy():
    """A cs_5_0 container that declares doubles, with an empty program."""
    return containers.build({"SHEX": bytes([0x50, 0, 5, 0, 2, 0, 0, 0]),
                             "SFI0": (1).to_bytes(8, "little")})
