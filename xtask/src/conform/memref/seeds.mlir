memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]> {alignment = 16}
memref.global @scratch : memref<4xf32> = uninitialized
memref.global "private" @outside : memref<f32>
func.func @f() {
  %0 = memref.get_global @table : memref<2x2xi32>
  %1 = memref.get_global @scratch : memref<4xf32>
  return
}
// -----
func.func @f(%n: index) {
  %0 = memref.alloc(%n) {alignment = 8} : memref<4x?xf32>
  %1 = memref.alloca(%n)[%n, %n] : memref<?xf32, strided<[?], offset: ?>>
  %2 = memref.alloc()[%n] : memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
  %3 = memref.alloc() : memref<4xf32>
  %4 = memref.realloc %3(%n) : memref<4xf32> to memref<?xf32>
  %5 = memref.realloc %4 {alignment = 32} : memref<?xf32> to memref<8xf32>
  memref.dealloc %5 : memref<8xf32>
  return
}
// -----
func.func @f(%x: f32, %i: index) {
  %0:2 = memref.alloca_scope -> (f32, index) {
    memref.alloca_scope.return %x, %i : f32, index
  }
  memref.alloca_scope {
    %1 = memref.alloca() : memref<f32>
  }
  return
}
// -----
func.func @f(%m: memref<4x?xf32>, %k: memref<4xi32>, %i: index, %x: f32, %n: i32) {
  %0 = memref.load %m[%i, %i] {nontemporal = true} : memref<4x?xf32>
  memref.store %x, %m[%i, %i] {alignment = 4} : memref<4x?xf32>
  memref.prefetch %m[%i, %i], write, locality<3>, data : memref<4x?xf32>
  %1 = memref.atomic_rmw maximumf %x, %m[%i, %i] : (f32, memref<4x?xf32>) -> f32
  %2 = memref.atomic_rmw maxu %n, %k[%i] : (i32, memref<4xi32>) -> i32
  %3 = memref.generic_atomic_rmw %k[%i] : memref<4xi32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %n : i32
    memref.atomic_yield %new : i32
  }
  return
}
// -----
func.func @f(%from: memref<2x2xf32>, %to: memref<4xf32, 1>, %tag: memref<1xi32>, %i: index) {
  memref.dma_start %from[%i, %i], %to[%i], %i, %tag[%i] : memref<2x2xf32>, memref<4xf32, 1>, memref<1xi32>
  memref.dma_start %to[%i], %from[%i, %i], %i, %tag[%i], %i, %i : memref<4xf32, 1>, memref<2x2xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %d: memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>, %i: index) {
  %0 = memref.subview %m[1, 0] [2, 2] [1, 2] : memref<4x4xf32> to memref<2x2xf32, strided<[4, 2], offset: 4>>
  %1 = memref.subview %m[0, 3] [4, 1] [1, 1] : memref<4x4xf32> to memref<4xf32, strided<[4], offset: 3>>
  %2 = memref.subview %m[%i, 0] [1, %i] [1, %i] : memref<4x4xf32> to memref<?xf32, strided<[?], offset: ?>>
  %3 = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<4x4xf32> to memref<f32>
  %4 = memref.subview %d[0, 0, 0] [1, 3, 1] [1, 1, 1]
    : memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>> to memref<1x3xf32, strided<[?, ?], offset: ?>>
  return
}
// -----
func.func @f(%m: memref<8xf32>, %u: memref<*xf32>, %i: index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [4, 1] : memref<8xf32> to memref<2x2xf32, strided<[4, 1]>>
  %1 = memref.reinterpret_cast %u to offset: [%i], sizes: [%i], strides: [2] : memref<*xf32> to memref<?xf32, strided<[?], offset: ?>>
  return
}
// -----
func.func @f(%m: memref<4xf32>, %d: memref<?xf32, strided<[2], offset: 1>>, %s: memref<f32>, %i: index) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  %2 = memref.expand_shape %d [[0, 1, 2]] output_shape [%i, 1, 3]
    : memref<?xf32, strided<[2], offset: 1>> into memref<?x1x3xf32, strided<[6, 6, 2], offset: 1>>
  %3 = memref.collapse_shape %2 [[0, 1], [2]]
    : memref<?x1x3xf32, strided<[6, 6, 2], offset: 1>> into memref<?x3xf32, strided<[6, 2], offset: 1>>
  %4 = memref.expand_shape %s [] output_shape [1, 1] : memref<f32> into memref<1x1xf32>
  %5 = memref.collapse_shape %4 [] : memref<1x1xf32> into memref<f32>
  return
}
// -----
func.func @f(%m: memref<2x2xf32>, %d: memref<4x?xf32>, %shape: memref<1xi32>, %bytes: memref<64xi8>, %i: index) {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x2xf32> to memref<2x2xf32, strided<[1, 2]>>
  %1 = memref.transpose %d (i, j) -> (i, j) : memref<4x?xf32> to memref<4x?xf32, strided<[?, 1]>>
  %2 = memref.reshape %m(%shape) : (memref<2x2xf32>, memref<1xi32>) -> memref<4xf32>
  %3 = memref.view %bytes[%i][%i] : memref<64xi8> to memref<4x?xf32>
  %4:6 = memref.extract_strided_metadata %d : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  return
}
// -----
func.func @f(%m: memref<4xf32>, %k: memref<4xi32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32, strided<[?], offset: ?>>
  %1 = memref.cast %m : memref<4xf32> to memref<*xf32>
  %2 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %3 = memref.memory_space_cast %1 : memref<*xf32> to memref<*xf32, 1>
  %4 = memref.assume_alignment %m, 16 : memref<4xf32>
  %5:2 = memref.distinct_objects %m, %k : memref<4xf32>, memref<4xi32>
  memref.copy %0, %2 : memref<?xf32, strided<[?], offset: ?>> to memref<4xf32, 1>
  return
}
