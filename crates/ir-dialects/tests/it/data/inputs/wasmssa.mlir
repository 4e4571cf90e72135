wasmssa.import_global "limit" from "host" as @limit mutable : i32
wasmssa.global exported @zero i32 mutable : {
  %0 = wasmssa.const 0 : i32
  wasmssa.return %0 : i32
}
wasmssa.func exported @f(%x: !wasmssa<local ref to i32>) -> i32 {
  %y = wasmssa.local of type i32
  %v = wasmssa.local_get %x : ref to i32
  %w = wasmssa.local_tee %y : ref to i32 to %v : i32
  wasmssa.if %w : {
    wasmssa.block_return
  } else {
    wasmssa.block_return
  } > ^end
^end:
  wasmssa.return %v : i32
}
