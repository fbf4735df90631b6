"""Assembly that many tests need, and a base class for running it."""

from assembler import declarations
from harness import CommandTest


def bound(name, storage, type_name, binding=0):
    return (f"%{name} = Variable %ptr_{storage}_{type_name} {storage}; Name %{name} \"{name}\"\n"
            f"Decorate %{name} DescriptorSet 0; Decorate %{name} Binding {binding}\n")


def block(member, decoration="Block"):
    return (f"%block = TypeStruct %{member}; Decorate %block {decoration}\n"
            "MemberDecorate %block 0 Offset 0\n")


def buffer(member, storage="StorageBuffer"):
    """A block with one member, which %member points at."""
    variable = (bound("buffer", storage, "block") if storage in ("StorageBuffer", "Uniform")
                else f"%buffer = Variable %ptr_{storage}_block {storage}\n")
    return (block(member) + variable +
            f"%member = AccessChain %ptr_{storage}_{member} %buffer %uint_0\n")


def loaded(member, storage="StorageBuffer"):
    return buffer(member, storage) + f"%value = Load %{member} %member\n"


def image(description, sampled_type="float"):
    """Loads %handle."""
    return (f"%image = TypeImage %{sampled_type} {description}\n" +
            bound("texture", "UniformConstant", "image") + "%handle = Load %image %texture\n")


def varying(name, storage, type_name, decoration):
    return (f"%{name} = Variable %ptr_{storage}_{type_name} {storage}\n"
            f"Decorate %{name} {decoration}\n")


SCENE = ("%scene_type = TypeAccelerationStructureKHR\n" +
         bound("scene", "UniformConstant", "scene_type", 7))


def trace(flags="%uint_0"):
    return SCENE + f"""%payload = Variable %ptr_RayPayloadKHR_float RayPayloadKHR
        %world = Load %scene_type %scene
        TraceRayKHR %world {flags} %uint_0 %uint_0 %uint_0 %uint_0 %undef_v3float %float_0 \
            %undef_v3float %float_0 %payload\n"""


def requirement(scope, name):
    return next((found for found in scope["requirements"] if found["name"] == name), None)


def verdicts(scope, kind):
    return {found["name"]: found["verdict"] for found in scope["requirements"]
            if found["kind"] == kind}


class SpirvTest(CommandTest):
    def report(self, module, status=0):
        return self.objects("check", self.write("module.spv", module), status=status)[0]

    def reports(self, modules):
        """Checks many modules in one run."""
        for index, module in enumerate(modules):
            self.write(f"many/{index:05}.spv", module)
        found = self.objects("check", self.folder / "many", status=(0, 1))
        self.assertEqual(len(found), len(modules))
        return found

    def trim(self, module, *options):
        output = self.folder / "trimmed.spv"
        self.dxflags("trim", *options, self.write("untrimmed.spv", module), "-o", output)
        return output.read_bytes()

    def assert_trims(self, module, removed, added="", options=()):
        trimmed = self.trim(module, *options)
        self.assertEqual(declarations(module) - declarations(trimmed), set(removed.split()))
        self.assertEqual(declarations(trimmed) - declarations(module), set(added.split()))
        self.assertEqual(self.trim(trimmed, *options), trimmed)
        return trimmed
