// A weight of each sort: a symbol's, a resource, one of narrow elements, and a splat.
memref.global constant @kernel : memref<2x3xf32> = dense<[[0.5, -1.0, 2.0], [1.5, 0.25, -0.75]]>

func.func @main() -> (tensor<3xf32>, tensor<4xi4>, tensor<8xf32>) {
  %bias = arith.constant dense_resource<bias> : tensor<3xf32>
  %codes = arith.constant dense<[-8, -1, 0, 7]> : tensor<4xi4>
  %zeros = arith.constant dense<0.0> : tensor<8xf32>
  return %bias, %codes, %zeros : tensor<3xf32>, tensor<4xi4>, tensor<8xf32>
}

{-#
  dialect_resources: {builtin: {bias: "0x040000000000803F0000004000004040"}}
#-}
