func.func @sum(%m: memref<?xf32, strided<[?], offset: ?>>) -> f32 attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %m, %c0 : memref<?xf32, strided<[?], offset: ?>>
  %sum = affine.for %i = 0 to %n iter_args(%s = %zero) -> f32 {
    %x = affine.load %m[%i] : memref<?xf32, strided<[?], offset: ?>>
    %next = arith.addf %s, %x : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

func.func @row(%m: memref<2x3xf32>, %i: index) -> (memref<3xf32, strided<[1], offset: ?>>, i32) attributes {llvm.emit_c_interface} {
  %row = memref.subview %m[%i, 0] [1, 3] [1, 1] : memref<2x3xf32> to memref<3xf32, strided<[1], offset: ?>>
  %rows = arith.constant 2 : i32
  return %row, %rows : memref<3xf32, strided<[1], offset: ?>>, i32
}

func.func @forget_rank(%m: memref<2x3xf32>) -> memref<*xf32> attributes {llvm.emit_c_interface} {
  %any = memref.cast %m : memref<2x3xf32> to memref<*xf32>
  return %any : memref<*xf32>
}

func.func private @inspect(memref<2x3xf32>, memref<*xf32>) -> memref<i32> attributes {llvm.emit_c_interface}
func.func private @report(i32)
func.func private @printMemrefF32(memref<*xf32>)

func.func @call_back(%m: memref<2x3xf32>) attributes {llvm.emit_c_interface} {
  %any = call @forget_rank(%m) : (memref<2x3xf32>) -> memref<*xf32>
  %cell = call @inspect(%m, %any) : (memref<2x3xf32>, memref<*xf32>) -> memref<i32>
  %answer = memref.load %cell[] : memref<i32>
  call @report(%answer) : (i32) -> ()
  memref.dealloc %cell : memref<i32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}
