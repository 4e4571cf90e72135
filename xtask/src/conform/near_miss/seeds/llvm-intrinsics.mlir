llvm.func @intrinsics1(%arg0: f32) {
  %0 = llvm.intr.acos(%arg0) : (f32) -> f32
  %1 = llvm.intr.asin(%arg0) : (f32) -> f32
  %2 = llvm.intr.atan(%arg0) : (f32) -> f32
  %3 = llvm.intr.ceil(%arg0) : (f32) -> f32
  %4 = llvm.intr.cos(%arg0) : (f32) -> f32
  %5 = llvm.intr.cosh(%arg0) : (f32) -> f32
  %6 = llvm.intr.exp(%arg0) : (f32) -> f32
  %7 = llvm.intr.exp10(%arg0) : (f32) -> f32
  %8 = llvm.intr.exp2(%arg0) : (f32) -> f32
  %9 = llvm.intr.fabs(%arg0) : (f32) -> f32
  %10 = llvm.intr.floor(%arg0) : (f32) -> f32
  %11 = llvm.intr.log(%arg0) : (f32) -> f32
  llvm.return
}
// -----
llvm.func @intrinsics2(%arg0: f32) {
  %0 = llvm.intr.log10(%arg0) : (f32) -> f32
  %1 = llvm.intr.log2(%arg0) : (f32) -> f32
  %2 = llvm.intr.nearbyint(%arg0) : (f32) -> f32
  %3 = llvm.intr.rint(%arg0) : (f32) -> f32
  %4 = llvm.intr.round(%arg0) : (f32) -> f32
  %5 = llvm.intr.roundeven(%arg0) : (f32) -> f32
  %6 = llvm.intr.sin(%arg0) : (f32) -> f32
  %7 = llvm.intr.sinh(%arg0) : (f32) -> f32
  %8 = llvm.intr.sqrt(%arg0) : (f32) -> f32
  %9 = llvm.intr.tan(%arg0) : (f32) -> f32
  %10 = llvm.intr.tanh(%arg0) : (f32) -> f32
  %11 = llvm.intr.trunc(%arg0) : (f32) -> f32
  llvm.return
}
// -----
llvm.func @intrinsics3(%arg0: i32, %arg1: f32, %arg2: vector<4xf32>) {
  %0 = llvm.intr.atan2(%arg1, %arg1) : (f32, f32) -> f32
  %1 = llvm.intr.copysign(%arg1, %arg1) : (f32, f32) -> f32
  %2 = llvm.intr.maximum(%arg1, %arg1) : (f32, f32) -> f32
  %3 = llvm.intr.maxnum(%arg1, %arg1) : (f32, f32) -> f32
  %4 = llvm.intr.minimum(%arg1, %arg1) : (f32, f32) -> f32
  %5 = llvm.intr.minnum(%arg1, %arg1) : (f32, f32) -> f32
  %6 = llvm.intr.pow(%arg1, %arg1) : (f32, f32) -> f32
  %7 = llvm.intr.fma(%arg2, %arg2, %arg2) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %8 = llvm.intr.fmuladd(%arg2, %arg2, %arg2) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %9 = llvm.intr.ldexp(%arg1, %arg0) : (f32, i32) -> f32
  %10 = llvm.intr.powi(%arg1, %arg0) : (f32, i32) -> f32
  %11 = llvm.intr.frexp(%arg1) : (f32) -> !llvm.struct<(f32, i32)>
  llvm.return
}
// -----
llvm.func @intrinsics4(%arg0: f32, %arg1: f64) {
  %0 = llvm.intr.sincos(%arg0) : (f32) -> !llvm.struct<(f32, f32)>
  %1 = llvm.intr.llrint(%arg1) : (f64) -> i64
  %2 = llvm.intr.llround(%arg1) : (f64) -> i64
  %3 = llvm.intr.lrint(%arg1) : (f64) -> i64
  %4 = llvm.intr.lround(%arg1) : (f64) -> i64
  %5 = "llvm.intr.is.fpclass"(%arg0) <{bit = 3 : i32}> : (f32) -> i1
  llvm.return
}
// -----
llvm.func @intrinsics5(%arg0: i32, %arg1: vector<4xi32>) {
  %0 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
  %1 = llvm.intr.bswap(%arg0) : (i32) -> i32
  %2 = llvm.intr.ctpop(%arg0) : (i32) -> i32
  %3 = llvm.intr.ssa.copy %arg0 : i32
  %4 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i32) -> i32
  %5 = "llvm.intr.ctlz"(%arg1) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
  %6 = "llvm.intr.cttz"(%arg1) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
  %7 = llvm.intr.smax(%arg0, %arg0) : (i32, i32) -> i32
  %8 = llvm.intr.smin(%arg0, %arg0) : (i32, i32) -> i32
  %9 = llvm.intr.umax(%arg0, %arg0) : (i32, i32) -> i32
  %10 = llvm.intr.umin(%arg0, %arg0) : (i32, i32) -> i32
  %11 = llvm.intr.sadd.sat(%arg0, %arg0) : (i32, i32) -> i32
  llvm.return
}
// -----
llvm.func @intrinsics6(%arg0: i32, %arg1: i64) {
  %0 = llvm.intr.ssub.sat(%arg0, %arg0) : (i32, i32) -> i32
  %1 = llvm.intr.sshl.sat(%arg0, %arg0) : (i32, i32) -> i32
  %2 = llvm.intr.uadd.sat(%arg0, %arg0) : (i32, i32) -> i32
  %3 = llvm.intr.usub.sat(%arg0, %arg0) : (i32, i32) -> i32
  %4 = llvm.intr.ushl.sat(%arg0, %arg0) : (i32, i32) -> i32
  %5 = llvm.intr.expect %arg0, %arg0 : i32
  %6 = llvm.intr.fshl(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
  %7 = llvm.intr.fshr(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
  %8 = llvm.intr.scmp(%arg1, %arg1) : (i64, i64) -> i8
  %9 = llvm.intr.ucmp(%arg1, %arg1) : (i64, i64) -> i8
  %10 = "llvm.intr.sadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %11 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
  llvm.return
}
// -----
llvm.func @intrinsics7(%arg0: i1, %arg1: i32, %arg2: i64, %arg3: !llvm.ptr) {
  %0 = "llvm.intr.ssub.with.overflow"(%arg1, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %1 = "llvm.intr.uadd.with.overflow"(%arg1, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %2 = "llvm.intr.umul.with.overflow"(%arg1, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %3 = "llvm.intr.usub.with.overflow"(%arg1, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %4 = llvm.intr.expect.with.probability %arg1, %arg1, 7.500000e-01 : i32
  %5 = "llvm.intr.is.constant"(%arg1) : (i32) -> i1
  llvm.intr.assume %arg0 ["align"(%arg3, %arg2 : !llvm.ptr, i64)] : i1
  llvm.return
}
// -----
llvm.func @intrinsics8(%arg0: i8, %arg1: i64, %arg2: !llvm.ptr) {
  "llvm.intr.memcpy"(%arg2, %arg2, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%arg2, %arg2, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy.inline"(%arg2, %arg2) <{isVolatile = true, len = 16 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memset"(%arg2, %arg0, %arg1) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memset.inline"(%arg2, %arg0) <{isVolatile = false, len = 8 : i32}> : (!llvm.ptr, i8) -> ()
  llvm.intr.lifetime.start %arg2 : !llvm.ptr
  llvm.intr.lifetime.end %arg2 : !llvm.ptr
  llvm.intr.stackrestore %arg2 : !llvm.ptr
  llvm.intr.vastart %arg2 : !llvm.ptr
  llvm.intr.vaend %arg2 : !llvm.ptr
  llvm.intr.coro.resume %arg2 : !llvm.ptr
  llvm.intr.vacopy %arg2 to %arg2 : !llvm.ptr, !llvm.ptr
  llvm.return
}
// -----
llvm.func @intrinsics9(%arg0: i32, %arg1: i64, %arg2: !llvm.ptr) {
  %0 = llvm.intr.stacksave : !llvm.ptr
  %1 = llvm.intr.invariant.start 4, %arg2 : !llvm.ptr
  llvm.intr.invariant.end %arg2, 4, %arg2 : !llvm.ptr
  %2 = llvm.intr.launder.invariant.group %arg2 : !llvm.ptr
  %3 = llvm.intr.strip.invariant.group %arg2 : !llvm.ptr
  %4 = "llvm.intr.threadlocal.address"(%arg2) : (!llvm.ptr) -> !llvm.ptr
  %5 = llvm.intr.ptrmask %arg2, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
  "llvm.intr.prefetch"(%arg2) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  %6 = "llvm.intr.annotation"(%arg0, %arg2, %arg2, %arg0) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  %7 = "llvm.intr.ptr.annotation"(%arg2, %arg2, %arg2, %arg0, %arg2) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  "llvm.intr.var.annotation"(%arg2, %arg2, %arg2, %arg0, %arg2) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  %8 = llvm.intr.eh.typeid.for %arg2 : (!llvm.ptr) -> i32
  llvm.return
}
// -----
llvm.func @intrinsics10() {
  llvm.intr.trap
  llvm.intr.debugtrap
  llvm.intr.ubsantrap <{failureKind = 3 : i8}>
  llvm.return
}
// -----
llvm.func @intrinsics11(%arg0: i1, %arg1: i32, %arg2: f32, %arg3: f64, %arg4: !llvm.ptr, %arg5: !llvm.token) {
  %0 = llvm.intr.coro.id %arg1, %arg4, %arg4, %arg4 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %1 = llvm.intr.coro.begin %arg5, %arg4 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %2 = llvm.intr.coro.free %arg5, %arg4 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %3 = llvm.intr.coro.size : i64
  %4 = llvm.intr.coro.align : i64
  %5 = llvm.intr.coro.save %arg4 : (!llvm.ptr) -> !llvm.token
  %6 = llvm.intr.coro.suspend %arg5, %arg0 : i8
  %7 = llvm.intr.coro.end %arg4, %arg0, %arg5 : (!llvm.ptr, i1, !llvm.token) -> i1
  %8 = llvm.intr.coro.promise %arg4, %arg1, %arg0 : (!llvm.ptr, i32, i1) -> !llvm.ptr
  %9 = llvm.intr.experimental.constrained.fpext %arg2 strict : f32 to f64
  %10 = llvm.intr.experimental.constrained.fptrunc %arg3 dynamic ignore : f64 to f32
  %11 = llvm.intr.experimental.constrained.sitofp %arg1 tonearest maytrap : i32 to f32
  llvm.return
}
// -----
llvm.func @intrinsics12(%arg0: i32) {
  %0 = llvm.intr.experimental.constrained.uitofp %arg0 tonearest maytrap : i32 to f32
  llvm.return
}
// -----
llvm.func @intrinsics13(%arg0: i64, %arg1: !llvm.ptr, %arg2: vector<4xi1>, %arg3: vector<4xf32>, %arg4: vector<4x!llvm.ptr>, %arg5: vector<[4]xf32>) {
  %0 = llvm.intr.masked.load %arg1, %arg2, %arg3 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %arg3, %arg1, %arg2 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  %1 = llvm.intr.masked.gather %arg4, %arg2, %arg3 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.scatter %arg3, %arg4, %arg2 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  %2 = "llvm.intr.masked.expandload"(%arg1, %arg2, %arg3) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.masked.compressstore"(%arg3, %arg1, %arg2) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  %3 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i64, i64 to vector<4xi1>
  %4 = llvm.intr.stepvector : vector<4xi32>
  %5 = "llvm.intr.vscale"() : () -> i64
  %6 = llvm.intr.vector.extract %arg5[0] : vector<4xf32> from vector<[4]xf32>
  %7 = llvm.intr.vector.insert %arg3, %arg5[4] : vector<4xf32> into vector<[4]xf32>
  %8 = "llvm.intr.vector.interleave2"(%arg3, %arg3) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
  llvm.return
}
// -----
llvm.func @intrinsics14(%arg0: vector<4xi32>, %arg1: vector<4xf32>) {
  %0 = "llvm.intr.vector.deinterleave2"(%arg1) : (vector<4xf32>) -> !llvm.struct<(vector<2xf32>, vector<2xf32>)>
  %1 = "llvm.intr.vector.reduce.add"(%arg0) : (vector<4xi32>) -> i32
  %2 = "llvm.intr.vector.reduce.and"(%arg0) : (vector<4xi32>) -> i32
  %3 = "llvm.intr.vector.reduce.mul"(%arg0) : (vector<4xi32>) -> i32
  %4 = "llvm.intr.vector.reduce.or"(%arg0) : (vector<4xi32>) -> i32
  %5 = "llvm.intr.vector.reduce.smax"(%arg0) : (vector<4xi32>) -> i32
  %6 = "llvm.intr.vector.reduce.smin"(%arg0) : (vector<4xi32>) -> i32
  %7 = "llvm.intr.vector.reduce.umax"(%arg0) : (vector<4xi32>) -> i32
  %8 = "llvm.intr.vector.reduce.umin"(%arg0) : (vector<4xi32>) -> i32
  %9 = "llvm.intr.vector.reduce.xor"(%arg0) : (vector<4xi32>) -> i32
  %10 = llvm.intr.vector.reduce.fmax(%arg1) : (vector<4xf32>) -> f32
  %11 = llvm.intr.vector.reduce.fmaximum(%arg1) : (vector<4xf32>) -> f32
  llvm.return
}
// -----
llvm.func @intrinsics15(%arg0: i64, %arg1: f32, %arg2: !llvm.ptr, %arg3: vector<4xf32>) {
  %0 = llvm.intr.vector.reduce.fmin(%arg3) : (vector<4xf32>) -> f32
  %1 = llvm.intr.vector.reduce.fminimum(%arg3) : (vector<4xf32>) -> f32
  %2 = "llvm.intr.vector.reduce.fadd"(%arg1, %arg3) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %3 = "llvm.intr.vector.reduce.fmul"(%arg1, %arg3) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %4 = llvm.intr.matrix.column.major.load %arg2, <stride = %arg0> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
  llvm.intr.matrix.column.major.store %arg3, %arg2, <stride = %arg0> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64
  %5 = llvm.intr.matrix.multiply %arg3, %arg3 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %6 = llvm.intr.matrix.transpose %arg3 {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
  llvm.return
}
// -----
llvm.func @intrinsics16(%arg0: i32, %arg1: vector<4xi1>, %arg2: vector<4xi32>) {
  %0 = "llvm.intr.vp.add"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %1 = "llvm.intr.vp.and"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %2 = "llvm.intr.vp.ashr"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %3 = "llvm.intr.vp.lshr"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %4 = "llvm.intr.vp.mul"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %5 = "llvm.intr.vp.or"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %6 = "llvm.intr.vp.sdiv"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %7 = "llvm.intr.vp.shl"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %8 = "llvm.intr.vp.smax"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %9 = "llvm.intr.vp.smin"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %10 = "llvm.intr.vp.srem"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %11 = "llvm.intr.vp.sub"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  llvm.return
}
// -----
llvm.func @intrinsics17(%arg0: i32, %arg1: vector<4xi1>, %arg2: vector<4xi32>, %arg3: vector<4xf32>) {
  %0 = "llvm.intr.vp.udiv"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %1 = "llvm.intr.vp.umax"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %2 = "llvm.intr.vp.umin"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %3 = "llvm.intr.vp.urem"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %4 = "llvm.intr.vp.xor"(%arg2, %arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  %5 = "llvm.intr.vp.fadd"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %6 = "llvm.intr.vp.fdiv"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %7 = "llvm.intr.vp.fmul"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %8 = "llvm.intr.vp.frem"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %9 = "llvm.intr.vp.fsub"(%arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %10 = "llvm.intr.vp.fneg"(%arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %11 = "llvm.intr.vp.fma"(%arg3, %arg3, %arg3, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  llvm.return
}
// -----
llvm.func @intrinsics18(%arg0: i32, %arg1: vector<4xi1>, %arg2: vector<4xi32>, %arg3: vector<4xi64>, %arg4: vector<4xf32>, %arg5: vector<4xf64>, %arg6: vector<4x!llvm.ptr>) {
  %0 = "llvm.intr.vp.fmuladd"(%arg4, %arg4, %arg4, %arg1, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %1 = "llvm.intr.vp.sext"(%arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  %2 = "llvm.intr.vp.zext"(%arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  %3 = "llvm.intr.vp.trunc"(%arg3, %arg1, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi32>
  %4 = "llvm.intr.vp.fpext"(%arg4, %arg1, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
  %5 = "llvm.intr.vp.fptrunc"(%arg5, %arg1, %arg0) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xf32>
  %6 = "llvm.intr.vp.fptosi"(%arg4, %arg1, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
  %7 = "llvm.intr.vp.fptoui"(%arg4, %arg1, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
  %8 = "llvm.intr.vp.sitofp"(%arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
  %9 = "llvm.intr.vp.uitofp"(%arg2, %arg1, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
  %10 = "llvm.intr.vp.ptrtoint"(%arg6, %arg1, %arg0) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
  %11 = "llvm.intr.vp.inttoptr"(%arg3, %arg1, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
  llvm.return
}
// -----
llvm.func @intrinsics19(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr, %arg3: vector<4xi1>, %arg4: vector<4xi32>, %arg5: vector<4xf32>) {
  %0 = "llvm.intr.vp.load"(%arg2, %arg3, %arg0) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.store"(%arg5, %arg2, %arg3, %arg0) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
  %1 = "llvm.intr.vp.reduce.add"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %2 = "llvm.intr.vp.reduce.and"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %3 = "llvm.intr.vp.reduce.mul"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %4 = "llvm.intr.vp.reduce.or"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %5 = "llvm.intr.vp.reduce.smax"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %6 = "llvm.intr.vp.reduce.smin"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %7 = "llvm.intr.vp.reduce.umax"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %8 = "llvm.intr.vp.reduce.umin"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %9 = "llvm.intr.vp.reduce.xor"(%arg0, %arg4, %arg3, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %10 = "llvm.intr.vp.reduce.fadd"(%arg1, %arg5, %arg3, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  llvm.return
}
// -----
llvm.func @intrinsics20(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: !llvm.ptr, %arg4: vector<4xi1>, %arg5: vector<4xf32>) {
  %0 = "llvm.intr.vp.reduce.fmax"(%arg2, %arg5, %arg4, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %1 = "llvm.intr.vp.reduce.fmin"(%arg2, %arg5, %arg4, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %2 = "llvm.intr.vp.reduce.fmul"(%arg2, %arg5, %arg4, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %3 = "llvm.intr.vp.merge"(%arg4, %arg5, %arg5, %arg0) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  %4 = "llvm.intr.vp.select"(%arg4, %arg5, %arg5, %arg0) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  %5 = "llvm.intr.experimental.vp.strided.load"(%arg3, %arg1, %arg4, %arg0) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.experimental.vp.strided.store"(%arg5, %arg3, %arg1, %arg4, %arg0) : (vector<4xf32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
  llvm.return
}
