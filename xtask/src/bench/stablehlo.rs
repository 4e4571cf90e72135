//! StableHLO in custom syntax: `ashlar opt` against the MLIR inside `jaxlib`.

use super::timing::{Invocation, in_turns};
use super::{Bench, workloads};
use crate::Result;
use crate::reference::jax;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peer/stablehlo_opt.py");
/// How many times as fast Ashlar aims to be.
const GOAL: f64 = 10.0;

pub fn run(bench: &Bench) -> Result<()> {
    let workload = workloads::STABLEHLO;
    if !bench.selects("process", workload.name) {
        return Ok(());
    }
    let file = bench.write(workload.name, workload.text(bench.args.seed, bench.args.percent))?;
    let ours = Invocation::new(bench.ashlar()?, &["opt"], &file);
    let peer = Invocation::new(jax::python()?, &[SCRIPT], &file).timed_by_itself();
    let our_trial = ours.trial()?;
    bench.expect_same_output(workload.name, &our_trial.output, &peer.trial()?.output)?;

    let (peer, ours) = in_turns(&peer, &ours, bench.args.runs.get())?;
    bench.misses.check_speed("process/stablehlo", peer / ours, GOAL);
    println!("\n| StableHLO | Input MB | jaxlib ms | ashlar ms | Times as fast | ashlar MB |");
    println!("|---|--:|--:|--:|--:|--:|");
    println!(
        "| stablehlo | {:.3} | {:.0} | {:.1} | {:.1} | {:.0} |",
        file.metadata()?.len() as f64 / 1e6,
        peer * 1e3,
        ours * 1e3,
        peer / ours,
        our_trial.megabytes,
    );
    Ok(())
}
