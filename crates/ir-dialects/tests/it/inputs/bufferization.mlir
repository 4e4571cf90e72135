func.func @allocate(%n: index, %t: tensor<?xf32>) {
  %0 = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 1} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  bufferization.dealloc_tensor %0 : tensor<?xf32>
  return
}
// -----
func.func @cross(%t: tensor<4xf32>, %d: tensor<?xf32>, %m: memref<4xf32>) {
  %0 = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
  %1 = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %2 = bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
// -----
func.func @free(%m: memref<4xf32> {bufferization.writable = true, bufferization.access = "read"}, %c: i1) {
  %0 = bufferization.clone %m {bufferization.manual_deallocation} : memref<4xf32> to memref<4xf32>
  %1 = bufferization.dealloc (%0 : memref<4xf32>) if (%c) retain (%m : memref<4xf32>)
  bufferization.dealloc
  return
}
