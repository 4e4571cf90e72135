//! Rows for the memref dialect and its passes.

mod leftovers;
mod lowered;
mod matmul;
mod program;
mod run;
mod stand_ins;
mod vectors;

use super::RowDef;
use super::near_miss::{self, Suite};
pub(super) use lowered::programs;
use program::Target;
pub(super) use stand_ins::FUNCTIONS as STAND_INS;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "near-miss/memref", run: |harness, row| near_miss::run(harness, row, &SUITE) },
    RowDef { name: "memref/fold", run: |harness, row| run::row(harness, row, Target::Fold) },
    RowDef { name: "memref/flatten", run: |harness, row| run::row(harness, row, Target::Flatten) },
    RowDef { name: "memref/narrow", run: |harness, row| run::row(harness, row, Target::Narrow) },
    RowDef {
        name: "memref/dead-allocs",
        run: |harness, row| run::row(harness, row, Target::DeadAllocs),
    },
    RowDef {
        name: "memref/vectors-fold",
        run: |harness, row| vectors::row(harness, row, Target::Fold),
    },
    RowDef {
        name: "memref/vectors-flatten",
        run: |harness, row| vectors::row(harness, row, Target::Flatten),
    },
    RowDef {
        name: "memref/vectors-narrow",
        run: |harness, row| vectors::row(harness, row, Target::Narrow),
    },
    RowDef {
        name: "memref/vectors-dead-allocs",
        run: |harness, row| vectors::row(harness, row, Target::DeadAllocs),
    },
    RowDef { name: "memref/matmul", run: matmul::row },
];

#[rustfmt::skip]
const SUITE: Suite = Suite {
    dialect: "memref",
    types: &[
        "index", "i32", "f32", "i8", "tensor<4xf32>", "memref<f32>", "memref<1xi32>", "memref<2xindex>", "memref<?xindex>",
        "memref<4xf32>", "memref<8xf32>", "memref<?xf32>", "memref<4xi32>", "memref<4xf32, 1>", "memref<64xi8>",
        "memref<1x4xf32>", "memref<2x2xf32>", "memref<4x?xf32>", "memref<?x?xf32>", "memref<*xf32>", "memref<*xf32, 1>",
        "memref<4xf32, strided<[1]>>", "memref<4xf32, strided<[2], offset: 1>>", "memref<?xf32, strided<[?], offset: ?>>",
        "memref<2x2xf32, strided<[4, 1]>>", "memref<2x2xf32, strided<[1, 2]>>", "memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>",
        "memref<4xf32, affine_map<(d0) -> (d0 floordiv 2)>>",
    ],
    attributes: &[
        "3 : i32", "3 : i64", "[[0]]", "[[0, 1]]", "[[0], [1]]", "[[1, 0]]", "[[0, 1], [2]]", "[[0], [1, 2]]", "array<i64: 0>",
        "array<i64: 1>", "array<i64: 4>", "array<i64: -1>", "array<i64: 2, 2>", "array<i64: 1, 1>", "array<i64: 0, 0>",
        "array<i64: -9223372036854775808>", "affine_map<(d0, d1) -> (d1, d0)>", "affine_map<(d0, d1) -> (d0, d0)>",
        "memref<4xf32>", "memref<?xf32>", "memref<*xf32>", "dense<1> : tensor<4xi32>", "\"private\"",
    ],
    seeds: include_str!("seeds.mlir"),
    known_fault: |_, _| None,
};
