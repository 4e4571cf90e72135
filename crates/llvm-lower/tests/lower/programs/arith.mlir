// Divisions that round, on every pair of signs.
// => ( 2, -3, -3, 2, 2, -2, 0, -128 ) ( 3, -2, -2, 3, 2, -2, 0, -128 ) ( 3, 83, 1, 1, 2, 84, 0, 128 )
func.func @run() {
  %a = arith.constant dense<[7, -7, 7, -7, 6, -6, 0, -128]> : vector<8xi8>
  %b = arith.constant dense<[3, 3, -3, -3, 3, 3, -5, 1]> : vector<8xi8>
  %floor = arith.floordivsi %a, %b : vector<8xi8>
  vector.print %floor : vector<8xi8>
  %ceil = arith.ceildivsi %a, %b : vector<8xi8>
  vector.print %ceil : vector<8xi8>
  %up = arith.ceildivui %a, %b : vector<8xi8>
  %wide = arith.extui %up : vector<8xi8> to vector<8xi32>
  vector.print %wide : vector<8xi32>
  return
}
// -----
// Integers, one op at a time.
// => ( 107, -97, 7, 0 ) ( 93, -103, 3, -2 ) ( -68, -44, 10, -1 ) ( 14, -33, 2, -1 ) ( 14, 52, 2, -1
// => ) ( 2, -1, 1, 0 ) ( 2, 0, 1, 0 ) ( 4, 0, 0, 1 ) ( 103, -97, 7, -1 ) ( 99, -97, 7, -2 ) ( 0,
// => -32, 20, -2 ) ( 0, -13, 1, -1 ) ( 0, 19, 1, 127 ) ( 100, 3, 5, 1 ) ( 100, -100, 5, -1 ) ( 7,
// => -100, 2, -1 ) ( 7, 3, 2, 1 ) ( -68, -44, 10, -1 ) ( 2, -2, 0, -1 ) ( -68, -44, 10, -1 ) ( 2,
// => 1, 0, 0 ) ( 107, -97, 7, 0 ) ( 7, -100, 2, -1 ) ( 100, 100, 5, 1 ) ( 1, 0, 5, 0 ) ( 2, 2, 0, 0
// => ) ( 3, 4, 2, 8 ) ( 0, 0, 0, 1 ) ( 1, 1, 1, 1 )
func.func @run() {
  %a = arith.constant dense<[100, -100, 5, -1]> : vector<4xi8>
  %b = arith.constant dense<[7, 3, 2, 1]> : vector<4xi8>
  %0 = arith.addi %a, %b overflow<nsw> : vector<4xi8>
  %1 = arith.subi %a, %b : vector<4xi8>
  %2 = arith.muli %a, %b : vector<4xi8>
  %3 = arith.divsi %a, %b : vector<4xi8>
  %4 = arith.divui %a, %b : vector<4xi8>
  %5 = arith.remsi %a, %b : vector<4xi8>
  %6 = arith.remui %a, %b : vector<4xi8>
  %7 = arith.andi %a, %b : vector<4xi8>
  %8 = arith.ori %a, %b : vector<4xi8>
  %9 = arith.xori %a, %b : vector<4xi8>
  %10 = arith.shli %a, %b : vector<4xi8>
  %11 = arith.shrsi %a, %b : vector<4xi8>
  %12 = arith.shrui %a, %b : vector<4xi8>
  %13 = arith.maxsi %a, %b : vector<4xi8>
  %14 = arith.maxui %a, %b : vector<4xi8>
  %15 = arith.minsi %a, %b : vector<4xi8>
  %16 = arith.minui %a, %b : vector<4xi8>
  %17, %18 = arith.mulsi_extended %a, %b : vector<4xi8>
  %19, %20 = arith.mului_extended %a, %b : vector<4xi8>
  %21, %carry = arith.addui_extended %a, %b : vector<4xi8>, vector<4xi1>
  %less = arith.cmpi slt, %a, %b : vector<4xi8>
  %above = arith.cmpi ugt, %a, %b : vector<4xi8>
  %22 = arith.select %less, %a, %b : vector<4xi1>, vector<4xi8>
  %23 = math.absi %a : vector<4xi8>
  %24 = math.ctlz %a : vector<4xi8>
  %25 = math.cttz %a : vector<4xi8>
  %26 = math.ctpop %a : vector<4xi8>
  func.call @show(%0, %1, %2) : (vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  func.call @show(%3, %4, %5) : (vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  func.call @show(%6, %7, %8) : (vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  func.call @show(%9, %10, %11) : (vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  func.call @show(%12, %13, %14) : (vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  func.call @show(%15, %16, %17) : (vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  func.call @show(%18, %19, %20) : (vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  func.call @show(%21, %22, %23) : (vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  func.call @show(%24, %25, %26) : (vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  vector.print %carry : vector<4xi1>
  vector.print %above : vector<4xi1>
  return
}
func.func @show(%a: vector<4xi8>, %b: vector<4xi8>, %c: vector<4xi8>) {
  vector.print %a : vector<4xi8>
  vector.print %b : vector<4xi8>
  vector.print %c : vector<4xi8>
  return
}
// -----
// The `index` dialect, and casts.
// => ( -19, -27, -92 ) ( -5, -6, -3 ) ( 1, -5, -5 ) ( -6, 4, -23 ) ( -23, 4, -368 ) ( -2, -2, 0 ) (
// => -19, -19, -2 ) ( 254, 254, 1 )
func.func @show(%a: index, %b: index, %c: index) {
  %all = vector.from_elements %a, %b, %c : vector<3xindex>
  %signed = arith.index_cast %all : vector<3xindex> to vector<3xi16>
  vector.print %signed : vector<3xi16>
  return
}
func.func @on(%a: index, %b: index, %byte: i8) {
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.divs %a, %b
  %4 = index.divu %a, %b
  %5 = index.rems %a, %b
  %6 = index.remu %a, %b
  %7 = index.ceildivs %a, %b
  %8 = index.ceildivu %a, %b
  %9 = index.floordivs %a, %b
  %10 = index.maxs %a, %b
  %11 = index.maxu %a, %b
  %12 = index.mins %a, %b
  %13 = index.minu %a, %b
  %14 = index.shl %a, %b
  %15 = index.shrs %a, %b
  %16 = index.shru %a, %b
  %17 = index.and %a, %b
  %18 = index.or %a, %b
  %19 = index.xor %a, %b
  %20 = index.casts %byte : i8 to index
  %21 = index.castu %byte : i8 to index
  %22 = arith.index_castui %byte : i8 to index
  %less = index.cmp ult(%a, %b)
  %yes = index.bool.constant true
  %differ = arith.xori %less, %yes : i1
  %23 = index.castu %differ : i1 to index
  func.call @show(%0, %1, %2) : (index, index, index) -> ()
  func.call @show(%3, %4, %5) : (index, index, index) -> ()
  func.call @show(%6, %7, %8) : (index, index, index) -> ()
  func.call @show(%9, %10, %11) : (index, index, index) -> ()
  func.call @show(%12, %13, %14) : (index, index, index) -> ()
  func.call @show(%15, %16, %17) : (index, index, index) -> ()
  func.call @show(%18, %19, %20) : (index, index, index) -> ()
  func.call @show(%21, %22, %23) : (index, index, index) -> ()
  return
}
func.func @run() {
  %a = index.constant -23
  %b = index.constant 4
  %byte = arith.constant -2 : i8
  func.call @on(%a, %b, %byte) : (index, index, i8) -> ()
  return
}
// -----
// Floats.
// => ( 1, 0, 0 ) ( 7.5, 0.5, 1 ) ( -2, 0, -1 ) ( 0, 0, 1 ) ( 1.5, 0, 0 ) ( 1132331008, 0,
// => 1132396544 )
func.func @run() {
  %a = arith.constant dense<[7.5, -0.0, 0x7FC00000]> : vector<3xf32>
  %b = arith.constant dense<[2.0, 0.5, 1.0]> : vector<3xf32>
  %0 = arith.addf %a, %b fastmath<contract> : vector<3xf32>
  %1 = arith.subf %0, %b : vector<3xf32>
  %2 = arith.mulf %1, %b : vector<3xf32>
  %3 = arith.divf %2, %a : vector<3xf32>
  %is_number = arith.cmpf ord, %3, %3 : vector<3xf32>
  vector.print %is_number : vector<3xi1>
  %4 = arith.maxnumf %a, %b : vector<3xf32>
  vector.print %4 : vector<3xf32>
  %5 = arith.minnumf %a, %b : vector<3xf32>
  %6 = arith.negf %5 : vector<3xf32>
  vector.print %6 : vector<3xf32>
  %7 = arith.maximumf %a, %b : vector<3xf32>
  %8 = arith.minimumf %7, %4 : vector<3xf32>
  %is_nan = math.isnan %8 : vector<3xf32>
  vector.print %is_nan : vector<3xi1>
  %9 = arith.remf %4, %b : vector<3xf32>
  %wide = arith.extf %9 : vector<3xf32> to vector<3xf64>
  vector.print %wide : vector<3xf64>
  %signed = arith.fptosi %6 : vector<3xf32> to vector<3xi8>
  %unsigned = arith.uitofp %signed : vector<3xi8> to vector<3xf64>
  %narrow = arith.truncf %unsigned : vector<3xf64> to vector<3xf32>
  %back = arith.fptoui %narrow : vector<3xf32> to vector<3xi16>
  %again = arith.sitofp %back : vector<3xi16> to vector<3xf32>
  %bits = arith.bitcast %again : vector<3xf32> to vector<3xi32>
  vector.print %bits : vector<3xi32>
  return
}
// -----
// MLIR differs: its rounding modes only state how the machine is set.
// => ( 1065353216, -1082130431, 1065353216, 2139095039, 0 ) ( 1065353217, -1082130432, 1065353217, 2139095040, 1 )
// => ( 1065353216, -1082130432, 1065353216, 2139095039, 0 ) ( 1065353216, -1082130432, 1065353217, 2139095040, 0 )
func.func @show(%floats: vector<5xf32>) {
  %bits = arith.bitcast %floats : vector<5xf32> to vector<5xi32>
  vector.print %bits : vector<5xi32>
  return
}
func.func @run() {
  %a = arith.constant dense<[1.00000001, -1.00000001, 0x3FF0000010000000, 1.0e100, 1.0e-100]> : vector<5xf64>
  %0 = arith.truncf %a downward : vector<5xf64> to vector<5xf32>
  func.call @show(%0) : (vector<5xf32>) -> ()
  %1 = arith.truncf %a upward : vector<5xf64> to vector<5xf32>
  func.call @show(%1) : (vector<5xf32>) -> ()
  %2 = arith.truncf %a toward_zero : vector<5xf64> to vector<5xf32>
  func.call @show(%2) : (vector<5xf32>) -> ()
  %3 = arith.truncf %a to_nearest_away : vector<5xf64> to vector<5xf32>
  func.call @show(%3) : (vector<5xf32>) -> ()
  return
}
// -----
// MLIR differs: it cannot widen most small floats.
// => ( 0.5, -6, 1.5 ) 448 ( 2, -24, 6 )
memref.global "private" constant @weights : memref<3xf4E2M1FN> = dense<[0.5, -6.0, 1.5]>
func.func @run() {
  %c0 = arith.constant 0 : index
  %weights = memref.get_global @weights : memref<3xf4E2M1FN>
  %small = vector.load %weights[%c0] : memref<3xf4E2M1FN>, vector<3xf4E2M1FN>
  %0 = arith.extf %small : vector<3xf4E2M1FN> to vector<3xf32>
  vector.print %0 : vector<3xf32>
  %largest = arith.constant 448.0 : f8E4M3FN
  %1 = arith.extf %largest : f8E4M3FN to f64
  vector.print %1 : f64
  %scale = arith.constant dense<4.0> : vector<3xf8E8M0FNU>
  %2 = arith.scaling_extf %small, %scale : vector<3xf4E2M1FN>, vector<3xf8E8M0FNU> to vector<3xf32>
  vector.print %2 : vector<3xf32>
  return
}
// -----
// Rounding to `bf16`: at both kinds of tie, past the largest number, and of a NaN.
// => 16256 16258 32640 1 1.67969
func.func @round(%bits: i32) -> bf16 {
  %exact = arith.bitcast %bits : i32 to f32
  %rounded = arith.truncf %exact : f32 to bf16
  return %rounded : bf16
}
func.func @show(%bits: i32) {
  %rounded = func.call @round(%bits) : (i32) -> bf16
  %result = arith.bitcast %rounded : bf16 to i16
  vector.print %result : i16
  return
}
func.func @square(%x: bf16) {
  %square = arith.mulf %x, %x : bf16
  vector.print %square : bf16
  return
}
func.func @run() {
  %down = arith.constant 0x3F808000 : i32
  %up = arith.constant 0x3F818000 : i32
  %largest = arith.constant 0x7F7FFFFF : i32
  %nan = arith.constant 0x7F800001 : i32
  func.call @show(%down) : (i32) -> ()
  func.call @show(%up) : (i32) -> ()
  func.call @show(%largest) : (i32) -> ()
  %rounded = func.call @round(%nan) : (i32) -> bf16
  %is_nan = arith.cmpf uno, %rounded, %rounded : bf16
  vector.print %is_nan : i1
  %x = arith.constant 1.3 : bf16
  func.call @square(%x) : (bf16) -> ()
  return
}
// -----
// MLIR differs: its library rounds an `f64` to `f32` first, and so twice.
// => 16257 16257
func.func @show(%bits: i64) {
  %exact = arith.bitcast %bits : i64 to f64
  %rounded = arith.truncf %exact : f64 to bf16
  %result = arith.bitcast %rounded : bf16 to i16
  vector.print %result : i16
  return
}
func.func @run() {
  %above_tie = arith.constant 0x3FF0100000000001 : i64
  %below_tie = arith.constant 0x3FF02FFFFFFFFFFF : i64
  func.call @show(%above_tie) : (i64) -> ()
  func.call @show(%below_tie) : (i64) -> ()
  return
}
// -----
// The parts of complex numbers.
// => 2.5 1.5
func.func @run() {
  %z = complex.constant [1.5 : f32, 2.5 : f32] : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %swapped = complex.create %im, %re : complex<f32>
  %first = complex.re %swapped : complex<f32>
  %second = complex.im %swapped : complex<f32>
  vector.print %first : f32
  vector.print %second : f32
  return
}
