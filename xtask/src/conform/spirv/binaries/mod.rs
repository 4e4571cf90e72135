//! Binaries in and out. Khronos's tools judge them, and MLIR judges the text.

mod layouts;
mod meaning;
mod round_trip;
mod seeds;
mod vulkan;

use ir_attrs::Context;

use super::shaders::{SHADERS, compile, compile_with};
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row, RowDef};
use crate::reference::khronos;

/// The rows that take `--shaders`.
pub const OF_SHADERS: &[RowDef] = &[
    RowDef {
        name: "spirv/round-trip",
        run: |harness, row| on_shaders(harness, row, round_trip::keeps_all),
    },
    RowDef {
        name: "spirv/deserialized",
        run: |harness, row| on_shaders(harness, row, round_trip::matches_mlir),
    },
    RowDef {
        name: "spirv/needs-binaries",
        run: |harness, row| on_shaders(harness, row, round_trip::needs_suffice),
    },
];

pub const ROWS: &[RowDef] = &[
    RowDef { name: "spirv/own-binaries", run: own },
    RowDef { name: "spirv/serialized", run: seeds::run },
    RowDef { name: "spirv/block-layouts", run: layouts::run },
    RowDef { name: "spirv/vulkan", run: vulkan::run },
];

macro_rules! assembly {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../../crates/spirv-binary/tests/it/inputs/", $name, ".spvasm")))),*]
    };
}

/// The inputs of the crate's own tests.
const ASSEMBLY: [(&str, &str); 5] =
    assembly!["structured", "unstructured", "beyond", "addresses", "vendors"];

/// Shaders for what real ones seldom have, with further flags for `glslangValidator`.
const RARE: [(&str, &str, &[&str]); 5] = [
    ("nested.vert", include_str!("../shaders/nested.vert"), &[]),
    ("flow.comp", include_str!("../shaders/flow.comp"), &["-g"]),
    ("images.frag", include_str!("../shaders/images.frag"), &[]),
    ("lines.mesh", include_str!("../shaders/lines.mesh"), &[]),
    ("hlsl.frag", include_str!("../shaders/hlsl.frag"), &["-D", "-e", "main"]),
];

/// Judges a valid binary. `None` leaves it out of the row.
type Check = fn(&Harness, &[u8]) -> Result<Option<Outcome>>;

fn on_shaders(harness: &Harness, row: &mut Row, check: Check) -> Result<()> {
    let shaders = harness.shaders.as_ref().ok_or("this row needs --shaders")?;
    let invalid = judge(harness, row, shaders.all(), check)?;
    row.note(format_args!("{invalid} files that spirv-val refuses are left out"));
    Ok(())
}

/// The project's own shaders, as compiled and as optimized, which brings phis.
fn own(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut binaries = Vec::new();
    for (name, source) in SHADERS.into_iter().chain([vulkan::BRANCHY]) {
        for target in ["vulkan1.0", "vulkan1.3"] {
            let binary = compile(source, name, target)?;
            binaries.push((format!("{name}-{target}-optimized"), optimize(harness, &binary)?));
            binaries.push((format!("{name}-{target}"), binary));
        }
    }
    for (name, source, flags) in RARE {
        let binary = compile_with(source, name, "vulkan1.2", flags)?;
        binaries.push((format!("{name}-optimized"), optimize(harness, &binary)?));
        binaries.push((name.to_owned(), binary));
    }
    for (name, source) in ASSEMBLY {
        let flags = ["--target-env", "spv1.6", "-o", "-", "-"];
        let binary = harness.reference.run(&khronos::tool("spirv-as")?, &flags, source)?;
        binaries.push((name.to_owned(), binary.into_result()?));
    }
    for check in [round_trip::keeps_all, round_trip::matches_mlir, round_trip::needs_suffice] {
        if judge(harness, row, &binaries, check)? > 0 {
            return Err("spirv-val refuses one of the project's own shaders".into());
        }
    }
    Ok(())
}

/// Records an outcome for each valid binary, and counts the others.
fn judge(
    harness: &Harness,
    row: &mut Row,
    binaries: &[(String, Vec<u8>)],
    check: Check,
) -> Result<usize> {
    let chosen = Vec::from_iter(binaries.iter().filter(|(name, _)| harness.selects(name)));
    let outcomes = crate::parallel::map(&chosen, |(_, binary)| match fault(harness, binary)? {
        Some(_) => Ok(None),
        None => check(harness, binary).map(Some),
    });
    let mut invalid = 0;
    for ((name, _), outcome) in chosen.into_iter().zip(outcomes) {
        match outcome? {
            Some(Some(outcome)) => row.record(&Case::new(name, ""), outcome),
            Some(None) => {}
            None => invalid += 1,
        }
    }
    Ok(invalid)
}

/// The complaint of `spirv-val`, if it has one.
fn fault(harness: &Harness, binary: &[u8]) -> Result<Option<String>> {
    let output =
        harness.reference.run(&khronos::validator()?, &["--scalar-block-layout", "-"], binary)?;
    Ok(output
        .into_result()
        .err()
        .map(|it| it.to_string().lines().next().unwrap_or_default().into()))
}

fn optimize(harness: &Harness, binary: &[u8]) -> Result<Vec<u8>> {
    harness
        .reference
        .run(&khronos::tool("spirv-opt")?, &["-O", "-o", "-", "-"], binary)?
        .into_result()
}

fn context() -> Context {
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    ctx
}

fn to_text(binary: &[u8]) -> ir_attrs::Result<String> {
    let ctx = context();
    let module = spirv_binary::deserialize(&ctx, binary)?;
    module.verify(&Default::default())?;
    module.print(&Default::default())
}

fn to_binary(text: &str) -> ir_attrs::Result<Vec<u8>> {
    let ctx = context();
    let module = ir_ops::parse(&ctx, text, &Default::default())?;
    module.verify(&Default::default())?;
    spirv_binary::serialize(&module)
}
