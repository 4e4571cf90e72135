//! Rows for the SPIR-V dialect.

mod kinds;
mod near_misses;
mod ops;
mod requirements;
mod shaders;

use super::RowDef;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "spirv/ops", run: ops::every_op },
    RowDef { name: "spirv/spellings", run: ops::spellings },
    RowDef { name: "spirv/kinds", run: kinds::run },
    RowDef { name: "spirv/shaders", run: shaders::lifted },
    RowDef { name: "spirv/example", run: shaders::example },
    requirements::AVAILABILITY,
    requirements::UPDATE_VCE,
    RowDef { name: "near-miss/spirv", run: near_misses::run },
];

/// Joins input files of the crate's own tests.
macro_rules! inputs {
    ($($name:literal),*) => {
        concat!($(
            include_str!(concat!("../../../../crates/spirv-attrs/tests/ops/inputs/", $name)),
            "// -----\n",
        )*)
    };
}

/// Valid pieces for the ops that are unlikely to be drawn at random.
const HARD_SEEDS: &str = inputs!("structure.mlir", "tied.mlir");
/// One case for each other op.
const PLAIN_SEEDS: &str = inputs!("plain.mlir");
/// Valid pieces that hold every op between them.
const SEEDS: &str = inputs!("structure.mlir", "tied.mlir", "plain.mlir");
