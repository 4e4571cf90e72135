//! How time and memory grow when the input grows tenfold.

use super::Bench;
use super::goals::Goal;
use super::timing::{Invocation, in_turns};
use super::workloads::growth::{FAULTY_SHAPES, SHAPES};
use super::workloads::memref_growth;
use super::workloads::rewrite_growth;
use crate::Result;

/// The most that either may grow.
const GOAL: Goal = Goal::AtMost(12.0);

pub fn run(bench: &Bench) -> Result<()> {
    let valid = SHAPES
        .iter()
        .chain(memref_growth::SHAPES)
        .chain(rewrite_growth::SHAPES)
        .map(|shape| (shape, 0));
    let all = valid.chain(FAULTY_SHAPES.iter().map(|shape| (shape, 1)));
    let shapes: Vec<_> = all.filter(|(shape, _)| bench.selects("growth", shape.name)).collect();
    if shapes.is_empty() {
        return Ok(());
    }
    let ashlar = bench.ashlar()?;
    println!(
        "\n| Growth | Count | ms | ms at ten times | Time grows | MB | MB at ten times | Memory grows |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (shape, status) in shapes {
        let count = (shape.count * bench.args.percent / 100).max(1);
        let invocation = |count: usize| -> Result<Invocation> {
            let file = bench.write(&format!("{}-{count}", shape.name), (shape.generate)(count))?;
            Ok(Invocation::new(&ashlar, &[&["opt"], shape.flags].concat(), &file)
                .ending_with(status))
        };
        let (small, large) = (invocation(count)?, invocation(10 * count)?);
        let (small_memory, large_memory) = (small.trial()?.megabytes, large.trial()?.megabytes);
        let (small_time, large_time) = in_turns(&small, &large, bench.args.runs.get())?;
        let (time, memory) = (large_time / small_time, large_memory / small_memory);
        println!(
            "| {} | {count} | {:.1} | {:.1} | {time:.1} | {small_memory:.0} | {large_memory:.0} | {memory:.1} |",
            shape.name,
            small_time * 1e3,
            large_time * 1e3,
        );
        let row = format!("growth/{}", shape.name);
        bench.misses.check(&row, time, "times the time", GOAL);
        bench.misses.check(&row, memory, "times the memory", GOAL);
    }
    Ok(())
}
