func.func @convolution(%image: tensor<4x16x16x3xi8>, %filter: tensor<3x3x3x8xi8>) -> tensor<4x512xi32> {
  %zero = arith.constant 0 : i32
  %blank = arith.constant 0 : i8
  %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    tensor.yield %blank : i8
  } : tensor<4x16x16x3xi8> to tensor<4x18x18x3xi8>
  %large = tensor.empty() : tensor<4x16x16x8xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%large : tensor<4x16x16x8xi32>) -> tensor<4x16x16x8xi32>
  %features = linalg.conv_2d_nhwc_hwcf {my.heavy} ins(%padded, %filter : tensor<4x18x18x3xi8>, tensor<3x3x3x8xi8>)
    outs(%zeros : tensor<4x16x16x8xi32>) -> tensor<4x16x16x8xi32>
  %floor = arith.constant dense<0> : tensor<4x8x8x8xi32>
  %window = tensor.empty() : tensor<2x2xi32>
  %pooled = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}
    ins(%features, %window : tensor<4x16x16x8xi32>, tensor<2x2xi32>) outs(%floor : tensor<4x8x8x8xi32>) -> tensor<4x8x8x8xi32>
  %flat = tensor.collapse_shape %pooled [[0], [1, 2, 3]] : tensor<4x8x8x8xi32> into tensor<4x512xi32>
  return %flat : tensor<4x512xi32>
}
