memref.global "private" constant @g : memref<2xi4> = dense<[1,2]> {alignment = 8}
memref.global @u : memref<2xi4> = uninitialized
func.func @f(%m: memref<4x?xf32>, %i: index, %t: memref<1xi32>, %u: memref<*xf32>, %b: memref<64xi8>, %f: f32, %s: memref<1xi32>) {
  %a = memref.alloc() : memref<4xf32>
  %ra = memref.realloc %a : memref<4xf32> to memref<8xf32>
  %x = memref.assume_alignment %a, 4 : memref<4xf32>
  %d:2 = memref.distinct_objects %a, %t : memref<4xf32>, memref<1xi32>
  %r = memref.alloca_scope -> (f32) { memref.alloca_scope.return %f : f32 } {a}
  memref.alloca_scope { }
  %c = memref.memory_space_cast %a : memref<4xf32> to memref<4xf32, 1>
  memref.dma_start %m[%i,%i], %c[%i], %i, %t[%i], %i, %i : memref<4x?xf32>, memref<4xf32,1>, memref<1xi32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
  %e:6 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %e1:4 = memref.extract_strided_metadata %a : memref<4xf32> -> memref<f32>, index, index, index
  %g = memref.generic_atomic_rmw %a[%i] : memref<4xf32> { ^bb0(%v: f32): memref.atomic_yield %v : f32 } {a}
  memref.prefetch %a[%i], write, locality<2>, instr : memref<4xf32>
  %tr = memref.transpose %m (i,j)->(j,i) {a} : memref<4x?xf32> to memref<?x4xf32, strided<[1,?]>>
  %v = memref.view %b[%i][] : memref<64xi8> to memref<2xf32>
  %rs = memref.reshape %a(%s) : (memref<4xf32>, memref<1xi32>) -> memref<4xf32>
  %rc = memref.reinterpret_cast %a to offset:[0], sizes:[2], strides:[1] : memref<4xf32> to memref<2xf32>
  %ex = memref.expand_shape %a [[0,1]] output_shape [2,2] : memref<4xf32> into memref<2x2xf32>
  %co = memref.collapse_shape %ex [[0,1]] : memref<2x2xf32> into memref<4xf32>
  %rk = memref.rank %u : memref<*xf32>
  %dm = memref.dim %u, %i : memref<*xf32>
  %ca = memref.cast %a : memref<4xf32> to memref<*xf32>
  %sv = memref.subview %m[1, %i] [1, 2] [1, 1] : memref<4x?xf32> to memref<2xf32, strided<[1], offset: ?>>
  %st = memref.alloca(%i) {alignment = 16} : memref<?xf32>
  %gg = memref.get_global @g : memref<2xi4>
  %ld = memref.load %a[%i] {nontemporal = true} : memref<4xf32>
  memref.store %ld, %st[%i] : memref<?xf32>
  %am = memref.atomic_rmw addf %f, %a[%i] : (f32, memref<4xf32>) -> f32
  memref.copy %a, %st : memref<4xf32> to memref<?xf32>
  memref.dma_wait %t[%i], %i : memref<1xi32>
  memref.dealloc %ra : memref<8xf32>
  return
}
