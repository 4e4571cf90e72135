//! From MLIR to LLVM IR text, with no LLVM linked.

mod export;
mod lower;
