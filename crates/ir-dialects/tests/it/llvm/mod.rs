//! The `llvm` dialect.

mod api;
mod attrs;
mod ops;
mod threads;
