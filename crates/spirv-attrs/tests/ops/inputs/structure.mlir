spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> attributes {note = 1} {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 1) : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.EntryPoint "Kernel" @main
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
// -----
spirv.module Physical64 OpenCL {
  spirv.SpecConstant @scale spec_id(3) = 2.5 : f32
  spirv.SpecConstant @on = true
  spirv.SpecConstantComposite @pair (@scale, @on) : !spirv.struct<(f32, i1)>
  spirv.EXT.SpecConstantCompositeReplicate @all (@scale) : vector<3xf32>
  spirv.GlobalVariable @color initializer(@scale) {location = 2 : i32} : !spirv.ptr<f32, Output>
  spirv.func @read() -> f32 "Inline|Pure" {
    %0 = spirv.mlir.referenceof @scale : f32
    %1 = spirv.mlir.referenceof @pair : !spirv.struct<(f32, i1)>
    spirv.ReturnValue %0 : f32
  }
}
// -----
spirv.module Logical GLSL450 {
  spirv.func @outside(i32) -> i32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "outside", linkage_type = <Import>>}
  spirv.func @inside(%a: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>}) "DontInline" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
    %0 = spirv.FunctionCall @outside(%a) : (i32) -> i32
    spirv.FunctionCall @inside(%0) : (i32) -> ()
    spirv.Return
  }
}
// -----
spirv.module PhysicalStorageBuffer64 Vulkan {
  spirv.func @addresses(%p: !spirv.ptr<i32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Aliased>}, %q: !spirv.ptr<!spirv.ptr<i32, PhysicalStorageBuffer>, Function> {spirv.decoration = #spirv.decoration<RestrictPointer>}) "None" {
    %0 = spirv.ConvertPtrToU %p : !spirv.ptr<i32, PhysicalStorageBuffer> to i64
    %1 = spirv.ConvertUToPtr %0 : i64 to !spirv.ptr<f32, PhysicalStorageBuffer>
    %2 = spirv.Variable {aliased_pointer} : !spirv.ptr<!spirv.ptr<i32, PhysicalStorageBuffer>, Function>
    spirv.Return
  }
}
// -----
spirv.module Logical Vulkan {
  spirv.ARM.Graph @net(%a: !spirv.arm.tensor<2x3xi8>) -> (!spirv.arm.tensor<2x3xi8> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}) attributes {entry_point = true} {
    %0 = spirv.ARM.GraphConstant {graph_constant_id = 1 : i32} : !spirv.arm.tensor<4xf32>
    spirv.ARM.GraphOutputs %a : !spirv.arm.tensor<2x3xi8>
  }
  spirv.ARM.GraphEntryPoint @net, @in, @out
}
// -----
spirv.func @scalars() "None" {
  %0 = spirv.Constant true
  %1 = spirv.Constant -3 : i32
  %2 = spirv.Constant 200 : ui8
  %3 = spirv.Constant 0.5 : f16
  %4 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%1, %1) : (i32, i32) -> i32
  %5 = spirv.Variable init(%1) : !spirv.ptr<i32, Function>
  spirv.Return
}
// -----
%0 = spirv.Constant dense<[1, 2]> : vector<2xi32>
%1 = spirv.Constant [dense<1.0> : vector<2xf32>, dense<2.0> : vector<2xf32>] : !spirv.array<2 x vector<2xf32>>
%2 = spirv.Constant dense<7> : tensor<2x2xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
%3 = spirv.Constant dense<1.0> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
%4 = spirv.EXT.ConstantCompositeReplicate [1 : i32] : vector<4xi32>
%5 = spirv.EXT.ConstantCompositeReplicate [[1 : i32, 2 : i32]] : !spirv.array<3 x !spirv.array<2 x i32>>
// -----
spirv.func @count(%n: i32, %c: i1) "None" {
  %0 = spirv.mlir.loop control(Unroll) -> i32 {
    spirv.Branch ^header(%n : i32)
  ^header(%i: i32):
    spirv.BranchConditional %c [7, 1], ^body, ^merge
  ^body:
    spirv.Branch ^continue
  ^continue:
    spirv.Branch ^header(%i : i32)
  ^merge:
    spirv.mlir.merge %i : i32
  }
  spirv.Return
}
// -----
spirv.func @choose(%n: i32, %c: i1) "None" {
  spirv.mlir.selection control(Flatten) {
    spirv.Switch %n : i32, [default: ^merge, -1: ^one(%n : i32), 4: ^never]
  ^one(%m: i32):
    spirv.BranchConditional %c, ^one(%m : i32), ^merge
  ^never:
    spirv.Unreachable
  ^merge:
    spirv.mlir.merge
  }
  spirv.Kill
}
// -----
spirv.func @tasks(%n: i32, %p: !spirv.ptr<f32, TaskPayloadWorkgroupEXT>) "None" {
  spirv.EXT.EmitMeshTasks %n, %n, %n, %p : i32, i32, i32, !spirv.ptr<f32, TaskPayloadWorkgroupEXT>
}
