//! Whole processes, side by side: `ashlar opt` against `mlir-opt`.

use std::path::{Path, PathBuf};

use super::timing::{Invocation, in_turns};
use super::workloads::{self, Workload};
use super::{Bench, verdict};
use crate::Result;
use crate::reference::{GENERIC, MLIR_OPT, Reference};

/// The most memory that Ashlar aims to use, as a share of the peer's.
const MEMORY_SHARE: f64 = 0.6;
const CORPUS_FILES: usize = 3;
const UNREGISTERED: &str = "--allow-unregistered-dialect";

struct Contest {
    name: &'static str,
    workload: Workload,
    flags: &'static [&'static str],
    /// For a pass, the flags of the peer's counterpart. Their outputs are not the same bytes.
    counterpart: Option<&'static [&'static str]>,
    /// How many times as fast Ashlar aims to be.
    goal: f64,
}

const fn print(
    name: &'static str,
    workload: Workload,
    flags: &'static [&'static str],
    goal: f64,
) -> Contest {
    Contest { name, workload, flags, counterpart: None, goal }
}

const fn pass(
    name: &'static str,
    flags: &'static [&'static str],
    counterpart: &'static [&'static str],
) -> Contest {
    Contest { name, workload: workloads::KERNELS, flags, counterpart: Some(counterpart), goal: 8.0 }
}

const CONTESTS: &[Contest] = &[
    print("generic", workloads::GENERIC, &[], 10.0),
    print("generic-to-generic", workloads::GENERIC, &[GENERIC], 10.0),
    print("kernels", workloads::KERNELS, &[], 10.0),
    print("spirv", workloads::SHADERS, &[], 10.0),
    print("attributes", workloads::ATTRIBUTES, &[], 10.0),
    print("decimal", workloads::DECIMAL, &[], 15.0),
    print(
        "decimal-to-decimal",
        workloads::DECIMAL,
        &["--mlir-print-elementsattrs-with-hex-if-larger=-1"],
        15.0,
    ),
    print("hex", workloads::HEX, &[], 2.5),
    print("small", workloads::SMALL, &[], 15.0),
    pass("fold-memref-alias-ops", &["--fold-memref-alias-ops"], &["--fold-memref-alias-ops"]),
    pass("canonicalize-cse", &["--canonicalize", "--cse"], &["--canonicalize", "--cse"]),
    pass("flatten-memref", &["--flatten-memref"], &["--flatten-memref"]),
    pass(
        "emulate-narrow-types",
        &["--emulate-narrow-types"],
        &["--test-emulate-narrow-int=memref-load-bitwidth=8 arith-compute-bitwidth=1"],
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
    ),
    Contest {
        goal: 10.0,
        ..pass("convert-to-llvm", &["--convert-to-llvm"], super::compiled::PEER_LOWERING)
    },
];

pub fn run(bench: &Bench) -> Result<()> {
    let contests: Vec<_> =
        CONTESTS.iter().filter(|contest| bench.selects("process", contest.name)).collect();
    let corpus = bench.args.corpus.as_deref().filter(|_| bench.selects("process", "corpus"));
    if contests.is_empty() && corpus.is_none() {
        return Ok(());
    }
    let ashlar = super::build_ashlar()?;
    println!(
        "\n| Process | Input MB | mlir-opt ms | ashlar ms | Times as fast | Goal | mlir-opt MB | ashlar MB | Memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for contest in contests {
        let file = bench.write(
            contest.workload.name,
            contest.workload.text(bench.args.seed, bench.args.percent),
        )?;
        measure(bench, &ashlar, contest, contest.name, &file)?;
    }
    for (name, file) in
        corpus.map(|folder| largest_files(bench, folder)).transpose()?.unwrap_or_default()
    {
        measure(
            bench,
            &ashlar,
            &print("corpus", workloads::GENERIC, &[GENERIC], 10.0),
            &name,
            &file,
        )?;
    }
    Ok(())
}

fn measure(bench: &Bench, ashlar: &Path, contest: &Contest, name: &str, file: &Path) -> Result<()> {
    let ours = Invocation::new(ashlar, &[&["opt"], contest.flags].concat(), file);
    let peer = Invocation::new(
        MLIR_OPT,
        &[&[UNREGISTERED], contest.counterpart.unwrap_or(contest.flags)].concat(),
        file,
    );
    let (our_trial, peer_trial) = (ours.trial()?, peer.trial()?);
    if contest.counterpart.is_some() {
        // `cargo xtask conform` proves that a pass keeps the meaning.
        if our_trial.output == Invocation::new(ashlar, &["opt"], file).trial()?.output {
            return Err(format!("{name}: the pass changes nothing").into());
        }
        Invocation::new(MLIR_OPT, &[UNREGISTERED], &bench.write("result", &our_trial.output)?)
            .trial()?;
    } else if our_trial.output != peer_trial.output {
        let files = [
            bench.write("ashlar-output", &our_trial.output)?,
            bench.write("peer-output", &peer_trial.output)?,
        ];
        return Err(format!(
            "{name}: the outputs differ: {} {}",
            files[0].display(),
            files[1].display()
        )
        .into());
    }

    let (peer_seconds, our_seconds) = in_turns(&peer, &ours, bench.args.runs.get())?;
    let (ratio, share) = (peer_seconds / our_seconds, our_trial.megabytes / peer_trial.megabytes);
    println!(
        "| {name} | {:.3} | {:.0} | {:.1} | {ratio:.1}{} | {} | {:.0} | {:.0} | {:.0}%{} |",
        file.metadata()?.len() as f64 / 1e6,
        peer_seconds * 1e3,
        our_seconds * 1e3,
        verdict(ratio >= contest.goal),
        contest.goal,
        peer_trial.megabytes,
        our_trial.megabytes,
        share * 100.0,
        verdict(share <= MEMORY_SHARE),
    );
    Ok(())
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
