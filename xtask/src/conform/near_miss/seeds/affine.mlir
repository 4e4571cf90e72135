func.func @loops(%m: memref<8x?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to 8 step 2 {
    %0 = affine.for %j = max affine_map<(d0) -> (d0, 1)>(%i) to %n iter_args(%sum = %x) -> (f32) {
      %1 = affine.load %m[%i + 1, %j floordiv 2 + symbol(%n)] : memref<8x?xf32>
      affine.store %1, %m[%i, 0] : memref<8x?xf32>
      affine.yield %1 : f32
    }
  }
  return
}
// -----
func.func @maps(%n: index) {
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%i)[%n]
    %1 = affine.min affine_map<(d0)[s0] -> (d0, s0, 8)>(%0)[%n]
    %2 = affine.max affine_map<(d0) -> (d0, 0)>(%i)
  }
  return
}
// -----
func.func @conditions(%n: index, %x: f32) {
  affine.for %i = 0 to 8 {
    %0 = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>(%i)[%n] -> f32 {
      affine.yield %x : f32
    } else {
      affine.yield %x : f32
    }
    affine.if affine_set<(d0) : (d0 >= 0)>(%i) {
    }
  }
  return
}
// -----
func.func @parallel(%n: index, %x: f32) {
  %0 = affine.parallel (%i, %j) = (0, max(1, %n)) to (8, min(symbol(%n), 16)) step (2, 1) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  affine.parallel (%i) = (0) to (4) {
  }
  return
}
// -----
func.func @vectors(%m: memref<8x8xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %0 = affine.vector_load %m[%i, symbol(%n)] : memref<8x8xf32>, vector<4xf32>
    affine.vector_store %0, %m[%i, 1] : memref<8x8xf32>, vector<4xf32>
    affine.prefetch %m[%i, %i + 2], read, locality<3>, data : memref<8x8xf32>
  }
  return
}
// -----
func.func @transfers(%from: memref<64xf32>, %to: memref<8x8xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.dma_start %from[%i * 8], %to[%i, 0], %tag[0], %n : memref<64xf32>, memref<8x8xf32, 1>, memref<1xi32>
    affine.dma_start %to[%i, 0], %from[%i], %tag[0], %n, %n, %n : memref<8x8xf32, 1>, memref<64xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  return
}
// -----
func.func @indices(%i: index, %n: index) {
  %0:3 = affine.delinearize_index %i into (2, %n, 4) : index, index, index
  %1:2 = affine.delinearize_index %i into (8) : index, index
  %2 = affine.linearize_index disjoint [%0#0, %0#1, %0#2] by (2, %n, 4) : index
  %3 = affine.linearize_index [%i, %i] by (%n) : index
  return
}
