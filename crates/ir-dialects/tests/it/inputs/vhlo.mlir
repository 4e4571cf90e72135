func.func private @scalars(i1, i4, i8, i16, i32, i64, ui4, ui8, ui16, ui32, ui64, index, bf16, f16, f32, f64, f8E4M3FN, f8E5M2)
func.func private @shapes(tensor<2x?xcomplex<f32>>, tensor<*xf32>, tensor<?x3xi8, #stablehlo.bounds<4, ?>>, tuple<!stablehlo.token>)
func.func private @quantized(!quant.uniform<i8<-100:101>:f32, 0.5:7>, !quant.uniform<u8:f16, 0.25>)
func.func @windows(%image: tensor<1x4x1xf32> {my.role = "input"}, %zero: tensor<f32>) -> tensor<1x4x1xf32> {
  %0 = stablehlo.convolution(%image, %image) dim_numbers = [b, 0, f]x[o, 0, i]->[b, 0, f],
    window = {stride = [1], pad = [[0, 0]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]}
    : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x1x1xf32>
  %1 = stablehlo.convolution(%image, %image) dim_numbers = [b, 0, f]x[o, 0, i]->[f, 0, b],
    window = {stride = [2], pad = [[1, 2]], reverse = [true]}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision HIGH>]}
    : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x2x1xf32>
  %2 = "stablehlo.reduce_window"(%image, %zero) <{window_dimensions = array<i64: 1, 1, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<1x4x1xf32>, tensor<f32>) -> tensor<1x4x1xf32>
  %3 = stablehlo.transpose %2, dims = [2, 1, 0] : (tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return {my.note} %3 : tensor<1x4x1xf32>
}
func.func @values(%x: tensor<f32>) {
  %0 = stablehlo.constant dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>
  %1 = stablehlo.constant dense<true> : tensor<9xi1>
  %2 = stablehlo.constant dense<[1, -2, 3]> : tensor<3xi4>
  %3 = stablehlo.constant dense<[2, 1, 0]> : tensor<3xi64>
  %4 = stablehlo.custom_call @plain(%x) {backend_config = "", my.table = {on = true, small = -3 : i8, half = 0.5 : f16, of = f32}} : (tensor<f32>) -> tensor<f32>
  stablehlo.custom_call @laid_out() {api_version = 2 : i32, called_computations = [@values], has_side_effect = true} : () -> ()
  %5 = stablehlo.custom_call @laid_out() {operand_layouts = [], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : () -> tensor<2x2xf32>
  func.call @values(%x) : (tensor<f32>) -> ()
  return
}

// -----

func.func private @narrow(i2, ui2, tf32, f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E3M4, f8E4M3, f8E4M3FNUZ, f8E5M2FNUZ, f8E4M3B11FNUZ, f8E8M0FNU)
func.func private @later(memref<2x3xf32>, !stablehlo.future<tensor<f32>>, tensor<2x!quant.uniform<i8:f32:0, {0.5:7, 0.25:-3}>>)
sdy.mesh @grid = <["x"=2, "y"=4]>
func.func @sharded(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x"}, {}]>}) -> tensor<8x8xf32> {
  %0 = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<atol = 0.5, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<8x8xf32>
  %1 = sdy.sharding_constraint %0 <@grid, [{"y":(2)2, ?}p1, {}], unreduced={"x"}> : tensor<8x8xf32>
  %2 = stablehlo.dot_general %1, %1, contracting_dims = [1] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16,
    accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3,
    allow_imprecise_accumulation = false> : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
  %3 = "stablehlo.collective_broadcast"(%2) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 0>,
    replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @grid, axes = [#stablehlo.axis_ref<name = "y", sub_axis_info = (2)2>]>}>
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %4 = "stablehlo.collective_broadcast"(%3) <{replica_groups = #stablehlo.replica_group_mesh_axes<mesh =
    #stablehlo.mesh<axes=[<name = "z", size = 2>], device_ids=dense<[1, 0]> : tensor<2xi64>>, axes = [#stablehlo.axis_ref<name = "z">]>}>
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return %4 : tensor<8x8xf32>
}

// -----

func.func @without_dimensions(%x: tensor<f32>, %m: tensor<2x2xf32>) {
  %0 = "stablehlo.reduce_window"(%x, %x) <{window_dimensions = array<i64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %1 = stablehlo.convolution(%m, %m) dim_numbers = [b, f]x[o, i]->[b, f], window = {}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = "stablehlo.select_and_scatter"(%m, %m, %x) <{window_dimensions = array<i64: 1, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %first = stablehlo.compare GE, %a, %b, NOTYPE : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %first : tensor<i1>
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return
}
