module {
  tosa.variable @given = dense<1> : tensor<2x3xi32>
  tosa.variable @sized {mark} : tensor<?x3xi32>
  tosa.variable @scalar : tensor<i32>
  func.func @enums(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>, %arg2: tensor<4xi8>, %arg3: tensor<1x32xf8E4M3FN>, %arg4: tensor<1x1xf8E8M0FNU>) {
    %0 = tosa.maximum %arg0, %arg0 {mark = unit, nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %1 = tosa.minimum %arg0, %arg0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %2 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32} : (tensor<4xf32>) -> tensor<4xf32>
    %3 = tosa.argmax %arg0 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<i32>
    %4 = tosa.apply_scale %arg1, %arg1, %arg2 {rounding_mode = DOUBLE_ROUND} : (tensor<4xi32>, tensor<4xi32>, tensor<4xi8>) -> tensor<4xi32>
    %5 = tosa.cast_from_block_scaled %arg3, %arg4 {block_size = BLOCK_SIZE_32} : (tensor<1x32xf8E4M3FN>, tensor<1x1xf8E8M0FNU>) -> tensor<1x32xf32>
    %output_data, %output_scale = tosa.cast_to_block_scaled %5 {block_size = BLOCK_SIZE_32} : (tensor<1x32xf32>) -> (tensor<1x32xf8E4M3FN>, tensor<1x1xf8E8M0FNU>)
    return
  }
  func.func @resize(%arg0: tensor<1x2x2x1xf32>) {
    %0 = tosa.const_shape  {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.resize %arg0, %0, %1, %1 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x1xf32>
    %3 = tosa.variable_read @scalar : tensor<i32>
    tosa.variable_write @scalar, %3 : tensor<i32>
    return
  }
  func.func @control(%arg0: tensor<i1>, %arg1: tensor<4xf32>, %arg2: tensor<i32>) {
    %0 = tosa.cond_if %arg0 : tensor<i1> -> tensor<4xf32> {
      tosa.yield %arg1 : tensor<4xf32>
    } else {
      tosa.yield %arg1 : tensor<4xf32>
    }
    %1 = tosa.cond_if %arg0 (%arg3 = %arg1, %arg4 = %arg2) : tensor<i1> (tensor<4xf32>, tensor<i32>) -> tensor<4xf32> {
    ^bb0(%arg3: tensor<4xf32>, %arg4: tensor<i32>):
      tosa.yield %arg3 : tensor<4xf32>
    } else {
    ^bb0(%arg3: tensor<4xf32>, %arg4: tensor<i32>):
      tosa.yield %arg3 : tensor<4xf32>
    } {mark}
    %2:2 = tosa.while_loop (%arg3 = %arg1, %arg4 = %arg2) : (tensor<4xf32>, tensor<i32>) -> (tensor<4xf32>, tensor<i32>) {
      tosa.yield %arg0 : tensor<i1>
    } do {
    ^bb0(%arg3: tensor<4xf32>, %arg4: tensor<i32>):
      tosa.yield %arg3, %arg4 : tensor<4xf32>, tensor<i32>
    } attributes {mark}
    return
  }
}
