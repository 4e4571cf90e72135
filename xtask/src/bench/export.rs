//! LLVM IR text: `ashlar translate` against `mlir-translate`, on the kernels as MLIR lowers them.

use xshell::cmd;

use super::compiled::PEER_LOWERING;
use super::timing::{Invocation, in_turns};
use super::{Bench, workloads};
use crate::Result;
use crate::reference::MLIR_OPT;

const EXPORT: &str = "--mlir-to-llvmir";
/// Lowering makes the text several times as long.
const SHARE_OF_KERNELS: usize = 4;
/// How many times as fast as `mlir-translate` Ashlar aims to be.
const GOAL: f64 = 10.0;

pub fn run(bench: &Bench) -> Result<()> {
    if !bench.selects("export", "kernels") {
        return Ok(());
    }
    let kernels =
        workloads::KERNELS.text(bench.args.seed, bench.args.percent.div_ceil(SHARE_OF_KERNELS));
    let lowered =
        Invocation::new(MLIR_OPT, PEER_LOWERING, &bench.write("kernels-to-lower", kernels)?)
            .trial()?;
    let file = bench.write("kernels-lowered", lowered.output)?;
    let ours = Invocation::new(bench.ashlar()?, &["translate", EXPORT], &file);
    let peer = Invocation::new("mlir-translate-22", &[EXPORT], &file);

    let (our_trial, peer_trial) = (ours.trial()?, peer.trial()?);
    let [our_text, peer_text] = ["ashlar.ll", "peer.ll"].map(|name| file.with_extension(name));
    std::fs::write(&our_text, &our_trial.output)?;
    std::fs::write(&peer_text, &peer_trial.output)?;
    let shell = crate::shell()?;
    cmd!(shell, "llvm-diff-22 {peer_text} {our_text}").quiet().run()?;

    let (peer, ours) = in_turns(&peer, &ours, bench.args.runs.get())?;
    println!(
        "\n| Export | Input MB | mlir-translate ms | ashlar ms | Times as fast | mlir-translate MB | ashlar MB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    println!(
        "| kernels | {:.3} | {:.0} | {:.1} | {:.1} | {:.0} | {:.0} |",
        file.metadata()?.len() as f64 / 1e6,
        peer * 1e3,
        ours * 1e3,
        peer / ours,
        peer_trial.megabytes,
        our_trial.megabytes,
    );
    bench.misses.check_speed("export/kernels", peer / ours, GOAL);
    Ok(())
}
