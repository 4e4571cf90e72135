#rows = affine_map<(i, j) -> (i)>
func.func @generic(%m: tensor<4x8xf32>, %v: tensor<4xf32>, %x: f32) {
  %0 = linalg.generic {doc = "sums", indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%m, %x : tensor<4x8xf32>, f32) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %j = linalg.index 1 : index
    %next = arith.addf %a, %sum : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  return
}
// -----
func.func @strided(%w: memref<8xf32>, %v: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (7 - i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%w : memref<8xf32>) outs(%v : memref<4xf32>) attrs = {my.mark} {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  }
  return
}
// -----
func.func @short(%m: tensor<4x8xf32>, %t: tensor<8x4xf32>, %v: tensor<4xf32>) {
  %0 = linalg.map { arith.subf } ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>)
  %1 = linalg.reduce { arith.addf } ins(%m : tensor<4x8xf32>) outs(%v : tensor<4xf32>) dimensions = [1]
  %2 = linalg.transpose ins(%m : tensor<4x8xf32>) outs(%t : tensor<8x4xf32>) permutation = [1, 0]
  %3 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%t : tensor<8x4xf32>) dimensions = [0]
  %4 = linalg.softmax dimension(1) ins(%m : tensor<4x8xf32>) outs(%m : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}
// -----
func.func @long(%m: memref<?x?xf32>, %v: memref<?xf32>, %x: f32) {
  linalg.map outs(%v : memref<?xf32>) (%old: f32) {
    linalg.yield %x : f32
  }
  linalg.reduce ins(%m, %m : memref<?x?xf32>, memref<?x?xf32>) outs(%v, %v : memref<?xf32>, memref<?xf32>) dimensions = [0]
    (%a: f32, %b: f32, %c: f32, %d: f32) {
    linalg.yield %a, %d : f32, f32
  }
  linalg.softmax dimension(0) ins(%v : memref<?xf32>) outs(%v : memref<?xf32>)
  return
}
// -----
#mk = affine_map<(m, n, k) -> (m, k)>
#nk = affine_map<(m, n, k) -> (n, k)>
#mn = affine_map<(m, n, k) -> (m, n)>
func.func @products(%a: memref<?x?xi8>, %c: memref<?x?xi32>, %v: memref<?xi8>) {
  linalg.matmul ins(%a, %a : memref<?x?xi8>, memref<?x?xi8>) outs(%c : memref<?x?xi32>)
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, #nk, #mn] {cast = #linalg.type_fn<cast_unsigned>}
    ins(%v, %a : memref<?xi8>, memref<?x?xi8>) outs(%c : memref<?x?xi32>)
  linalg.contract indexing_maps = [#mk, #nk, #mn] ins(%a, %a : memref<?x?xi8>, memref<?x?xi8>) outs(%c : memref<?x?xi32>)
  return
}
// -----
#kn = affine_map<(b, m, n, k) -> (k, n)>
#bkm = affine_map<(b, m, n, k) -> (b, k, m)>
func.func @batches(%b: memref<?x?x?xf32>, %m: memref<?x?xf32>) {
  linalg.batch_matmul ins(%b, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%b : memref<?x?x?xf32>)
  linalg.batch_matmul indexing_maps = [#bkm, #kn, affine_map<(b, m, n, k) -> (b, m, n)>]
    ins(%b, %m : memref<?x?x?xf32>, memref<?x?xf32>) outs(%b : memref<?x?x?xf32>)
  linalg.batch_reduce_matmul ins(%b, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%m : memref<?x?xf32>)
  linalg.batch_reduce_matmul indexing_maps = [#bkm, #kn, affine_map<(b, m, n, k) -> (m, n)>]
    ins(%b, %m : memref<?x?x?xf32>, memref<?x?xf32>) outs(%m : memref<?x?xf32>)
  return
}
// -----
func.func @by_kind(%m: tensor<4x8xf32>, %v: tensor<4xf32>, %c: tensor<4xi1>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<tanh> indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
    ins(%v : tensor<4xf32>) outs(%m : tensor<4x8xf32>) -> tensor<4x8xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<max_signed> ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<select> ins(%c, %v, %v : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @tiles(%m: tensor<4x8xf32>, %p: tensor<2x4x4xf32>, %q: tensor<2x?x3x?xf32>, %x: f32, %n: index) {
  %0 = linalg.pack %m outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] into %p : tensor<4x8xf32> -> tensor<2x4x4xf32>
  %1 = linalg.pack %m padding_value(%x : f32) inner_dims_pos = [0, 1] inner_tiles = [3, %n] into %q : tensor<4x8xf32> -> tensor<2x?x3x?xf32>
  %2 = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] into %m : tensor<2x4x4xf32> -> tensor<4x8xf32>
  %3 = linalg.unpack %q inner_dims_pos = [0, 1] inner_tiles = [3, %n] into %m : tensor<2x?x3x?xf32> -> tensor<4x8xf32>
  return
}
// -----
func.func @winograd(%f: tensor<2x3x3x5xf32>, %g: tensor<6x6x5x2xf32>, %i: tensor<2x10x10x5xf32>, %t: tensor<6x6x2x2x2x5xf32>, %o: tensor<2x8x8x5xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%f : tensor<2x3x3x5xf32>) outs(%g : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%i : tensor<2x10x10x5xf32>) outs(%t : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_4_3) ins(%t : tensor<6x6x2x2x2x5xf32>) outs(%o : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
  return
}
// -----
func.func @copy(%a: memref<4xi32>, %b: memref<4xf32>) {
  linalg.copy ins(%a : memref<4xi32>) outs(%b : memref<4xf32>)
  return
}
// -----
func.func @exp(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.exp ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @log(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.log ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
// -----
func.func @abs(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.abs ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @ceil(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.ceil ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
// -----
func.func @floor(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.floor ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @negf(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.negf ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
// -----
func.func @reciprocal(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.reciprocal ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @round(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.round ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
// -----
func.func @sqrt(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.sqrt ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @rsqrt(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.rsqrt ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
// -----
func.func @square(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.square ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @tanh(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.tanh ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
// -----
func.func @erf(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.erf ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @add(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  return
}
// -----
func.func @sub(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  linalg.sub ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @mul(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  linalg.mul ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  return
}
// -----
func.func @div(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  linalg.div ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @div_unsigned(%a: memref<4xi32>, %b: memref<4xi32>, %c: memref<4xi32>) {
  linalg.div_unsigned ins(%a, %b : memref<4xi32>, memref<4xi32>) outs(%c : memref<4xi32>)
  return
}
// -----
func.func @max(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  linalg.max ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @min(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  linalg.min ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  return
}
// -----
func.func @powf(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  linalg.powf ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @select(%a: memref<4xi1>, %b: memref<4xf32>, %c: memref<4xf32>, %d: memref<4xf32>) {
  linalg.select ins(%a, %b, %c : memref<4xi1>, memref<4xf32>, memref<4xf32>) outs(%d : memref<4xf32>)
  return
}
// -----
func.func @quantized_matmul(%a: tensor<2x4xi8>, %b: tensor<4x3xi8>, %c: i16, %d: i16, %e: tensor<2x3xi32>) {
  linalg.quantized_matmul ins(%a, %b, %c, %d : tensor<2x4xi8>, tensor<4x3xi8>, i16, i16) outs(%e : tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}
// -----
func.func @mmt4d(%a: memref<2x4x5x2xf16>, %b: memref<3x4x6x2xf16>, %c: memref<2x3x5x6xf32>) {
  linalg.mmt4d ins(%a, %b : memref<2x4x5x2xf16>, memref<3x4x6x2xf16>) outs(%c : memref<2x3x5x6xf32>)
  return
}
// -----
func.func @batch_mmt4d(%a: tensor<2x3x5x6x3xi8>, %b: tensor<2x4x5x2x3xi8>, %c: tensor<2x3x4x6x2xi32>) {
  linalg.batch_mmt4d ins(%a, %b : tensor<2x3x5x6x3xi8>, tensor<2x4x5x2x3xi8>) outs(%c : tensor<2x3x4x6x2xi32>) -> tensor<2x3x4x6x2xi32>
  return
}
// -----
func.func @quantized_batch_matmul(%a: memref<2x3x5xi8>, %b: memref<2x5x4xi8>, %c: i16, %d: i16, %e: memref<2x3x4xi32>) {
  linalg.quantized_batch_matmul ins(%a, %b, %c, %d : memref<2x3x5xi8>, memref<2x5x4xi8>, i16, i16) outs(%e : memref<2x3x4xi32>)
  return
}
// -----
func.func @matvec(%a: tensor<2x3xi8>, %b: tensor<3xf32>, %c: tensor<2xf32>) {
  linalg.matvec ins(%a, %b : tensor<2x3xi8>, tensor<3xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @vecmat(%a: memref<3xf16>, %b: memref<3x2xf16>, %c: memref<2xf32>) {
  linalg.vecmat ins(%a, %b : memref<3xf16>, memref<3x2xf16>) outs(%c : memref<2xf32>)
  return
}
// -----
func.func @batch_matvec(%a: tensor<2x3x4xi8>, %b: tensor<2x4xi8>, %c: tensor<2x3xi32>) {
  linalg.batch_matvec ins(%a, %b : tensor<2x3x4xi8>, tensor<2x4xi8>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}
// -----
func.func @batch_vecmat(%a: memref<2x4xf32>, %b: memref<2x4x3xf32>, %c: memref<2x3xf32>) {
  linalg.batch_vecmat ins(%a, %b : memref<2x4xf32>, memref<2x4x3xf32>) outs(%c : memref<2x3xf32>)
  return
}
// -----
func.func @dot(%a: tensor<2xi8>, %b: tensor<2xf32>, %c: tensor<f32>) {
  linalg.dot ins(%a, %b : tensor<2xi8>, tensor<2xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return
}
// -----
func.func @conv_1d(%a: memref<4xf16>, %b: memref<3xf16>, %c: memref<2xf32>) {
  linalg.conv_1d ins(%a, %b : memref<4xf16>, memref<3xf16>) outs(%c : memref<2xf32>)
  return
}
// -----
func.func @conv_2d(%a: tensor<5x7xi8>, %b: tensor<4x5xi8>, %c: tensor<2x3xi32>) {
  linalg.conv_2d ins(%a, %b : tensor<5x7xi8>, tensor<4x5xi8>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}
// -----
func.func @conv_3d(%a: memref<6x8x5xf32>, %b: memref<5x6x2xf32>, %c: memref<2x3x4xf32>) {
  linalg.conv_3d ins(%a, %b : memref<6x8x5xf32>, memref<5x6x2xf32>) outs(%c : memref<2x3x4xf32>)
  return
}
// -----
func.func @conv_1d_nwc_wcf(%a: tensor<2x9x6xi8>, %b: tensor<5x6x4xf32>, %c: tensor<2x3x4xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : tensor<2x9x6xi8>, tensor<5x6x4xf32>) outs(%c : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return
}
// -----
func.func @conv_1d_ncw_fcw(%a: memref<2x5x12xf16>, %b: memref<3x5x6xf16>, %c: memref<2x3x4xf32>) {
  linalg.conv_1d_ncw_fcw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : memref<2x5x12xf16>, memref<3x5x6xf16>) outs(%c : memref<2x3x4xf32>)
  return
}
// -----
func.func @conv_2d_nhwc_hwcf(%a: tensor<2x10x12x3xi8>, %b: tensor<6x2x3x5xi8>, %c: tensor<2x3x4x5xi32>) {
  linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : tensor<2x10x12x3xi8>, tensor<6x2x3x5xi8>) outs(%c : tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32>
  return
}
// -----
func.func @conv_2d_nhwc_fhwc(%a: memref<2x10x12x3xf32>, %b: memref<5x6x2x3xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x10x12x3xf32>, memref<5x6x2x3xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}
// -----
func.func @conv_2d_nhwc_hwcf_q(%a: tensor<2x10x12x3xi8>, %b: tensor<6x2x3x5xi8>, %c: i16, %d: i16, %e: tensor<2x3x4x5xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x10x12x3xi8>, tensor<6x2x3x5xi8>, i16, i16) outs(%e : tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32>
  return
}
// -----
func.func @conv_2d_nhwc_fhwc_q(%a: memref<2x10x12x3xi8>, %b: memref<5x6x2x3xi8>, %c: i16, %d: i16, %e: memref<2x3x4x5xi32>) {
  linalg.conv_2d_nhwc_fhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x10x12x3xi8>, memref<5x6x2x3xi8>, i16, i16) outs(%e : memref<2x3x4x5xi32>)
  return
}
// -----
func.func @conv_2d_nchw_fchw_q(%a: tensor<2x6x8x17xi8>, %b: tensor<3x6x2x3xi8>, %c: i16, %d: i16, %e: tensor<2x3x4x5xi32>) {
  linalg.conv_2d_nchw_fchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x6x8x17xi8>, tensor<3x6x2x3xi8>, i16, i16) outs(%e : tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32>
  return
}
// -----
func.func @conv_2d_nchw_fchw(%a: memref<2x6x8x17xf32>, %b: memref<3x6x2x3xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x6x8x17xf32>, memref<3x6x2x3xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}
// -----
func.func @conv_2d_ngchw_fgchw(%a: tensor<2x3x2x11x22xi8>, %b: tensor<4x3x2x3x4xf32>, %c: tensor<2x3x4x5x6xf32>) {
  linalg.conv_2d_ngchw_fgchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : tensor<2x3x2x11x22xi8>, tensor<4x3x2x3x4xf32>) outs(%c : tensor<2x3x4x5x6xf32>) -> tensor<2x3x4x5x6xf32>
  return
}
// -----
func.func @conv_2d_ngchw_gfchw(%a: memref<2x3x2x11x22xf16>, %b: memref<3x4x2x3x4xf16>, %c: memref<2x3x4x5x6xf32>) {
  linalg.conv_2d_ngchw_gfchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x3x2x11x22xf16>, memref<3x4x2x3x4xf16>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}
// -----
func.func @conv_2d_nhwgc_gfhwc(%a: tensor<2x6x14x5x4xi8>, %b: tensor<5x6x2x3x4xi8>, %c: tensor<2x3x4x5x6xi32>) {
  linalg.conv_2d_nhwgc_gfhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : tensor<2x6x14x5x4xi8>, tensor<5x6x2x3x4xi8>) outs(%c : tensor<2x3x4x5x6xi32>) -> tensor<2x3x4x5x6xi32>
  return
}
// -----
func.func @conv_2d_nhwgc_gfhwc_q(%a: memref<2x6x14x5x4xi8>, %b: memref<5x6x2x3x4xi8>, %c: i16, %d: i16, %e: memref<2x3x4x5x6xi32>) {
  linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x6x14x5x4xi8>, memref<5x6x2x3x4xi8>, i16, i16) outs(%e : memref<2x3x4x5x6xi32>)
  return
}
// -----
func.func @conv_2d_ngchw_gfchw_q(%a: tensor<2x3x2x11x22xi8>, %b: tensor<3x4x2x3x4xi8>, %c: i16, %d: i16, %e: tensor<2x3x4x5x6xi32>) {
  linalg.conv_2d_ngchw_gfchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : tensor<2x3x2x11x22xi8>, tensor<3x4x2x3x4xi8>, i16, i16) outs(%e : tensor<2x3x4x5x6xi32>) -> tensor<2x3x4x5x6xi32>
  return
}
// -----
func.func @conv_3d_ndhwc_dhwcf(%a: memref<2x6x14x14x5xf16>, %b: memref<2x3x4x5x6xf16>, %c: memref<2x3x4x5x6xf32>) {
  linalg.conv_3d_ndhwc_dhwcf {strides = dense<[2, 3, 1]> : tensor<3xi64>, dilations = dense<[1, 2, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x6x14x14x5xf16>, memref<2x3x4x5x6xf16>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}
// -----
func.func @conv_3d_ndhwc_dhwcf_q(%a: tensor<2x6x14x14x5xi8>, %b: tensor<2x3x4x5x6xi8>, %c: i16, %d: i16, %e: tensor<2x3x4x5x6xi32>) {
  linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[2, 3, 1]> : tensor<3xi64>, dilations = dense<[1, 2, 3]> : tensor<3xi64>} ins(%a, %b, %c, %d : tensor<2x6x14x14x5xi8>, tensor<2x3x4x5x6xi8>, i16, i16) outs(%e : tensor<2x3x4x5x6xi32>) -> tensor<2x3x4x5x6xi32>
  return
}
// -----
func.func @conv_3d_ncdhw_fcdhw(%a: memref<2x2x9x19x18xf32>, %b: memref<3x2x3x4x5xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.conv_3d_ncdhw_fcdhw {strides = dense<[2, 3, 1]> : tensor<3xi64>, dilations = dense<[1, 2, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x2x9x19x18xf32>, memref<3x2x3x4x5xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}
// -----
func.func @depthwise_conv_1d_nwc_wc(%a: tensor<2x9x4xi8>, %b: tensor<5x4xf32>, %c: tensor<2x3x4xf32>) {
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : tensor<2x9x4xi8>, tensor<5x4xf32>) outs(%c : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return
}
// -----
func.func @depthwise_conv_1d_ncw_cw(%a: memref<2x4x9xf16>, %b: memref<4x5xf16>, %c: memref<2x4x3xf32>) {
  linalg.depthwise_conv_1d_ncw_cw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : memref<2x4x9xf16>, memref<4x5xf16>) outs(%c : memref<2x4x3xf32>)
  return
}
// -----
func.func @depthwise_conv_1d_nwc_wcm(%a: tensor<2x10x4xi8>, %b: tensor<6x4x5xi8>, %c: tensor<2x3x4x5xi32>) {
  linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : tensor<2x10x4xi8>, tensor<6x4x5xi8>) outs(%c : tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32>
  return
}
// -----
func.func @depthwise_conv_2d_nhwc_hwc(%a: memref<2x10x12x5xf32>, %b: memref<6x2x5xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x10x12x5xf32>, memref<6x2x5xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}
// -----
func.func @depthwise_conv_2d_nchw_chw(%a: tensor<2x5x10x12xi8>, %b: tensor<5x6x2xf32>, %c: tensor<2x5x3x4xf32>) {
  linalg.depthwise_conv_2d_nchw_chw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : tensor<2x5x10x12xi8>, tensor<5x6x2xf32>) outs(%c : tensor<2x5x3x4xf32>) -> tensor<2x5x3x4xf32>
  return
}
// -----
func.func @depthwise_conv_2d_nhwc_hwc_q(%a: memref<2x10x12x5xi8>, %b: memref<6x2x5xi8>, %c: i16, %d: i16, %e: memref<2x3x4x5xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x10x12x5xi8>, memref<6x2x5xi8>, i16, i16) outs(%e : memref<2x3x4x5xi32>)
  return
}
// -----
func.func @depthwise_conv_2d_nhwc_hwcm(%a: tensor<2x6x14x5xi8>, %b: tensor<2x3x5x6xi8>, %c: tensor<2x3x4x5x6xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : tensor<2x6x14x5xi8>, tensor<2x3x5x6xi8>) outs(%c : tensor<2x3x4x5x6xi32>) -> tensor<2x3x4x5x6xi32>
  return
}
// -----
func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: memref<2x6x14x5xi8>, %b: memref<2x3x5x6xi8>, %c: i16, %d: i16, %e: memref<2x3x4x5x6xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x6x14x5xi8>, memref<2x3x5x6xi8>, i16, i16) outs(%e : memref<2x3x4x5x6xi32>)
  return
}
// -----
func.func @depthwise_conv_3d_ndhwc_dhwc(%a: tensor<2x10x12x11x4xi8>, %b: tensor<6x2x3x4xf32>, %c: tensor<2x3x4x5x4xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[2, 3, 1]> : tensor<3xi64>, dilations = dense<[1, 2, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x10x12x11x4xi8>, tensor<6x2x3x4xf32>) outs(%c : tensor<2x3x4x5x4xf32>) -> tensor<2x3x4x5x4xf32>
  return
}
// -----
func.func @depthwise_conv_3d_ncdhw_cdhw(%a: memref<2x4x10x12x11xf16>, %b: memref<4x6x2x3xf16>, %c: memref<2x4x3x4x5xf32>) {
  linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[2, 3, 1]> : tensor<3xi64>, dilations = dense<[1, 2, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x4x10x12x11xf16>, memref<4x6x2x3xf16>) outs(%c : memref<2x4x3x4x5xf32>)
  return
}
// -----
func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: tensor<2x6x14x14x5xi8>, %b: tensor<2x3x4x5x6xi8>, %c: tensor<2x3x4x5x5x6xi32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[2, 3, 1]> : tensor<3xi64>, dilations = dense<[1, 2, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x6x14x14x5xi8>, tensor<2x3x4x5x6xi8>) outs(%c : tensor<2x3x4x5x5x6xi32>) -> tensor<2x3x4x5x5x6xi32>
  return
}
// -----
func.func @pooling_nhwc_sum(%a: memref<2x10x12x5xf32>, %b: memref<6x2xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.pooling_nhwc_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x10x12x5xf32>, memref<6x2xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}
// -----
func.func @pooling_nchw_sum(%a: tensor<2x3x12x15xi8>, %b: tensor<6x2xf32>, %c: tensor<2x3x4x5xf32>) {
  linalg.pooling_nchw_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : tensor<2x3x12x15xi8>, tensor<6x2xf32>) outs(%c : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  return
}
// -----
func.func @pooling_nhwc_max(%a: memref<2x10x12x5xf16>, %b: memref<6x2xf16>, %c: memref<2x3x4x5xf32>) {
  linalg.pooling_nhwc_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x10x12x5xf16>, memref<6x2xf16>) outs(%c : memref<2x3x4x5xf32>)
  return
}
// -----
func.func @pooling_nhwc_max_unsigned(%a: tensor<2x10x12x5xi8>, %b: tensor<6x2xi8>, %c: tensor<2x3x4x5xi32>) {
  linalg.pooling_nhwc_max_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : tensor<2x10x12x5xi8>, tensor<6x2xi8>) outs(%c : tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32>
  return
}
// -----
func.func @pooling_nchw_max(%a: memref<2x3x12x15xf32>, %b: memref<6x2xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.pooling_nchw_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x3x12x15xf32>, memref<6x2xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}
// -----
func.func @pooling_nhwc_min(%a: tensor<2x10x12x5xi8>, %b: tensor<6x2xf32>, %c: tensor<2x3x4x5xf32>) {
  linalg.pooling_nhwc_min {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : tensor<2x10x12x5xi8>, tensor<6x2xf32>) outs(%c : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  return
}
// -----
func.func @pooling_nhwc_min_unsigned(%a: memref<2x10x12x5xi8>, %b: memref<6x2xi8>, %c: memref<2x3x4x5xi32>) {
  linalg.pooling_nhwc_min_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x10x12x5xi8>, memref<6x2xi8>) outs(%c : memref<2x3x4x5xi32>)
  return
}
// -----
func.func @pooling_nwc_sum(%a: tensor<2x9x4xi8>, %b: tensor<5xi8>, %c: tensor<2x3x4xi32>) {
  linalg.pooling_nwc_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : tensor<2x9x4xi8>, tensor<5xi8>) outs(%c : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return
}
// -----
func.func @pooling_ncw_sum(%a: memref<2x3x11xf32>, %b: memref<5xf32>, %c: memref<2x3x4xf32>) {
  linalg.pooling_ncw_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : memref<2x3x11xf32>, memref<5xf32>) outs(%c : memref<2x3x4xf32>)
  return
}
// -----
func.func @pooling_nwc_max(%a: tensor<2x9x4xi8>, %b: tensor<5xf32>, %c: tensor<2x3x4xf32>) {
  linalg.pooling_nwc_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : tensor<2x9x4xi8>, tensor<5xf32>) outs(%c : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return
}
// -----
func.func @pooling_nwc_max_unsigned(%a: memref<2x9x4xi8>, %b: memref<5xi8>, %c: memref<2x3x4xi32>) {
  linalg.pooling_nwc_max_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : memref<2x9x4xi8>, memref<5xi8>) outs(%c : memref<2x3x4xi32>)
  return
}
// -----
func.func @pooling_ncw_max(%a: tensor<2x3x11xi8>, %b: tensor<5xi8>, %c: tensor<2x3x4xi32>) {
  linalg.pooling_ncw_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : tensor<2x3x11xi8>, tensor<5xi8>) outs(%c : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return
}
// -----
func.func @pooling_nwc_min(%a: memref<2x9x4xf32>, %b: memref<5xf32>, %c: memref<2x3x4xf32>) {
  linalg.pooling_nwc_min {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : memref<2x9x4xf32>, memref<5xf32>) outs(%c : memref<2x3x4xf32>)
  return
}
// -----
func.func @pooling_nwc_min_unsigned(%a: tensor<2x9x4xi8>, %b: tensor<5xi8>, %c: tensor<2x3x4xi32>) {
  linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[1]> : tensor<1xi64>} ins(%a, %b : tensor<2x9x4xi8>, tensor<5xi8>) outs(%c : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return
}
// -----
func.func @pooling_ndhwc_sum(%a: memref<2x6x14x14x6xf16>, %b: memref<2x3x4xf16>, %c: memref<2x3x4x5x6xf32>) {
  linalg.pooling_ndhwc_sum {strides = dense<[2, 3, 1]> : tensor<3xi64>, dilations = dense<[1, 2, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x6x14x14x6xf16>, memref<2x3x4xf16>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}
// -----
func.func @pooling_ndhwc_max(%a: tensor<2x6x14x14x6xi8>, %b: tensor<2x3x4xi8>, %c: tensor<2x3x4x5x6xi32>) {
  linalg.pooling_ndhwc_max {strides = dense<[2, 3, 1]> : tensor<3xi64>, dilations = dense<[1, 2, 3]> : tensor<3xi64>} ins(%a, %b : tensor<2x6x14x14x6xi8>, tensor<2x3x4xi8>) outs(%c : tensor<2x3x4x5x6xi32>) -> tensor<2x3x4x5x6xi32>
  return
}
// -----
func.func @pooling_ndhwc_min(%a: memref<2x6x14x14x6xf32>, %b: memref<2x3x4xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.pooling_ndhwc_min {strides = dense<[2, 3, 1]> : tensor<3xi64>, dilations = dense<[1, 2, 3]> : tensor<3xi64>} ins(%a, %b : memref<2x6x14x14x6xf32>, memref<2x3x4xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}
// -----
func.func @fill(%a: f32, %b: tensor<4xf32>) {
  linalg.fill ins(%a : f32) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @fill_rng_2d(%a: f64, %b: f64, %c: i32, %d: memref<2x3xf32>) {
  linalg.fill_rng_2d ins(%a, %b, %c : f64, f64, i32) outs(%d : memref<2x3xf32>)
  return
}
