// Moving lanes.
// => ( 9, 9, 9 ) ( 9, 9 ) ( 4, -2 ) 9 ( 4, -1, 1, -2, 2 ) ( 2, 259 ) ( 1, -1, -2, 4 ) ( -1, 2, -2,
// => 259 ) ( 4, 9, 2 ) ( 1, 0, 3, 1 ) ( 0, 1, 2 ) ( 1, 1, 1, 0 ) ( 1, 0, 0 ), ( )
func.func @on(%a: vector<4xi16>, %b: vector<2xi16>, %x: i16, %at: index) {
  %0 = vector.broadcast %x : i16 to vector<3xi16>
  vector.print %0 : vector<3xi16>
  %only = vector.broadcast %x : i16 to vector<i16>
  %one = vector.shape_cast %only : vector<i16> to vector<1xi16>
  %1 = vector.broadcast %one : vector<1xi16> to vector<2xi16>
  vector.print %1 : vector<2xi16>
  %lane = vector.extract %a[%at] : i16 from vector<4xi16>
  %2 = vector.insert %lane, %b[0] : i16 into vector<2xi16>
  vector.print %2 : vector<2xi16>
  %scalar = vector.extract %only[] : i16 from vector<i16>
  vector.print %scalar : i16
  %3 = vector.shuffle %b, %a [5, 0, 2, 1, 3] : vector<2xi16>, vector<4xi16>
  vector.print %3 : vector<5xi16>
  %4 = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<4xi16> to vector<2xi16>
  vector.print %4 : vector<2xi16>
  %5 = vector.insert_strided_slice %b, %a {offsets = [1], strides = [1]} : vector<2xi16> into vector<4xi16>
  vector.print %5 : vector<4xi16>
  %6 = vector.interleave %b, %4 : vector<2xi16> -> vector<4xi16>
  vector.print %6 : vector<4xi16>
  %even, %odd = vector.deinterleave %a : vector<4xi16> -> vector<2xi16>
  %p, %q = vector.to_elements %odd : vector<2xi16>
  %7 = vector.from_elements %q, %x, %p : vector<3xi16>
  vector.print %7 : vector<3xi16>
  %8 = vector.bitcast %even : vector<2xi16> to vector<4xi8>
  vector.print %8 : vector<4xi8>
  %9 = vector.step : vector<3xindex>
  vector.print %9 : vector<3xindex>
  %10 = vector.create_mask %at : vector<4xi1>
  vector.print %10 : vector<4xi1>
  %11 = vector.constant_mask [1] : vector<3xi1>
  vector.print %11 : vector<3xi1> punctuation <comma>
  vector.print punctuation <open>
  vector.print punctuation <close>
  return
}
func.func @run() {
  %a = arith.constant dense<[1, 2, 259, 4]> : vector<4xi16>
  %b = arith.constant dense<[-1, -2]> : vector<2xi16>
  %x = arith.constant 9 : i16
  %at = arith.constant 3 : index
  call @on(%a, %b, %x, %at) : (vector<4xi16>, vector<2xi16>, i16, index) -> ()
  return
}
// -----
// Reductions.
// => ( 18, -90, 5, -3, -3, 6, 4, -1, -12, 5 ) ( 3.5, -6, -2, 4, -2, 4, 6, 22.75 ) ( 4.5, 1, 22 )
func.func @run() {
  %i = arith.constant dense<[6, -3, 5]> : vector<3xi32>
  %f = arith.constant dense<[1.5, -2.0, 4.0]> : vector<3xf32>
  %ten = arith.constant 10 : i32
  %half = arith.constant 0.5 : f32
  %0 = vector.reduction <add>, %i, %ten : vector<3xi32> into i32
  %1 = vector.reduction <mul>, %i : vector<3xi32> into i32
  %2 = vector.reduction <minui>, %i : vector<3xi32> into i32
  %3 = vector.reduction <minsi>, %i, %ten : vector<3xi32> into i32
  %4 = vector.reduction <maxui>, %i : vector<3xi32> into i32
  %5 = vector.reduction <maxsi>, %i : vector<3xi32> into i32
  %6 = vector.reduction <and>, %i : vector<3xi32> into i32
  %7 = vector.reduction <or>, %i : vector<3xi32> into i32
  %8 = vector.reduction <xor>, %i, %ten : vector<3xi32> into i32
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %9 = vector.mask %mask { vector.reduction <minsi>, %i : vector<3xi32> into i32 } : vector<3xi1> -> i32
  %integers = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : vector<10xi32>
  vector.print %integers : vector<10xi32>
  %10 = vector.reduction <add>, %f : vector<3xf32> into f32
  %11 = vector.reduction <mul>, %f, %half : vector<3xf32> into f32
  %12 = vector.reduction <minnumf>, %f : vector<3xf32> into f32
  %13 = vector.reduction <maxnumf>, %f : vector<3xf32> into f32
  %14 = vector.reduction <minimumf>, %f, %half : vector<3xf32> into f32
  %15 = vector.reduction <maximumf>, %f fastmath<nnan> : vector<3xf32> into f32
  %16 = vector.mask %mask { vector.reduction <add>, %f, %half : vector<3xf32> into f32 } : vector<3xi1> -> f32
  %17 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %f, %f, %half : vector<3xf32>, vector<3xf32> into f32
  %floats = vector.from_elements %10, %11, %12, %13, %14, %15, %16, %17 : vector<8xf32>
  vector.print %floats : vector<8xf32>
  %18 = vector.fma %f, %f, %f : vector<3xf32>
  %19 = vector.outerproduct %f, %half, %18 : vector<3xf32>, f32
  vector.print %19 : vector<3xf32>
  return
}
// -----
// MLIR differs: its passes do not lower these.
// => 18 ( 6, 3, 8 ) ( 8 ) ( 10, 16, 13 ) ( 13 )
func.func @run() {
  %i = arith.constant dense<[6, -3, 5]> : vector<3xi32>
  %ten = arith.constant 10 : i32
  %start = arith.constant dense<10> : vector<i32>
  %0 = vector.multi_reduction <add>, %i, %ten [0] : vector<3xi32> to i32
  vector.print %0 : i32
  %1, %2 = vector.scan <add>, %i, %start {inclusive = true, reduction_dim = 0} : vector<3xi32>, vector<i32>
  vector.print %1 : vector<3xi32>
  vector.print %2 : vector<i32>
  %3, %4 = vector.scan <add>, %i, %start {inclusive = false, reduction_dim = 0} : vector<3xi32>, vector<i32>
  vector.print %3 : vector<3xi32>
  vector.print %4 : vector<i32>
  return
}
// -----
// Accesses to memory.
// => ( 4, -2, 6, 7 ) ( 4, -2, 5, 6 ) ( 11, -2, 8, 9 ) ( 2, 3, -9, -9 ) ( 1, -9, 9, -9 ) ( 10, 10,
// => 10, 10 ) ( -1, 1, 10, 10, -1, -3, 2, 7, -3, -4, 3, -1 ) ( -1, -2, -3, -4 )
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
func.func @on(%m: memref<?x?xi32>, %mask: vector<4xi1>, %other: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %padding = arith.constant -9 : i32
  %steps = arith.constant dense<[2, 100, -1, 0]> : vector<4xi32>
  %0 = vector.maskedload %m[%c1, %c0], %mask, %other : memref<?x?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %0 : vector<4xi32>
  %1 = vector.expandload %m[%c1, %c0], %mask, %other : memref<?x?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %1 : vector<4xi32>
  %2 = vector.gather %m[%c2, %c1][%steps], %mask, %other : memref<?x?xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %2 : vector<4xi32>
  %3 = vector.transfer_read %m[%c0, %c2], %padding : memref<?x?xi32>, vector<4xi32>
  vector.print %3 : vector<4xi32>
  %4 = vector.transfer_read %m[%c0, %c1], %padding, %mask {permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xi32>, vector<4xi32>
  vector.print %4 : vector<4xi32>
  %5 = vector.transfer_read %m[%c2, %c2], %padding {in_bounds = [true], permutation_map = affine_map<(i, j) -> (0)>} : memref<?x?xi32>, vector<4xi32>
  vector.print %5 : vector<4xi32>
  vector.maskedstore %m[%c0, %c0], %mask, %other : memref<?x?xi32>, vector<4xi1>, vector<4xi32>
  vector.compressstore %m[%c1, %c0], %mask, %other : memref<?x?xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %m[%c2, %c1][%steps], %mask, %other : memref<?x?xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  vector.transfer_write %3, %m[%c1, %c2] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xi32>, memref<?x?xi32>
  vector.transfer_write %5, %m[%c0, %c2] : vector<4xi32>, memref<?x?xi32>
  return
}
func.func @run() {
  %c0 = arith.constant 0 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %m = memref.cast %grid : memref<3x4xi32> to memref<?x?xi32>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %other = arith.constant dense<[-1, -2, -3, -4]> : vector<4xi32>
  call @on(%m, %mask, %other) : (memref<?x?xi32>, vector<4xi1>, vector<4xi32>) -> ()
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %all = vector.load %flat[%c0] : memref<12xi32>, vector<12xi32>
  vector.print %all : vector<12xi32>
  %rows = memref.alloc() : memref<2xvector<4xi32>>
  vector.store %other, %rows[%c0] : memref<2xvector<4xi32>>, vector<4xi32>
  %row = memref.load %rows[%c0] : memref<2xvector<4xi32>>
  vector.print %row : vector<4xi32>
  memref.dealloc %rows : memref<2xvector<4xi32>>
  return
}
// -----
// MLIR differs: its vectors are packed where its elements are not.
// => ( 1, 2, 3, 4 ) 4 ( 1, 2, 3, 4 )
func.func @run() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %nibbles = memref.alloc() : memref<4xi4>
  %odd = memref.alloca() : memref<4xi24>
  affine.for %i = 0 to 4 {
    %n = affine.apply affine_map<(d) -> (d + 1)>(%i)
    %v = arith.index_cast %n : index to i4
    memref.store %v, %nibbles[%i] : memref<4xi4>
  }
  %r = vector.load %nibbles[%c0] : memref<4xi4>, vector<4xi4>
  %e = arith.extui %r : vector<4xi4> to vector<4xi24>
  vector.print %e : vector<4xi24>
  vector.store %e, %odd[%c0] : memref<4xi24>, vector<4xi24>
  %last = memref.load %odd[%c3] : memref<4xi24>
  vector.print %last : i24
  %back = vector.load %odd[%c0] : memref<4xi24>, vector<4xi24>
  vector.print %back : vector<4xi24>
  memref.dealloc %nibbles : memref<4xi4>
  return
}
