//! Whole processes, side by side: `ashlar opt` against `mlir-opt`, and against `mlirpass` where
//! that takes the input and the flags.

use std::path::{Path, PathBuf};

use super::Bench;
use super::goals::{Goal, NOISE};
use super::timing::{Invocation, all_in_turns, in_turns};
use super::workloads::{self, Workload};
use crate::Result;
use crate::reference::{GENERIC, MLIR_OPT, Reference};

/// The most memory that Ashlar aims to use, in percent of `mlir-opt`'s.
const MEMORY: f64 = 40.0;
const CORPUS_FILES: usize = 3;
const UNREGISTERED: &str = "--allow-unregistered-dialect";

struct Contest {
    name: &'static str,
    workload: Workload,
    flags: &'static [&'static str],
    /// For a pass, the flags of the peer's counterpart. Their outputs are not the same bytes.
    counterpart: Option<&'static [&'static str]>,
    speed: Speed,
    memory: f64,
}

/// How fast Ashlar aims to be.
#[derive(Clone, Copy)]
enum Speed {
    /// This many times as fast as `mlir-opt`.
    Times(f64),
    /// No slower than the last release, which measured this many times as fast as `mlir-opt`.
    Released(f64),
    /// The row only informs.
    Any,
}
use Speed::{Released, Times};

const fn print(
    name: &'static str,
    workload: Workload,
    flags: &'static [&'static str],
    speed: Speed,
) -> Contest {
    Contest { name, workload, flags, counterpart: None, speed, memory: MEMORY }
}

const fn pass(
    name: &'static str,
    flags: &'static [&'static str],
    counterpart: &'static [&'static str],
    speed: Speed,
) -> Contest {
    Contest { counterpart: Some(counterpart), ..print(name, workloads::KERNELS, flags, speed) }
}

const CONTESTS: &[Contest] = &[
    print("generic", workloads::GENERIC, &[], Times(15.0)),
    print("generic-to-generic", workloads::GENERIC, &[GENERIC], Times(15.0)),
    print("kernels", workloads::KERNELS, &[], Times(15.0)),
    print("llvm", workloads::LLVM, &[], Times(10.0)),
    print("linalg", workloads::LINALG, &[], Times(10.0)),
    print("spirv", workloads::SHADERS, &[], Released(22.4)),
    print("attributes", workloads::ATTRIBUTES, &[], Times(10.0)),
    print("decimal", workloads::DECIMAL, &[], Released(39.4)),
    print(
        "decimal-to-decimal",
        workloads::DECIMAL,
        &["--mlir-print-elementsattrs-with-hex-if-larger=-1"],
        Released(39.4),
    ),
    Contest { memory: 55.0, ..print("hex", workloads::HEX, &[], Released(4.5)) },
    print("small", workloads::SMALL, &[], Times(15.0)),
    pass(
        "fold-memref-alias-ops",
        &["--fold-memref-alias-ops"],
        &["--fold-memref-alias-ops"],
        Released(10.9),
    ),
    pass("flatten-memref", &["--flatten-memref"], &["--flatten-memref"], Released(12.3)),
    pass(
        "emulate-narrow-types",
        &["--emulate-narrow-types"],
        &["--test-emulate-narrow-int=memref-load-bitwidth=8 arith-compute-bitwidth=1"],
        Released(9.5),
    ),
    pass(
        "erase-dead-allocs",
        &["--erase-dead-allocs"],
        &[
            concat!(
                "--transform-preload-library=transform-library-paths=",
                env!("CARGO_MANIFEST_DIR"),
                "/peer/erase-dead-allocs.mlir"
            ),
            "--transform-interpreter",
        ],
        Released(9.7),
    ),
    pass(
        "canonicalize-cse",
        &["--canonicalize", "--cse"],
        &["--canonicalize", "--cse"],
        Times(8.0),
    ),
    pass("convert-to-llvm", &["--convert-to-llvm"], super::compiled::PEER_LOWERING, Times(10.0)),
];
const CORPUS: Contest = print("corpus", workloads::GENERIC, &[GENERIC], Speed::Any);

struct Table<'a> {
    bench: &'a Bench,
    ashlar: PathBuf,
    mlirpass: Option<PathBuf>,
}

pub fn run(bench: &Bench) -> Result<()> {
    let contests: Vec<_> =
        CONTESTS.iter().filter(|contest| bench.selects("process", contest.name)).collect();
    let corpus = bench.args.corpus.as_deref().filter(|_| bench.selects("process", "corpus"));
    if contests.is_empty() && corpus.is_none() {
        return Ok(());
    }
    let table = Table { bench, ashlar: bench.ashlar()?, mlirpass: bench.mlirpass()? };
    println!(
        "\n| Process | Input MB | mlir-opt ms | mlirpass ms | ashlar ms | Times as fast | mlir-opt MB | ashlar MB | Memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for contest in contests {
        let text = contest.workload.text(bench.args.seed, bench.args.percent);
        table.measure(contest, contest.name, &bench.write(contest.workload.name, text)?)?;
    }
    for (name, file) in
        corpus.map(|folder| largest_files(bench, folder)).transpose()?.unwrap_or_default()
    {
        table.measure(&CORPUS, &name, &file)?;
    }
    Ok(())
}

impl Table<'_> {
    fn measure(&self, contest: &Contest, name: &str, file: &Path) -> Result<()> {
        let (misses, runs) = (&self.bench.misses, self.bench.args.runs.get());
        let our_flags = [&["opt"], contest.flags].concat();
        let peer_flags = [&[UNREGISTERED], contest.counterpart.unwrap_or(contest.flags)].concat();
        let ours = Invocation::new(&self.ashlar, &our_flags, file);
        let peer = Invocation::new(MLIR_OPT, &peer_flags, file);
        let (our_trial, peer_trial) = (ours.trial()?, peer.trial()?);
        match contest.counterpart {
            Some(_) => self.check_pass(name, file, &our_trial.output)?,
            None => self.bench.expect_same_output(name, &our_trial.output, &peer_trial.output)?,
        }
        let mut mlirpass = self.mlirpass.as_ref().map(|it| Invocation::new(it, &peer_flags, file));
        if let Some(candidate) = &mlirpass
            && !candidate.succeeds()?
        {
            mlirpass = None;
        }

        let commands = Vec::from_iter([&peer, &ours].into_iter().chain(&mlirpass));
        let seconds = all_in_turns(&commands, runs)?;
        let (peer_seconds, our_seconds, mlirpass_seconds) =
            (seconds[0], seconds[1], seconds.get(2));
        let ratio = peer_seconds / our_seconds;
        let memory = 100.0 * our_trial.megabytes / peer_trial.megabytes;
        println!(
            "| {name} | {:.3} | {:.0} | {} | {:.1} | {ratio:.1} | {:.0} | {:.0} | {memory:.0}% |",
            file.metadata()?.len() as f64 / 1e6,
            peer_seconds * 1e3,
            mlirpass_seconds.map_or(String::new(), |seconds| format!("{:.0}", seconds * 1e3)),
            our_seconds * 1e3,
            peer_trial.megabytes,
            our_trial.megabytes,
        );

        let row = format!("process/{name}");
        match (contest.speed, &self.bench.args.baseline) {
            (Released(_), Some(baseline)) => {
                let (old, new) =
                    in_turns(&Invocation::new(baseline, &our_flags, file), &ours, runs)?;
                misses.check(&row, new / old, "times as long as the baseline", Goal::AtMost(NOISE));
            }
            (Times(goal) | Released(goal), _) => misses.check_speed(&row, ratio, goal),
            (Speed::Any, _) => {}
        }
        misses.check(&row, memory, "percent of the memory", Goal::AtMost(contest.memory));
        if let Some(seconds) = mlirpass_seconds {
            misses.check(
                &row,
                seconds / our_seconds,
                "times as fast as mlirpass",
                Goal::AtLeast(1.0),
            );
        }
        Ok(())
    }

    /// The pass must do something, and leave valid IR. `cargo xtask conform` proves that it keeps
    /// the meaning.
    fn check_pass(&self, name: &str, file: &Path, output: &[u8]) -> Result<()> {
        if output == Invocation::new(&self.ashlar, &["opt"], file).trial()?.output {
            return Err(format!("{name}: the pass changes nothing").into());
        }
        Invocation::new(MLIR_OPT, &[UNREGISTERED], &self.bench.write("result", output)?).trial()?;
        Ok(())
    }
}

/// The largest files that the reference accepts whole, in generic form, since they use other dialects.
fn largest_files(bench: &Bench, corpus: &Path) -> Result<Vec<(String, PathBuf)>> {
    let reference = Reference::open()?;
    let mut files = crate::mlir_files(corpus)?;
    files.sort_by_cached_key(|file| {
        std::cmp::Reverse(file.metadata().map_or(0, |metadata| metadata.len()))
    });
    let mut largest = Vec::new();
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        if let Ok(generic) =
            reference.run(MLIR_OPT, &[UNREGISTERED, GENERIC], std::fs::read(&file)?)?.into_result()
        {
            largest.push((format!("corpus: {name}"), bench.write(&name, &generic)?));
        }
        if largest.len() == CORPUS_FILES {
            break;
        }
    }
    Ok(largest)
}
