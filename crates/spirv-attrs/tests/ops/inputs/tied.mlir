// Ops whose operands, results and attributes depend on each other.
spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.Load "Function" %p ["Volatile|Aligned", 4] : f32
  spirv.Return
}
// -----
spirv.func @f(%x: f32, %p: !spirv.ptr<f32, Function>) "None" {
  spirv.Store "Function" %p, %x ["Aligned", 4] : f32
  spirv.Return
}
// -----
spirv.func @f(%p: !spirv.ptr<f32, Function>, %g: !spirv.ptr<f32, Generic>) "None" {
  spirv.CopyMemory "Function" %p, "Generic" %g ["Volatile"], ["Aligned", 8] : f32
  spirv.Return
}
// -----
spirv.func @f(%p: !spirv.ptr<f32, Function>, %g: !spirv.ptr<f32, Generic>) "None" {
  spirv.CopyMemory "Function" %p, "Generic" %g ["Aligned", 4], ["Volatile|Aligned", 8] : f32
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %s: !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>)>, Uniform>) "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %s[%one, %i] : !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>)>, Uniform>, i32, i32 -> !spirv.ptr<f32, Uniform>
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %l: i64, %a: !spirv.ptr<!spirv.array<4 x f32>, Function>) "None" {
  %0 = spirv.PtrAccessChain %a[%i %l] : !spirv.ptr<!spirv.array<4 x f32>, Function>, i32, i64 -> !spirv.ptr<f32, Function>
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.InBoundsPtrAccessChain %p[%i] : !spirv.ptr<f32, Function>, i32 -> !spirv.ptr<f32, Function>
  spirv.Return
}
// -----
spirv.func @f(%b: !spirv.ptr<i32, StorageBuffer>) "None" {
  %0 = spirv.INTEL.SubgroupBlockRead %b : !spirv.ptr<i32, StorageBuffer> -> vector<2xi32>
  spirv.Return
}
// -----
spirv.func @f(%iv: vector<2xi32>, %b: !spirv.ptr<i32, StorageBuffer>) "None" {
  spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %b, %iv : vector<2xi32>
  spirv.Return
}
// -----
spirv.func @f(%r: !spirv.struct<(i32, vector<2xf32>)>) "None" {
  %0 = spirv.CompositeExtract %r[1 : i32, 0 : i32] : !spirv.struct<(i32, vector<2xf32>)>
  spirv.Return
}
// -----
spirv.func @f(%u: vector<3xf32>, %m: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.CompositeInsert %u, %m[1 : i32] : vector<3xf32> into !spirv.matrix<2 x vector<3xf32>>
  spirv.Return
}
// -----
spirv.func @f(%x: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.CompositeConstruct %v, %x : (vector<2xf32>, f32) -> vector<3xf32>
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %v: vector<2xf32>) "None" {
  %0 = spirv.CompositeConstruct %i, %v : (i32, vector<2xf32>) -> !spirv.struct<(i32, vector<2xf32>)>
  spirv.Return
}
// -----
spirv.func @f(%i: i32) "None" {
  %0 = spirv.CompositeConstruct %i : (i32) -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
  spirv.Return
}
// -----
spirv.func @f(%v: vector<2xf32>, %u: vector<3xf32>) "None" {
  %0 = spirv.VectorShuffle [0 : i32, 4 : i32, -1 : i32] %v, %u : vector<2xf32>, vector<3xf32> -> vector<3xf32>
  spirv.Return
}
// -----
spirv.func @f(%x: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.VectorTimesScalar %v, %x : (vector<2xf32>, f32) -> vector<2xf32>
  spirv.Return
}
// -----
spirv.func @f(%m: !spirv.matrix<2 x vector<3xf32>>, %n: !spirv.matrix<3 x vector<2xf32>>) "None" {
  %0 = spirv.MatrixTimesMatrix %m, %n : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<3 x vector<2xf32>> -> !spirv.matrix<3 x vector<3xf32>>
  spirv.Return
}
// -----
spirv.func @f(%v: vector<2xf32>, %m: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<3xf32>>, vector<2xf32> -> vector<3xf32>
  spirv.Return
}
// -----
spirv.func @f(%u: vector<3xf32>, %m: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.VectorTimesMatrix %u, %m : vector<3xf32>, !spirv.matrix<2 x vector<3xf32>> -> vector<2xf32>
  spirv.Return
}
// -----
spirv.func @f(%x: f32, %m: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.MatrixTimesScalar %m, %x : !spirv.matrix<2 x vector<3xf32>>, f32
  spirv.Return
}
// -----
spirv.func @f(%m: !spirv.matrix<2 x vector<3xf32>>) "None" {
  %0 = spirv.Transpose %m : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<3 x vector<2xf32>>
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %b: !spirv.ptr<i32, StorageBuffer>) "None" {
  %0 = spirv.KHR.CooperativeMatrixLoad %b, %i, <RowMajor>, <Aligned>, 16 : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %b: !spirv.ptr<i32, StorageBuffer>, %ca: !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>) "None" {
  spirv.KHR.CooperativeMatrixStore %b, %ca, %i, <ColumnMajor>, <Volatile> : !spirv.ptr<i32, StorageBuffer>, !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>, i32
  spirv.Return
}
// -----
spirv.func @f(%ca: !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>, %cb: !spirv.coopmatrix<16x4xi32, Subgroup, MatrixB>, %cc: !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>) "None" {
  %0 = spirv.KHR.CooperativeMatrixMulAdd %ca, %cb, %cc, <ASigned|AccSat> : !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>, !spirv.coopmatrix<16x4xi32, Subgroup, MatrixB> -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
  spirv.Return
}
// -----
spirv.func @f() "None" {
  %0 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>
  spirv.Return
}
// -----
spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.PtrCastToGeneric %p : !spirv.ptr<f32, Function> to !spirv.ptr<f32, Generic>
  spirv.Return
}
// -----
spirv.func @f(%g: !spirv.ptr<f32, Generic>) "None" {
  %0 = spirv.GenericCastToPtr %g : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Function>
  spirv.Return
}
// -----
spirv.func @f(%g: !spirv.ptr<f32, Generic>) "None" {
  %0 = spirv.GenericCastToPtrExplicit %g : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Function>
  spirv.Return
}
// -----
spirv.func @f(%iv: vector<2xi32>) "None" {
  %0 = spirv.Bitcast %iv : vector<2xi32> to i64
  spirv.Return
}
// -----
spirv.func @f(%i: i32) "None" {
  %0 = spirv.IAddCarry %i, %i : !spirv.struct<(i32, i32)>
  spirv.Return
}
// -----
spirv.func @f(%i: i32) "None" {
  %0 = spirv.ISubBorrow %i, %i : !spirv.struct<(i32, i32)>
  spirv.Return
}
// -----
spirv.func @f(%iv: vector<2xi32>) "None" {
  %0 = spirv.SMulExtended %iv, %iv : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
  spirv.Return
}
// -----
spirv.func @f(%i: i32) "None" {
  %0 = spirv.UMulExtended %i, %i : !spirv.struct<(i32, i32)>
  spirv.Return
}
// -----
spirv.func @f(%v: vector<2xf32>) "None" {
  %0 = spirv.GL.FrexpStruct %v : vector<2xf32> -> !spirv.struct<(vector<2xf32>, vector<2xi32>)>
  spirv.Return
}
// -----
spirv.func @f(%v: vector<2xf32>, %iv: vector<2xi32>) "None" {
  %0 = spirv.GL.Ldexp %v : vector<2xf32>, %iv : vector<2xi32> -> vector<2xf32>
  spirv.Return
}
// -----
spirv.func @f(%v: vector<2xf32>, %cv: vector<2xi1>) "None" {
  %0 = spirv.Select %cv, %v, %v : vector<2xi1>, vector<2xf32>
  spirv.Return
}
// -----
spirv.func @f(%i: i32) "None" {
  %0 = spirv.SDot %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32
  spirv.Return
}
// -----
spirv.func @f(%bytes: vector<4xi8>) "None" {
  %0 = spirv.UDot %bytes, %bytes : vector<4xi8> -> i32
  spirv.Return
}
// -----
spirv.func @f(%iv: vector<2xi32>) "None" {
  %0 = spirv.SUDot %iv, %iv : vector<2xi32> -> i64
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %bytes: vector<4xi8>) "None" {
  %0 = spirv.SDotAccSat %bytes, %bytes, %i : vector<4xi8> -> i32
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %l: i64) "None" {
  %0 = spirv.UDotAccSat %i, %i, %l, <PackedVectorFormat4x8Bit> : i32 -> i64
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %bytes: vector<4xi8>) "None" {
  %0 = spirv.SUDotAccSat %bytes, %bytes, %i : vector<4xi8> -> i32
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %b: !spirv.ptr<i32, StorageBuffer>) "None" {
  %0 = spirv.AtomicIAdd <Device> <Acquire|UniformMemory> %b, %i : !spirv.ptr<i32, StorageBuffer>
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %b: !spirv.ptr<i32, StorageBuffer>) "None" {
  %0 = spirv.AtomicCompareExchange <Workgroup> <Release> <None> %b, %i, %i : !spirv.ptr<i32, StorageBuffer>
  spirv.Return
}
// -----
spirv.func @f(%x: f32) "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %x cluster_size(%one) : f32, i32 -> f32
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %x: f32) "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.GroupNonUniformRotateKHR <Subgroup> %x, %i, cluster_size(%one) : f32, i32, i32 -> f32
  spirv.Return
}
// -----
spirv.func @f(%x: f32) "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.GroupNonUniformBroadcast <Subgroup> %x, %one : f32, i32
  spirv.Return
}
// -----
spirv.func @f(%x: f32, %iv: vector<2xi32>) "None" {
  %0 = spirv.GroupBroadcast <Workgroup> %x, %iv : f32, vector<2xi32>
  spirv.Return
}
// -----
spirv.func @f(%tex: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>) "None" {
  %0 = spirv.Image %tex : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>
  spirv.Return
}
// -----
spirv.func @f(%store: !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, Rgba8>) "None" {
  %0 = spirv.ImageQuerySize %store : !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, Rgba8> -> vector<3xi32>
  spirv.Return
}
// -----
spirv.func @f(%iv: vector<2xi32>, %store: !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, Rgba8>) "None" {
  %0 = spirv.ImageRead %store, %iv : !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, Rgba8>, vector<2xi32> -> vector<4xf32>
  spirv.Return
}
// -----
spirv.func @f(%w: vector<4xf32>, %iv: vector<2xi32>, %store: !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, Rgba8>) "None" {
  spirv.ImageWrite %store, %iv, %w ["None"] : !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, Rgba8>, vector<2xi32>, vector<4xf32>
  spirv.Return
}
// -----
spirv.func @f(%iv: vector<2xi32>, %img: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>) "None" {
  %0 = spirv.ImageFetch %img, %iv : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>, vector<2xi32> -> vector<4xf32>
  spirv.Return
}
// -----
spirv.func @f(%x: f32, %v: vector<2xf32>, %tex: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>) "None" {
  %0 = spirv.ImageDrefGather %tex, %v, %x : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}
// -----
spirv.func @f(%x: f32, %v: vector<2xf32>, %tex: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>) "None" {
  %0 = spirv.ImageSampleImplicitLod %tex, %v ["Bias"], %x : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}
// -----
spirv.func @f(%x: f32, %v: vector<2xf32>, %tex: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>) "None" {
  %0 = spirv.ImageSampleExplicitLod %tex, %v ["Lod"], %x : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, vector<2xf32>, f32 -> vector<4xf32>
  spirv.Return
}
// -----
spirv.func @f(%v: vector<2xf32>, %tex: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>) "None" {
  %0 = spirv.ImageSampleExplicitLod %tex, %v ["Grad"], %v, %v : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, vector<2xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
  spirv.Return
}
// -----
spirv.func @f(%x: f32, %w: vector<4xf32>, %tex: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>) "None" {
  %0 = spirv.ImageSampleProjDrefImplicitLod %tex, %w, %x : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, vector<4xf32>, f32 -> f32
  spirv.Return
}
// -----
spirv.func @f(%i: i32, %x: f32, %fmt: !spirv.ptr<i8, UniformConstant>) "None" {
  %0 = spirv.CL.printf %fmt %i, %x : !spirv.ptr<i8, UniformConstant>, i32, f32 -> i32
  spirv.Return
}
