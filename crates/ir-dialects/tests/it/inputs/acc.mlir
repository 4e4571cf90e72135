module {
  acc.private.recipe @own : memref<4xf32> init {
  ^bb0(%arg0: memref<4xf32>):
    acc.yield %arg0 : memref<4xf32>
  }
  acc.routine @a func(@data) bind(@data [#acc.device_type<nvidia>], "b") gang(dim: 1 : i64)
  acc.routine @b func(@data) gang([#acc.device_type<nvidia>], dim: 2 : i64 [#acc.device_type<host>]) nohost
  acc.routine @c func(@data) worker ([#acc.device_type<nvidia>, #acc.device_type<host>]) implicit
  acc.routine @d func(@data) vector 
  func.func @data(%arg0: memref<4xf32>, %arg1: !llvm.ptr, %arg2: i32, %arg3: i64) {
    %0 = acc.copyin varPtr(%arg0 : memref<4xf32>) async -> memref<4xf32>
    %1 = acc.create varPtr(%arg1 : !llvm.ptr) varType(f32) async(%arg2 : i32 [#acc.device_type<nvidia>]) -> !llvm.ptr {name = "p"}
    %2 = acc.private varPtr(%arg0 : memref<4xf32>) recipe(@own) -> memref<4xf32>
    acc.enter_data async wait(%arg2, %arg3 : i32, i64) dataOperands(%0 : memref<4xf32>)
    acc.exit_data async(%arg2 : i32) wait dataOperands(%0 : memref<4xf32>)
    acc.copyout accPtr(%0 : memref<4xf32>) to varPtr(%arg0 : memref<4xf32>) varType(tensor<4xf32>)
    acc.delete accPtr(%1 : !llvm.ptr) async(%arg2 : i32)
    return
  }
  func.func @compute(%arg0: i32, %arg1: i64, %arg2: index) {
    acc.parallel async(%arg0 : i32, %arg1 : i64 [#acc.device_type<nvidia>]) num_gangs({%arg0 : i32, %arg1 : i64}, {%arg0 : i32} [#acc.device_type<nvidia>]) num_workers(%arg0 : i32 [#acc.device_type<host>]) wait {
      acc.yield
    }
    acc.kernels wait([#acc.device_type<nvidia>], {devnum: %arg1 : i64, %arg0 : i32}, {%arg0 : i32} [#acc.device_type<host>]) {
      acc.terminator
    }
    acc.serial combined(loop) {
      acc.loop combined(serial) control(%arg3 : index, %arg4 : i32) = (%arg2, %arg0 : index, i32) to (%arg2, %arg0 : index, i32)  step (%arg2, %arg0 : index, i32) {
        acc.yield
      } attributes {seq = [#acc.device_type<none>]}
      acc.yield
    }
    acc.loop gang([#acc.device_type<nvidia>], {num=%arg0 : i32, dim=%arg0 : i32} [#acc.device_type<host>]) worker vector(%arg0 : i32) tile({%arg0 : i32, %arg1 : i64}) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>], unstructured}
    %0 = acc.loop gang {
      acc.yield %arg0 : i32
    }(i32) attributes {independent = [#acc.device_type<none>], unstructured}
    return
  }
}
