//! The pools and seeds of the host dialects.

use super::{Suite, run};
use crate::conform::RowDef;

macro_rules! rows {
    ($($dialect:literal: $types:expr, $attributes:expr;)*) => {
        &[$(RowDef {
            name: concat!("near-miss/", $dialect),
            run: |harness, row| {
                let seeds = include_str!(concat!("seeds/", $dialect, ".mlir"));
                let suite = Suite { dialect: $dialect, types: $types, attributes: $attributes, seeds, known_fault: |_, _| None };
                run(harness, row, &suite)
            },
        }),*]
    };
}

pub const ROWS: &[RowDef] = rows! {
    "builtin": MIXED, &[];
    "func": MIXED, &["[{}]", "[{my.a}]", "[{a}]", "[{}, {my.a = 1}]", "\"private\"", "\"nested\"", "(i32) -> i32", "() -> ()"];
    "arith": NUMBERS, CONSTANTS;
    "math": NUMBERS, &[];
    "index": MIXED, &[];
    "ub": MIXED, &["#ub.poison"];
    "cf": MIXED, &["dense<[1, 2]> : vector<2xi32>", "dense<3> : vector<1xi64>", "array<i32: 0, 0>", "array<i32: 1, 1>"];
    "scf": MIXED, &["array<i64: 0, 0>", "array<i64: 1, -9223372036854775808>"];
    "affine": MIXED, MAPS;
};

const NUMBERS: &[&str] = &[
    "i1",
    "i8",
    "i32",
    "i64",
    "i0",
    "si32",
    "ui8",
    "index",
    "f16",
    "bf16",
    "f32",
    "f64",
    "f8E8M0FNU",
    "f4E2M1FN",
    "complex<f32>",
    "vector<4xi1>",
    "vector<4xi8>",
    "vector<4xi32>",
    "vector<4xindex>",
    "vector<4xf16>",
    "vector<4xf32>",
    "vector<[4]xi1>",
    "vector<[4]xi32>",
    "vector<[4]xf32>",
    "vector<f32>",
    "tensor<4xi1>",
    "tensor<4xi32>",
    "tensor<4xf32>",
    "tensor<?xi1>",
    "tensor<?xi32>",
    "tensor<?xi64>",
    "tensor<?xf32>",
    "tensor<?xf64>",
    "tensor<*xi1>",
    "tensor<*xi32>",
    "tensor<*xf32>",
    "tensor<4xf32, \"encoded\">",
    "memref<4xi32>",
    "memref<4xindex>",
    "memref<4xf32>",
    "!my.type",
];

const MIXED: &[&str] = &[
    "i1",
    "i32",
    "i64",
    "si32",
    "index",
    "f32",
    "vector<4xi1>",
    "vector<4xindex>",
    "vector<4xf32>",
    "tensor<4xf32>",
    "tensor<?xf32>",
    "tensor<*xf32>",
    "memref<f32>",
    "memref<8xf32>",
    "memref<?x?xf32>",
    "memref<*xf32>",
    "(i32) -> i32",
    "none",
    "!my.type",
];

const CONSTANTS: &[&str] = &[
    "1 : i8",
    "3 : si32",
    "1.5 : f16",
    "dense<1> : vector<4xi32>",
    "dense<1.0> : vector<[4]xf32>",
    "dense<[1, 2, 3, 4]> : tensor<4xi32>",
    "sparse<[[0]], [1.0]> : tensor<4xf32>",
    "\"text\" : i32",
];

const MAPS: &[&str] = &[
    "affine_map<() -> ()>",
    "affine_map<() -> (4)>",
    "affine_map<()[s0] -> (s0)>",
    "affine_map<(d0)[s0] -> (d0 + s0)>",
    "affine_map<(d0) -> (d0, 8)>",
    "affine_map<(d0, d1) -> (d1, d0)>",
    "affine_set<(d0) : (d0 >= 0)>",
    "affine_set<()[s0] : (s0 == 0)>",
    "array<i64: 2, 3>",
    "array<i64: -9223372036854775808, 3>",
    "dense<1> : tensor<1xi32>",
    "dense<1> : tensor<2xi32>",
    "[0]",
    "[2, 0]",
];
