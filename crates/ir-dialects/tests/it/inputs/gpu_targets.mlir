module {
  func.func @nvvm(%arg0: i32, %arg1: i16, %arg2: vector<2xf16>, %arg3: f32, %arg4: f64) {
    %0 = nvvm.mma.sync A[%arg4]  B[%arg4]  C[%arg4, %arg4]  {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
    %1 = nvvm.mma.sync A[%arg0, %arg0]  B[%arg0]  C[%arg3, %arg3, %arg3, %arg3]  {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<bf16>, multiplicandBPtxType = #nvvm.mma_type<bf16>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
    %2 = nvvm.mma.sp.sync A[%arg2, %arg2] B[%arg2, %arg2] C[%arg2, %arg2] sparseMetadata[%arg0] selector[%arg0] {shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
    %3 = nvvm.mma.block_scale A[%arg0, %arg0, %arg0, %arg0] B[%arg0, %arg0] C[%arg3, %arg3, %arg3, %arg3] scaleA[%arg0, %arg1, %arg1] scaleB[%arg0, %arg1, %arg1] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x2>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
    %4 = nvvm.mma.sp.block_scale A[%arg0, %arg0, %arg0, %arg0] B[%arg0, %arg0, %arg0, %arg0] C[%arg3, %arg3, %arg3, %arg3] sparseMetadata[%arg0] selector[%arg0] scaleA[%arg0, %arg1, %arg1] scaleB[%arg0, %arg1, %arg1] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, orderedMetadata, scaleVecSize = #nvvm.scale_vec_size<x2>, shape = #nvvm.shape<m = 16, n = 8, k = 128>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
    return
  }
  func.func @amd(%arg0: vector<4xi32>, %arg1: i32, %arg2: f32, %arg3: vector<4xf16>, %arg4: vector<4xf32>) {
    %0 = rocdl.raw.buffer.load %arg0, %arg1, %arg1, %arg1 : f32
    rocdl.raw.buffer.store %arg2, %arg0, %arg1, %arg1, %arg1 : f32
    rocdl.raw.buffer.atomic.smax %arg1, %arg0, %arg1, %arg1, %arg1 : i32
    %1 = amdgpu.mfma 16x16x16 %arg3 * %arg3 + %arg4 blgp =  none : vector<4xf16>, vector<4xf16>, vector<4xf32>
    return
  }
}
