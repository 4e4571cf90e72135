//! Tests of the public API, with a module for each dialect.

#[cfg(feature = "bufferization")]
mod bufferization;
#[cfg(all(feature = "gpu", feature = "vector"))]
mod buffers;
#[cfg(all(feature = "llvm", feature = "quant"))]
mod bytecode;
#[cfg(all(feature = "tensor", feature = "vector"))]
mod canonicalize;
#[cfg(feature = "chlo")]
mod chlo;
#[cfg(feature = "complex")]
mod complex;
#[cfg(feature = "data-dialects")]
mod data;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "linalg")]
mod linalg;
#[cfg(feature = "llvm")]
mod llvm;
#[cfg(feature = "quant")]
mod quant;
#[cfg(feature = "sdy")]
mod sdy;
#[cfg(feature = "stablehlo")]
mod stablehlo;
#[cfg(feature = "tensor")]
mod tensor;
#[cfg(feature = "vector")]
mod vector;
#[cfg(feature = "sdy")]
mod vhlo;

// With few features on, some helpers have no user.
#[allow(dead_code)]
mod support;
