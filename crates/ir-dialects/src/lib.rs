#![doc = include_str!("../README.md")]

#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(any(feature = "gpu", feature = "vector"))]
mod checks;
#[cfg(feature = "chlo")]
pub mod chlo;
#[cfg(feature = "complex")]
pub mod complex;
mod data;
#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "quant")]
pub mod quant;
#[cfg(feature = "sdy")]
pub mod sdy;
#[cfg(feature = "stablehlo")]
pub mod stablehlo;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "vector")]
pub mod vector;

#[allow(unused_imports, reason = "it names nothing unless a feature for a table is on")]
pub use data::*;
use ir_attrs::Context;
pub use {ir_attrs, ir_ops};

const DIALECTS: &[fn(&mut Context)] = &[
    #[cfg(feature = "bufferization")]
    bufferization::register,
    #[cfg(feature = "chlo")]
    chlo::register,
    #[cfg(feature = "complex")]
    complex::register,
    #[cfg(feature = "gpu")]
    gpu::register,
    #[cfg(feature = "linalg")]
    linalg::register,
    #[cfg(feature = "llvm")]
    llvm::register,
    #[cfg(feature = "quant")]
    quant::register,
    #[cfg(feature = "sdy")]
    sdy::register,
    #[cfg(feature = "stablehlo")]
    stablehlo::register,
    #[cfg(feature = "tensor")]
    tensor::register,
    #[cfg(feature = "vector")]
    vector::register,
];

/// The names of this crate's dialects, whatever the features, as
/// [`ParseOptions::lenient_dialects`](ir_ops::ParseOptions::lenient_dialects) takes them.
#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "acc", "amdgpu", "amx", "arm_neon", "arm_sme", "arm_sve", "async", "bufferization", "chlo",
    "complex", "emitc", "gpu", "irdl", "linalg", "llvm", "ml_program", "mpi", "nvgpu", "nvvm", "omp",
    "pdl", "pdl_interp", "ptr", "quant", "rocdl", "sdy", "shape", "shard", "smt", "sparse_tensor",
    "stablehlo", "tensor", "tosa", "transform", "vector", "wasmssa", "x86vector", "xegpu", "xevm",
];

/// Registers every dialect of this crate whose feature is on.
pub fn register_all(ctx: &mut Context) {
    DIALECTS.iter().chain(data::DIALECTS).for_each(|register| register(ctx));
}
