func.func @f(%m: memref<8x8xf32>, %i: index) -> (f32, index) {
  %two = arith.constant 2 : index
  %zero = arith.constant 0 : index
  %any = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  %row = memref.subview %any[%two, %i] [1, %two] [1, %two] : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %x = memref.load %row[%i] : memref<?xf32, strided<[?], offset: ?>>
  %n = memref.dim %row, %zero : memref<?xf32, strided<[?], offset: ?>>
  return %x, %n : f32, index
}
// becomes
func.func @f(%m: memref<8x8xf32>, %i: index) -> (f32, index) {
  %two = arith.constant 2 : index
  %row = memref.subview %m[2, %i] [1, 2] [1, 2] : memref<8x8xf32> to memref<2xf32, strided<[2], offset: ?>>
  %x = memref.load %row[%i] : memref<2xf32, strided<[2], offset: ?>>
  return %x, %two : f32, index
}
// -----
// Put into the types, these constants would be invalid. The code may never run, so it stays.
func.func @f(%m: memref<8xf32>) -> (memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>) {
  %nine = arith.constant 9 : index
  %less = arith.constant -1 : index
  %part = memref.subview %m[%nine] [%nine] [1] : memref<8xf32> to memref<?xf32, strided<[1], offset: ?>>
  %new = memref.alloc(%less) : memref<?xf32>
  return %part, %new : memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>
}
// -----
// The buffer is unread once its dead load has gone. The one that is stored as a value escapes.
func.func @f(%x: f32, %out: memref<memref<f32>>) {
  %unread = memref.alloc() : memref<f32>
  %escapes = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  %dead = memref.load %unread[] : memref<f32>
  memref.store %escapes, %out[] : memref<memref<f32>>
  memref.dealloc %unread : memref<f32>
  return
}
// becomes
func.func @f(%x: f32, %out: memref<memref<f32>>) {
  %escapes = memref.alloc() : memref<f32>
  memref.store %escapes, %out[] : memref<memref<f32>>
  return
}
// -----
// The sizes may be split in another way than they were joined.
func.func @f(%m: memref<?x?xf32>, %a: index, %b: index) -> memref<?x?xf32> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %new = memref.expand_shape %flat [[0, 1]] output_shape [%a, %b] : memref<?xf32> into memref<?x?xf32>
  return %new : memref<?x?xf32>
}
// -----
func.func @f(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<4x2x3xf32, strided<[1, 12, 4]>>) {
  %a = memref.collapse_shape %m [[0], [1, 2]] : memref<2x3x4xf32> into memref<2x12xf32>
  %b = memref.collapse_shape %a [[0, 1]] : memref<2x12xf32> into memref<24xf32>
  %c = memref.transpose %m (i, j, k) -> (i, k, j) : memref<2x3x4xf32> to memref<2x4x3xf32, strided<[12, 1, 4]>>
  %d = memref.transpose %c (i, j, k) -> (j, i, k) : memref<2x4x3xf32, strided<[12, 1, 4]>> to memref<4x2x3xf32, strided<[1, 12, 4]>>
  return %b, %d : memref<24xf32>, memref<4x2x3xf32, strided<[1, 12, 4]>>
}
// becomes
func.func @f(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<4x2x3xf32, strided<[1, 12, 4]>>) {
  %b = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  %d = memref.transpose %m (i, j, k) -> (k, i, j) : memref<2x3x4xf32> to memref<4x2x3xf32, strided<[1, 12, 4]>>
  return %b, %d : memref<24xf32>, memref<4x2x3xf32, strided<[1, 12, 4]>>
}
// -----
// Without its scope, each trip would take more of the stack.
func.func @f(%n: index) {
  scf.for %i = %n to %n step %n {
    "a.never"() : () -> ()
  }
  affine.for %i = 0 to %n {
    memref.alloca_scope {
      %scratch = memref.alloca() : memref<f32>
      "a.use"(%scratch) : (memref<f32>) -> ()
    }
  }
  return
}
// becomes
func.func @f(%n: index) {
  affine.for %i = 0 to %n {
    memref.alloca_scope {
      %scratch = memref.alloca() : memref<f32>
      "a.use"(%scratch) : (memref<f32>) -> ()
    }
  }
  return
}
