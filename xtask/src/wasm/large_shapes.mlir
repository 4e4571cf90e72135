// Accepted by Print: types and splats take no room, whatever their sizes
"a.b"() {
  splat = dense<7> : tensor<4294967297xi8>,
  bits = dense<true> : tensor<65536x65536xi1>,
  words = dense<"x"> : tensor<4294967298x!a.string>,
  sparse = sparse<[[4294967297]], [3]> : tensor<8589934592xi32>,
  empty = dense<> : tensor<0x4294967296xf32>
} : () -> (memref<4294967296x8xf32, strided<[4294967304, 1], offset: 4294967296>>, vector<4294967296xi8>)
// -----
// Accepted by Print: a weight that would take 16 GiB
%0 = arith.constant dense<1.5> : tensor<4294967297xf32>
// -----
// Refused by Print: two elements are not 2^32 + 2
"a.b"() {c = dense<[1, 2]> : tensor<4294967298xi8>} : () -> ()
// -----
// Refused by Print: nor are they in hex
"a.b"() {c = dense<"0x0102"> : tensor<4294967298xi8>} : () -> ()
// -----
// Refused by Print: nor when it is their bytes that pass 2^32
"a.b"() {c = dense<"0x0100000002000000"> : tensor<1073741826xi32>} : () -> ()
// -----
// Refused by Print: nor as bits
"a.b"() {c = dense<"0x0102"> : tensor<34359738384xi1>} : () -> ()
// -----
// Refused by Print: a sparse index beyond the shape
"a.b"() {c = sparse<[[4294967297]], [3]> : tensor<4xi32>} : () -> ()
// -----
// Refused by Print: a result that the op lacks
%0:2 = "a.b"() : () -> (i32, i32)
"a.c"(%0#4294967297) : (i32) -> ()
// -----
// Refused by Print: more results than types
%0:4294967297 = "a.b"() : () -> i32
// -----
// Refused by Print: a dimension that the memref lacks
func.func @f(%m: memref<2x2xf32>) {
  %0 = memref.collapse_shape %m [[0, 4294967297]] : memref<2x2xf32> into memref<4xf32>
  return
}
// -----
// Refused by Print: no permutation
func.func @f(%t: tensor<2x2xf32>) {
  %0 = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [4294967297, 0]
  return
}
// -----
// Refused by Print: nor in StableHLO
func.func @f(%t: tensor<2x2xf32>) {
  %0 = stablehlo.transpose %t, dims = [4294967297, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}
// -----
// Refused by Print: one start index is not 2^32 + 1
func.func @f(%t: tensor<2xf32>, %at: tensor<4294967297xi32>) {
  %0 = "stablehlo.gather"(%t, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], start_index_map = [0], index_vector_dim = 0>, slice_sizes = array<i64: 1>}> : (tensor<2xf32>, tensor<4294967297xi32>) -> tensor<1xf32>
  return
}
// -----
// Refused by Print: a field that the struct lacks
llvm.func @f(%s: !llvm.struct<(i32, i32)>) {
  %0 = llvm.extractvalue %s[4294967297] : !llvm.struct<(i32, i32)>
  llvm.return
}
// -----
// Refused by Print: one lane is not 2^32 + 1
func.func @f(%x: f32) {
  %0 = vector.from_elements %x : vector<4294967297xf32>
  return
}
// -----
// Accepted by Transform: folding reads elements past 2^32
func.func @f() -> (i32, i32, tensor<4294967298xi32>) {
  %at = arith.constant 4294967297 : index
  %sparse = arith.constant sparse<[[1], [4294967297]], [3, 4]> : tensor<4294967298xi32>
  %splat = arith.constant dense<5> : tensor<4294967298xi32>
  %0 = tensor.extract %sparse[%at] : tensor<4294967298xi32>
  %1 = tensor.extract %splat[%at] : tensor<4294967298xi32>
  %2 = arith.addi %splat, %splat : tensor<4294967298xi32>
  return %0, %1, %2 : i32, i32, tensor<4294967298xi32>
}
// -----
// Accepted by Transform: and none beyond a constant's end
func.func @f() -> i32 {
  %at = arith.constant 4294967297 : index
  %dense = arith.constant dense<[3, 4]> : tensor<2xi32>
  %0 = tensor.extract %dense[%at] : tensor<2xi32>
  return %0 : i32
}
// -----
// Accepted by Transform: packing places elements past 2^32
memref.global @sparse : memref<17179869184xi4> = sparse<[[1], [8589934595]], [3, 4]>
memref.global @splat : memref<17179869184xi4> = dense<3>
func.func @f(%m: memref<65536x131072xi4>, %i: index) -> i4 {
  %v = memref.subview %m[65535, 0] [1, 8] [1, 1] : memref<65536x131072xi4> to memref<8xi4, strided<[1], offset: 8589803520>>
  %0 = memref.load %v[%i] : memref<8xi4, strided<[1], offset: 8589803520>>
  return %0 : i4
}
// -----
// Refused by Transform: two elements that would be packed 4 GiB apart
memref.global @g : memref<2xi4, strided<[8589934592]>> = dense<[1, 2]>
// -----
// Accepted by Compile: a 64-bit target has room for what this one lacks
func.func @f(%i: index) -> f32 {
  %m = memref.alloc() : memref<4294967297x2xf32>
  %0 = memref.load %m[%i, %i] : memref<4294967297x2xf32>
  return %0 : f32
}
// -----
// TooLarge by Compile: the writer counts a constant's elements
memref.global @zeros : memref<4294967297xi32> = dense<0>
// -----
// Refused by Compile: LLVM IR would list every element
memref.global @ones : memref<4294967297xi32> = dense<1>
// -----
// Refused by Compile: a resource that is 2^32 bytes short
memref.global @g : memref<4294967298xi8> = dense_resource<blob>
{-# dialect_resources: { builtin: { blob: "0x010000000102" } } #-}
