func.func @dead(%i: index, %v: vector<4xf32>, %k: vector<4xi1>, %j: vector<4xi32>, %x: f32) -> vector<4xf32> {
  %dead = memref.alloc() : memref<8x8xf32>
  %live = memref.alloc() : memref<8xf32>
  %row = memref.subview %dead[1, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: 8>>
  vector.store %v, %row[%i] : memref<8xf32, strided<[1], offset: 8>>, vector<4xf32>
  vector.mask %k { vector.transfer_write %v, %dead[%i, %i] : vector<4xf32>, memref<8x8xf32> } : vector<4xi1>
  vector.scatter %dead[%i, %i] [%j], %k, %v : memref<8x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  memref.store %x, %live[%i] : memref<8xf32>
  %c = vector.type_cast %live : memref<8xf32> to memref<vector<8xf32>>
  %all = memref.load %c[] : memref<vector<8xf32>>
  vector.print %all : vector<8xf32>
  return %v : vector<4xf32>
}

func.func @masked(%m: memref<8x8xf32>, %i: index, %v: vector<4xf32>, %k: vector<4xi1>, %x: f32) -> vector<4xf32> {
  %a = memref.alloc() : memref<8x8xf32>
  %s = memref.subview %m[1, 1] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32, strided<[8, 1], offset: 9>>
  memref.store %x, %a[%i, %i] : memref<8x8xf32>
  memref.store %x, %s[%i, %i] : memref<4x4xf32, strided<[8, 1], offset: 9>>
  vector.mask %k { vector.transfer_write %v, %s[%i, %i] : vector<4xf32>, memref<4x4xf32, strided<[8, 1], offset: 9>> } : vector<4xi1>
  %0 = vector.mask %k { vector.transfer_read %a[%i, %i], %x : memref<8x8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}

func.func @g(%n: index, %h: memref<?x8xf32>, %t: !gpu.async.token, %y: f32) {
  %d = gpu.alloc (%n) : memref<?x8xf32>
  gpu.memcpy %d, %h : memref<?x8xf32>, memref<?x8xf32>
  gpu.dealloc %d : memref<?x8xf32>
  %e = gpu.alloc (%n) : memref<?x8xf32>
  gpu.dealloc [%t] %e : memref<?x8xf32>
  %f = gpu.alloc (%n) : memref<?x8xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) workgroup(%w : memref<4x4xf32, 3>) {
    %s = memref.subview %f[%bx, 1] [4, 4] [1, 1] : memref<?x8xf32> to memref<4x4xf32, strided<[8, 1], offset: ?>>
    affine.store %y, %s[%tx, %ty] : memref<4x4xf32, strided<[8, 1], offset: ?>>
    memref.store %y, %w[%tx, %ty] : memref<4x4xf32, 3>
    gpu.terminator
  }
  gpu.memcpy %h, %f : memref<?x8xf32>, memref<?x8xf32>
  return
}
