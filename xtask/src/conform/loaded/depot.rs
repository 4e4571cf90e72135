//! A private dialect, which the reference gets as a plugin that is built from the same `.td` file.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use xshell::cmd;

use crate::Result;
use crate::conform::near_miss::{self, Suite};
use crate::conform::{Case, Harness, Outcome, Refusals, Row};
use crate::reference::GENERIC;
use crate::reference::tablegen::INCLUDE;

const INPUTS: &str = "crates/ir-tablegen/tests/it/inputs";
const SEEDS: &str = include_str!("../../../../crates/ir-tablegen/tests/it/inputs/depot.mlir");
const FAULTY: &str = include_str!("../../../../crates/ir-tablegen/tests/it/inputs/faulty.txt");
const GENERATORS: [&str; 5] = ["dialect", "enum", "attrdef", "typedef", "op"];

const SUITE: Suite = Suite {
    dialect: "depot",
    types: &[
        "i1",
        "i8",
        "i32",
        "si8",
        "index",
        "f16",
        "f32",
        "vector<2xi8>",
        "vector<4xf16>",
        "vector<3xf16>",
        "vector<4xf32>",
        "vector<2x2xf16>",
        "tensor<4xi8>",
        "tensor<4x?xsi8>",
        "tensor<4xf32>",
        "tensor<4x?xf32>",
        "tensor<*xf32>",
        "tensor<1x1x1xi8>",
        "memref<2xf32>",
        "memref<?xf32>",
        "memref<2xi8>",
        "!depot.ticket",
        "!depot.crate<4 of f16>",
        "!depot.crate<0 of i8>",
        "!my.type",
    ],
    attributes: &[
        "#depot.speed<fast>",
        "#depot<side right>",
        "#depot.care<dry, cold>",
        "#depot.care<none>",
        "#depot.address<aisle = 3, shelf = 1>",
        "2 : i64",
        "9 : i32",
        "10 : i32",
        "[\"a\"]",
        "[7]",
        "array<i16: 4>",
        "array<i1: true>",
        "array<f32: 0.5>",
        "f16",
    ],
    seeds: SEEDS,
    known_fault,
};

/// The two groups of `depot.sort` have one size, so an odd number of operands fits neither way.
fn known_fault(case: &Case, outcome: &Outcome) -> Option<&'static str> {
    if outcome.reason.ends_with("this number cannot be negative") {
        return Some("the reference reads a negative number as a large one");
    }
    let operands = |(_, rest): (&str, &str)| {
        rest.split(')').next().map_or(0, |list| list.matches('%').count())
    };
    let is_odd = case
        .input
        .lines()
        .filter_map(|line| line.split_once("\"depot.sort\"("))
        .any(|it| operands(it) % 2 == 1);
    (is_odd && outcome.reason.starts_with("we refuse"))
        .then_some("the reference leaves an operand in no group")
}

/// The flags that give each side the dialect.
fn flags() -> Result<[String; 2]> {
    let source = crate::root().join(INPUTS).join("depot.td");
    Ok([
        super::load_flag(&source)?,
        format!("--load-dialect-plugin={}", plugin(&source)?.display()),
    ])
}

/// It is named after its sources, so that neither it nor the reference's cached answers go stale.
fn plugin(source: &Path) -> Result<PathBuf> {
    let (peer, mut hasher) = (crate::root().join("xtask/peer/depot.cpp"), DefaultHasher::new());
    (std::fs::read(source)?, std::fs::read(&peer)?).hash(&mut hasher);
    let (folder, shell) = (super::folder()?, crate::shell()?);
    let plugin = folder.join(format!("depot-{:016x}.so", hasher.finish()));
    if plugin.exists() {
        return Ok(plugin);
    }
    for part in GENERATORS.into_iter().flat_map(|it| [format!("{it}-decls"), format!("{it}-defs")])
    {
        let output = folder.join(format!("{part}.inc"));
        cmd!(shell, "mlir-tblgen-22 -I {INCLUDE} --gen-{part} {source} -o {output}")
            .quiet()
            .run()?;
    }
    cmd!(
        shell,
        "clang++-22 -std=c++17 -w -shared -fPIC -I {folder} -I {INCLUDE} {peer} -o {plugin}"
    )
    .quiet()
    .run()?;
    Ok(plugin)
}

/// The test files of `ir-tablegen`, so that its snapshots are the reference's answers.
pub fn as_typed(harness: &Harness, row: &mut Row) -> Result<()> {
    let [ours, theirs] = flags()?;
    let mut faulty = FAULTY.lines();
    let values = faulty.next().unwrap_or_default();
    let pieces = SEEDS
        .split("// -----")
        .map(str::to_owned)
        .chain(faulty.map(|op| format!("{values}\n{op}")));
    let cases: Vec<_> =
        pieces.enumerate().map(|(number, piece)| Case::new(number, piece)).collect();
    for flags in [&[&*ours, &*theirs][..], &[&ours, &theirs, GENERIC]] {
        row.record_all(&cases, harness.compare(flags, &cases, Refusals::AnyLine)?);
    }
    Ok(())
}

pub fn near_misses(harness: &Harness, row: &mut Row) -> Result<()> {
    let [ours, theirs] = flags()?;
    near_miss::run_with_flags(harness, row, &SUITE, &[&ours, &theirs])
}
