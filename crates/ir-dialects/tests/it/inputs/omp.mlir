module {
  omp.private {type = private} @own : i32
  omp.declare_reduction @sum : i32 init {
  ^bb0(%arg0: i32):
    omp.yield(%arg0 : i32)
  } combiner {
  ^bb0(%arg0: i32, %arg1: i32):
    omp.yield(%arg0 : i32)
  }
  omp.critical.declare @lock hint(uncontended, speculative)
  func.func private @copy(!llvm.ptr, !llvm.ptr)
  func.func @regions(%arg0: !llvm.ptr, %arg1: i32) {
    omp.parallel allocate(%arg1 : i32 -> %arg0 : !llvm.ptr) proc_bind(close) private(@own %arg0 -> %arg2 : !llvm.ptr) private_barrier reduction(mod: defaultmod, @sum %arg0 -> %arg3 : !llvm.ptr) {
      omp.cancel cancellation_construct_type(parallel)
      omp.terminator
    }
    omp.single copyprivate(%arg0 -> @copy : !llvm.ptr) {
      omp.terminator
    }
    omp.taskgroup task_reduction(@sum %arg0 -> %arg2 : !llvm.ptr) {
      omp.task depend(taskdependin -> %arg0 : !llvm.ptr) in_reduction(byref @sum %arg2 -> %arg3 : !llvm.ptr) private(@own %arg0 -> %arg4 : !llvm.ptr) {
        omp.terminator
      }
      omp.terminator
    }
    omp.atomic.write %arg0 = %arg1 hint(contended) memory_order(seq_cst) : !llvm.ptr, i32
    return
  }
  func.func @loops(%arg0: !llvm.ptr, %arg1: i32) {
    omp.taskloop grainsize(strict, %arg1: i32) {
      omp.loop_nest (%arg2) : i32 = (%arg1) to (%arg1) step (%arg1) {
        omp.yield
      }
    }
    omp.taskloop num_tasks(%arg1: i32) {
      omp.loop_nest (%arg2, %arg3) : i32 = (%arg1, %arg1) to (%arg1, %arg1) inclusive step (%arg1, %arg1) collapse(2) tiles(4, 5) {
        omp.yield
      }
    }
    omp.wsloop order(unconstrained:concurrent) schedule(runtime, none, simd) {
      omp.loop_nest (%arg2) : i32 = (%arg1) to (%arg1) step (%arg1) {
        omp.yield
      }
    }
    omp.wsloop linear(%arg0 = %arg1 : !llvm.ptr) schedule(guided = %arg1 : i32, monotonic) {
      omp.loop_nest (%arg2) : i32 = (%arg1) to (%arg1) step (%arg1) {
        omp.yield
      }
    } {linear_var_types = [i32]}
    omp.simd aligned(%arg0 : !llvm.ptr -> 64 : i64) order(concurrent) {
      omp.loop_nest (%arg2) : i32 = (%arg1) to (%arg1) step (%arg1) {
        omp.yield
      }
    }
    omp.loop bind(parallel) {
      omp.loop_nest (%arg2) : i32 = (%arg1) to (%arg1) step (%arg1) {
        omp.yield
      }
    }
    return
  }
  func.func @maps(%arg0: !llvm.ptr) {
    %0 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(always, implicit, ompx_hold, close, present, tofrom, delete, return_param, storage, private, literal, attach, attach_always, attach_none, attach_auto, ref_ptr, ref_ptee, ref_ptr_ptee, is_device_ptr) capture(This) -> !llvm.ptr
    %1 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(none) capture(ByCopy) -> !llvm.ptr
    %2 = omp.map.info var_ptr(%arg0 : !llvm.ptr, i32) map_clauses(to) capture(ByRef) members(%1, %1 : [0], [1, 2] : !llvm.ptr, !llvm.ptr) -> !llvm.ptr
    omp.target has_device_addr(%2 -> %arg1 : !llvm.ptr) map_entries(%2 -> %arg2 : !llvm.ptr) private(@own %arg0 -> %arg3 [map_idx=0], @own %arg0 -> %arg4 : !llvm.ptr, !llvm.ptr) {
      omp.terminator
    }
    omp.target_data use_device_addr(%2 -> %arg1 : !llvm.ptr) use_device_ptr(%2 -> %arg2 : !llvm.ptr) {
      omp.terminator
    }
    return
  }
}
