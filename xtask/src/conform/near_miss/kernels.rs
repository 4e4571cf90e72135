//! The pools of `vector`, `gpu`, `complex` and `quant`. Their seeds are their tests' inputs.

use super::{Suite, run};
use crate::conform::{Case, Outcome, RowDef};

macro_rules! rows {
    ($($dialect:literal: $types:expr, $attributes:expr;)*) => {
        &[$(RowDef {
            name: concat!("near-miss/", $dialect),
            run: |harness, row| {
                let seeds = include_str!(concat!("../../../../crates/ir-dialects/tests/it/inputs/", $dialect, ".mlir"));
                let suite = Suite { dialect: $dialect, types: $types, attributes: $attributes, seeds, known_fault };
                run(harness, row, &suite)
            },
        }),*]
    };
}

pub const ROWS: &[RowDef] = rows! {
    "complex": COMPLEX_TYPES, &["[1.0 : f32, 2.0 : f32]", "[1.0, 2.0]", "[1 : i32, 2 : i32]", "[1.0 : f32, 2.0]"];
    "quant": QUANT_TYPES, &[];
    "vector": VECTOR_TYPES, VECTOR_ATTRIBUTES;
    "gpu": GPU_TYPES, GPU_ATTRIBUTES;
};

/// The reference checks the sum of the sizes, so what it accepts has a 0 for a single operand.
fn known_fault(_: &Case, outcome: &Outcome) -> Option<&'static str> {
    let reason = &outcome.reason;
    (reason.starts_with("we refuse") && reason.contains("`operandSegmentSizes` that do not fit"))
        .then_some("an operand that the op must have is missing, and the reference takes the next")
}

#[rustfmt::skip]
const COMPLEX_TYPES: &[&str] = &[
    "i1", "i32", "i64", "si64", "index", "f16", "f32", "f64", "complex<f16>", "complex<f32>", "complex<f64>",
    "complex<i32>", "vector<2xf32>", "tensor<4xcomplex<f32>>",
];

#[rustfmt::skip]
const QUANT_TYPES: &[&str] = &[
    "i8", "i4", "ui8", "f32", "f16", "tensor<4x2xf32>", "tensor<4x2xi8>", "tensor<?x2xf32>", "tensor<*xf32>",
    "tensor<*xi8>", "vector<4xf32>", "!quant.any<i8>", "!quant.any<i4:f16>", "!quant.uniform<u8:f32, 0.5:3>",
    "!quant.calibrated<f32<0.0:1.0>>", "!quant.uniform<i8:f32:0, {0.5}>",
    "tensor<4x2x!quant.uniform<i8:f32, 2.0>>", "tensor<4x2x!quant.uniform<i8:f32:0, {0.5, 1.0}>>",
    "tensor<?x2x!quant.uniform<i8:f32:0, {0.5}>>", "tensor<4x2x!quant.uniform<i8:f32:2, {0.5}>>",
    "tensor<4x2x!quant.uniform<i8:f32:{0:2}, {{0.5}, {1.0}}>>", "tensor<4x2x!quant.uniform<i8:f32:{0:3}, {{0.5}}>>",
    "tensor<4x2x!quant.uniform<i8:f32:{0:2}, {0.5, 1.0}>>", "tensor<*x!quant.uniform<i8:f32:{}, {0.5}>>",
];

#[rustfmt::skip]
const VECTOR_TYPES: &[&str] = &[
    "i32", "index", "f32", "vector<f32>", "vector<i1>", "vector<1xf32>", "vector<2xf32>", "vector<4xf32>", "vector<8xf32>",
    "vector<[4]xf32>", "vector<2x4xf32>", "vector<4x2xf32>", "vector<2x[4]xf32>", "vector<4xi1>", "vector<[4]xi1>",
    "vector<2x4xi1>", "vector<4xi32>", "vector<4xsi32>", "vector<4xindex>", "vector<8xf16>", "memref<f32>", "memref<8xf32>",
    "memref<?x8xf32>", "memref<8xf32, strided<[2]>>", "memref<8xf32, strided<[1]>>", "memref<8xvector<4xf32>>",
    "memref<vector<8xf32>>", "memref<8xi64>", "memref<*xf32>", "tensor<?xf32>", "tensor<*xf32>",
];

#[rustfmt::skip]
const VECTOR_ATTRIBUTES: &[&str] = &[
    "2 : i64", "-1 : i64", "[0]", "[1]", "[2]", "[4]", "[0, 0]", "[1, 1]", "[2, 4]", "[true]", "[false, true]", "array<i64: 0>",
    "array<i64: -1>", "array<i64: 4>", "array<i64: 0, 1>", "array<i64: 1, 0>", "array<i64: 0, 0>",
    "array<i64: -9223372036854775808>", "affine_map<(d0) -> (0)>", "affine_map<(d0) -> ()>", "affine_map<(d0)[s0] -> (d0)>",
    "affine_map<(d0, d1) -> (d0)>", "affine_map<(d0, d1) -> (d0, d0)>", "affine_map<(d0, d1) -> (d0, d1)>",
    "affine_map<(d0, d1) -> (d0 + d1)>", "[#vector.iterator_type<parallel>]", "[#vector.iterator_type<reduction>]",
];

#[rustfmt::skip]
const GPU_TYPES: &[&str] = &[
    "i1", "i32", "i64", "si8", "index", "f16", "f32", "vector<4xi32>", "vector<64xi32>", "vector<[4]xf32>", "memref<8xf32>",
    "memref<?xf32>", "memref<4xf16>", "memref<8xf32, strided<[2]>>", "memref<*xf32>",
    "memref<8xf32, #gpu.address_space<global>>", "memref<?xi8, #gpu.address_space<workgroup>>",
    "memref<8xi8, #gpu.address_space<workgroup>>", "memref<?xi8, 3>", "!gpu.async.token", "!gpu.sparse.dntensor_handle",
    "!gpu.sparse.spmat_handle", "!gpu.sparse.spgemmop_handle", "!gpu.mma_matrix<16x8xf16, \"AOp\">",
    "!gpu.mma_matrix<8x8xsi8, \"BOp\">", "!gpu.mma_matrix<16x16xf32, \"COp\">", "!gpu.mma_matrix<16x8xi32, \"COp\">",
];

#[rustfmt::skip]
const GPU_ATTRIBUTES: &[&str] = &[
    "2 : i32", "3 : i32", "2 : i64", "array<i32: 1, 2, 3>", "() -> ()", "(f32) -> f32", "[{}]", "[{my.a}, {}]", "@device::@same",
    "@device::@missing", "@device", "[#nvvm.target]", "#gpu.select_object", "[#gpu.object<#nvvm.target, \"\">]",
];
