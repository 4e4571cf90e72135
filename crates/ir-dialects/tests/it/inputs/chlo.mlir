func.func @trigonometry(%a: tensor<4xf32>) {
  %0 = chlo.acos %a : tensor<4xf32> -> tensor<4xf32>
  %1 = chlo.acosh %a : tensor<4xf32> -> tensor<4xf32>
  %2 = chlo.asin %a : tensor<4xf32> -> tensor<4xf32>
  %3 = chlo.asinh %a : tensor<4xf32> -> tensor<4xf32>
  %4 = chlo.atan %a : tensor<4xf32> -> tensor<4xf32>
  %5 = chlo.atanh %a : tensor<4xf32> -> tensor<4xf32>
  %6 = chlo.cosh %a : tensor<4xf32> -> tensor<4xf32>
  %7 = chlo.sinh %a : tensor<4xf32> -> tensor<4xf32>
  %8 = chlo.tan %a : tensor<4xf32> -> tensor<4xf32>
  return
}
// -----
func.func @special(%a: tensor<4xf32>, %z: tensor<4xcomplex<f32>>) {
  %0 = chlo.bessel_i1e %a : tensor<4xf32> -> tensor<4xf32>
  %1 = chlo.digamma %a : tensor<4xf32> -> tensor<4xf32>
  %2 = chlo.erf %a : tensor<4xf32> -> tensor<4xf32>
  %3 = chlo.erf_inv %a : tensor<4xf32> -> tensor<4xf32>
  %4 = chlo.erfc %a : tensor<4xf32> -> tensor<4xf32>
  %5 = chlo.lgamma %a : tensor<4xf32> -> tensor<4xf32>
  %6 = chlo.square %a : tensor<4xf32> -> tensor<4xf32>
  %7 = chlo.conj %z : tensor<4xcomplex<f32>> -> tensor<4xcomplex<f32>>
  %8 = chlo._asin_acos_kernel %z : tensor<4xcomplex<f32>> -> tensor<4xcomplex<f32>>
  return
}
// -----
func.func @pairs(%a: tensor<4xf32>, %n: tensor<4xi32>) {
  %0 = chlo.next_after %a, %a : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
  %1 = chlo.polygamma %a, %a : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
  %2 = chlo.zeta %a, %a : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
  %3 = chlo.mulhi %n, %n : tensor<4xi32>, tensor<4xi32> -> tensor<4xi32>
  %4 = chlo.is_inf %a : tensor<4xf32> -> tensor<4xi1>
  %5 = chlo.is_neg_inf %a : tensor<4xf32> -> tensor<4xi1>
  %6 = chlo.is_pos_inf %a : tensor<4xf32> -> tensor<4xi1>
  return
}
// -----
func.func @arithmetic(%a: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = chlo.broadcast_add %a, %m {broadcast_dimensions = array<i64: 1>} : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = chlo.broadcast_subtract %a, %m : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = chlo.broadcast_multiply %a, %m : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %3 = chlo.broadcast_divide %a, %m {broadcast_dimensions = array<i64: 1>} : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %4 = chlo.broadcast_remainder %a, %m : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %5 = chlo.broadcast_power %a, %m : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
// -----
func.func @functions(%a: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = chlo.broadcast_atan2 %m, %a : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %1 = chlo.broadcast_maximum %m, %a : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %2 = chlo.broadcast_minimum %m, %a : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %3 = chlo.broadcast_next_after %m, %a : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %4 = chlo.broadcast_polygamma %m, %a : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %5 = chlo.broadcast_zeta %m, %a : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return
}
// -----
func.func @bits(%a: tensor<4xi32>, %m: tensor<2x4xi32>) {
  %0 = chlo.broadcast_and %a, %m : (tensor<4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
  %1 = chlo.broadcast_or %a, %m : (tensor<4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
  %2 = chlo.broadcast_xor %a, %m : (tensor<4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
  %3 = chlo.broadcast_shift_left %a, %m : (tensor<4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
  %4 = chlo.broadcast_shift_right_arithmetic %a, %m : (tensor<4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
  %5 = chlo.broadcast_shift_right_logical %a, %m : (tensor<4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
  return
}
// -----
func.func @others(%a: tensor<4xf32>, %m: tensor<2x4xf32>, %p: tensor<4xi1>) {
  %0 = chlo.broadcast_complex %a, %m : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xcomplex<f32>>
  %1 = chlo.broadcast_compare %a, %m {compare_type = #chlo<comparison_type FLOAT>, comparison_direction = #chlo<comparison_direction GT>} : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
  %2 = chlo.broadcast_select %p, %a, %m : (tensor<4xi1>, tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %3 = chlo.constant dense<1> : tensor<4xi32>
  %4 = "chlo.constant_like"(%m) <{value = 1 : i32}> : (tensor<2x4xf32>) -> tensor<2x4xi32>
  %5:2 = chlo.top_k(%m, k = 3) : tensor<2x4xf32> -> (tensor<2x3xf32>, tensor<2x3xi32>)
  return
}
// -----
func.func @ragged(%m: tensor<2x4xf32>, %r: tensor<3x4x5xf32>, %k: tensor<4x5xf32>, %g: tensor<3xi32>) {
  %0 = "chlo.ragged_dot"(%m, %r, %g) <{precision_config = [#chlo<precision HIGH>, #chlo<precision DEFAULT>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<2x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> tensor<2x5xf32>
  %1 = "chlo.ragged_dot"(%m, %k, %g) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}> : (tensor<2x4xf32>, tensor<4x5xf32>, tensor<3xi32>) -> tensor<3x2x5xf32>
  %2 = "chlo.ragged_dot"(%m, %m, %g) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0]>}> : (tensor<2x4xf32>, tensor<2x4xf32>, tensor<3xi32>) -> tensor<2xf32>
  return
}
// -----
func.func @scan(%m: tensor<2x4xf32>, %a: tensor<4xf32>) {
  %0:2 = "chlo.scan"(%m, %a) <{dimension = 0 : i64, is_associative = true, is_reverse = true, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>, scan_dim_size = 2 : i64}> ({
  ^bb0(%x: tensor<4xf32>, %carry: tensor<4xf32>):
    stablehlo.return %x, %carry : tensor<4xf32>, tensor<4xf32>
  }) : (tensor<2x4xf32>, tensor<4xf32>) -> (tensor<2x4xf32>, tensor<4xf32>)
  return
}
