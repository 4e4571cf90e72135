#lanes = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>
!plain = !xegpu.tensor_desc<8x16xf16, #xegpu.block_tdesc_attr<memory_space = global, array_length = 1>>
!twice = !xegpu.tensor_desc<8x16xf16, #lanes, #xegpu.block_tdesc_attr<array_length = 2, boundary_check = false>>
func.func private @g(!xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<memory_space = slm, chunk_size = 2>>, !xegpu.mem_desc<8x8xf16, #xegpu.mem_layout<stride = [1, 8], block = [4, 4]>>, !xegpu.mem_desc<4xi8>)
func.func @f(%m: memref<64x64xf16>, %address: ui64, %i: index) {
  %a = xegpu.create_nd_tdesc %m : memref<64x64xf16> -> !plain
  %b = xegpu.create_nd_tdesc %address, shape: [%i, 64], strides: [64, 1] : ui64 -> !twice
  xegpu.prefetch_nd %b[0, %i] <{l1_hint = #xegpu.cache_hint<cached>}> : !twice
  %v = xegpu.load_nd %a[%i, 0] : !plain -> vector<8x16xf16>
  xegpu.store_nd %v, %a : vector<8x16xf16>, !plain
  return
}
