//! The pools and seeds of the `llvm` dialect.

use super::{Suite, run};
use crate::conform::{Case, Outcome, RowDef};

pub const ROWS: &[RowDef] =
    &[RowDef { name: "near-miss/llvm", run: |harness, row| run(harness, row, &SUITE) }];

const SUITE: Suite = Suite {
    dialect: "llvm",
    types: TYPES,
    attributes: ATTRIBUTES,
    seeds: concat!(
        include_str!("seeds/llvm.mlir"),
        "// -----\n",
        include_str!("seeds/llvm-intrinsics.mlir")
    ),
    known_fault,
};

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "i1", "i8", "i24", "i32", "i64", "si32", "index", "f32", "f64", "f80", "f8E5M2",
    "!llvm.ptr", "!llvm.ptr<1>", "!llvm.token", "!llvm.void", "!llvm.ppc_fp128",
    "!llvm.array<4 x i32>", "!llvm.struct<(i32, i1)>", "!llvm.struct<(f32, f32)>",
    "!llvm.struct<\"hidden\", opaque>", "!llvm.target<\"spirv.Event\">", "!llvm.target<\"my.type\">",
    "vector<4xi1>", "vector<4xi32>", "vector<4xi64>", "vector<4xf32>", "vector<8xf32>",
    "vector<[4]xi1>", "vector<[4]xf32>", "vector<4x!llvm.ptr>", "vector<4xindex>",
    "vector<2x2xf32>", "memref<4xf32>",
];

#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "3 : i8", "0.5 : f64", "\"llvm.round\"", "[\"tag\"]", "[{}]", "[{llvm.noundef}]",
    "[{llvm.noalias}, {llvm.align = 4}]", "[{llvm.signext}]", "[{llvm.sret = i32}]", "[@case]",
    "[1 : i32, 2.0 : f32]", "[#llvm.zero]", "dense<0> : vector<4xi32>", "dense<[1, 2]> : vector<2xi32>",
    "array<i32: 0, 0>", "array<i32: 1, -2147483648>", "array<i64: 1, 0>",
    "!llvm.ptr", "!llvm.array<4 x i32>", "!llvm.func<void ()>", "!llvm.func<i32 (ptr, ...)>",
    "#llvm.overflow<nsw>", "#llvm.dereferenceable<bytes = 4>", "#llvm.blocktag<id = 1>",
    "#llvm.loop_annotation<mustProgress = true>", "#llvm.di_expression<[DW_OP_deref]>",
    "#llvm.vscale_range<minRange = 1 : i32, maxRange = 2 : i64>", "#llvm.vec_type_hint<hint = i32>",
    "[#llvm.access_group<id = distinct[9]<>>]",
    "[#llvm.alias_scope<id = \"scope\", domain = <id = \"domain\">>]",
];

fn known_fault(case: &Case, outcome: &Outcome) -> Option<&'static str> {
    let is_empty_vector =
        ["vector<0x", "vector<[0]x"].iter().any(|it| outcome.expected.contains(it));
    if is_empty_vector && outcome.actual.contains("and a mask") {
        return Some("an empty mask gives a vector of no elements, which it cannot read");
    }
    let lacks_condition = case
        .input
        .lines()
        .any(|it| it.contains("llvm.cond_br") && it.contains("Sizes = array<i32: 0,"));
    (lacks_condition && outcome.actual.contains("`operandSegmentSizes` that do not fit"))
        .then_some("it takes a segment size of 0 for a single operand")
}
