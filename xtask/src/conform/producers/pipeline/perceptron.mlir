#all = affine_map<(i, j) -> (i, j)>
func.func @perceptron(%x: tensor<32x64xf32>, %w: tensor<64x16xf32>, %bias: tensor<16xf32>) -> tensor<32x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<32x16xf32>
  %start = linalg.broadcast ins(%bias : tensor<16xf32>) outs(%empty : tensor<32x16xf32>) dimensions = [0]
  %sums = linalg.matmul {my.heavy} ins(%x, %w : tensor<32x64xf32>, tensor<64x16xf32>)
    outs(%start : tensor<32x16xf32>) -> tensor<32x16xf32>
  %clamped = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%sums : tensor<32x16xf32>) outs(%empty : tensor<32x16xf32>) {
  ^bb0(%sum: f32, %old: f32):
    %positive = arith.maximumf %sum, %zero : f32
    linalg.yield %positive : f32
  } -> tensor<32x16xf32>
  %result = linalg.exp ins(%clamped : tensor<32x16xf32>) outs(%empty : tensor<32x16xf32>) -> tensor<32x16xf32>
  return %result : tensor<32x16xf32>
}
