// A whole program in the llvm dialect.
llvm.mlir.global private constant @greeting("hello\00")
llvm.func @puts(!llvm.ptr) -> i32

llvm.func @main() -> i32 {
  %greeting = llvm.mlir.addressof @greeting : !llvm.ptr
  %written = llvm.call @puts(%greeting) : (!llvm.ptr) -> i32
  %success = llvm.mlir.constant(0 : i32) : i32
  llvm.return %success : i32
}
