// Each function of one argument.
// => ( 0.5, 0.75 ) ( 1.0472, 0.722734 ) ( 0.523599, 0.848062 ) ( 0.463648, 0.643501 ) ( 1, 1 ) (
// => 0.877583, 0.731689 ) ( 1.12763, 1.29468 ) ( 1.64872, 2.117 ) ( 1.41421, 1.68179 ) ( 0, 0 ) (
// => -0.693147, -0.287682 ) ( -0.30103, -0.124939 ) ( -1, -0.415037 ) ( 1, 1 ) ( 0, 1 ) ( 1.41421,
// => 1.1547 ) ( 0.479426, 0.681639 ) ( 0.521095, 0.822317 ) ( 0.707107, 0.866025 ) ( 0.546302,
// => 0.931596 ) ( 0.462117, 0.635149 ) ( 0, 0 ) ( 0.481212, 0.693147 ) ( 0.549306, 0.972955 ) (
// => 0.793701, 0.90856 ) ( 0.5205, 0.711156 ) ( 0.4795, 0.288844 ) ( 0.648721, 1.117 ) ( 0.405465,
// => 0.559616 )
func.func @run() {
  %x = arith.constant dense<[0.5, 0.75]> : vector<2xf64>
  %absf = math.absf %x : vector<2xf64>
  vector.print %absf : vector<2xf64>
  %acos = math.acos %x : vector<2xf64>
  vector.print %acos : vector<2xf64>
  %asin = math.asin %x : vector<2xf64>
  vector.print %asin : vector<2xf64>
  %atan = math.atan %x : vector<2xf64>
  vector.print %atan : vector<2xf64>
  %ceil = math.ceil %x : vector<2xf64>
  vector.print %ceil : vector<2xf64>
  %cos = math.cos %x : vector<2xf64>
  vector.print %cos : vector<2xf64>
  %cosh = math.cosh %x : vector<2xf64>
  vector.print %cosh : vector<2xf64>
  %exp = math.exp %x : vector<2xf64>
  vector.print %exp : vector<2xf64>
  %exp2 = math.exp2 %x : vector<2xf64>
  vector.print %exp2 : vector<2xf64>
  %floor = math.floor %x : vector<2xf64>
  vector.print %floor : vector<2xf64>
  %log = math.log %x : vector<2xf64>
  vector.print %log : vector<2xf64>
  %log10 = math.log10 %x : vector<2xf64>
  vector.print %log10 : vector<2xf64>
  %log2 = math.log2 %x : vector<2xf64>
  vector.print %log2 : vector<2xf64>
  %round = math.round %x : vector<2xf64>
  vector.print %round : vector<2xf64>
  %roundeven = math.roundeven %x : vector<2xf64>
  vector.print %roundeven : vector<2xf64>
  %rsqrt = math.rsqrt %x : vector<2xf64>
  vector.print %rsqrt : vector<2xf64>
  %sin = math.sin %x : vector<2xf64>
  vector.print %sin : vector<2xf64>
  %sinh = math.sinh %x : vector<2xf64>
  vector.print %sinh : vector<2xf64>
  %sqrt = math.sqrt %x : vector<2xf64>
  vector.print %sqrt : vector<2xf64>
  %tan = math.tan %x : vector<2xf64>
  vector.print %tan : vector<2xf64>
  %tanh = math.tanh %x : vector<2xf64>
  vector.print %tanh : vector<2xf64>
  %trunc = math.trunc %x : vector<2xf64>
  vector.print %trunc : vector<2xf64>
  %asinh = math.asinh %x : vector<2xf64>
  vector.print %asinh : vector<2xf64>
  %atanh = math.atanh %x : vector<2xf64>
  vector.print %atanh : vector<2xf64>
  %cbrt = math.cbrt %x : vector<2xf64>
  vector.print %cbrt : vector<2xf64>
  %erf = math.erf %x : vector<2xf64>
  vector.print %erf : vector<2xf64>
  %erfc = math.erfc %x : vector<2xf64>
  vector.print %erfc : vector<2xf64>
  %expm1 = math.expm1 %x : vector<2xf64>
  vector.print %expm1 : vector<2xf64>
  %log1p = math.log1p %x : vector<2xf64>
  vector.print %log1p : vector<2xf64>
  return
}
// -----
// The others.
// => ( 1.5668, 2.24554, -2.5, -4.75, 0.16, 0.598472, -0.801144, 0.25 )
func.func @on(%x: f32, %y: f32, %z: f32) {
  %0 = math.acosh %x : f32
  %1 = math.atan2 %x, %y : f32
  %2 = math.copysign %x, %y : f32
  %3 = math.fma %x, %y, %z : f32
  %4 = math.powf %x, %y : f32
  %5, %6 = math.sincos %x : f32
  %7 = math.clampf %x to [%y, %z] : f32
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7 : vector<8xf32>
  vector.print %all : vector<8xf32>
  return
}
func.func @run() {
  %x = arith.constant 2.5 : f32
  %y = arith.constant -2.0 : f32
  %z = arith.constant 0.25 : f32
  func.call @on(%x, %y, %z) : (f32, f32, f32) -> ()
  return
}
// -----
// MLIR differs: it lowers neither `isinf` nor `isnormal`.
// => ( 1, 1, 1, 0, 0 ) ( 0, 0, 0, 1, 0 ) ( 1, 0, 0, 0, 0 )
func.func @run() {
  %kinds = arith.constant dense<[1.0, 0.0, 1.0e-40, 0xFF800000, 0x7FC00000]> : vector<5xf32>
  %finite = math.isfinite %kinds : vector<5xf32>
  vector.print %finite : vector<5xi1>
  %infinite = math.isinf %kinds : vector<5xf32>
  vector.print %infinite : vector<5xi1>
  %normal = math.isnormal %kinds : vector<5xf32>
  vector.print %normal : vector<5xi1>
  return
}
// -----
// Powers with any exponent.
// => ( 81, -8, 0, -1, 1, 1 ) 1024 ( 0.125, -27, 1 ) 0.25
func.func @run() {
  %bases = arith.constant dense<[3, -2, 2, -1, 1, 0]> : vector<6xi16>
  %exponents = arith.constant dense<[4, 3, -1, -3, -2, 0]> : vector<6xi16>
  %0 = math.ipowi %bases, %exponents : vector<6xi16>
  vector.print %0 : vector<6xi16>
  %two = arith.constant 2 : i64
  %ten = arith.constant 10 : i64
  %1 = math.ipowi %two, %ten : i64
  vector.print %1 : i64
  %floats = arith.constant dense<[2.0, -3.0, 0.0]> : vector<3xf32>
  %powers = arith.constant dense<[-3, 3, 0]> : vector<3xi64>
  %2 = math.fpowi %floats, %powers : vector<3xf32>, vector<3xi64>
  vector.print %2 : vector<3xf32>
  %half = arith.constant 0.5 : f64
  %3 = math.fpowi %half, %two : f64, i64
  vector.print %3 : f64
  return
}
// -----
// MLIR differs: the module's own functions take the place of the C library's.
// => 0.5 0.793701 7 0.462117 2.14872 0.5
func.func private @cbrt(%x: f64) -> f64 {
  return %x : f64
}
func.func private @tanh(%x: i32) -> i32 {
  return %x : i32
}
func.func private @exp(%x: f64) -> f64 {
  %y = math.exp %x : f64
  %sum = arith.addf %x, %y : f64
  return %sum : f64
}
func.func @sin(%x: f64) -> f64 {
  return %x : f64
}
func.func @on(%x: f64, %n: i32) {
  %0 = func.call @cbrt(%x) : (f64) -> f64
  vector.print %0 : f64
  %1 = math.cbrt %x : f64
  vector.print %1 : f64
  %2 = func.call @tanh(%n) : (i32) -> i32
  vector.print %2 : i32
  %3 = math.tanh %x : f64
  vector.print %3 : f64
  %4 = func.call @exp(%x) : (f64) -> f64
  vector.print %4 : f64
  return
}
func.func @run() {
  %half = arith.constant 0.5 : f64
  %seven = arith.constant 7 : i32
  func.call @on(%half, %seven) : (f64, i32) -> ()
  %own = func.call @sin(%half) : (f64) -> f64
  vector.print %own : f64
  return
}
