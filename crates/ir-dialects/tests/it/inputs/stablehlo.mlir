func.func @arithmetic(%a: tensor<2x3xf32>, %b: tensor<?x3xf32>) {
  %0 = stablehlo.add %a, %b : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.subtract %a, %a : tensor<2x3xf32>
  %2 = stablehlo.multiply %b, %b {my.note} : tensor<?x3xf32>
  %3 = stablehlo.divide %a, %a : tensor<2x3xf32>
  %4 = stablehlo.remainder %a, %a : tensor<2x3xf32>
  %5 = stablehlo.power %a, %a : tensor<2x3xf32>
  %6 = stablehlo.atan2 %a, %a : tensor<2x3xf32>
  %7 = stablehlo.maximum %a, %a : tensor<2x3xf32>
  %8 = stablehlo.minimum %a, %a : tensor<2x3xf32>
  return
}
// -----
func.func @bits(%a: tensor<4xi32>) {
  %0 = stablehlo.and %a, %a : tensor<4xi32>
  %1 = stablehlo.or %a, %a : tensor<4xi32>
  %2 = stablehlo.xor %a, %a : tensor<4xi32>
  %3 = stablehlo.not %a : tensor<4xi32>
  %4 = stablehlo.shift_left %a, %a : tensor<4xi32>
  %5 = stablehlo.shift_right_arithmetic %a, %a : tensor<4xi32>
  %6 = stablehlo.shift_right_logical %a, %a : tensor<4xi32>
  %7 = stablehlo.popcnt %a : tensor<4xi32>
  %8 = stablehlo.count_leading_zeros %a : tensor<4xi32>
  return
}
// -----
func.func @approximations(%a: tensor<4xf32>) {
  %0 = stablehlo.cbrt %a : tensor<4xf32>
  %1 = stablehlo.cosine %a {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<4xf32>
  %2 = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<atol = 1.0e-5, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
  %3 = stablehlo.exponential_minus_one %a {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>} : tensor<4xf32>
  %4 = stablehlo.log %a : tensor<4xf32>
  %5 = stablehlo.log_plus_one %a : tensor<4xf32>
  %6 = stablehlo.logistic %a : tensor<4xf32>
  %7 = stablehlo.rsqrt %a : tensor<4xf32>
  %8 = stablehlo.sine %a : tensor<4xf32>
  %9 = stablehlo.sqrt %a : tensor<4xf32>
  %10 = stablehlo.tan %a : tensor<4xf32>
  %11 = stablehlo.tanh %a : tensor<4xf32>
  return
}
// -----
func.func @rounding(%a: tensor<4xf32>) {
  %0 = stablehlo.ceil %a : tensor<4xf32>
  %1 = stablehlo.floor %a : tensor<4xf32>
  %2 = stablehlo.round_nearest_afz %a : tensor<4xf32>
  %3 = stablehlo.round_nearest_even %a : tensor<4xf32>
  %4 = stablehlo.sign %a : tensor<4xf32>
  %5 = stablehlo.negate %a : tensor<4xf32>
  %6 = stablehlo.reduce_precision %a, format = e5m10 : tensor<4xf32>
  %7 = stablehlo.is_finite %a : (tensor<4xf32>) -> tensor<4xi1>
  return
}
// -----
func.func @conversions(%a: tensor<4xf32>, %z: tensor<4xcomplex<f32>>, %bytes: tensor<4x4xi8>) {
  %0 = stablehlo.complex %a, %a : tensor<4xcomplex<f32>>
  %1 = stablehlo.real %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %2 = stablehlo.imag %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %3 = stablehlo.abs %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %4 = stablehlo.abs %a : tensor<4xf32>
  %5 = stablehlo.convert %a : (tensor<4xf32>) -> tensor<4xi32>
  %6 = stablehlo.bitcast_convert %a : (tensor<4xf32>) -> tensor<4xi32>
  %7 = stablehlo.bitcast_convert %a : (tensor<4xf32>) -> tensor<4x4xi8>
  %8 = stablehlo.bitcast_convert %bytes : (tensor<4x4xi8>) -> tensor<4xf32>
  return
}
// -----
func.func @choices(%a: tensor<4xf32>, %s: tensor<f32>, %p: tensor<4xi1>, %q: tensor<i1>) {
  %0 = stablehlo.compare LT, %a, %a, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %1 = stablehlo.compare EQ, %s, %s : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %2 = stablehlo.select %p, %a, %a : tensor<4xi1>, tensor<4xf32>
  %3 = stablehlo.select %q, %a, %a : (tensor<i1>, tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  %4 = stablehlo.clamp %s, %a, %a : (tensor<f32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @sources(%shape: tensor<2xi32>) {
  %0 = stablehlo.constant dense<1.0> : tensor<4xf32>
  %1 = stablehlo.constant {my.note} dense<[1, 2]> : tensor<2xi64>
  %2 = stablehlo.iota dim = 1 : tensor<2x3xf32>
  %3 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi32>) -> tensor<?x3xf32>
  %4 = stablehlo.dynamic_iota %1, dim = 1 : (tensor<2xi64>) -> tensor<1x2xi32>
  %5 = stablehlo.replica_id : tensor<ui32>
  %6 = stablehlo.partition_id : tensor<ui32>
  return
}
// -----
func.func @shapes(%a: tensor<2x3xf32>, %b: tensor<?x3xf32>, %row: tensor<1x3xf32>) {
  %0 = stablehlo.broadcast %a, sizes = [4] : (tensor<2x3xf32>) -> tensor<4x2x3xf32>
  %1 = stablehlo.broadcast_in_dim %row, dims = [0, 2] : (tensor<1x3xf32>) -> tensor<4x2x3xf32>
  %2 = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<6xf32>
  %3 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %4 = stablehlo.reverse %a, dims = [1] : tensor<2x3xf32>
  %5 = stablehlo.concatenate %a, %row, dim = 0 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
  %6 = stablehlo.concatenate %b, %a, dim = 1 : (tensor<?x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  return
}
// -----
func.func @slices(%a: tensor<4x6xf32>, %part: tensor<2x3xf32>, %s: tensor<f32>, %i: tensor<i32>) {
  %0 = stablehlo.slice %a [1:3, 0:6:2] : (tensor<4x6xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.dynamic_slice %a, %i, %i, sizes = [2, 3] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
  %2 = stablehlo.dynamic_update_slice %a, %part, %i, %i : (tensor<4x6xf32>, tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<4x6xf32>
  %3 = stablehlo.pad %part, %s, low = [1, -1], high = [1, 2], interior = [0, 1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<4x6xf32>
  return
}
// -----
func.func @dynamic(%a: tensor<2x3xf32>, %b: tensor<?x3xf32>, %s: tensor<f32>, %two: tensor<2xi32>, %three: tensor<3xi64>) {
  %0 = stablehlo.dynamic_broadcast_in_dim %b, %three, dims = [0, 2] {known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 1>} : (tensor<?x3xf32>, tensor<3xi64>) -> tensor<?x?x3xf32>
  %1 = stablehlo.dynamic_reshape %a, %two : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %2 = stablehlo.real_dynamic_slice %a, %two, %two, %two : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %3 = stablehlo.dynamic_pad %a, %s, %two, %two, %two : (tensor<2x3xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}
// -----
func.func @known_sizes(%a: tensor<2x3xf32>, %row: tensor<1x2xf32>, %s: tensor<f32>) {
  %shape = stablehlo.constant dense<[3, 2]> : tensor<2xi64>
  %ones = stablehlo.constant dense<1> : tensor<2xi64>
  %0 = stablehlo.dynamic_broadcast_in_dim %row, %shape, dims = [0, 1] : (tensor<1x2xf32>, tensor<2xi64>) -> tensor<3x2xf32>
  %1 = stablehlo.dynamic_reshape %a, %shape : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
  %2 = stablehlo.dynamic_pad %a, %s, %ones, %shape, %ones : (tensor<2x3xf32>, tensor<f32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<7x8xf32>
  %3 = stablehlo.rng %s, %s, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<3x2xf32>
  return
}
// -----
!bounded = tensor<?x3xf32, #stablehlo.bounds<4, ?>>
func.func @bounds(%a: tensor<4x3xf32>, %b: !bounded, %n: tensor<i32>, %s: tensor<f32>) {
  %0 = stablehlo.set_dimension_size %a, %n, dim = 0 : (tensor<4x3xf32>, tensor<i32>) -> !bounded
  %1 = stablehlo.get_dimension_size %b, dim = 0 : (!bounded) -> tensor<i32>
  %2 = stablehlo.add %b, %a : (!bounded, tensor<4x3xf32>) -> !bounded
  %3 = stablehlo.concatenate %b, %a, dim = 0 : (!bounded, tensor<4x3xf32>) -> tensor<?x3xf32, #stablehlo.bounds<8, ?>>
  %4 = stablehlo.transpose %b, dims = [1, 0] : (!bounded) -> tensor<3x?xf32, #stablehlo.bounds<?, 4>>
  %5 = stablehlo.reshape %b : (!bounded) -> tensor<1x?x3xf32, #stablehlo.bounds<?, 4, ?>>
  %6 = stablehlo.broadcast_in_dim %b, dims = [0, 1] : (!bounded) -> tensor<?x3x2xf32, #stablehlo.bounds<4, ?, ?>>
  %7 = stablehlo.pad %b, %s, low = [1, 0], high = [0, 0], interior = [0, 0] : (!bounded, tensor<f32>) -> tensor<?x3xf32, #stablehlo.bounds<5, ?>>
  %8 = stablehlo.slice %b [0:2, 0:3] : (!bounded) -> tensor<2x3xf32>
  return
}
// -----
func.func @gathers(%a: tensor<2x5x6xf32>, %at: tensor<2x4x1xi32>, %sizes: tensor<3xi64>, %rows: tensor<4xi32>) {
  %0 = "stablehlo.gather"(%a, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 3>}> : (tensor<2x5x6xf32>, tensor<2x4x1xi32>) -> tensor<2x4x3xf32>
  %1 = "stablehlo.gather"(%a, %rows) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 2, 1, 6>}> : (tensor<2x5x6xf32>, tensor<4xi32>) -> tensor<2x4x6xf32>
  %2 = "stablehlo.dynamic_gather"(%a, %rows, %sizes) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>}> : (tensor<2x5x6xf32>, tensor<4xi32>, tensor<3xi64>) -> tensor<?x4x?xf32>
  %3 = "stablehlo.torch_index_select"(%a, %rows) <{batch_dims = 0 : i64, dim = 1 : i64}> : (tensor<2x5x6xf32>, tensor<4xi32>) -> tensor<2x4x6xf32>
  return
}
// -----
func.func @scatter(%a: tensor<2x5x6xf32>, %at: tensor<2x4x1xi32>, %new: tensor<2x4x3xf32>) {
  %0 = "stablehlo.scatter"(%a, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %y : tensor<f32>
  }) : (tensor<2x5x6xf32>, tensor<2x4x1xi32>, tensor<2x4x3xf32>) -> tensor<2x5x6xf32>
  return
}
// -----
func.func @scatter_pair(%a: tensor<6xf32>, %b: tensor<6xi32>, %at: tensor<4xi32>, %new: tensor<4xf32>) {
  %0:2 = "stablehlo.scatter"(%a, %b, %at, %new, %at) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %i: tensor<i64>, %y: tensor<f32>, %j: tensor<i64>):
    stablehlo.return %y, %j : tensor<f32>, tensor<i64>
  }) : (tensor<6xf32>, tensor<6xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xi32>) -> (tensor<6xf32>, tensor<6xi64>)
  return
}
// -----
func.func @reductions(%a: tensor<2x3xf32>, %b: tensor<2x3xi32>, %s: tensor<f32>, %n: tensor<i32>) {
  %0 = stablehlo.reduce(%a init: %s) applies stablehlo.maximum across dimensions = [1] {my.note} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %1:2 = stablehlo.reduce(%a init: %s), (%b init: %n) across dimensions = [0] : (tensor<2x3xf32>, tensor<2x3xi32>, tensor<f32>, tensor<i32>) -> (tensor<3xf32>, tensor<3xi32>)
   reducer(%x: tensor<f32>, %y: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {
    stablehlo.return %x, %j : tensor<f32>, tensor<i32>
  }
  %2 = stablehlo.reduce(%a init: %s) across dimensions = [0, 1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<f64>
   reducer(%x: tensor<f64>, %y: tensor<f64>) {
    %sum = stablehlo.add %x, %y : tensor<f64>
    stablehlo.return %sum : tensor<f64>
  }
  return
}
// -----
func.func @windows(%a: tensor<4x6xf32>, %source: tensor<2x3xf32>, %s: tensor<f32>) {
  %0 = "stablehlo.reduce_window"(%a, %s) <{base_dilations = array<i64: 1, 2>, padding = dense<[[1, 0], [0, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 2, 1>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 2, 4>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x3xf32>
  %1 = "stablehlo.select_and_scatter"(%a, %source, %s) <{padding = dense<0> : tensor<2x2xi64>, window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %ge = stablehlo.compare GE, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %ge : tensor<i1>
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %y : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<4x6xf32>
  return
}
// -----
func.func @sort_and_map(%a: tensor<2x3xf32>, %b: tensor<2x3xi32>, %p: tensor<i1>) {
  %0:2 = "stablehlo.sort"(%a, %b) <{dimension = -2 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>):
    stablehlo.return %p : tensor<i1>
  }) : (tensor<2x3xf32>, tensor<2x3xi32>) -> (tensor<2x3xf32>, tensor<2x3xi32>)
  %1 = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 0, 1>}> ({
  ^bb0(%x: tensor<f32>, %i: tensor<i32>):
    stablehlo.return %i : tensor<i32>
  }) : (tensor<2x3xf32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}
// -----
func.func @control(%a: tensor<4xf32>, %b: tensor<?xf32>, %p: tensor<i1>, %n: tensor<i32>) {
  %0 = "stablehlo.if"(%p) ({ stablehlo.return %a : tensor<4xf32> }, { stablehlo.return %b : tensor<?xf32> }) : (tensor<i1>) -> tensor<?xf32>
  %1:2 = "stablehlo.case"(%n) ({ stablehlo.return %a, %n : tensor<4xf32>, tensor<i32> }, { stablehlo.return %a, %n : tensor<4xf32>, tensor<i32> }) : (tensor<i32>) -> (tensor<4xf32>, tensor<i32>)
  %2:2 = stablehlo.while(%x = %a, %go = %p) : tensor<4xf32>, tensor<i1> attributes {my.note}
  cond { stablehlo.return %go : tensor<i1> } do { stablehlo.return %x, %go : tensor<4xf32>, tensor<i1> }
  stablehlo.while() cond { stablehlo.return %p : tensor<i1> } do { stablehlo.return }
  return
}
// -----
func.func @tuples(%a: tensor<4xf32>, %t: !stablehlo.token) {
  %0 = stablehlo.tuple %a, %t : tuple<tensor<4xf32>, !stablehlo.token>
  %1 = stablehlo.get_tuple_element %0[1] : (tuple<tensor<4xf32>, !stablehlo.token>) -> !stablehlo.token
  %2:2 = stablehlo.optimization_barrier {my.note} %a, %t : tensor<4xf32>, !stablehlo.token
  stablehlo.optimization_barrier()
  %3 = stablehlo.create_token : !stablehlo.token
  %4 = stablehlo.after_all %t, %3 : !stablehlo.token
  %5 = stablehlo.after_all : !stablehlo.token
  return
}
// -----
func.func @transfers(%a: tensor<4xf32>, %t: !stablehlo.token) {
  %0:2 = "stablehlo.infeed"(%t) <{layout = [[0]]}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  %1 = "stablehlo.outfeed"(%a, %t) <{outfeed_config = "log"}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  %2 = "stablehlo.send"(%a, %t) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  %3:2 = "stablehlo.recv"(%t) <{channel_handle = #stablehlo.channel_handle<handle = 2, type = 1>, source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  return
}
// -----
func.func private @twice(tensor<4xf32>) -> tensor<4xf32>
func.func @calls(%a: tensor<4xf32>, %m: tensor<2x3xf32>, %pair: tuple<tensor<4xf32>, tensor<i32>>) {
  %0 = stablehlo.composite "my.twice" %a {composite_attributes = {k = 1}, decomposition = @twice, version = 2 : i32} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = stablehlo.custom_call @solve(%a, %m) {api_version = 4 : i32, backend_config = {k = 1}, operand_layouts = [dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<4xf32>, tensor<2x3xf32>) -> tensor<4xf32>
  %2:2 = stablehlo.custom_call @"in place"(%pair) {backend_config = "x", called_computations = [@twice], has_side_effect = true, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 0, operand_tuple_indices = [0]>]} : (tuple<tensor<4xf32>, tensor<i32>>) -> (tensor<i32>, tensor<4xf32>)
  return
}
// -----
func.func @buffers(%a: tensor<4xf32>) {
  %0 = stablehlo.custom_call @CreateBuffer() {api_version = 4 : i32} : () -> memref<4xf32>
  %1 = stablehlo.custom_call @Pin(%a) {api_version = 4 : i32} : (tensor<4xf32>) -> memref<4xf32>
  %2 = stablehlo.custom_call @fill(%1) {api_version = 4 : i32, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (memref<4xf32>) -> memref<4xf32>
  %3 = stablehlo.custom_call @Unpin(%2) {api_version = 4 : i32} : (memref<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @exchanges(%a: tensor<4x6xf32>) {
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<4x6xf32>) -> tensor<8x6xf32>
  %1 = "stablehlo.all_to_all"(%a) <{concat_dimension = 0 : i64, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, split_count = 2 : i64, split_dimension = 1 : i64}> : (tensor<4x6xf32>) -> tensor<8x3xf32>
  %2 = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[[2, 1]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %3 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %4 = "stablehlo.cross-replica-sum"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %5 = "stablehlo.all_gather"(%a) <{all_gather_dim = 1 : i64, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>]>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> : (tensor<4x6xf32>) -> tensor<4x12xf32>
  return
}
// -----
func.func @sums(%a: tensor<4x6xf32>) {
  %0 = "stablehlo.all_reduce"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>, use_global_device_ids}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %1 = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 1 : i64}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x3xf32>
  return
}
// -----
func.func @later(%a: tensor<4xf32>) {
  %0 = "stablehlo.async_start"(%a) ({
  ^bb0(%x: tensor<4xf32>):
    %sent = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
    stablehlo.return %sent : tensor<4xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>
  %1 = "stablehlo.async_done"(%0) : (!stablehlo.future<tensor<4xf32>>) -> tensor<4xf32>
  return
}
// -----
func.func @products(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %v: tensor<3xf32>, %c: tensor<4x2x3xf32>) {
  %0 = stablehlo.dot %a, %b, precision = [HIGH, DEFAULT] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.dot %a, %v : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  %2 = stablehlo.dot_general %c, %c, batching_dims = [0] x [0], contracting_dims = [2] x [2], precision = [HIGHEST, HIGHEST] : (tensor<4x2x3xf32>, tensor<4x2x3xf32>) -> tensor<4x2x2xf32>
  %3 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  %4 = stablehlo.einsum %a, %v, config = "ij,j->i" : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  %5 = stablehlo.unary_einsum %a, config = "ij->i" : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @convolutions(%a: tensor<2x8x4xf32>, %k: tensor<3x2x6xf32>, %pad: tensor<1x2xi32>, %m: tensor<2x3xf32>) {
  %0 = stablehlo.convolution(%a, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {stride = [2], pad = [[1, 0]], lhs_dilate = [1], rhs_dilate = [2], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<2x8x4xf32>, tensor<3x2x6xf32>) -> tensor<2x6x3xf32>
  %1 = stablehlo.convolution(%m, %m) dim_numbers = [b, f]x[o, i]->[b, f], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGH>]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<1x2xf32>
  %2 = "stablehlo.dynamic_conv"(%a, %k, %pad) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 2 : i64, window_strides = array<i64: 1>}> : (tensor<2x8x4xf32>, tensor<3x2x6xf32>, tensor<1x2xi32>) -> tensor<2x?x6xf32>
  return
}
// -----
func.func @solvers(%a: tensor<2x3x3xf32>, %b: tensor<2x3x4xf32>, %x: tensor<4x6xf32>, %z: tensor<4x4xcomplex<f32>>) {
  %0 = stablehlo.cholesky %a, lower = true : tensor<2x3x3xf32>
  %1 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = false, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<2x3x3xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %2 = stablehlo.fft %x, type = RFFT, length = [4, 6] : (tensor<4x6xf32>) -> tensor<4x4xcomplex<f32>>
  %3 = stablehlo.fft %z, type = IRFFT, length = [6] : (tensor<4x4xcomplex<f32>>) -> tensor<4x6xf32>
  %4 = stablehlo.fft %z, type = FFT, length = [4] : (tensor<4x4xcomplex<f32>>) -> tensor<4x4xcomplex<f32>>
  return
}
// -----
func.func @norms(%a: tensor<2x3xf32>, %v: tensor<3xf32>) {
  %0:3 = "stablehlo.batch_norm_training"(%a, %v, %v) <{epsilon = 0.5 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  %1 = "stablehlo.batch_norm_inference"(%a, %v, %v, %v, %v) <{epsilon = 0.5 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %2:3 = "stablehlo.batch_norm_grad"(%a, %v, %v, %v, %a) <{epsilon = 0.5 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}
// -----
func.func @random(%s: tensor<f32>, %shape: tensor<2xi32>, %state: tensor<2xui64>) {
  %0 = stablehlo.rng %s, %s, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1:2 = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return
}
// -----
!q = !quant.uniform<i8:f32, 0.5:3>
!r = !quant.uniform<i8:f32, 0.25>
func.func @quantized(%x: tensor<2x3xf32>, %a: tensor<2x3x!q>, %w: tensor<3x2x!r>) {
  %0 = stablehlo.uniform_quantize %x : (tensor<2x3xf32>) -> tensor<2x3x!q>
  %1 = stablehlo.uniform_quantize %a : (tensor<2x3x!q>) -> tensor<2x3x!r>
  %2 = stablehlo.uniform_dequantize %a : (tensor<2x3x!q>) -> tensor<2x3xf32>
  %3 = stablehlo.add %a, %1 : (tensor<2x3x!q>, tensor<2x3x!r>) -> tensor<2x3x!q>
  %4 = stablehlo.tanh %a : (tensor<2x3x!q>) -> tensor<2x3x!r>
  %5 = stablehlo.reshape %a : (tensor<2x3x!q>) -> tensor<6x!q>
  %6 = stablehlo.dot_general %a, %w, contracting_dims = [1] x [0] : (tensor<2x3x!q>, tensor<3x2x!r>) -> tensor<2x2x!q>
  %7 = stablehlo.constant() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2x!q>
  return
}
// -----
!first = !quant.uniform<i8:f32:0, {0.5, 0.25}>
!second = !quant.uniform<i8:f32:1, {0.5, 0.25}>
func.func @per_axis(%x: tensor<2x3xf32>, %b: tensor<2x3x!quant.uniform<i8:f32, 0.5>>, %a: tensor<2x3x!first>, %w: tensor<3x2x!second>) {
  %0 = stablehlo.add %a, %a : tensor<2x3x!first>
  %1 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3x!first>) -> tensor<3x2x!second>
  %2 = stablehlo.reshape %a : (tensor<2x3x!first>) -> tensor<1x2x3x!second>
  %3 = stablehlo.broadcast_in_dim %a, dims = [1, 2] : (tensor<2x3x!first>) -> tensor<4x2x3x!second>
  %4 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2x!second>) -> tensor<2x2xf32>
  %5 = stablehlo.convolution(%b, %a) dim_numbers = [b, f]x[o, i]->[b, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x3x!quant.uniform<i8:f32, 0.5>>, tensor<2x3x!first>) -> tensor<2x2x!second>
  return
}
