// v1.0 AtomicFloat32AddEXT Shader Matrix SPV_EXT_shader_atomic_float_add
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, AtomicFloat16AddEXT, AtomicFloat32AddEXT], [SPV_EXT_shader_atomic_float_add, SPV_EXT_shader_atomic_float16_add]> {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Workgroup>
  spirv.func @f(%a: f32) "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<f32, Workgroup>
    %0 = spirv.EXT.AtomicFAdd <Workgroup> <None> %p, %a : !spirv.ptr<f32, Workgroup>
    spirv.Return
  }
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
// -----
// v1.0 Shader Matrix, at most v1.3
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @texture bind(0, 0) : !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @texture : !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>
    %1 = spirv.Load "UniformConstant" %0 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main
  spirv.ExecutionMode @main "OriginUpperLeft"
}
// -----
// v1.3 MultiView Shader Matrix
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, MultiView], []> {
  spirv.GlobalVariable @v built_in("ViewIndex") : !spirv.ptr<i32, Input>
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "Vertex" @main, @v
}
// -----
// v1.0 Linkage Shader Matrix
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f() "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>} { spirv.Return }
}
// -----
// v1.4 Shader Matrix
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Private>
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main, @g
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
// -----
// v1.4 MeshShadingEXT Shader Matrix SPV_EXT_mesh_shader
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [MeshShadingEXT], [SPV_EXT_mesh_shader]> {
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "TaskEXT" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
// -----
// v1.0 DotProduct DotProductInput4x8BitPacked Shader Matrix SPV_KHR_integer_dot_product
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, DotProduct, DotProductInput4x8BitPacked], [SPV_KHR_integer_dot_product]> {
  spirv.func @f(%a: i32) "None" {
    %0 = spirv.SDot %a, %a, <PackedVectorFormat4x8Bit> : i32 -> i32
    spirv.Return
  }
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
// -----
// v1.6 DotProduct DotProductInputAll Int8 Shader Matrix
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Int8, DotProduct, DotProductInput4x8Bit, DotProductInputAll], []> {
  spirv.func @f(%a: vector<3xi8>) "None" {
    %0 = spirv.SDot %a, %a : vector<3xi8> -> i32
    spirv.Return
  }
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
// -----
// v1.0 Shader Int64 Matrix
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Int64], []> {
  spirv.SpecConstant @s spec_id(0) = 1 : i64
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
// -----
// v1.3 Shader StorageBuffer16BitAccess Matrix
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess], []> {
  spirv.GlobalVariable @g bind(0,0) : !spirv.ptr<!spirv.struct<(f16 [0]), Block>, StorageBuffer>
  spirv.func @f() "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<!spirv.struct<(f16 [0]), Block>, StorageBuffer>
    %z = spirv.Constant 0 : i32
    %q = spirv.AccessChain %p[%z] : !spirv.ptr<!spirv.struct<(f16 [0]), Block>, StorageBuffer>, i32 -> !spirv.ptr<f16, StorageBuffer>
    %v = spirv.Load "StorageBuffer" %q : f16
    %w = spirv.FConvert %v : f16 to f32
    spirv.Return
  }
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
// -----
// v1.3 GroupNonUniform Shader Matrix, at most v1.3
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, GroupNonUniform, Int64], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @lane built_in("SubgroupLocalInvocationId") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @slot : !spirv.ptr<i32, Workgroup>
  spirv.func @note_lane() "None" {
    %l = spirv.mlir.addressof @lane : !spirv.ptr<i32, Input>
    %s = spirv.mlir.addressof @slot : !spirv.ptr<i32, Workgroup>
    %v = spirv.Load "Input" %l : i32
    spirv.Store "Workgroup" %s, %v : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @note_lane, @lane
  spirv.ExecutionMode @note_lane "LocalSize", 32, 1, 1
}
// -----
// v1.0 Shader Matrix SPV_KHR_no_integer_wrap_decoration
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
  spirv.func @step() "None" {
    %p = spirv.Variable : !spirv.ptr<i32, Function>
    %v = spirv.Load "Function" %p : i32
    %w = spirv.IAdd %v, %v {no_signed_wrap} : i32
    spirv.Store "Function" %p, %w : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @step
  spirv.ExecutionMode @step "LocalSize", 8, 1, 1
}
// -----
// v1.0 DotProduct DotProductInput4x8BitPacked Kernel Addresses SPV_KHR_integer_dot_product, at most v1.3
spirv.module Physical64 OpenCL attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Kernel, Addresses, DotProduct, DotProductInput4x8BitPacked], [SPV_KHR_integer_dot_product]>, #spirv.resource_limits<>>} {
  spirv.func @k(%p: !spirv.ptr<i32, CrossWorkgroup>, %a: i32, %b: i32) "None" {
    %d = spirv.SDot %a, %b, <PackedVectorFormat4x8Bit> : i32 -> i32
    %o = spirv.AtomicCompareExchangeWeak <Device> <None> <None> %p, %d, %b : !spirv.ptr<i32, CrossWorkgroup>
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @k
}
// -----
// v1.5 Shader VulkanMemoryModelDeviceScope VulkanMemoryModel Matrix
spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader, VulkanMemoryModel, VulkanMemoryModelDeviceScope], []> {
  spirv.func @f() "None" {
    spirv.MemoryBarrier <Device>, <AcquireRelease|UniformMemory>
    spirv.Return
  }
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
