// What `mlir-translate --import-llvm` makes of a C global, without its spec:
//   struct list { char tag; struct entry { short key; double value; } first; struct list *next; } head;
module attributes {llvm.target_triple = "i686-unknown-linux-gnu"} {
  llvm.mlir.global external @head() : !llvm.struct<"struct.list", (i8, struct<"struct.entry", (i16, f64)>, ptr)>
}
