// One case for each op that the other files lack.
spirv.func @Atomic(%i: i32, %x: f32, %p: !spirv.ptr<f32, Function>, %b: !spirv.ptr<i32, StorageBuffer>) "None" {
  %0 = spirv.AtomicAnd <Subgroup> <Acquire> %b, %i : !spirv.ptr<i32, StorageBuffer>
  %1 = spirv.AtomicCompareExchangeWeak <Subgroup> <Acquire> <Acquire> %b, %i, %i : !spirv.ptr<i32, StorageBuffer>
  %2 = spirv.AtomicExchange <Subgroup> <Acquire> %b, %i : !spirv.ptr<i32, StorageBuffer>
  %3 = spirv.AtomicIDecrement <Subgroup> <Acquire> %b : !spirv.ptr<i32, StorageBuffer>
  %4 = spirv.AtomicIIncrement <Subgroup> <Acquire> %b : !spirv.ptr<i32, StorageBuffer>
  %5 = spirv.AtomicISub <Subgroup> <Acquire> %b, %i : !spirv.ptr<i32, StorageBuffer>
  %6 = spirv.AtomicOr <Subgroup> <Acquire> %b, %i : !spirv.ptr<i32, StorageBuffer>
  %7 = spirv.AtomicSMax <Subgroup> <Acquire> %b, %i : !spirv.ptr<i32, StorageBuffer>
  %8 = spirv.AtomicSMin <Subgroup> <Acquire> %b, %i : !spirv.ptr<i32, StorageBuffer>
  %9 = spirv.AtomicUMax <Subgroup> <Acquire> %b, %i : !spirv.ptr<i32, StorageBuffer>
  %10 = spirv.AtomicUMin <Subgroup> <Acquire> %b, %i : !spirv.ptr<i32, StorageBuffer>
  %11 = spirv.AtomicXor <Subgroup> <Acquire> %b, %i : !spirv.ptr<i32, StorageBuffer>
  %12 = spirv.EXT.AtomicFAdd <Subgroup> <Acquire> %p, %x : !spirv.ptr<f32, Function>
  spirv.Return
}
// -----
spirv.func @Bit(%i: i32) "None" {
  %0 = spirv.BitCount %i : i32
  %1 = spirv.BitFieldInsert %i, %i, %i, %i : i32, i32, i32
  %2 = spirv.BitFieldSExtract %i, %i, %i : i32, i32, i32
  %3 = spirv.BitFieldUExtract %i, %i, %i : i32, i32, i32
  %4 = spirv.BitReverse %i : i32
  %5 = spirv.BitwiseAnd %i, %i : i32
  %6 = spirv.BitwiseOr %i, %i : i32
  %7 = spirv.BitwiseXor %i, %i : i32
  %8 = spirv.Not %i : i32
  %9 = spirv.ShiftLeftLogical %i, %i : i32, i32
  %10 = spirv.ShiftRightArithmetic %i, %i : i32, i32
  %11 = spirv.ShiftRightLogical %i, %i : i32, i32
  spirv.Return
}
// -----
spirv.func @CL(%i: i32, %x: f32) "None" {
  %0 = spirv.CL.acos %x : f32
  %1 = spirv.CL.acosh %x : f32
  %2 = spirv.CL.asin %x : f32
  %3 = spirv.CL.asinh %x : f32
  %4 = spirv.CL.atan %x : f32
  %5 = spirv.CL.atan2 %x, %x : f32
  %6 = spirv.CL.atanh %x : f32
  %7 = spirv.CL.ceil %x : f32
  %8 = spirv.CL.cos %x : f32
  %9 = spirv.CL.cosh %x : f32
  %10 = spirv.CL.erf %x : f32
  %11 = spirv.CL.exp %x : f32
  %12 = spirv.CL.fabs %x : f32
  %13 = spirv.CL.floor %x : f32
  %14 = spirv.CL.fma %x, %x, %x : f32
  %15 = spirv.CL.fmax %x, %x : f32
  %16 = spirv.CL.fmin %x, %x : f32
  %17 = spirv.CL.log %x : f32
  %18 = spirv.CL.mix %x, %x, %x : f32
  %19 = spirv.CL.pow %x, %x : f32
  %20 = spirv.CL.rint %x : f32
  %21 = spirv.CL.round %x : f32
  %22 = spirv.CL.rsqrt %x : f32
  %23 = spirv.CL.s_abs %i : i32
  %24 = spirv.CL.s_max %i, %i : i32
  %25 = spirv.CL.s_min %i, %i : i32
  %26 = spirv.CL.sin %x : f32
  %27 = spirv.CL.sinh %x : f32
  %28 = spirv.CL.sqrt %x : f32
  %29 = spirv.CL.tan %x : f32
  %30 = spirv.CL.tanh %x : f32
  %31 = spirv.CL.u_max %i, %i : i32
  %32 = spirv.CL.u_min %i, %i : i32
  spirv.Return
}
// -----
spirv.func @Barrier() "None" {
  spirv.ControlBarrier <Subgroup>, <Subgroup>, <Acquire>
  spirv.MemoryBarrier <Subgroup>, <Acquire>
  spirv.Return
}
// -----
spirv.func @Cast(%i: i32, %x: f32) "None" {
  %0 = spirv.ConvertFToS %x : f32 to i32
  %1 = spirv.ConvertFToU %x : f32 to i32
  %2 = spirv.ConvertSToF %i : i32 to f32
  %3 = spirv.ConvertUToF %i : i32 to f32
  %4 = spirv.FConvert %x : f32 to f64
  %5 = spirv.SConvert %i : i32 to i64
  %6 = spirv.UConvert %i : i32 to i64
  spirv.Return
}
// -----
spirv.func @Arithmetic(%i: i32, %x: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.Dot %v, %v : vector<2xf32> -> f32
  %1 = spirv.FAdd %x, %x : f32
  %2 = spirv.FDiv %x, %x : f32
  %3 = spirv.FMod %x, %x : f32
  %4 = spirv.FMul %x, %x : f32
  %5 = spirv.FNegate %x : f32
  %6 = spirv.FRem %x, %x : f32
  %7 = spirv.FSub %x, %x : f32
  %8 = spirv.IMul %i, %i : i32
  %9 = spirv.ISub %i, %i : i32
  %10 = spirv.SDiv %i, %i : i32
  %11 = spirv.SMod %i, %i : i32
  %12 = spirv.SNegate %i : i32
  %13 = spirv.SRem %i, %i : i32
  %14 = spirv.UDiv %i, %i : i32
  %15 = spirv.UMod %i, %i : i32
  spirv.Return
}
// -----
spirv.func @Mesh(%i: i32) "None" {
  spirv.EXT.SetMeshOutputs %i, %i : i32, i32
  spirv.Return
}
// -----
spirv.func @Primitive() "None" {
  spirv.EmitVertex
  spirv.EndPrimitive
  spirv.Return
}
// -----
spirv.func @Logical(%i: i32, %x: f32, %c: i1) "None" {
  %0 = spirv.FOrdEqual %x, %x : f32
  %1 = spirv.FOrdGreaterThan %x, %x : f32
  %2 = spirv.FOrdGreaterThanEqual %x, %x : f32
  %3 = spirv.FOrdLessThan %x, %x : f32
  %4 = spirv.FOrdLessThanEqual %x, %x : f32
  %5 = spirv.FOrdNotEqual %x, %x : f32
  %6 = spirv.FUnordEqual %x, %x : f32
  %7 = spirv.FUnordGreaterThan %x, %x : f32
  %8 = spirv.FUnordGreaterThanEqual %x, %x : f32
  %9 = spirv.FUnordLessThan %x, %x : f32
  %10 = spirv.FUnordLessThanEqual %x, %x : f32
  %11 = spirv.FUnordNotEqual %x, %x : f32
  %12 = spirv.IEqual %i, %i : i32
  %13 = spirv.INotEqual %i, %i : i32
  %14 = spirv.IsFinite %x : f32
  %15 = spirv.IsInf %x : f32
  %16 = spirv.IsNan %x : f32
  %17 = spirv.LogicalAnd %c, %c : i1
  %18 = spirv.LogicalEqual %c, %c : i1
  %19 = spirv.LogicalNot %c : i1
  %20 = spirv.LogicalNotEqual %c, %c : i1
  %21 = spirv.LogicalOr %c, %c : i1
  %22 = spirv.Ordered %x, %x : f32
  %23 = spirv.SGreaterThan %i, %i : i32
  %24 = spirv.SGreaterThanEqual %i, %i : i32
  %25 = spirv.SLessThan %i, %i : i32
  %26 = spirv.SLessThanEqual %i, %i : i32
  %27 = spirv.UGreaterThan %i, %i : i32
  %28 = spirv.UGreaterThanEqual %i, %i : i32
  %29 = spirv.ULessThan %i, %i : i32
  %30 = spirv.ULessThanEqual %i, %i : i32
  %31 = spirv.Unordered %x, %x : f32
  spirv.Return
}
// -----
spirv.func @GL(%i: i32, %x: f32, %v: vector<2xf32>, %w: vector<4xf32>) "None" {
  %0 = spirv.GL.Acos %x : f32
  %1 = spirv.GL.Acosh %x : f32
  %2 = spirv.GL.Asin %x : f32
  %3 = spirv.GL.Asinh %x : f32
  %4 = spirv.GL.Atan %x : f32
  %5 = spirv.GL.Atanh %x : f32
  %6 = spirv.GL.Ceil %x : f32
  %7 = spirv.GL.Cos %x : f32
  %8 = spirv.GL.Cosh %x : f32
  %9 = spirv.GL.Cross %x, %x : f32
  %10 = spirv.GL.Distance %x, %x : f32, f32 -> f32
  %11 = spirv.GL.Exp %x : f32
  %12 = spirv.GL.Exp2 %x : f32
  %13 = spirv.GL.FAbs %x : f32
  %14 = spirv.GL.FClamp %x, %x, %x : f32
  %15 = spirv.GL.FMax %x, %x : f32
  %16 = spirv.GL.FMin %x, %x : f32
  %17 = spirv.GL.FMix %x : f32, %x : f32, %x : f32 -> f32
  %18 = spirv.GL.FSign %x : f32
  %19 = spirv.GL.FindILsb %i : i32
  %20 = spirv.GL.FindSMsb %i : i32
  %21 = spirv.GL.FindUMsb %i : i32
  %22 = spirv.GL.Floor %x : f32
  %23 = spirv.GL.Fma %x, %x, %x : f32
  %24 = spirv.GL.Fract %x : f32
  %25 = spirv.GL.InverseSqrt %x : f32
  %26 = spirv.GL.Length %x : f32 -> f32
  %27 = spirv.GL.Log %x : f32
  %28 = spirv.GL.Log2 %x : f32
  %29 = spirv.GL.Normalize %x : f32
  %30 = spirv.GL.PackHalf2x16 %v : vector<2xf32> -> i32
  %31 = spirv.GL.PackSnorm4x8 %w : vector<4xf32> -> i32
  %32 = spirv.GL.Pow %x, %x : f32
  %33 = spirv.GL.Reflect %x, %x : f32
  %34 = spirv.GL.Round %x : f32
  %35 = spirv.GL.RoundEven %x : f32
  %36 = spirv.GL.SAbs %i : i32
  %37 = spirv.GL.SClamp %i, %i, %i : i32
  %38 = spirv.GL.SMax %i, %i : i32
  %39 = spirv.GL.SMin %i, %i : i32
  %40 = spirv.GL.SSign %i : i32
  %41 = spirv.GL.Sin %x : f32
  %42 = spirv.GL.Sinh %x : f32
  %43 = spirv.GL.Sqrt %x : f32
  %44 = spirv.GL.Tan %x : f32
  %45 = spirv.GL.Tanh %x : f32
  %46 = spirv.GL.UClamp %i, %i, %i : i32
  %47 = spirv.GL.UMax %i, %i : i32
  %48 = spirv.GL.UMin %i, %i : i32
  %49 = spirv.GL.UnpackHalf2x16 %i : i32 -> vector<2xf32>
  %50 = spirv.GL.UnpackSnorm4x8 %i : i32 -> vector<4xf32>
  spirv.Return
}
// -----
spirv.func @Group(%i: i32, %x: f32, %c: i1) "None" {
  %0 = spirv.GroupFAdd <Subgroup> <Reduce> %x : f32
  %1 = spirv.GroupFMax <Subgroup> <Reduce> %x : f32
  %2 = spirv.GroupFMin <Subgroup> <Reduce> %x : f32
  %3 = spirv.GroupIAdd <Subgroup> <Reduce> %i : i32
  %4 = spirv.GroupSMax <Subgroup> <Reduce> %i : i32
  %5 = spirv.GroupSMin <Subgroup> <Reduce> %i : i32
  %6 = spirv.GroupUMax <Subgroup> <Reduce> %i : i32
  %7 = spirv.GroupUMin <Subgroup> <Reduce> %i : i32
  %8 = spirv.KHR.GroupFMul <Subgroup> <Reduce> %x : f32
  %9 = spirv.KHR.GroupIMul <Subgroup> <Reduce> %i : i32
  %10 = spirv.KHR.SubgroupBallot %c : vector<4xi32>
  spirv.Return
}
// -----
spirv.func @NonUniform(%i: i32, %x: f32, %c: i1, %mask: vector<4xi32>) "None" {
  %0 = spirv.GroupNonUniformAll <Subgroup> %c : i1
  %1 = spirv.GroupNonUniformAllEqual <Subgroup> %x : f32, i1
  %2 = spirv.GroupNonUniformAny <Subgroup> %c : i1
  %3 = spirv.GroupNonUniformBallot <Subgroup> %c : vector<4xi32>
  %4 = spirv.GroupNonUniformBallotBitCount <Subgroup> <Reduce> %mask : vector<4xi32> -> i32
  %5 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %mask : vector<4xi32>, i32
  %6 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %mask : vector<4xi32>, i32
  %7 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <Reduce> %i : i32 -> i32
  %8 = spirv.GroupNonUniformBitwiseOr <Subgroup> <Reduce> %i : i32 -> i32
  %9 = spirv.GroupNonUniformBitwiseXor <Subgroup> <Reduce> %i : i32 -> i32
  %10 = spirv.GroupNonUniformElect <Subgroup> : i1
  %11 = spirv.GroupNonUniformFMax <Subgroup> <Reduce> %x : f32 -> f32
  %12 = spirv.GroupNonUniformFMin <Subgroup> <Reduce> %x : f32 -> f32
  %13 = spirv.GroupNonUniformFMul <Subgroup> <Reduce> %x : f32 -> f32
  %14 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %i : i32 -> i32
  %15 = spirv.GroupNonUniformIMul <Subgroup> <Reduce> %i : i32 -> i32
  %16 = spirv.GroupNonUniformLogicalAnd <Subgroup> <Reduce> %c : i1 -> i1
  %17 = spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %c : i1 -> i1
  %18 = spirv.GroupNonUniformLogicalXor <Subgroup> <Reduce> %c : i1 -> i1
  %19 = spirv.GroupNonUniformQuadSwap <Subgroup> %x %i : f32, i32
  %20 = spirv.GroupNonUniformSMax <Subgroup> <Reduce> %i : i32 -> i32
  %21 = spirv.GroupNonUniformSMin <Subgroup> <Reduce> %i : i32 -> i32
  %22 = spirv.GroupNonUniformShuffle <Subgroup> %i, %i : i32, i32
  %23 = spirv.GroupNonUniformShuffleDown <Subgroup> %i, %i : i32, i32
  %24 = spirv.GroupNonUniformShuffleUp <Subgroup> %i, %i : i32, i32
  %25 = spirv.GroupNonUniformShuffleXor <Subgroup> %i, %i : i32, i32
  %26 = spirv.GroupNonUniformUMax <Subgroup> <Reduce> %i : i32 -> i32
  %27 = spirv.GroupNonUniformUMin <Subgroup> <Reduce> %i : i32 -> i32
  spirv.Return
}
// -----
spirv.func @IntelExt(%x: f32, %h: i16) "None" {
  spirv.INTEL.ControlBarrierArrive <Subgroup> <Subgroup> <Acquire>
  spirv.INTEL.ControlBarrierWait <Subgroup> <Subgroup> <Acquire>
  %2 = spirv.INTEL.ConvertBF16ToF %h : i16 to f32
  %3 = spirv.INTEL.ConvertFToBF16 %x : f32 to i16
  %4 = spirv.INTEL.RoundFToTF32 %x : f32 to f32
  spirv.Return
}
// -----
spirv.func @Misc(%c: i1) "None" {
  spirv.KHR.AssumeTrue %c
  %1 = spirv.Undef : i32
  spirv.Return
}
// -----
spirv.func @Composite(%i: i32, %x: f32, %v: vector<2xf32>) "None" {
  %0 = spirv.VectorExtractDynamic %v[%i] : vector<2xf32>, i32
  %1 = spirv.VectorInsertDynamic %x, %v[%i] : vector<2xf32>, i32
  spirv.Return
}
