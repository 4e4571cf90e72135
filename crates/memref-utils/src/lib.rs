#![cfg_attr(feature = "ops", doc = include_str!("../README.md"))]
#![cfg_attr(
    not(feature = "ops"),
    doc = "MLIR's memref [index] arithmetic and narrow-type packing."
)]
#![cfg_attr(not(feature = "attrs"), no_std)]

#[cfg(feature = "ops")]
pub mod alias;
pub mod index;
#[cfg(feature = "ops")]
pub mod ops;
#[cfg(feature = "ops")]
pub mod passes;
#[cfg(feature = "ops")]
mod ranked;

#[cfg(feature = "attrs")]
pub use ir_attrs;
#[cfg(feature = "ops")]
pub use {ir_ops, ops::register};
