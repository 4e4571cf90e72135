//! SPIR-V binaries: one large module against `mlir-translate`, and real shaders against `rspirv`.

use xshell::cmd;

use super::goals::Goal;
use super::timing::{Invocation, in_turns};
use super::{Bench, programs, workloads};
use crate::Result;

const TRANSLATE: &str = "mlir-translate-22";
const SERIALIZE: &[&str] = &["--no-implicit-module", "--serialize-spirv"];
const DESERIALIZE: &[&str] = &["--deserialize-spirv"];
/// How many times as fast as `mlir-translate` Ashlar aims to be.
const GOAL: f64 = 10.0;
/// The most that Ashlar aims to take, in multiples of `rspirv`'s time to load.
const LOAD_GOAL: f64 = 2.0;

pub fn run(bench: &Bench) -> Result<()> {
    if bench.selects("binaries", "translate") {
        translate(bench)?;
    }
    let Some(folder) = bench.args.shaders.as_ref().filter(|_| bench.selects("binaries", "rspirv"))
    else {
        return Ok(());
    };
    let (shell, program) = (crate::shell()?, programs::timed("shaders")?);
    let runs = (bench.args.runs.get() * 10).to_string();
    let printed = cmd!(shell, "{program} {folder} {runs}").quiet().read()?;
    let figures = printed.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let [count, read, load, write, assemble] = figures[..] else {
        return Err(format!("expected five numbers: {printed}").into());
    };
    println!("\n| {count} shaders | rspirv ms | Ashlar ms | Times as long |\n|---|--:|--:|--:|");
    let ratio = read / load;
    bench.misses.check("binaries/rspirv: load", ratio, "times as long", Goal::AtMost(LOAD_GOAL));
    println!("| load | {load:.1} | {read:.1} | {ratio:.1} |");
    println!("| assemble | {assemble:.1} | {write:.1} | {:.1} |", write / assemble);
    Ok(())
}

fn translate(bench: &Bench) -> Result<()> {
    let (ashlar, workload) = (bench.ashlar()?, workloads::SHADERS);
    let text = bench.write(workload.name, workload.text(bench.args.seed, bench.args.percent))?;
    let pair = |flags: &[&str], file| {
        let ours = Invocation::new(&ashlar, &[&["translate"], flags].concat(), file);
        (Invocation::new(TRANSLATE, flags, file), ours)
    };
    // Both read what Ashlar writes, and must print the same text for it.
    let binary = text.with_extension("spv");
    let writers = pair(SERIALIZE, &text);
    std::fs::write(&binary, writers.1.trial()?.output)?;
    let readers = pair(DESERIALIZE, &binary);
    if readers.0.trial()?.output != readers.1.trial()?.output {
        return Err(format!("the texts for {} differ", binary.display()).into());
    }
    println!("\n| Translation | Input MB | mlir-translate ms | ashlar ms | Times as fast |");
    println!("|---|--:|--:|--:|--:|");
    for (name, file, (peer, ours)) in
        [("serialize", &text, writers), ("deserialize", &binary, readers)]
    {
        let (peer, ours) = in_turns(&peer, &ours, bench.args.runs.get())?;
        println!(
            "| {name} | {:.3} | {:.0} | {:.1} | {:.1} |",
            file.metadata()?.len() as f64 / 1e6,
            peer * 1e3,
            ours * 1e3,
            peer / ours,
        );
        bench.misses.check_speed(&format!("binaries/translate: {name}"), peer / ours, GOAL);
    }
    Ok(())
}
