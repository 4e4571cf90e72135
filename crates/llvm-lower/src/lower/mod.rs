//! Lowering to the `llvm` dialect.
