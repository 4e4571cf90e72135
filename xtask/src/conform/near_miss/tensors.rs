//! The pools and seeds of `tensor`, `linalg` and `bufferization`.

use super::{Suite, bodies, run};
use crate::conform::RowDef;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "linalg/bodies", run: bodies::row },
    RowDef { name: "near-miss/tensor", run: |harness, row| run(harness, row, &TENSOR) },
    RowDef { name: "near-miss/linalg", run: |harness, row| run(harness, row, &LINALG) },
    RowDef {
        name: "near-miss/bufferization",
        run: |harness, row| run(harness, row, &BUFFERIZATION),
    },
];

#[rustfmt::skip]
const TENSOR: Suite = Suite {
    dialect: "tensor",
    types: &[
        "index", "i32", "f32", "memref<4xf32>", "tensor<f32>", "tensor<1xf32>", "tensor<2xf32>", "tensor<4xf32>", "tensor<8xf32>",
        "tensor<?xf32>", "tensor<*xf32>", "tensor<4xi32>", "tensor<4xi8>", "tensor<2xindex>", "tensor<?xindex>", "tensor<4x1xindex>",
        "tensor<4x2xi32>", "tensor<2x2xf32>", "tensor<4x1xf32>", "tensor<4x2xf32>", "tensor<4x?xf32>", "tensor<?x?xf32>",
        "tensor<4x1x2xf32>", "tensor<4xf32, \"encoded\">",
    ],
    attributes: &[
        "1 : i64", "2 : i64", "[[0]]", "[[0, 1]]", "[[0], [1]]", "[[1, 0]]", "[[0, 1], [2]]", "[[0, 1], []]", "array<i64: 0>",
        "array<i64: 1>", "array<i64: 4>", "array<i64: -1>", "array<i64: 2, 2>", "array<i64: 1, 0>", "array<i64: 0, 1>",
        "array<i64: -9223372036854775808>", "array<i64: 4, -9223372036854775808>",
    ],
    seeds: include_str!("../../../../crates/ir-dialects/tests/it/inputs/tensor.mlir"),
    known_fault: |_, _| None,
};

#[rustfmt::skip]
const LINALG: Suite = Suite {
    dialect: "linalg",
    types: &[
        "index", "i32", "f32", "vector<4xf32>", "tensor<f32>", "tensor<4xf32>", "tensor<8xf32>", "tensor<?xf32>", "tensor<4xi32>",
        "tensor<4x8xf32>", "tensor<8x4xf32>", "tensor<?x?xf32>", "tensor<2x4x4xf32>", "tensor<?x?x?xf32>", "tensor<?x?x?x?xf32>",
        "tensor<2x3x1x5xf32>", "tensor<6x1x2x2x2x5xf32>", "memref<f32>", "memref<4xf32>", "memref<?xf32>", "memref<?x?xf32>",
        "memref<?x?xi8>", "memref<?x?x?xf32>", "memref<?x?x?x?xf32>",
    ],
    attributes: &[
        "1 : i64", "2 : i64", "array<i64: 0>", "array<i64: 1>", "array<i64: 3>", "array<i64: 0, 1>", "array<i64: 1, 0>",
        "array<i64: 1, 1>", "dense<0> : tensor<1xi64>", "dense<2> : tensor<1xi64>", "dense<[2, 1]> : tensor<2xi64>",
        "dense<1> : vector<2xi64>", "dense<1> : tensor<3xi64>", "[#linalg.iterator_type<reduction>]",
        "[affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>]", "[affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>]",
        "[affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>]",
        "[affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>]",
        "[affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]",
        "[affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]",
        "[affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]",
        "[affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (n, k)>, affine_map<(b, m, n, k) -> (m, n)>]",
        "[affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]",
    ],
    seeds: include_str!("../../../../crates/ir-dialects/tests/it/inputs/linalg.mlir"),
    known_fault: |_, _| None,
};

#[rustfmt::skip]
const BUFFERIZATION: Suite = Suite {
    dialect: "bufferization",
    types: &[
        "index", "i1", "f32", "vector<4xf32>", "tensor<f32>", "tensor<4xf32>", "tensor<8xf32>", "tensor<?xf32>", "tensor<*xf32>",
        "tensor<4xi32>", "memref<f32>", "memref<4xf32>", "memref<?xf32>", "memref<*xf32>", "memref<4xf32, strided<[2]>, 1>",
    ],
    attributes: &[],
    seeds: include_str!("../../../../crates/ir-dialects/tests/it/inputs/bufferization.mlir"),
    known_fault: |_, _| None,
};
