// atomic-f16: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<f16, Workgroup>, %x: f16) "None" {
  %0 = spirv.EXT.AtomicFAdd <Workgroup> <None> %p, %x : !spirv.ptr<f16, Workgroup>
  spirv.Return
}
// -----
// atomic-f32: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<f32, Workgroup>, %x: f32) "None" {
  %0 = spirv.EXT.AtomicFAdd <Workgroup> <None> %p, %x : !spirv.ptr<f32, Workgroup>
  spirv.Return
}
// -----
// atomic-f64: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<f64, Workgroup>, %x: f64) "None" {
  %0 = spirv.EXT.AtomicFAdd <Workgroup> <None> %p, %x : !spirv.ptr<f64, Workgroup>
  spirv.Return
}
// -----
// atomic-i64: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<i64, Workgroup>) "None" {
  %0 = spirv.AtomicIIncrement <Workgroup> <None> %p : !spirv.ptr<i64, Workgroup>
  spirv.Return
}
// -----
// exchange-f64: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<f64, Workgroup>, %x: f64) "None" {
  %0 = spirv.AtomicExchange <Workgroup> <None> %p, %x : !spirv.ptr<f64, Workgroup>
  spirv.Return
}
// -----
// dot-4xi8: Logical GLSL450
spirv.func @f(%v: vector<4xi8>) "None" {
  %0 = spirv.SDot %v, %v : vector<4xi8> -> i32
  spirv.Return
}
// -----
// dot-3xi8: Logical GLSL450
spirv.func @f(%v: vector<3xi8>) "None" {
  %0 = spirv.SDot %v, %v : vector<3xi8> -> i32
  spirv.Return
}
// -----
// dot-2xi16: Logical GLSL450
spirv.func @f(%v: vector<2xi16>) "None" {
  %0 = spirv.SDot %v, %v : vector<2xi16> -> i32
  spirv.Return
}
// -----
// dot-bf16: Logical GLSL450
spirv.func @f(%v: vector<2xbf16>) "None" {
  %0 = spirv.Dot %v, %v : vector<2xbf16> -> bf16
  spirv.Return
}
// -----
// cooperative-bf16: Logical Vulkan
spirv.func @f(%m: !spirv.coopmatrix<8x8xbf16, Subgroup, MatrixA>) "None" {
  spirv.Return
}
// -----
// cooperative-length: Logical Vulkan
spirv.func @f() "None" {
  %0 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x8xf16, Subgroup, MatrixA>
  spirv.Return
}
// -----
// long-vector: Physical64 OpenCL
spirv.func @f(%v: vector<8xf32>) "None" {
  spirv.Return
}
// -----
// tensor: Logical GLSL450
spirv.func @f(%t: !spirv.arm.tensor<2xi8>) "None" {
  spirv.Return
}
// -----
// specialized-widths: Logical GLSL450
spirv.SpecConstant @a = 1 : i64
spirv.SpecConstant @b spec_id(1) = 1.0 : f16
spirv.SpecConstant @c = 1 : i8
// -----
// specialized-uconvert: Logical GLSL450
spirv.func @f() "None" {
  %0 = spirv.Constant 1 : i32
  %1 = spirv.SpecConstantOperation wraps "spirv.UConvert"(%0) : (i32) -> i64
  spirv.Return
}
// -----
// specialized-uconvert: Physical64 OpenCL
spirv.func @f() "None" {
  %0 = spirv.Constant 1 : i32
  %1 = spirv.SpecConstantOperation wraps "spirv.UConvert"(%0) : (i32) -> i64
  spirv.Return
}
// -----
// converted-only: Logical GLSL450
spirv.func @f(%x: f32) "None" {
  %0 = spirv.FConvert %x : f32 to f16
  %1 = spirv.FConvert %0 : f16 to f32
  spirv.Return
}
// -----
// pointer-to-halves: Physical64 OpenCL
spirv.func @f(%p: !spirv.ptr<f16, CrossWorkgroup>) "None" {
  spirv.Return
}
// -----
// no-wrap: Logical GLSL450
spirv.func @f(%i: i32) "None" {
  %0 = spirv.IAdd %i, %i {no_signed_wrap, no_unsigned_wrap} : i32
  spirv.Return
}
// -----
// linkage-Export: Logical GLSL450
spirv.func @f() "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>} {
  spirv.Return
}
spirv.func @main() "None" {
  spirv.Return
}
spirv.EntryPoint "Vertex" @main
// -----
// linkage-LinkOnceODR: Logical GLSL450
spirv.func @f() "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <LinkOnceODR>>} {
  spirv.Return
}
spirv.func @main() "None" {
  spirv.Return
}
spirv.EntryPoint "Vertex" @main
// -----
// cache-control: Physical64 OpenCL
spirv.func @f(%p: !spirv.ptr<f32, CrossWorkgroup>) "None" {
  %0 = spirv.Variable {cache_control_load_intel = [#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Uncached>]} : !spirv.ptr<f32, Function>
  spirv.Return
}
// -----
// constant-local: Logical GLSL450
spirv.func @f() "None" {
  %0 = spirv.Variable {non_writable} : !spirv.ptr<f32, Function>
  spirv.Return
}
// -----
// select-vector: Logical GLSL450
spirv.func @f(%c: i1, %v: vector<2xf32>) "None" {
  %0 = spirv.Select %c, %v, %v : i1, vector<2xf32>
  spirv.Return
}
// -----
// copy-two-accesses: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
  spirv.CopyMemory "Function" %p, "Function" %p ["Volatile"], ["Volatile"] : f32
  spirv.Return
}
// -----
// copy-halves: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<f16, StorageBuffer>) "None" {
  spirv.CopyMemory "StorageBuffer" %p, "StorageBuffer" %p : f16
  spirv.Return
}
// -----
// same-labels: Physical64 OpenCL
spirv.func @f(%c: i1) "None" {
  spirv.BranchConditional %c, ^next, ^next
^next:
  spirv.Return
}
// -----
// broadcast-constant: Logical GLSL450
spirv.func @f(%x: f32) "None" {
  %0 = spirv.Constant 1 : ui32
  %1 = spirv.GroupNonUniformBroadcast <Subgroup> %x, %0 : f32, ui32
  spirv.Return
}
// -----
// address-as-number: PhysicalStorageBuffer64 GLSL450
spirv.func @f(%p: !spirv.ptr<i32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Aliased>}) "None" {
  %0 = spirv.ConvertPtrToU %p : !spirv.ptr<i32, PhysicalStorageBuffer> to i64
  spirv.Return
}
// -----
// select-StorageBuffer: Logical GLSL450
spirv.func @f(%c: i1, %p: !spirv.ptr<i32, StorageBuffer>) "None" {
  %0 = spirv.Select %c, %p, %p : i1, !spirv.ptr<i32, StorageBuffer>
  spirv.Return
}
// -----
// return-StorageBuffer: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<i32, StorageBuffer>) -> !spirv.ptr<i32, StorageBuffer> "None" {
  spirv.ReturnValue %p : !spirv.ptr<i32, StorageBuffer>
}
// -----
// hold-StorageBuffer: Logical GLSL450
spirv.func @f() "None" {
  %0 = spirv.Variable : !spirv.ptr<!spirv.ptr<i32, StorageBuffer>, Function>
  spirv.Return
}
// -----
// branch-StorageBuffer: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<i32, StorageBuffer>) "None" {
  spirv.Branch ^next(%p : !spirv.ptr<i32, StorageBuffer>)
^next(%q: !spirv.ptr<i32, StorageBuffer>):
  spirv.Return
}
// -----
// pass-StorageBuffer: Logical GLSL450
spirv.func @callee(%p: !spirv.ptr<i32, StorageBuffer>) "None" {
  spirv.Return
}
spirv.func @f(%p: !spirv.ptr<i32, StorageBuffer>) "None" {
  spirv.FunctionCall @callee(%p) : (!spirv.ptr<i32, StorageBuffer>) -> ()
  spirv.Return
}
// -----
// pass-part-StorageBuffer: Logical GLSL450
spirv.func @callee(%p: !spirv.ptr<i32, StorageBuffer>) "None" {
  spirv.Return
}
spirv.func @f(%a: !spirv.ptr<!spirv.array<2 x i32>, StorageBuffer>, %i: i32) "None" {
  %0 = spirv.AccessChain %a[%i] : !spirv.ptr<!spirv.array<2 x i32>, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
  spirv.FunctionCall @callee(%0) : (!spirv.ptr<i32, StorageBuffer>) -> ()
  spirv.Return
}
// -----
// step-StorageBuffer: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<i32, StorageBuffer>, %i: i32) "None" {
  %0 = spirv.PtrAccessChain %p[%i] : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
  spirv.Return
}
// -----
// select-Workgroup: Logical GLSL450
spirv.func @f(%c: i1, %p: !spirv.ptr<i32, Workgroup>) "None" {
  %0 = spirv.Select %c, %p, %p : i1, !spirv.ptr<i32, Workgroup>
  spirv.Return
}
// -----
// return-Workgroup: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<i32, Workgroup>) -> !spirv.ptr<i32, Workgroup> "None" {
  spirv.ReturnValue %p : !spirv.ptr<i32, Workgroup>
}
// -----
// hold-Workgroup: Logical GLSL450
spirv.func @f() "None" {
  %0 = spirv.Variable : !spirv.ptr<!spirv.ptr<i32, Workgroup>, Function>
  spirv.Return
}
// -----
// branch-Workgroup: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<i32, Workgroup>) "None" {
  spirv.Branch ^next(%p : !spirv.ptr<i32, Workgroup>)
^next(%q: !spirv.ptr<i32, Workgroup>):
  spirv.Return
}
// -----
// pass-Workgroup: Logical GLSL450
spirv.func @callee(%p: !spirv.ptr<i32, Workgroup>) "None" {
  spirv.Return
}
spirv.func @f(%p: !spirv.ptr<i32, Workgroup>) "None" {
  spirv.FunctionCall @callee(%p) : (!spirv.ptr<i32, Workgroup>) -> ()
  spirv.Return
}
// -----
// pass-part-Workgroup: Logical GLSL450
spirv.func @callee(%p: !spirv.ptr<i32, Workgroup>) "None" {
  spirv.Return
}
spirv.func @f(%a: !spirv.ptr<!spirv.array<2 x i32>, Workgroup>, %i: i32) "None" {
  %0 = spirv.AccessChain %a[%i] : !spirv.ptr<!spirv.array<2 x i32>, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
  spirv.FunctionCall @callee(%0) : (!spirv.ptr<i32, Workgroup>) -> ()
  spirv.Return
}
// -----
// step-Workgroup: Logical GLSL450
spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
  %0 = spirv.PtrAccessChain %p[%i] : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
  spirv.Return
}
// -----
// interface-whole: Logical GLSL450
spirv.GlobalVariable @g : !spirv.ptr<f32, Private>
spirv.func @callee() "None" {
  %0 = spirv.mlir.addressof @g : !spirv.ptr<f32, Private>
  %1 = spirv.Load "Private" %0 : f32
  spirv.Return
}
spirv.func @main() "None" {
  spirv.FunctionCall @callee() : () -> ()
  spirv.Return
}
spirv.EntryPoint "Vertex" @main, @g
// -----
// interface-partial: Logical GLSL450
spirv.GlobalVariable @g : !spirv.ptr<f32, Private>
spirv.func @callee() "None" {
  %0 = spirv.mlir.addressof @g : !spirv.ptr<f32, Private>
  %1 = spirv.Load "Private" %0 : f32
  spirv.Return
}
spirv.func @main() "None" {
  spirv.FunctionCall @callee() : () -> ()
  spirv.Return
}
spirv.EntryPoint "Vertex" @main
// -----
// interface-unused-address: Logical GLSL450
spirv.GlobalVariable @g : !spirv.ptr<f32, Private>
spirv.func @main() "None" {
  %0 = spirv.mlir.addressof @g : !spirv.ptr<f32, Private>
  spirv.Return
}
spirv.EntryPoint "Vertex" @main
// -----
// interface-repeats: Logical GLSL450
spirv.GlobalVariable @g {location = 0 : i32} : !spirv.ptr<f32, Input>
spirv.func @main() "None" {
  spirv.Return
}
spirv.EntryPoint "Vertex" @main, @g, @g
// -----
// vertex-Layer: Logical GLSL450
spirv.GlobalVariable @g built_in("Layer") : !spirv.ptr<i32, Output>
spirv.func @main() "None" {
  %0 = spirv.mlir.addressof @g : !spirv.ptr<i32, Output>
  %1 = spirv.Constant 0 : i32
  spirv.Store "Output" %0, %1 : i32
  spirv.Return
}
spirv.EntryPoint "Vertex" @main, @g
// -----
// vertex-ViewportIndex: Logical GLSL450
spirv.GlobalVariable @g built_in("ViewportIndex") : !spirv.ptr<i32, Output>
spirv.func @main() "None" {
  %0 = spirv.mlir.addressof @g : !spirv.ptr<i32, Output>
  %1 = spirv.Constant 0 : i32
  spirv.Store "Output" %0, %1 : i32
  spirv.Return
}
spirv.EntryPoint "Vertex" @main, @g
// -----
// unused-distances: Logical GLSL450
spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<(!spirv.array<1 x f32> [BuiltIn=3], !spirv.array<1 x f32> [BuiltIn=4]), Block>, Output>
// -----
// descriptor-array: Logical GLSL450
spirv.GlobalVariable @g bind(0, 0) : !spirv.ptr<!spirv.rtarray<!spirv.struct<(f32 [0]), Block>>, StorageBuffer>
spirv.func @main() "None" {
  %0 = spirv.mlir.addressof @g : !spirv.ptr<!spirv.rtarray<!spirv.struct<(f32 [0]), Block>>, StorageBuffer>
  %1 = spirv.Undef : i32
  %2 = spirv.AccessChain %0[%1] : !spirv.ptr<!spirv.rtarray<!spirv.struct<(f32 [0]), Block>>, StorageBuffer>, i32 -> !spirv.ptr<!spirv.struct<(f32 [0]), Block>, StorageBuffer>
  spirv.Return
}
spirv.EntryPoint "Vertex" @main
// -----
// image-Bias: Logical GLSL450
spirv.func @f(%t: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %v: vector<2xf32>, %x: f32) "None" {
  %0 = spirv.ImageSampleImplicitLod %t, %v ["Bias"], %x : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}
// -----
// image-MinLod: Logical GLSL450
spirv.func @f(%t: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %v: vector<2xf32>, %x: f32) "None" {
  %0 = spirv.ImageSampleImplicitLod %t, %v ["MinLod"], %x : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}
// -----
// image-Offset: Logical GLSL450
spirv.func @f(%t: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %v: vector<2xf32>, %x: vector<2xi32>) "None" {
  %0 = spirv.ImageSampleImplicitLod %t, %v ["Offset"], %x : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, vector<2xi32> -> vector<4xf32>
  spirv.Return
}
// -----
// mesh-tasks: Logical GLSL450
spirv.func @main() "None" {
  %0 = spirv.Constant 1 : i32
  spirv.EXT.EmitMeshTasks %0, %0, %0 : i32, i32, i32
}
spirv.EntryPoint "TaskEXT" @main
// -----
// graph: Logical Vulkan
spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<2xi8>, UniformConstant>
spirv.GlobalVariable @out bind(0, 1) : !spirv.ptr<!spirv.arm.tensor<2xi8>, UniformConstant>
spirv.ARM.GraphEntryPoint @net, @in, @out
spirv.ARM.Graph @net(%a: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> attributes {entry_point = true} {
  %0 = spirv.ARM.GraphConstant {graph_constant_id = 1 : i32} : !spirv.arm.tensor<2xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xi8>
}
