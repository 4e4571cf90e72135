//! `cargo xtask wasm`: builds the libraries for WebAssembly, and compares their answers under Node
//! with the native ones.

mod bytecode;
mod cases;

use std::path::{Path, PathBuf};

use wasm_probe::{CAPACITY, Job, Verdict};
use xshell::{Shell, cmd};

use crate::{Result, parallel};

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(clap::Args)]
pub struct Args {
    /// Also compare the answers for the .mlir, .mlirbc and .spv files under this folder
    #[arg(long, value_name = "DIR")]
    inputs: Vec<PathBuf>,
}

struct Case {
    name: String,
    job: Job,
    input: Vec<u8>,
    expected: Expected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expected {
    /// The same output from both sides.
    Accepted,
    /// An error from both.
    Refused,
    /// Either of those.
    Alike,
    /// An error in WebAssembly alone, for what needs a `usize` of 64 bits.
    TooLarge,
}

type Reply = (Verdict, Vec<u8>);

pub fn run(args: Args) -> Result<()> {
    let mut cases = cases::own()?;
    for folder in &args.inputs {
        cases.extend(cases::under(folder)?);
    }
    let shell = crate::shell()?;
    let replies = under_node(&shell, &build(&shell)?, &cases)?;
    let native = parallel::map(&cases, |case| wasm_probe::answer(case.job, &case.input));

    let mut faults = 0;
    for ((case, native), reply) in cases.iter().zip(&native).zip(&replies) {
        if let Some(fault) = fault(case.expected, native, reply) {
            println!("{}, {:?}: {fault}", case.name, case.job);
            faults += 1;
        }
    }
    if faults > 0 {
        return Err(format!("{faults} of {} cases are wrong", cases.len()).into());
    }
    let accepted = replies.iter().filter(|reply| reply.0 == Verdict::Accepted).count();
    println!("{accepted} cases give the native bytes, and {} an error", cases.len() - accepted);
    Ok(())
}

/// Errors may differ in their words, as one that names a size gives at most `usize::MAX`.
fn fault(expected: Expected, native: &Reply, wasm: &Reply) -> Option<String> {
    let held = &native.1[..native.1.len().min(CAPACITY)];
    let is_right = match (native.0, wasm.0) {
        (Verdict::Accepted, Verdict::Accepted) => {
            matches!(expected, Expected::Accepted | Expected::Alike) && held == wasm.1
        }
        (Verdict::Refused, Verdict::Refused) => {
            matches!(expected, Expected::Refused | Expected::Alike)
        }
        (Verdict::Accepted, Verdict::Refused) => expected == Expected::TooLarge,
        _ => false,
    };
    let show =
        |(verdict, bytes): &Reply| format!("{verdict:?}: {:.300}", String::from_utf8_lossy(bytes));
    (!is_right).then(|| {
        format!("not {expected:?}\n  natively {}\n  in WebAssembly {}", show(native), show(wasm))
    })
}

/// Builds every library with all its features, and the module. A debug build traps at an overflow.
fn build(shell: &Shell) -> Result<PathBuf> {
    let programs = std::env::var_os("ASHLAR_WASM_RUST").map(|it| PathBuf::from(it).join("bin"));
    let [cargo, rustc] =
        ["cargo", "rustc"].map(|name| programs.clone().unwrap_or_default().join(name));
    let libraries = cmd!(shell, "{rustc} --print target-libdir --target {TARGET}").read()?;
    if !Path::new(&libraries).exists() {
        return Err(format!(
            "{} lacks the target: run `rustup target add {TARGET}`, or set ASHLAR_WASM_RUST to \
             the folder of a toolchain that has it",
            rustc.display()
        )
        .into());
    }
    // Another toolchain would rebuild the macros and build scripts in the usual folder.
    let home = crate::target_dir().join("wasm");
    let packages = crate::LIBRARIES.iter().chain(&["wasm-probe"]).flat_map(|name| ["-p", name]);
    cmd!(
        shell,
        "{cargo} build --quiet --locked --all-features --target {TARGET} --target-dir {home}"
    )
    .args(packages)
    .env("RUSTC", &rustc)
    .env("CARGO_INCREMENTAL", "0")
    .quiet()
    .run()?;
    Ok(home.join(TARGET).join("debug/wasm-probe.wasm"))
}

fn under_node(shell: &Shell, module: &Path, cases: &[Case]) -> Result<Vec<Reply>> {
    let request =
        |case: &Case| format!("{:02x}{}\n", case.job as u8, const_hex::encode(&case.input));
    let requests = String::from_iter(cases.iter().map(request));
    let lines = cmd!(shell, "node xtask/wasm/run.mjs {module}").stdin(requests).read()?;
    let reply = |line: &str| -> Result<Reply> {
        let bytes = const_hex::decode(line)?;
        let verdict = bytes.first().and_then(|&number| Verdict::ALL.get(usize::from(number)));
        Ok((*verdict.ok_or("a reply has no verdict")?, bytes[1..].to_vec()))
    };
    let replies = lines.lines().map(reply).collect::<Result<Vec<_>>>()?;
    if replies.len() != cases.len() {
        return Err(format!("Node answers {} of {} cases", replies.len(), cases.len()).into());
    }
    Ok(replies)
}

#[cfg(test)]
mod tests {
    use wasm_probe::Verdict::{Accepted, Crashed, Refused};

    use super::Expected;

    #[test]
    fn verdicts_and_outputs_must_agree_and_messages_need_not() {
        for (expected, native, wasm, is_fault) in [
            (Expected::Accepted, (Accepted, "a"), (Accepted, "a"), false),
            (Expected::Refused, (Refused, "a"), (Refused, "b"), false),
            (Expected::Refused, (Accepted, "a"), (Accepted, "a"), true),
            (Expected::Alike, (Accepted, "a"), (Accepted, "b"), true),
            (Expected::Alike, (Refused, "a"), (Accepted, "a"), true),
            (Expected::Alike, (Refused, "a"), (Crashed, "a"), true),
            (Expected::Alike, (Accepted, "a"), (Refused, "a"), true),
            (Expected::TooLarge, (Accepted, "a"), (Refused, "a"), false),
            (Expected::TooLarge, (Accepted, "a"), (Crashed, "a"), true),
        ] {
            let [native, wasm] = [native, wasm].map(|(verdict, text)| (verdict, text.into()));
            assert_eq!(super::fault(expected, &native, &wasm).is_some(), is_fault, "{wasm:?}");
        }
    }
}
