//! `cargo xtask bench`: times Ashlar and MLIR in turn, and prints Markdown tables of medians.

mod binaries;
mod bytecode;
mod compiled;
mod export;
mod growth;
mod library;
mod process;
mod timing;
pub mod workloads;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use xshell::cmd;

use crate::Result;

#[derive(clap::Args)]
pub struct Args {
    /// Run only the rows whose names contain one of these, such as process/hex, library or growth
    #[arg(long, value_name = "ROW", value_delimiter = ',')]
    only: Vec<String>,
    /// Also time the largest files of this folder
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Also time reading and writing the compiled shaders of this folder
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,
    /// How many timed runs each side gets at least
    #[arg(long, value_name = "N", default_value = "3")]
    runs: NonZeroUsize,
    /// The size of the inputs, in percent
    #[arg(long, default_value_t = 100)]
    percent: usize,
    /// Seed of the inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the inputs to this folder, to profile with, and time nothing
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
}

struct Bench {
    args: Args,
    folder: PathBuf,
}

impl Bench {
    fn selects(&self, table: &str, row: &str) -> bool {
        let name = format!("{table}/{row}");
        self.args.only.is_empty() || self.args.only.iter().any(|part| name.contains(part))
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(format!("{name}.mlir"));
        fs::write(&path, text)?;
        Ok(path)
    }

    fn write_inputs(&self) -> Result<()> {
        for workload in
            workloads::ALL.iter().filter(|workload| self.selects("process", workload.name))
        {
            self.write(workload.name, workload.text(self.args.seed, self.args.percent))?;
        }
        for shape in
            workloads::growth::SHAPES.iter().filter(|shape| self.selects("growth", shape.name))
        {
            self.write(
                &format!("growth-{}", shape.name),
                (shape.generate)(shape.count * self.args.percent / 100),
            )?;
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<()> {
    let folder = args.write.clone().unwrap_or_else(|| crate::target_dir().join("bench"));
    fs::create_dir_all(&folder)?;
    let bench = Bench { args, folder };
    if bench.args.write.is_some() {
        return bench.write_inputs();
    }
    process::run(&bench)?;
    binaries::run(&bench)?;
    bytecode::run(&bench)?;
    export::run(&bench)?;
    compiled::run(&bench)?;
    library::run(&bench)?;
    growth::run(&bench)
}

/// Builds one program in release mode. Naming both packages lets all programs share their libraries.
fn build(kind: &str, name: &str) -> Result<()> {
    let shell = crate::shell()?;
    let cargo = cmd!(shell, "cargo build --quiet --release -p ashlar -p xtask {kind} {name}");
    Ok(cargo.quiet().run()?)
}

fn build_ashlar() -> Result<PathBuf> {
    build("--bin", "ashlar")?;
    Ok(crate::target_dir().join("release/ashlar"))
}

/// Marks a figure that misses its goal.
fn verdict(holds: bool) -> &'static str {
    if holds { "" } else { " (short)" }
}
