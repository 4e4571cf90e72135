//! Rows for the SPIR-V dialect.

pub mod binaries;
mod kinds;
mod near_misses;
mod needs;
mod ops;
mod shaders;

use super::RowDef;
pub use needs::Shaders;

const TRANSLATE: &str = "mlir-translate-22";

pub const NEEDS_OF_SHADERS: RowDef = RowDef { name: "spirv/needs-shaders", run: needs::of_shaders };

pub const ROWS: &[RowDef] = &[
    RowDef { name: "spirv/ops", run: ops::every_op },
    RowDef { name: "spirv/spellings", run: ops::spellings },
    RowDef { name: "spirv/kinds", run: kinds::run },
    RowDef { name: "spirv/shaders", run: shaders::lifted },
    RowDef { name: "spirv/example", run: shaders::example },
    RowDef { name: "spirv/availability", run: needs::availability },
    RowDef { name: "spirv/needs-generated", run: needs::generated },
    NEEDS_OF_SHADERS,
    RowDef { name: "spirv/update-vce", run: needs::update_vce },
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

/// Each plain op in a function of its own, since a small seed is quicker to judge.
fn plain_seeds() -> String {
    let (mut seeds, mut head) = (String::new(), "");
    for line in PLAIN_SEEDS.lines() {
        if line.starts_with("spirv.func") {
            head = line;
        } else if line.starts_with(' ') && line.trim() != "spirv.Return" {
            seeds += &format!("{head}\n{line}\n  spirv.Return\n}}\n// -----\n");
        }
    }
    seeds
}
