//! Single library calls, side by side: timed/src/bin/calls.rs against peer/calls.cpp.

use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

use super::goals::Goal;
use super::timing::median;
use super::{Bench, programs};
use crate::Result;

const LLVM: &str = "/usr/lib/llvm-22";

/// Each call's name, how often one run makes it, and how many times as fast as MLIR the last
/// release measured. The goal is to be no slower.
const CALLS: &[(&str, usize, f64)] = &[
    ("context", 2_000, 7.1),
    ("small-integer-present", 5_000_000, 9.4),
    ("integer-present", 5_000_000, 5.4),
    ("integer-new", 500_000, 3.5),
    ("dictionary-present", 1_000_000, 7.7),
    ("dictionary-new", 300_000, 2.6),
    ("lookup-by-name", 10_000_000, 2.9),
    ("lookup-by-string", 10_000_000, 2.2),
    ("spirv-accessor", 20_000_000, 2.9),
    ("layout-query", 20_000_000, 2.3),
    ("sum-elements", 1_000_000, 4.3),
    ("parse-datalayout", 300_000, 3.7),
];

const THREAD_CALLS: usize = 10_000_000;
/// The throughput that two threads aim for, in multiples of one thread's.
const THREAD_GOAL: Goal = Goal::AtLeast(1.7);

pub fn run(bench: &Bench) -> Result<()> {
    let calls: Vec<_> = CALLS.iter().filter(|(name, ..)| bench.selects("library", name)).collect();
    let scales = bench.selects("threads", "interning");
    if calls.is_empty() && !scales {
        return Ok(());
    }
    let shell = crate::shell()?;
    let programs = [build_peer(&shell, &bench.folder)?, programs::timed("calls")?];
    let time = |name, count: usize| {
        in_turns(
            &shell,
            &programs,
            name,
            (count * bench.args.percent / 100).max(1),
            bench.args.runs.get() + 2,
        )
    };

    if !calls.is_empty() {
        println!("\n| Library call | MLIR ns | Ashlar ns | Times as fast |\n|---|--:|--:|--:|");
    }
    for &(name, count, goal) in calls {
        let [peer, ours] = time(name, count)?;
        println!("| {name} | {peer:.2} | {ours:.2} | {:.1} |", peer / ours);
        bench.misses.check_speed(&format!("library/{name}"), peer / ours, goal);
    }
    if scales {
        let (one, two) = (time("one-thread", THREAD_CALLS)?, time("two-threads", THREAD_CALLS)?);
        let [peer, ours] = [0, 1].map(|side| one[side] / two[side]);
        println!("\n| Throughput of two threads over one | MLIR | Ashlar |\n|---|--:|--:|");
        println!("| interning present integers | {peer:.2} | {ours:.2} |");
        bench.misses.check("threads/interning", ours, "times the throughput", THREAD_GOAL);
    }
    Ok(())
}

/// The median nanoseconds of a call in each program, whose results must agree.
fn in_turns(
    shell: &Shell,
    programs: &[PathBuf; 2],
    name: &str,
    count: usize,
    runs: usize,
) -> Result<[f64; 2]> {
    let count = count.to_string();
    let mut samples = [Vec::new(), Vec::new()];
    let mut checksums = Vec::new();
    for _ in 0..runs {
        for (program, samples) in programs.iter().zip(&mut samples) {
            let line = cmd!(shell, "{program} {name} {count}").read()?;
            let (nanoseconds, checksum) =
                line.split_once(' ').ok_or_else(|| format!("{name}: no result in `{line}`"))?;
            samples.push(nanoseconds.parse()?);
            checksums.push(checksum.to_owned());
        }
    }
    checksums.dedup();
    if checksums.len() > 1 {
        return Err(
            format!("{name}: the results differ: {} and {}", checksums[0], checksums[1]).into()
        );
    }
    Ok(samples.map(median))
}

fn build_peer(shell: &Shell, folder: &Path) -> Result<PathBuf> {
    let (source, program) = (crate::root().join("xtask/peer/calls.cpp"), folder.join("calls-peer"));
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    if modified(&program) < modified(&source) {
        cmd!(
            shell,
            "c++ -O2 -std=c++17 -DNDEBUG -fno-rtti -isystem {LLVM}/include {source} -o {program}
                 -L{LLVM}/lib -Wl,-rpath,{LLVM}/lib -lMLIR -lLLVM -pthread"
        )
        .quiet()
        .run()?;
    }
    Ok(program)
}
