//! `cargo xtask bench`: times Ashlar and MLIR in turn, and prints Markdown tables of medians, and
//! then the rows that miss their goals.

mod binaries;
mod bytecode;
mod compiled;
mod export;
mod goals;
mod growth;
mod library;
mod process;
mod programs;
mod stablehlo;
mod timing;
pub mod workloads;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use self::goals::Misses;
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
    /// Time this `ashlar` [default: that of `cargo build --release`]
    #[arg(long, value_name = "PROGRAM")]
    ashlar: Option<PathBuf>,
    /// An earlier `ashlar`, to time where the goal is to be no slower than the last release
    #[arg(long, value_name = "PROGRAM")]
    baseline: Option<PathBuf>,
    /// Time this `mlirpass` [default: installed into the build folder]
    #[arg(long, value_name = "PROGRAM")]
    mlirpass: Option<PathBuf>,
    /// Leave out `mlirpass`
    #[arg(long, conflicts_with = "mlirpass")]
    no_mlirpass: bool,
}

struct Bench {
    args: Args,
    folder: PathBuf,
    misses: Misses,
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

    fn expect_same_output(&self, row: &str, ours: &[u8], theirs: &[u8]) -> Result<()> {
        if ours == theirs {
            return Ok(());
        }
        let (ours, theirs) =
            (self.write("ashlar-output", ours)?, self.write("peer-output", theirs)?);
        Err(format!("{row}: the outputs differ: {} {}", ours.display(), theirs.display()).into())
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
    let bench = Bench { args, folder, misses: Misses::default() };
    if bench.args.write.is_some() {
        return bench.write_inputs();
    }
    process::run(&bench)?;
    stablehlo::run(&bench)?;
    binaries::run(&bench)?;
    bytecode::run(&bench)?;
    export::run(&bench)?;
    compiled::run(&bench)?;
    library::run(&bench)?;
    growth::run(&bench)?;
    bench.misses.print();
    Ok(())
}
