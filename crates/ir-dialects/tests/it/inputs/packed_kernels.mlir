module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @first(%m: memref<?xi4> {my.note}, %x: i4) workgroup(%tile : memref<8xi4, 3>) private(%own : memref<1xf32, 5>) kernel {
      %c0 = arith.constant 0 : index
      %v = vector.load %m[%c0] : memref<?xi4>, vector<8xi4>
      vector.store %v, %tile[%c0] : memref<8xi4, 3>, vector<8xi4>
      gpu.return
    }
    gpu.func @same(%m: memref<?xi4>) -> memref<?xi4> {
      gpu.return %m : memref<?xi4>
    }
  }
  func.func @host(%host: memref<?xi4>, %n: index, %x: i4, %t: !gpu.async.token) {
    %any = memref.cast %host : memref<?xi4> to memref<*xi4>
    gpu.host_register %any : memref<*xi4>
    %device, %ready = gpu.alloc async [%t] (%n) : memref<?xi4>
    gpu.memset %device, %x : memref<?xi4>, i4
    gpu.memcpy %device, %host : memref<?xi4>, memref<?xi4>
    gpu.launch_func @kernels::@first blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%device : memref<?xi4>, %x : i4)
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) workgroup(%tile : memref<2x3xi4, 3>) {
      %y = affine.load %device[1] : memref<?xi4>
      affine.store %y, %tile[1, 1] : memref<2x3xi4, 3>
      gpu.terminator
    }
    gpu.dealloc %device : memref<?xi4>
    return
  }
}
