//! `cargo xtask fuzz`: builds the crate in fuzz/ with coverage feedback, on stable Rust, and runs it.

#[path = "../../crates/spirv-binary/tests/it/assembler.rs"]
mod assembler;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use xshell::{Cmd, Shell, cmd};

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
    /// Modules on the cached and threaded paths, against the plain ones
    Threads,
    /// MLIR bytecode, written again, and its weights
    Bytecode,
    /// SPIR-V binaries, through text and back
    Spirv,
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
    /// Only run the last findings again, to see which remain
    #[arg(long)]
    replay: bool,
    /// Only compile the targets, with no instrumentation
    #[arg(long, conflicts_with_all = ["targets", "seconds", "keep_going", "replay"])]
    check: bool,
}

pub fn run(args: Args) -> Result<()> {
    let shell = crate::shell()?;
    let home = crate::target_dir().join("fuzz");
    if args.check {
        let manifest = "--manifest-path=fuzz/Cargo.toml";
        cmd!(shell, "cargo fmt {manifest} --check").run()?;
        return Ok(cmd!(
            shell,
            "cargo clippy --quiet {manifest} --target-dir {home} -- --deny warnings"
        )
        .run()?);
    }
    let fuzzer = build(&shell, &home)?;
    let dictionary = home.join("words.txt");
    fs::write(&dictionary, words()?)?;

    let mut failed = Vec::new();
    for &target in if args.targets.is_empty() { Target::value_variants() } else { &args.targets } {
        let name = target.to_possible_value().expect("no target is skipped").get_name().to_owned();
        let fuzzer = || {
            let command =
                cmd!(shell, "{fuzzer} -timeout=10 -rss_limit_mb=4096 -print_funcs=0").quiet();
            command.env("ASHLAR_FUZZ_TARGET", &name).env("RUST_BACKTRACE", "0").ignore_status()
        };
        let findings = home.join("findings").join(&name);
        if !args.replay {
            let inputs = shell.create_dir(home.join("inputs").join(&name))?;
            shell.remove_path(&findings)?;
            shell.create_dir(&findings)?;
            let texts = seeds(target)?.into_iter().map(String::into_bytes);
            let binaries = match target {
                Target::Spirv => binary_seeds()?,
                Target::Bytecode => bytecode_seeds()?,
                _ => Vec::new(),
            };
            for (number, seed) in texts.chain(binaries).enumerate() {
                fs::write(inputs.join(format!("seed-{number}")), seed)?;
            }
            let log = fuzzer()
                .arg(format!("-max_total_time={}", args.seconds))
                .arg(format!("-max_len={MAX_INPUT_BYTES}"))
                .arg(format!("-artifact_prefix={}/", findings.display()))
                .args(
                    (!matches!(target, Target::Datalayout | Target::Spirv | Target::Bytecode))
                        .then(|| format!("-dict={}", dictionary.display())),
                )
                .args(if args.keep_going { &["-fork=1", "-ignore_crashes=1"][..] } else { &[] })
                .arg(inputs)
                .output()?
                .stderr;
            let log = String::from_utf8_lossy(&log);
            let progress =
                log.lines().rfind(|line| line.starts_with('#') && line.contains(" cov: "));
            println!(
                "{name}: {}",
                progress.ok_or_else(|| format!("{name} did not start:\n{log}"))?
            );
        }
        let count = show_findings(shell.read_dir(&findings)?, fuzzer)?;
        failed.extend(
            (count > 0).then(|| format!("{name} has {count} findings in {}", findings.display())),
        );
    }
    if failed.is_empty() { Ok(()) } else { Err(failed.join("\n       ").into()) }
}

/// Runs each saved input again, shows the shortest of each kind of failure, and counts them all.
fn show_findings<'a>(mut files: Vec<PathBuf>, fuzzer: impl Fn() -> Cmd<'a>) -> Result<usize> {
    files.sort_by_cached_key(|file| file.metadata().map_or(0, |metadata| metadata.len()));
    let mut kinds = BTreeSet::new();
    let mut count = 0;
    for file in files {
        let output = fuzzer().arg(&file).output()?;
        if output.status.success() {
            continue;
        }
        count += 1;
        let log = String::from_utf8_lossy(&output.stderr);
        let report = log
            .split_once("panicked at")
            .or(log.split_once("ERROR:"))
            .map_or("killed", |(_, report)| report);
        let report =
            Vec::from_iter(report.lines().take_while(|line| !line.starts_with("note: run with")));
        if kinds.insert(crate::kind_of_message(&report[..report.len().min(2)].concat())) {
            let input = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
            println!("=== {}\n{input:.600}\n---{:.1200}\n", file.display(), report.join("\n"));
        }
    }
    Ok(count)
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
        Target::Spirv | Target::Bytecode => Vec::new(),
        Target::Custom | Target::Threads | Target::Passes => modules,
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

/// The files that the tests keep, and each seed in an old version and the latest.
fn bytecode_seeds() -> Result<Vec<Vec<u8>>> {
    let mut files = Vec::new();
    for folder in ["crates/ir-bytecode/tests/it/kept", "crates/ir-dialects/tests/it/artifacts"] {
        for entry in fs::read_dir(crate::root().join(folder))? {
            files.push(fs::read(entry?.path())?);
        }
    }
    let in_op = |attr: String| format!("\"a.b\"() {{x = {attr}}} : () -> ()");
    let texts = Vec::from_iter(
        seeds(Target::Attributes)?.into_iter().map(in_op).chain(seeds(Target::Custom)?),
    );
    for version in ["--emit-bytecode-version=3", "--emit-bytecode-version=6"] {
        let driver = ashlar::Driver::from_flags(&["--emit-bytecode", version])?;
        files.extend(texts.iter().flat_map(|text| driver.process(text.as_bytes())));
    }
    files.retain(|file| file.len() <= MAX_INPUT_BYTES);
    Ok(files)
}

/// The inputs of `spirv-binary`'s tests, and the binary of each seed that has one.
fn binary_seeds() -> Result<Vec<Vec<u8>>> {
    let mut binaries = Vec::new();
    for entry in fs::read_dir(crate::root().join("crates/spirv-binary/tests/it/inputs"))? {
        binaries.push(assembler::assemble(&fs::read_to_string(entry?.path())?));
    }
    for text in seeds(Target::Custom)?.iter().filter(|text| text.contains("spirv.module")) {
        let ctx = ashlar::context(ir_attrs::Limits::default());
        let module = ir_ops::parse(&ctx, text, &Default::default());
        binaries.extend(module.and_then(|module| spirv_binary::serialize(&module)));
    }
    Ok(binaries)
}

/// A libFuzzer dictionary of every op's name and every word in the seeds of attributes.
fn words() -> Result<String> {
    let ctx = ashlar::context(ir_attrs::Limits::default());
    let ops = ir_ops::def::dialects(&ctx).iter().flat_map(|dialect| dialect.ops).map(|op| op.name);
    let seeds = seeds(Target::Attributes)?.join(" ");
    let words = seeds
        .split(|c: char| !c.is_ascii_alphanumeric() && !"_.#!-".contains(c))
        .filter(|word| word.len() > 1);
    let all: BTreeSet<_> = ops.chain(words).collect();
    Ok(all.iter().map(|word| format!("\"{word}\"\n")).collect())
}
