// A matrix of 4-bit weights times a vector, with one scale for each row.
func.func @matvec(%weights: memref<64x32xi4>, %scales: memref<64xf32>, %x: memref<32xf32>, %y: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 64 : index
  %columns = arith.constant 32 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %rows step %c1 {
    %row = memref.subview %weights[%i, 0] [1, 32] [1, 1] : memref<64x32xi4> to memref<32xi4, strided<[1], offset: ?>>
    %dot = scf.for %j = %c0 to %columns step %c1 iter_args(%sum = %zero) -> f32 {
      %packed = memref.load %row[%j] : memref<32xi4, strided<[1], offset: ?>>
      %weight = arith.sitofp %packed : i4 to f32
      %input = memref.load %x[%j] : memref<32xf32>
      %next = math.fma %weight, %input, %sum : f32
      scf.yield %next : f32
    }
    %scale = memref.load %scales[%i] : memref<64xf32>
    %result = arith.mulf %dot, %scale : f32
    memref.store %result, %y[%i] : memref<64xf32>
  }
  return
}
