"""Each rule that the grammar lacks: with its capability, without it, and where it is unprovable."""

import unittest

from assembler import assemble, function, shader, without
from harness import diagnostics, errors
from pieces import (SpirvTest, block, bound, buffer, image, loaded, requirement, trace, varying,
                    verdicts)

ERROR, WARNING, NOTE = "capability-missing", "under-declared", "dynamic-indexing"
INDEX = "%index = IAdd %uint %uint_0 %uint_1\n"
SPECIALIZED = "%special = SpecConstant %uint 1; Decorate %special SpecId 0\n"
SAMPLED = (image("2D 0 0 0 1 Unknown") + bound("state", "UniformConstant", "sampler", 1) +
           "%filter = Load %sampler %state; %combined = TypeSampledImage %image\n"
           "%both = SampledImage %combined %handle %filter\n")
VULKAN_MODEL = {"model": "Logical Vulkan"}
RAYS = {"stage": "RayGenerationKHR"}
FRAGMENT = {"stage": "Fragment"}


def atomic(opcode, type_name, storage="StorageBuffer"):
    pointer = (buffer(type_name) if storage == "StorageBuffer"
               else f"%member = Variable %ptr_Workgroup_{type_name} Workgroup\n")
    return pointer + f"%old = {opcode} %{type_name} %member %uint_2 %uint_0 %undef_{type_name}"


def indexed(element, storage="UniformConstant", non_uniform=None):
    return (element + bound("table", storage, "array_element") + INDEX +
            f"%picked = AccessChain %ptr_{storage}_element %table %index\n" +
            ("%taken = Load %element %picked\n" if storage == "UniformConstant" else "") +
            (f"Decorate %{non_uniform} NonUniform" if non_uniform else ""))


def of_images(description):
    return f"%element = TypeImage %float {description}\n"


def of_blocks(decoration="Block"):
    return block("uint", decoration).replace("%block", "%element")


def per_vertex(member):
    """Stores to one member of gl_PerVertex."""
    pointee = ["v4float", "float", "array_float", "array_float"][member]
    return f"""%vertex = TypeStruct %v4float %float %array_float %array_float
        Decorate %vertex Block; MemberDecorate %vertex 0 BuiltIn Position
        MemberDecorate %vertex 1 BuiltIn PointSize; MemberDecorate %vertex 2 BuiltIn ClipDistance
        MemberDecorate %vertex 3 BuiltIn CullDistance; %out = Variable %ptr_Output_vertex Output
        %part = AccessChain %ptr_Output_{pointee} %out %uint_{member}
        Store %part %undef_{pointee}"""


def written(built_in):
    return varying("out", "Output", "int", f"BuiltIn {built_in}") + "Store %out %int_0"


def matrix(name, component, use):
    return (f"%{name} = TypeCooperativeMatrixKHR %{component} %uint_3 %uint_16 %uint_16 "
            f"%uint_{use}\n")


def converted(source, target):
    return (matrix("source", "float", source) + matrix("target", "half", target) +
            "%result = FConvert %target %undef_source")


def chosen(second):
    return (buffer("uint") + bound("other", "StorageBuffer", "block", 1) +
            f"%second = AccessChain %ptr_StorageBuffer_uint %{second} %uint_0\n"
            "%either = Select %ptr_StorageBuffer_uint %true %member %second")


MATRICES = "CooperativeMatrixKHR VulkanMemoryModel"

# The capability; what its absence is, or None where an alternative is suggested; the other
# declarations; the code; and options of shader().
RULES = [
    ("Int64", ERROR, "", "%sum = IAdd %ulong %undef_ulong %undef_ulong"),
    ("Float64", ERROR, "", "%sum = FAdd %double %undef_double %undef_double"),
    ("Float16", ERROR, "StorageBuffer16BitAccess", loaded("half") + "%x = FNegate %half %value"),
    ("Int16", ERROR, "StorageBuffer16BitAccess", buffer("ushort") + "Store %member %ushort_1"),
    ("Int8", ERROR, "StorageBuffer8BitAccess",
     "%local = Variable %ptr_Function_uchar Function\n" + loaded("uchar")),
    ("Float16", ERROR, "StorageBuffer16BitAccess", buffer("half") + "%all = Load %block %buffer"),
    ("StorageBuffer16BitAccess", ERROR, "", loaded("half")),
    ("StorageBuffer16BitAccess", WARNING, "Float16", loaded("half") + "%x = FNegate %half %value"),
    ("StorageBuffer8BitAccess", ERROR, "", loaded("uchar")),
    ("UniformAndStorageBuffer16BitAccess", ERROR, "", loaded("ushort", "Uniform")),
    ("UniformAndStorageBuffer8BitAccess", ERROR, "", loaded("uchar", "Uniform")),
    ("StoragePushConstant16", ERROR, "", loaded("half", "PushConstant")),
    ("StoragePushConstant8", ERROR, "", loaded("uchar", "PushConstant")),
    ("StorageInputOutput16", ERROR, "",
     varying("in", "Input", "half", "Location 0") + "%x = Load %half %in", FRAGMENT),
    ("WorkgroupMemoryExplicitLayoutKHR", ERROR, "", loaded("uint", "Workgroup")),
    ("WorkgroupMemoryExplicitLayout8BitAccessKHR", ERROR, "WorkgroupMemoryExplicitLayoutKHR",
     loaded("uchar", "Workgroup")),
    ("WorkgroupMemoryExplicitLayout16BitAccessKHR", ERROR, "WorkgroupMemoryExplicitLayoutKHR",
     loaded("half", "Workgroup")),
    ("Int64Atomics", ERROR, "Int64",
     buffer("ulong") + "AtomicStore %member %uint_1 %uint_0 %undef_ulong"),
    ("AtomicFloat32AddEXT", ERROR, "", atomic("AtomicFAddEXT", "float")),
    ("AtomicFloat64MinMaxEXT", ERROR, "Float64", atomic("AtomicFMinEXT", "double")),
    ("AtomicFloat16VectorNV", ERROR, "Float16", atomic("AtomicExchange", "v2half", "Workgroup")),
    ("DotProductInput4x8BitPacked", ERROR, "DotProduct",
     "%x = UDot %uint %uint_1 %uint_1 PackedVectorFormat4x8Bit"),
    ("DotProductInput4x8Bit", None, "DotProduct Int8",
     "%x = UDot %uint %undef_v4uchar %undef_v4uchar"),
    ("DotProductInputAll", ERROR, "DotProduct", "%x = UDot %uint %undef_v2uint %undef_v2uint"),
    ("BFloat16DotProductKHR", ERROR, "BFloat16TypeKHR",
     "%x = Dot %bfloat %undef_v2bfloat %undef_v2bfloat"),
    ("DotProductBFloat16AccVALVE", ERROR, "BFloat16TypeKHR",
     "%x = FDot2MixAcc32VALVE %float %undef_v2bfloat %undef_v2bfloat %float_0"),
    ("DotProductFloat16AccFloat16VALVE", ERROR, "Float16",
     "%x = FDot2MixAcc16VALVE %half %undef_v2half %undef_v2half %half_0"),
    ("BFloat16CooperativeMatrixKHR", ERROR, MATRICES + " BFloat16TypeKHR",
     matrix("tile", "bfloat", 0) + "%x = CopyObject %tile %undef_tile", VULKAN_MODEL),
    ("CooperativeMatrixConversionsNV", None, MATRICES + " Float16", converted(2, 0), VULKAN_MODEL),
    ("CooperativeMatrixConversionsEXT", ERROR, MATRICES + " Float16", converted(0, 2),
     VULKAN_MODEL),
    ("LongVectorEXT", ERROR, "", "%x = CopyObject %v5float %undef_v5float"),
    ("Image1D", WARNING, "Sampled1D", image("1D 0 0 0 2 R32f")),
    ("ImageBuffer", ERROR, "SampledBuffer",
     image("Buffer 0 0 0 2 R32f") + "%x = ImageRead %v4float %handle %uint_0"),
    ("SampledCubeArray", WARNING, "", image("Cube 0 1 0 1 Unknown")),
    ("ImageCubeArray", WARNING, "", image("Cube 0 1 0 2 R32f")),
    ("StorageImageMultisample", ERROR, "", image("2D 0 0 1 2 R32f")),
    ("ImageMSArray", WARNING, "StorageImageMultisample", image("2D 0 1 1 2 R32f")),
    ("StorageImageReadWithoutFormat", ERROR, "",
     image("2D 0 0 0 2 Unknown") + "%x = ImageRead %v4float %handle %undef_v2uint"),
    ("StorageImageWriteWithoutFormat", ERROR, "",
     image("2D 0 0 0 2 Unknown") + "ImageWrite %handle %undef_v2uint %undef_v4float"),
    ("Int64ImageEXT", WARNING, "Int64 StorageImageReadWithoutFormat",
     image("2D 0 0 0 2 Unknown", "ulong") + "%x = ImageRead %v4ulong %handle %undef_v2uint"),
    ("ImageGatherBiasLodAMD", ERROR, "",
     SAMPLED + "%x = ImageGather %v4float %both %undef_v2float %uint_0 Lod %float_0"),
    ("ImageReadWriteLodAMD", ERROR, "",
     image("2D 0 0 0 2 R32f") + "%x = ImageRead %v4float %handle %undef_v2uint Lod %uint_1"),
    ("ImageGatherExtendedModesQCOM", ERROR, "",
     SAMPLED + "%x = ImageGatherQCOM %v4float %both %undef_v2float %uint_0 %uint_2"),
    ("InterpolationFunction", ERROR, "", varying("in", "Input", "float", "Location 0") +
     '%glsl = ExtInstImport "GLSL.std.450"; %x = ExtInst %float %glsl 76 %in', FRAGMENT),
    ("SampledImageArrayDynamicIndexing", NOTE, "", indexed("%element = TypeSampler\n")),
    ("UniformBufferArrayDynamicIndexing", NOTE, "", indexed(of_blocks(), "Uniform")),
    ("StorageBufferArrayDynamicIndexing", NOTE, "", indexed(of_blocks("BufferBlock"), "Uniform"),
     {"version": "1.3"}),
    ("UniformTexelBufferArrayDynamicIndexing", WARNING, "SampledBuffer",
     indexed(of_images("Buffer 0 0 0 1 Unknown"))),
    ("StorageImageArrayNonUniformIndexing", WARNING, "ShaderNonUniform",
     indexed(of_images("2D 0 0 0 2 R32f"), non_uniform="index")),
    ("SampledImageArrayNonUniformIndexing", WARNING, "ShaderNonUniform",
     indexed(of_images("2D 0 0 0 1 Unknown"), non_uniform="taken")),
    ("StorageBufferArrayNonUniformIndexing", WARNING, "ShaderNonUniform",
     indexed(of_blocks(), "StorageBuffer", "picked")),
    ("RuntimeDescriptorArray", ERROR, "", bound("table", "UniformConstant", "runtime_sampler") +
     "%x = AccessChain %ptr_UniformConstant_sampler %table %uint_0"),
    ("PushConstantBanksNV", ERROR, "", loaded("uint", "PushConstant") +
     "%more = Variable %ptr_PushConstant_block PushConstant; %x = Load %block %more"),
    ("VariablePointersStorageBuffer", ERROR, "", chosen("buffer")),
    ("VariablePointers", ERROR, "VariablePointersStorageBuffer", chosen("other")),
    ("VariablePointersStorageBuffer", ERROR, "",
     buffer("uint") + "%x = FunctionCall %void %take %member",
     {"functions": "\n%takes = TypeFunction %void %ptr_StorageBuffer_uint" + function(
         "take", "", "%void None %takes", "%given = FunctionParameter %ptr_StorageBuffer_uint")}),
    ("VulkanMemoryModelDeviceScope", ERROR, "VulkanMemoryModel", "MemoryBarrier %uint_1 %uint_72",
     VULKAN_MODEL),
    ("GroupNonUniformArithmetic", WARNING, "GroupNonUniformBallot GroupNonUniformClustered",
     "%x = GroupNonUniformIAdd %uint %uint_3 Reduce %uint_1"),
    ("GroupNonUniform", WARNING, "", "MemoryBarrier %uint_3 %uint_72"),
    ("ComputeDerivativeGroupQuadsKHR", ERROR, "",
     "ExecutionMode %main DerivativeGroupQuadsKHR; %x = DPdx %float %float_0"),
    ("ClipDistance", WARNING, "", per_vertex(2), {"stage": "Vertex"}),
    ("CullDistance", WARNING, "", per_vertex(3), {"stage": "Vertex"}),
    ("GeometryPointSize", WARNING, "Geometry", per_vertex(1), {"stage": "Geometry"}),
    ("TessellationPointSize", WARNING, "Tessellation", per_vertex(1),
     {"stage": "TessellationEvaluation"}),
    ("ShaderLayer", ERROR, "Geometry", written("Layer"), {"stage": "Vertex"}),
    ("ShaderViewportIndex", ERROR, "MultiViewport", written("ViewportIndex"), {"stage": "Vertex"}),
    ("PerViewAttributesNV", WARNING, "MeshShadingNV",
     varying("out", "Output", "array_v4float", "BuiltIn PositionPerViewNV"), {"stage": "Vertex"}),
    ("Geometry", ERROR, "RayTracingKHR", varying("in", "Input", "int", "BuiltIn PrimitiveId") +
     "Decorate %in Flat; %x = Load %int %in", FRAGMENT),
    ("RayTraversalPrimitiveCullingKHR", WARNING, "RayTracingKHR", trace("%uint_256"), RAYS),
    ("RayTracingOpacityMicromapKHR", ERROR, "RayTracingKHR", trace("%uint_1024"), RAYS),
    ("RayTracingMotionBlurNV", WARNING, "RayTracingKHR ShaderInvocationReorderEXT",
     "%hit = TypeHitObjectEXT; %object = Variable %ptr_Function_hit Function\n"
     "%x = HitObjectGetCurrentTimeEXT %float %object", RAYS),
    ("MultipleWaitQueuesQCOM", WARNING, "", "Branch %head; %head = Label\n"
     "LoopMerge %done %head MultipleWaitQueuesQCOM 2; BranchConditional %true %head %done\n"
     "%done = Label"),
]

# The same columns, for a capability that the code might need.
UNPROVABLE = [
    ("SampledImageArrayNonUniformIndexing", "", indexed("%element = TypeSampler\n")),
    ("RayTraversalPrimitiveCullingKHR", "RayTracingKHR", SPECIALIZED + trace("%special"), RAYS),
    ("RayTracingOpacityMicromapKHR", "RayTracingKHR", INDEX + trace("%index"), RAYS),
    ("VariablePointers", "", "%slot = Variable %ptr_Function_ptr_StorageBuffer_uint Function\n" +
     buffer("uint") + "Store %slot %member; %x = Load %ptr_StorageBuffer_uint %slot"),
    ("DescriptorHeapEXT", "", ""),
    ("StorageImageArrayNonUniformIndexing", "DescriptorHeapEXT", ""),
    ("TileShadingQCOM", "", ""),
    ("StorageBuffer8BitAccess", "", "%empty = TypeStruct\n" + buffer("empty")),
    ("StoragePushConstant16", "UntypedPointersKHR",
     "%any = TypeUntypedPointerKHR StorageBuffer; %x = CopyObject %any %undef_any"),
    ("Int64", "Linkage", ""),
    ("ImageRect", "", ""),
]

# Near misses: code that looks as if it needed the capability.
UNNEEDED = [
    ("ClipDistance", "", per_vertex(0), {"stage": "Vertex"}),
    ("GeometryPointSize", "", per_vertex(1), {"stage": "Vertex"}),
    ("StorageImageReadWithoutFormat", "", image("2D 0 0 0 2 Unknown")),
    ("StorageImageReadWithoutFormat", "InputAttachment", image("SubpassData 0 0 0 2 Unknown") +
     "Decorate %texture InputAttachmentIndex 0; %origin = ConstantNull %v2uint\n"
     "%x = ImageRead %v4float %handle %origin", FRAGMENT),
    ("SampledImageArrayDynamicIndexing", "", SPECIALIZED +
     indexed("%element = TypeSampler\n").replace("%table %index", "%table %special")),
    ("RuntimeDescriptorArray", "", buffer("runtime_uint") + "Decorate %runtime_uint ArrayStride 4"),
    ("StoragePushConstant16", "", loaded("uint", "PushConstant")),
    ("RayTraversalPrimitiveCullingKHR", "RayTracingKHR", trace("%uint_1"), RAYS),
]

# The Vulkan feature or property, the declarations, the code, and options.
DEVICE_FEATURES = [
    ("shaderBufferInt64Atomics", "Int64Atomics", atomic("AtomicIAdd", "ulong")),
    ("shaderSharedInt64Atomics", "Int64Atomics", atomic("AtomicIAdd", "ulong", "Workgroup")),
    ("shaderBufferFloat32Atomics", "", atomic("AtomicExchange", "float")),
    ("shaderSharedFloat64AtomicAdd", "Float64 AtomicFloat64AddEXT",
     atomic("AtomicFAddEXT", "double", "Workgroup")),
    ("shaderSharedFloat16AtomicMinMax", "Float16 AtomicFloat16MinMaxEXT",
     atomic("AtomicFMaxEXT", "half", "Workgroup")),
    ("shaderDenormFlushToZeroFloat16", "DenormFlushToZero",
     "ExecutionMode %main DenormFlushToZero 16"),
    ("shaderRoundingModeRTZFloat64", "RoundingModeRTZ", "ExecutionMode %main RoundingModeRTZ 64"),
    ("shaderDeviceClock", "ShaderClockKHR", "%x = ReadClockKHR %v2uint %uint_1"),
    ("shaderSubgroupClock", "ShaderClockKHR", "%x = ReadClockKHR %v2uint %uint_3"),
    ("subgroupSupportedStages.vertex subgroupQuadOperationsInAllStages", "GroupNonUniformQuad",
     "%x = GroupNonUniformQuadSwap %uint %uint_3 %uint_1 %uint_0", {"stage": "Vertex"}),
    ("subgroupSupportedStages.compute shaderSubgroupExtendedTypes", "GroupNonUniformVote Int64",
     "%x = GroupNonUniformAllEqual %bool %uint_3 %undef_ulong"),
    ("subgroupSupportedStages.compute shaderSubgroupRotateClustered", "GroupNonUniformRotateKHR",
     "%x = GroupNonUniformRotateKHR %uint %uint_3 %uint_1 %uint_1 %uint_2"),
    ("fragmentStoresAndAtomics", "", loaded("uint"), FRAGMENT),
    ("", "", loaded("uint") + "MemberDecorate %block 0 NonWritable", FRAGMENT),
    ("vertexPipelineStoresAndAtomics", "", image("2D 0 0 0 2 R32f"), {"stage": "Vertex"}),
    ("shaderZeroInitializeWorkgroupMemory", "",
     "%zero = ConstantNull %uint; %shared = Variable %ptr_Workgroup_uint Workgroup %zero"),
    ("maintenance8", "ImageGatherExtended", image("2D 0 0 0 1 Unknown") +
     "%x = ImageFetch %v4float %handle %undef_v2uint Offset %undef_v2uint"),
    ("meshAndTaskShaderDerivatives", "MeshShadingEXT ComputeDerivativeGroupQuadsKHR",
     "ExecutionMode %main DerivativeGroupQuadsKHR", {"stage": "MeshEXT"}),
]


def build(capability, others, body, options=None):
    return shader(f"Shader {capability} {others}", body, **options or {})


class RuleTest(SpirvTest):
    def test_a_used_capability_is_needed(self):
        found = self.reports([build(name, *rest) for name, _, *rest in RULES])
        for (name, *_), report in zip(RULES, found):
            with self.subTest(name):
                self.assertEqual(requirement(report, name)["verdict"], "needed")
                self.assertIn(name, report["functions"][0]["needed"]["capabilities"])
                self.assertEqual(errors(report) + diagnostics(report, WARNING), [])

    def test_without_it_it_is_missing(self):
        rules = [rule for rule in RULES if rule[1]]
        found = self.reports([without(build(name, *rest), name) for name, _, *rest in rules])
        for (name, diagnostic, *_), report in zip(rules, found):
            with self.subTest(name):
                named = [one["feature"] for one in diagnostics(report, diagnostic)]
                self.assertEqual(named, [name])
                self.assertEqual(bool(errors(report)), diagnostic == ERROR)
                self.assertEqual(requirement(report, name)["verdict"], "missing")

    def test_unprovable_and_unneeded(self):
        cases = [(verdict, case) for verdict, table in
                 (("unprovable", UNPROVABLE), ("unneeded", UNNEEDED)) for case in table]
        for (verdict, case), report in zip(cases, self.reports([build(*c) for _, c in cases])):
            with self.subTest(case[0]):
                self.assertEqual(requirement(report, case[0])["verdict"], verdict)
                warned = [found["feature"] for found in diagnostics(report, "over-declared")]
                self.assertEqual(case[0] in warned, verdict == "unneeded")

    def test_device_features(self):
        found = self.reports([build("", *rest) for _, *rest in DEVICE_FEATURES])
        for (names, *_), report in zip(DEVICE_FEATURES, found):
            with self.subTest(names):
                self.assertEqual(set(verdicts(report, "device-feature")), set(names.split()))

    def test_alternatives_are_named(self):
        report = self.report(shader("Shader", varying("in", "Input", "int", "BuiltIn PrimitiveId") +
                                    "Decorate %in Flat; %x = Load %int %in", "Fragment"), status=1)
        self.assertIn("any one of Geometry, Tessellation", errors(report)[0]["message"])

    def test_missing_extension_and_version(self):
        rays = shader("Shader RayQueryKHR", "%query = TypeRayQueryKHR")
        old = shader(body="%x = CopyLogical %array_uint %undef_array_uint", version="1.3")
        for module, wanted in ((rays.replace(b"_ray_query", b"_ray_quiry"), "extension-missing"),
                               (old, "version-too-low")):
            self.assertEqual([one["id"] for one in errors(self.report(module, status=1))], [wanted])

    def test_an_extension_builds_on_a_version(self):
        mesh = shader("MeshShadingEXT", stage="MeshEXT", version="1.3")
        self.assertEqual([one["id"] for one in errors(self.report(mesh, status=1))],
                         ["version-too-low"])
        rays = self.report(shader("RayTracingKHR", trace(), "RayGenerationKHR"))
        self.assertEqual(requirement(rays, "SpirvVersion")["needed"], "1.4")

    def test_an_extension_that_the_version_includes_may_still_refuse_a_device(self):
        body = (loaded("half", "PushConstant") + 'DecorateString %buffer UserSemantic "A"')
        report = self.report(shader("Shader StoragePushConstant16 SPV_KHR_16bit_storage "
                                    "SPV_GOOGLE_hlsl_functionality1", body))
        self.assertEqual([one["feature"] for one in diagnostics(report, "over-declared")],
                         ["SPV_GOOGLE_hlsl_functionality1"])

    def test_access_without_a_format_is_conditional_on_vulkan_1_3(self):
        path = self.write("read.spv", shader(
            "Shader StorageImageReadWithoutFormat",
            image("2D 0 0 0 2 Unknown") + "%x = ImageRead %v4float %handle %undef_v2uint"))
        for target, count in ("vulkan1.3", 1), ("vulkan1.3,shaderStorageImageReadWithoutFormat", 0):
            report = self.objects("check", "--target", target, path)[0]
            self.assertEqual(len(diagnostics(report, "target-uncertain")), count)

    def test_only_a_library_may_lack_an_entry_point(self):
        text = "Capability Shader; MemoryModel Logical GLSL450" + function("helper")
        self.assertEqual(errors(self.report(assemble(text), status=1))[0]["feature"], "Linkage")
        self.assertEqual(self.report(assemble("Capability Linkage;" + text))["diagnostics"], [])

    def test_derivatives_need_a_group_mode(self):
        body = "%x = DPdx %float %float_0"
        self.assertEqual(len(diagnostics(self.report(shader(body=body)), WARNING)), 1)
        self.assertEqual(self.report(shader(body=body, stage="Fragment"))["diagnostics"], [])
        declared = self.report(shader("Shader ComputeDerivativeGroupLinearKHR", body))
        self.assertEqual([one["id"] for one in declared["diagnostics"]],
                         ["derivative-group-missing"])


if __name__ == "__main__":
    unittest.main()
