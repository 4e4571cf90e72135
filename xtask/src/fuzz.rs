//! `cargo xtask fuzz`: builds the crate in fuzz/ with coverage feedback, on stable Rust, and runs it.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::Result;
use crate::bench::workloads;
use crate::rng::Rng;

const INSTRUMENTATION: &str = "--cfg fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";
const MAX_INPUT_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Target {
    /// One attribute or type
    Attributes,
    /// Modules in generic form
    Generic,
    /// Modules in custom syntax
    Custom,
    /// Datalayout strings
    Datalayout,
    /// Every pass, on modules that verify
    Passes,
}

#[derive(clap::Args)]
pub struct Args {
    /// What to fuzz [default: each in turn]
    targets: Vec<Target>,
    /// How long each target runs
    #[arg(long, default_value_t = 600)]
    seconds: u32,
    /// Go on after a finding, and collect them all
    #[arg(long)]
    keep_going: bool,
    /// Run these saved inputs and nothing else
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "targets")]
    replay: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let shell = crate::shell()?;
    let home = crate::target_dir().join("fuzz");
    let fuzzer = build(&shell, &home)?;
    let dictionary = home.join("words.txt");
    fs::write(&dictionary, words()?)?;

    let mut failed = Vec::new();
    for &target in if args.targets.is_empty() { Target::value_variants() } else { &args.targets } {
        let name = target.to_possible_value().expect("no target is skipped").get_name().to_owned();
        let fuzzer = cmd!(shell, "{fuzzer} -timeout=10 -rss_limit_mb=4096")
            .env("ASHLAR_FUZZ_TARGET", &name)
            .quiet();
        if !args.replay.is_empty() {
            fuzzer
                .args(args.replay.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?)
                .run()?;
            continue;
        }
        let (inputs, findings) =
            (shell.create_dir(home.join("inputs").join(&name))?, home.join("findings").join(&name));
        shell.remove_path(&findings)?;
        shell.create_dir(&findings)?;
        for (number, seed) in seeds(target)?.iter().enumerate() {
            fs::write(inputs.join(format!("seed-{number}")), seed)?;
        }
        let outcome = fuzzer
            .arg(format!("-max_total_time={}", args.seconds))
            .arg(format!("-max_len={MAX_INPUT_BYTES}"))
            .arg(format!("-artifact_prefix={}/", findings.display()))
            .args((target != Target::Datalayout).then(|| format!("-dict={}", dictionary.display())))
            .args(if args.keep_going {
                &["-fork=1", "-ignore_crashes=1"][..]
            } else {
                &["-verbosity=0"]
            })
            .arg("-print_final_stats=1")
            .arg(inputs)
            .run();
        if outcome.is_err() || !shell.read_dir(&findings)?.is_empty() {
            failed.push(format!("{name} has findings in {}", findings.display()));
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(failed.join("\n       ").into()) }
}

/// Naming the target keeps the instrumentation out of build scripts and macros.
fn build(shell: &Shell, home: &Path) -> Result<PathBuf> {
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    cmd!(
        shell,
        "cargo build --release --manifest-path fuzz/Cargo.toml --target {host} --target-dir {home}"
    )
    .env("RUSTFLAGS", INSTRUMENTATION)
    .run()?;
    Ok(home.join(host).join("release/ashlar-fuzz"))
}

/// The lines in fuzz/seeds/, the project's own MLIR files, and small workloads.
fn seeds(target: Target) -> Result<Vec<String>> {
    let lines = |file: &str| -> Result<Vec<String>> {
        Ok(fs::read_to_string(crate::root().join("fuzz/seeds").join(file))?
            .lines()
            .map(Into::into)
            .collect())
    };
    let mut modules = Vec::new();
    for folder in ["crates", "examples", "fuzz/seeds", "xtask/src"] {
        for file in crate::mlir_files(&crate::root().join(folder))? {
            modules.extend(
                String::from_utf8_lossy(&fs::read(file)?).split("// -----").map(String::from),
            );
        }
    }
    let mut rng = Rng::new(1);
    for workload in
        [workloads::GENERIC, workloads::KERNELS, workloads::SHADERS, workloads::ATTRIBUTES]
    {
        modules.extend((0..10).map(|_| workload.text_of_size(rng.bits(), 500)));
    }
    modules.retain(|module| module.len() <= MAX_INPUT_BYTES);

    Ok(match target {
        Target::Attributes => lines("attributes.txt")?,
        Target::Datalayout => lines("datalayout.txt")?,
        Target::Custom => modules,
        Target::Passes => modules
            .into_iter()
            .filter(|text| ["memref", "spirv", "dlti"].iter().any(|word| text.contains(word)))
            .collect(),
        Target::Generic => {
            let driver = ashlar::Driver::from_flags(&["--mlir-print-op-generic"])?;
            modules
                .iter()
                .flat_map(|module| driver.process(module.as_bytes()))
                .flat_map(String::from_utf8)
                .collect()
        }
    })
}

/// A libFuzzer dictionary of every op's name and every word in the seeds of attributes.
fn words() -> Result<String> {
    let ctx = ashlar::context(ir_attrs::Limits::default());
    let ops = ir_ops::def::dialects(&ctx).iter().flat_map(|dialect| dialect.ops).map(|op| op.name);
    let seeds = seeds(Target::Attributes)?.join(" ");
    let words = seeds
        .split(|c: char| !c.is_ascii_alphanumeric() && !"_.#!-".contains(c))
        .filter(|word| word.len() > 1);
    let all: std::collections::BTreeSet<_> = ops.chain(words).collect();
    Ok(all.iter().map(|word| format!("\"{word}\"\n")).collect())
}
