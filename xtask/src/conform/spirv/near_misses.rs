//! The pools of the near misses, and the differences from the reference that are meant.

use crate::Result;
use crate::conform::near_miss::{self, Suite};
use crate::conform::{Case, Harness, Outcome, Row};

const TYPES: &[&str] = &[
    "i1",
    "i8",
    "i16",
    "i32",
    "si32",
    "ui32",
    "i64",
    "i7",
    "index",
    "f16",
    "bf16",
    "f32",
    "f64",
    "vector<2xi1>",
    "vector<4xi8>",
    "vector<2xi32>",
    "vector<3xi32>",
    "vector<4xi32>",
    "vector<4xsi32>",
    "vector<2xi16>",
    "vector<2xf32>",
    "vector<3xf32>",
    "vector<4xf32>",
    "vector<2xbf16>",
    "vector<5xf32>",
    "vector<2x2xf32>",
    "vector<[2]xi32>",
    "tensor<2xi32>",
    "!spirv.ptr<i32, StorageBuffer>",
    "!spirv.ptr<i64, Workgroup>",
    "!spirv.ptr<f32, Function>",
    "!spirv.ptr<f32, Generic>",
    "!spirv.ptr<i32, PhysicalStorageBuffer>",
    "!spirv.ptr<!spirv.array<4 x f32>, Function>",
    "!spirv.array<2 x i32>",
    "!spirv.rtarray<f32>",
    "!spirv.struct<(i32, i32)>",
    "!spirv.struct<(f32, i32)>",
    "!spirv.matrix<2 x vector<3xf32>>",
    "!spirv.matrix<3 x vector<3xf32>>",
    "!spirv.matrix<3 x vector<2xf16>>",
    "!spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>",
    "!spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>",
    "!spirv.coopmatrix<16x4xi32, Workgroup, MatrixB>",
    "!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>",
    "!spirv.image<f32, Cube, NoDepth, Arrayed, MultiSampled, NeedSampler, Rgba8>",
    "!spirv.image<i32, Buffer, NoDepth, NonArrayed, SingleSampled, NeedSampler, R32i>",
    "!spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown>",
    "!spirv.sampled_image<!spirv.image<f32, Rect, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>",
    "!spirv.sampled_image<!spirv.image<f32, Dim3D, NoDepth, Arrayed, SingleSampled, NeedSampler, Rgba8>>",
    "!spirv.arm.tensor<2x3xi8>",
];

const ATTRIBUTES: &[&str] = &[
    "[0 : i32]",
    "[1 : i32, 0 : i32]",
    "[0 : i32, 0 : i32]",
    "[-1 : i32, 2 : i32, 7 : i32]",
    "[@scale]",
    "[@id, @data]",
    "@main",
    "@scale",
    "@pair",
    "@id",
    "!spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>",
    "!spirv.ptr<f32, Function>",
    "#spirv.vce<v1.3, [Shader], []>",
    "#spirv.linkage_attributes<linkage_name = \"a\", linkage_type = <Export>>",
];

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let (types, attributes) = (TYPES, ATTRIBUTES);
    let seeds = (super::HARD_SEEDS.to_owned() + &super::plain_seeds()).leak();
    near_miss::run(harness, row, &Suite { dialect: "spirv", types, attributes, seeds, known_fault })
}

fn known_fault(case: &Case, outcome: &Outcome) -> Option<&'static str> {
    if outcome.expected.contains("type attribute of graph type") {
        Some("the reference cannot read a graph in the generic form")
    } else if outcome.actual.contains("known number of members") && case.input.contains("rtarray") {
        Some("the reference asks a runtime array for its length, which is undefined")
    } else if outcome.actual.contains("`operandSegmentSizes` that do not fit") {
        Some("the reference lets a single operand have a segment of another size")
    } else {
        None
    }
}
