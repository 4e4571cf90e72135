// A compute shader that adds one packed dot product to a counter.
spirv.module Logical GLSL450 {
  spirv.func @accumulate(%a: i32, %b: i32, %total: !spirv.ptr<i32, Workgroup>) "None" {
    %dot = spirv.SDot %a, %b, <PackedVectorFormat4x8Bit> : i32 -> i32
    %old = spirv.AtomicIAdd <Workgroup> <None> %total, %dot : !spirv.ptr<i32, Workgroup>
    spirv.Return
  }
}
