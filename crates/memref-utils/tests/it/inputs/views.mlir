// A chain of each kind of view, over a buffer with a dynamic size.
func.func @chain(%n: index, %i: index, %x: i4) -> i4 {
  %buffer = memref.alloc(%n) {alignment = 16} : memref<?x6xi4>
  %flat = memref.collapse_shape %buffer [[0, 1]] : memref<?x6xi4> into memref<?xi4>
  %odd = memref.subview %flat[1] [6] [2] : memref<?xi4> to memref<6xi4, strided<[2], offset: 1>>
  %tile = memref.expand_shape %odd [[0, 1]] output_shape [2, 3]
    : memref<6xi4, strided<[2], offset: 1>> into memref<2x3xi4, strided<[6, 2], offset: 1>>
  affine.for %j = 0 to 3 {
    affine.store %x, %tile[1, %j] : memref<2x3xi4, strided<[6, 2], offset: 1>>
  }
  %y = memref.load %flat[%i] : memref<?xi4>
  memref.dealloc %buffer : memref<?x6xi4>
  return %y : i4
}

// An argument with a dynamic offset, and a group of two dynamic sizes.
func.func @argument(%m: memref<?xi4, strided<[1], offset: ?>> {my.note}, %a: index, %b: index) -> i4 {
  %v = memref.expand_shape %m [[0, 1]] output_shape [%a, %b]
    : memref<?xi4, strided<[1], offset: ?>> into memref<?x?xi4, strided<[?, 1], offset: ?>>
  %y = affine.load %v[2, 1] : memref<?x?xi4, strided<[?, 1], offset: ?>>
  return %y : i4
}
