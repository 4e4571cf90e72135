//! The dialects that are tables: read, checked and printed, with no typed views.
//!
//! A dialect's module holds what is written by hand for it, as [`Extras`].

// Which of the shared helpers are used depends on the features.
#![cfg_attr(not(feature = "data-dialects"), allow(dead_code, unused_imports, unused_macros))]

mod clauses;
mod dialect;
mod syntax;
mod table;

#[cfg(feature = "acc")]
pub mod acc;
#[cfg(feature = "amdgpu")]
pub mod amdgpu;
#[cfg(feature = "amx")]
pub mod amx;
#[cfg(feature = "arm_neon")]
pub mod arm_neon;
#[cfg(feature = "arm_sme")]
pub mod arm_sme;
#[cfg(feature = "arm_sve")]
pub mod arm_sve;
#[cfg(feature = "async")]
pub mod r#async;
#[cfg(feature = "emitc")]
pub mod emitc;
#[cfg(feature = "irdl")]
pub mod irdl;
#[cfg(feature = "ml_program")]
pub mod ml_program;
#[cfg(feature = "mpi")]
pub mod mpi;
#[cfg(feature = "nvgpu")]
pub mod nvgpu;
#[cfg(feature = "nvvm")]
pub mod nvvm;
#[cfg(feature = "omp")]
pub mod omp;
#[cfg(feature = "pdl")]
pub mod pdl;
#[cfg(feature = "pdl_interp")]
pub mod pdl_interp;
#[cfg(feature = "ptr")]
pub mod ptr;
#[cfg(feature = "rocdl")]
pub mod rocdl;
#[cfg(feature = "shape")]
pub mod shape;
#[cfg(feature = "shard")]
pub mod shard;
#[cfg(feature = "smt")]
pub mod smt;
#[cfg(feature = "sparse_tensor")]
pub mod sparse_tensor;
#[cfg(feature = "tosa")]
pub mod tosa;
#[cfg(feature = "transform")]
pub mod transform;
#[cfg(feature = "wasmssa")]
pub mod wasmssa;
#[cfg(feature = "x86vector")]
pub mod x86vector;
#[cfg(feature = "xegpu")]
pub mod xegpu;
#[cfg(feature = "xevm")]
pub mod xevm;

pub(crate) use dialect::{DataDialect, Extras, data_dialect, ops};
use ir_attrs::Context;

pub(crate) const DIALECTS: &[fn(&mut Context)] = &[
    #[cfg(feature = "acc")]
    acc::register,
    #[cfg(feature = "amdgpu")]
    amdgpu::register,
    #[cfg(feature = "amx")]
    amx::register,
    #[cfg(feature = "arm_neon")]
    arm_neon::register,
    #[cfg(feature = "arm_sme")]
    arm_sme::register,
    #[cfg(feature = "arm_sve")]
    arm_sve::register,
    #[cfg(feature = "async")]
    r#async::register,
    #[cfg(feature = "emitc")]
    emitc::register,
    #[cfg(feature = "irdl")]
    irdl::register,
    #[cfg(feature = "ml_program")]
    ml_program::register,
    #[cfg(feature = "mpi")]
    mpi::register,
    #[cfg(feature = "nvgpu")]
    nvgpu::register,
    #[cfg(feature = "nvvm")]
    nvvm::register,
    #[cfg(feature = "omp")]
    omp::register,
    #[cfg(feature = "pdl")]
    pdl::register,
    #[cfg(feature = "pdl_interp")]
    pdl_interp::register,
    #[cfg(feature = "ptr")]
    ptr::register,
    #[cfg(feature = "rocdl")]
    rocdl::register,
    #[cfg(feature = "shape")]
    shape::register,
    #[cfg(feature = "shard")]
    shard::register,
    #[cfg(feature = "smt")]
    smt::register,
    #[cfg(feature = "sparse_tensor")]
    sparse_tensor::register,
    #[cfg(feature = "tosa")]
    tosa::register,
    #[cfg(feature = "transform")]
    transform::register,
    #[cfg(feature = "wasmssa")]
    wasmssa::register,
    #[cfg(feature = "x86vector")]
    x86vector::register,
    #[cfg(feature = "xegpu")]
    xegpu::register,
    #[cfg(feature = "xevm")]
    xevm::register,
];
