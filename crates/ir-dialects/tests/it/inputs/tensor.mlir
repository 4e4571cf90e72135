func.func @elements(%n: index, %x: f32, %t: tensor<4x?xf32>) {
  %0 = tensor.empty(%n) : tensor<4x?xf32>
  %1 = tensor.splat %x[%n] : tensor<4x?xf32>
  %2 = tensor.extract %t[%n, %n] : tensor<4x?xf32>
  %3 = tensor.insert %x into %t[%n, %n] : tensor<4x?xf32>
  %4 = tensor.from_elements %x, %x : tensor<2xf32>
  %5 = tensor.dim %t, %n : tensor<4x?xf32>
  %6 = tensor.rank %t : tensor<4x?xf32>
  return
}
// -----
func.func @bodies(%n: index, %x: f32, %t: tensor<2x2xf32>) {
  %0 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32>
  %1 = tensor.pad %t nofold low[1, %n] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32> to tensor<4x?xf32>
  return
}
// -----
func.func @reshapes(%n: index, %v: tensor<4xf32>, %d: tensor<?xf32>, %m: tensor<2x2xf32>, %s: tensor<2xindex>, %u: tensor<1x1xf32>) {
  %0 = tensor.cast %v : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.bitcast %v : tensor<4xf32> to tensor<4xi32>
  %2 = tensor.collapse_shape %m [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %3 = tensor.collapse_shape %u [] : tensor<1x1xf32> into tensor<f32>
  %4 = tensor.expand_shape %v [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %5 = tensor.expand_shape %d [[0, 1]] output_shape [4, %n] : tensor<?xf32> into tensor<4x?xf32>
  %6 = tensor.reshape %v(%s) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x2xf32>
  %7 = tensor.concat dim(0) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %8 = tensor.concat dim(1) %5, %5 : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<?x?xf32>
  return
}
// -----
func.func @slices(%n: index, %t: tensor<4x?xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>) {
  %0 = tensor.extract_slice %t[0, %n] [4, 1] [1, 1] : tensor<4x?xf32> to tensor<4xf32>
  %1 = tensor.extract_slice %w[1] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %2 = tensor.insert_slice %v into %t[0, %n] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x?xf32>
  %3 = tensor.insert_slice %v into %w[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return
}
// -----
func.func @shared(%v: tensor<4xf32>, %w: tensor<8xf32>) {
  %0 = scf.forall (%i) in (2) shared_outs(%out = %w) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %out[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return
}
// -----
func.func @coordinates(%m: tensor<2x2xf32>, %one: tensor<4x1xindex>, %both: tensor<4x2xi32>) {
  %0 = tensor.gather %m[%one] gather_dims([0]) : (tensor<2x2xf32>, tensor<4x1xindex>) -> tensor<4x1x2xf32>
  %1 = tensor.gather %m[%both] gather_dims([0, 1]) unique : (tensor<2x2xf32>, tensor<4x2xi32>) -> tensor<4xf32>
  %2 = tensor.scatter %1 into %m[%both] scatter_dims([0, 1]) unique : (tensor<4xf32>, tensor<2x2xf32>, tensor<4x2xi32>) -> tensor<2x2xf32>
  return
}
