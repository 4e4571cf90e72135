!tile = memref<4x4xf32, strided<[8, 1], offset: 9>>
func.func @padded(%m: memref<8x8xf32>, %i: index, %x: f32, %k: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>, vector<2x4xf32>) {
  %c0 = arith.constant 0 : index
  %tile = memref.subview %m[1, 1] [4, 4] [1, 1] : memref<8x8xf32> to !tile
  %past = vector.transfer_read %tile[%i, %i], %x : !tile, vector<4xf32>
  %masked = vector.mask %k { vector.transfer_read %tile[%i, %i], %x : !tile, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %rows = vector.transfer_read %tile[%c0, %c0], %x : !tile, vector<2x4xf32>
  return %past, %masked, %rows : vector<4xf32>, vector<4xf32>, vector<2x4xf32>
}

func.func @column(%m: memref<8x8xf32>, %i: index, %v: vector<4xf32>) {
  %column = memref.subview %m[0, 2] [8, 1] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[8], offset: 2>>
  vector.transfer_write %v, %column[%i] : vector<4xf32>, memref<8xf32, strided<[8], offset: 2>>
  return
}

func.func @collapsed(%m: memref<8x8xf32>, %i: index) -> (vector<4xf32>, vector<4xf32>) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xf32> into memref<64xf32>
  %quad = affine.apply affine_map<(i) -> (4 * i)>(%i)
  %in_a_row = vector.load %flat[%quad] : memref<64xf32>, vector<4xf32>
  %across = vector.load %flat[%i] : memref<64xf32>, vector<4xf32>
  return %in_a_row, %across : vector<4xf32>, vector<4xf32>
}
