// A fragment shader with a uniform buffer, a texture and a derivative, which MLIR's dialect lacks.
!scene = !spirv.ptr<!spirv.struct<Scene, (f32 [0], vector<3xf32> [16], !spirv.array<2 x f32, stride=16> [32]), Block>, Uniform>
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, DerivativeControl, Int64], []> {
  spirv.GlobalVariable @scene bind(0, 0) : !scene
  spirv.GlobalVariable @albedo bind(0, 1) : !spirv.ptr<!spirv.sampled_image<!image>, UniformConstant>
  spirv.GlobalVariable @depth {location = 0 : i32} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @slope {location = 0 : i32} : !spirv.ptr<f32, Output>
  spirv.func @main() "None" {
    %in = spirv.mlir.addressof @depth : !spirv.ptr<f32, Input>
    %out = spirv.mlir.addressof @slope : !spirv.ptr<f32, Output>
    %depth = spirv.Load "Input" %in : f32
    %slope = "spirv.DPdxFine"(%depth) : (f32) -> f32
    spirv.Store "Output" %out, %slope : f32
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @depth, @slope
  spirv.ExecutionMode @main "OriginUpperLeft"
}
