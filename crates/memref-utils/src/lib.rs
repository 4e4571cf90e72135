//! MLIR's memref index arithmetic, views, aliasing and narrow-type packing.

pub mod alias;
pub mod dialect;
pub mod index;
pub mod passes;
mod ranked;

pub use dialect::register;
