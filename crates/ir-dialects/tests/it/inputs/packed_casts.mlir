func.func @from_bytes(%bytes: memref<?xi8>, %fixed: memref<2x2xi8>) -> (i4, index, memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %m = builtin.unrealized_conversion_cast %bytes : memref<?xi8> to memref<?x4xi4>
  %x = affine.load %m[1, 1] : memref<?x4xi4>
  %rows = memref.dim %m, %c0 : memref<?x4xi4>
  %grid = builtin.unrealized_conversion_cast %fixed : memref<2x2xi8> to memref<2x4xi4>
  %flat = builtin.unrealized_conversion_cast %grid : memref<2x4xi4> to memref<4xi8>
  return %x, %rows, %flat : i4, index, memref<4xi8>
}

func.func @round_trip(%m: memref<?xi4>) -> index {
  %c0 = arith.constant 0 : index
  %bytes = builtin.unrealized_conversion_cast %m : memref<?xi4> to memref<?xi8>
  %same = builtin.unrealized_conversion_cast %bytes : memref<?xi8> to memref<?xi4>
  %size = memref.dim %same, %c0 : memref<?xi4>
  return %size : index
}

func.func @described(%in: !my.descriptor) -> !my.descriptor {
  %m = builtin.unrealized_conversion_cast %in : !my.descriptor to memref<?x3xi4>
  %part = memref.subview %m[1, 0] [1, 3] [1, 1] : memref<?x3xi4> to memref<3xi4, strided<[1], offset: 3>>
  %out = builtin.unrealized_conversion_cast %part : memref<3xi4, strided<[1], offset: 3>> to !my.descriptor
  return %out : !my.descriptor
}

func.func @viewed(%bytes: memref<?xi8>, %start: index, %n: index) -> i4 {
  %m = memref.view %bytes[%start][%n] : memref<?xi8> to memref<?x3xi4>
  %x = affine.load %m[1, 0] : memref<?x3xi4>
  return %x : i4
}
