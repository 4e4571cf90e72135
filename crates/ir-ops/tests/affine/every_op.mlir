#tile = affine_map<(i)[n] -> (i + 32, n)>
func.func @every_op(%a: memref<?x?xf32>, %fast: memref<64xf32, 1>, %tag: memref<1xi32>, %n: index) -> f32 {
  %zero = arith.constant 0.0 : f32
  %total = affine.for %i = 0 to %n step 32 iter_args(%sum = %zero) -> f32 {
    %end = affine.min #tile(%i)[%n]
    %start = affine.max affine_map<(i) -> (i - 1, 0)>(%i) {note}
    affine.dma_start %a[%i, 0], %fast[0], %tag[0], %end, : memref<?x?xf32>, memref<64xf32, 1>, memref<1xi32>
    affine.dma_start %fast[0], %a[%i, symbol(%n) - 1], %tag[0], %end, %n, %start : memref<64xf32, 1>, memref<?x?xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %end : memref<1xi32>
    affine.for %j = max affine_map<(i) -> (i, -4)>(%i) to min #tile(%i)[%n] {
      %flat = affine.linearize_index disjoint [%i, %j] by (%n, 8) : index
      %row, %column = affine.delinearize_index %flat into (16) : index, index
      %next = affine.apply affine_map<(j)[n] -> (1 + j mod n)>(%column)[%n]
      affine.prefetch %a[%row, %next], read, locality<3>, data : memref<?x?xf32>
      affine.if affine_set<(j)[n] : (j <= n - 4)>(%j)[%n] {
        %wide = affine.vector_load %a[%i, %j] : memref<?x?xf32>, vector<4xf32>
        affine.vector_store %wide, %fast[%j - %i] : memref<64xf32, 1>, vector<4xf32>
      } else {
        %one = affine.load %a[%i floordiv 2, %j] : memref<?x?xf32>
        affine.store %one, %fast[%j - %i] {note} : memref<64xf32, 1>
      }
    } {note}
    %part = affine.parallel (%p, %q) = (0, max(%i, 1)) to (min(symbol(%n), 8), %i + 4) step (1, 2) reduce ("addf") -> f32 {
      %value = affine.load %fast[%p * 8 + %q] : memref<64xf32, 1>
      affine.yield %value : f32
    }
    %kept = affine.if affine_set<(i) : (i == 0)>(%i) -> f32 {
      affine.yield %part : f32
    } else {
      affine.yield %sum : f32
    }
    affine.yield %kept : f32
  }
  return %total : f32
}
