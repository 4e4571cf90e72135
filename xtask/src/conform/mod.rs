//! `cargo xtask conform`: compares Ashlar with the reference, row by row.
//!
//! A row makes [`Case`]s, grades them with [`Harness::compare`] or a judge of its own, and records
//! the outcomes. Each area lists its rows in a `ROWS` table.

mod affine;
mod aliases;
mod compare;
mod corpus;
mod export;
mod kinds;
mod layout;
mod loaded;
mod lowering;
mod memref;
mod near_miss;
mod newer;
mod num;
mod ours;
mod paths;
mod producers;
mod report;
mod rewrite;
mod row;
mod scores;
mod spirv;
mod stablehlo;
mod unstable;

use std::path::PathBuf;

use compare::{Refusals, judge_each};
use corpus::Corpus;
use row::{Case, Grade, Outcome, Row, RowDef};
use scores::{Score, Scores};

use crate::Result;
use crate::reference::Reference;
use crate::rng::Rng;

const AREAS: &[&[RowDef]] = &[
    corpus::ROWS,
    num::ROWS,
    near_miss::ROWS,
    near_miss::kernels::ROWS,
    near_miss::llvm::ROWS,
    near_miss::tensors::ROWS,
    near_miss::tables::ROWS,
    newer::ROWS,
    kinds::ROWS,
    affine::ROWS,
    layout::ROWS,
    export::ROWS,
    loaded::ROWS,
    lowering::ROWS,
    memref::ROWS,
    rewrite::ROWS,
    spirv::ROWS,
    spirv::binaries::OF_SHADERS,
    spirv::binaries::ROWS,
    stablehlo::ROWS,
    stablehlo::FILE_ROWS,
    producers::ROWS,
];

/// The seed for which scores are committed.
const SEED: u64 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of MLIR files; without one, only the generated rows run
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// A folder of compiled shaders, which then make a round trip and have their needs deduced
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,
    /// A folder of StableHLO files, for which JAX is the reference
    #[arg(long, value_name = "DIR")]
    stablehlo: Option<PathBuf>,
    /// Run only the rows whose names contain one of these
    #[arg(long, value_name = "ROW", value_delimiter = ',')]
    only: Vec<String>,
    /// Run only the corpus files and ops whose names contain this
    #[arg(long, value_name = "TEXT")]
    case: Option<String>,
    /// Print cases of this grade, with a diff
    #[arg(long, value_name = "GRADE", num_args = 0..=1, default_missing_value = "wrong")]
    show: Option<Grade>,
    /// How many cases --show prints for each row
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
    /// Seed of the generated cases
    #[arg(long, default_value_t = SEED)]
    seed: u64,
    /// Write the scores of this run to xtask/scores.txt
    #[arg(long, conflicts_with_all = ["seed", "case"])]
    record: bool,
    /// Make no optimized build first, which is quicker for a small row
    #[arg(long)]
    this_build: bool,
}

/// What every row works with.
struct Harness {
    reference: Reference,
    corpus: Option<Corpus>,
    shaders: Option<spirv::Shaders>,
    stablehlo: Option<Corpus>,
    seed: u64,
    case_filter: Option<String>,
}

impl Harness {
    /// The generator for `label` under this run's seed.
    fn rng(&self, label: &str) -> Rng {
        Rng::new(self.seed).fork(label)
    }

    /// Whether `--case` lets a file or an op of this name run.
    fn selects(&self, name: &str) -> bool {
        self.case_filter.as_ref().is_none_or(|filter| name.contains(filter))
    }

    /// The name under which the row's score is committed, if this run's cases can be compared.
    fn score_key(&self, row: &RowDef) -> Option<String> {
        let of_files = |fingerprint: u32| Some(format!("{}@{fingerprint:08x}", row.name));
        match (&self.corpus, &self.shaders) {
            _ if self.case_filter.is_some() => None,
            (Some(corpus), _) if needs_corpus(row) => of_files(corpus.fingerprint()),
            (_, Some(shaders)) if needs_shaders(row) => of_files(shaders.fingerprint()),
            _ if needs_stablehlo(row) => of_files(self.stablehlo.as_ref()?.fingerprint()),
            _ => (self.seed == SEED).then(|| row.name.to_owned()),
        }
    }
}

fn needs_corpus(row: &RowDef) -> bool {
    corpus::ROWS.iter().any(|corpus_row| corpus_row.name == row.name)
}

fn needs_shaders(row: &RowDef) -> bool {
    spirv::binaries::OF_SHADERS
        .iter()
        .chain([&spirv::NEEDS_OF_SHADERS])
        .any(|it| it.name == row.name)
}

fn needs_stablehlo(row: &RowDef) -> bool {
    stablehlo::FILE_ROWS.iter().any(|file_row| file_row.name == row.name)
}

/// Runs the same command again, under the `conform` profile.
fn run_optimized() -> Result<()> {
    let (shell, manifest) = (xshell::Shell::new()?, crate::root().join("Cargo.toml"));
    let args = std::env::args_os().skip(1);
    let build = ["--quiet", "--profile=conform", "--package=xtask"];
    let run = xshell::cmd!(
        shell,
        "cargo run {build...} --manifest-path {manifest} -- {args...} --this-build"
    );
    Ok(run.quiet().run()?)
}

pub fn run(args: Args) -> Result<()> {
    if !args.this_build {
        return run_optimized();
    }
    let rows: Vec<_> = (AREAS.iter().copied().flatten())
        .filter(|row| args.only.is_empty() || args.only.iter().any(|part| row.name.contains(part)))
        .filter(|row| args.corpus.is_some() || !needs_corpus(row))
        .filter(|row| args.shaders.is_some() || !needs_shaders(row))
        .filter(|row| args.stablehlo.is_some() || !needs_stablehlo(row))
        .collect();
    if rows.is_empty() {
        let names: Vec<_> = AREAS.iter().copied().flatten().map(|row| row.name).collect();
        return Err(format!(
            "no row matches (some need --corpus, --shaders or --stablehlo); there are: {}",
            names.join(", ")
        )
        .into());
    }
    let harness = Harness {
        reference: Reference::open()?,
        corpus: args.corpus.as_deref().map(Corpus::read).transpose()?,
        shaders: args.shaders.as_deref().map(spirv::Shaders::read).transpose()?,
        stablehlo: args.stablehlo.as_deref().map(Corpus::read).transpose()?,
        seed: args.seed,
        case_filter: args.case.clone(),
    };
    let mut scores = Scores::load()?;
    let mut failures = Vec::new();

    report::print_heading();
    for def in rows {
        let mut row = Row::default();
        (def.run)(&harness, &mut row).map_err(|error| format!("{}: {error}", def.name))?;
        harness.excuse_unstable(&mut row)?;
        failures.extend(present(def, &row, &args)?);

        let (Some(key), score) = (harness.score_key(def), Score::of(&row)) else { continue };
        match scores.0.insert(key, score) {
            _ if args.record => {}
            Some(floor) if score.is_below(floor) => {
                failures.push(format!("{} fell from {floor} to {score}", def.name))
            }
            None if !needs_corpus(def) && !needs_shaders(def) && !needs_stablehlo(def) => {
                failures.push(format!("{} has no committed score; run with --record", def.name))
            }
            _ => {}
        }
    }
    let paths_not_taken = paths::report();
    if args.only.is_empty() && args.case.is_none() {
        failures.extend(paths_not_taken);
    }
    if args.record {
        scores.save()?;
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n       ").into()) }
}

/// Prints a row and writes its cases. Returns a complaint if any is wrong.
fn present(def: &RowDef, row: &Row, args: &Args) -> Result<Option<String>> {
    let folder = crate::target_dir().join("conform").join(def.name);
    if folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    report::print_counts(def.name, row);
    for grade in [Grade::Wrong].into_iter().chain(args.show.filter(|&grade| grade != Grade::Wrong))
    {
        report::print_reasons(&report::write_cases(&folder, row, grade)?);
    }
    if let Some(grade) = args.show {
        report::print_cases(row, grade, args.limit)?;
    }
    let wrong = row.count(Grade::Wrong);
    Ok((wrong > 0)
        .then(|| format!("{} has {wrong} wrong; see {}", def.name, folder.join("wrong").display())))
}
