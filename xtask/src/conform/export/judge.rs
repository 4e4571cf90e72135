//! Compares our LLVM IR with MLIR's: by `llvm-diff`, and then in all that it overlooks.

use xshell::{Shell, cmd};

use super::canonical;
use crate::conform::{Case, Grade, Harness, Outcome, Row, ours};
use crate::reference::Status;
use crate::{Result, parallel};

/// Records each case that the reference exports, and counts those that `llvm-diff` passes.
pub fn record_all(harness: &Harness, row: &mut Row, cases: &[Case]) -> Result<()> {
    let (mut exported, mut alike) = (0, 0);
    for (case, verdict) in cases.iter().zip(parallel::map(cases, |case| judge(harness, case))) {
        let Some(Verdict { outcome, passes_diff }) = verdict? else { continue };
        exported += usize::from(passes_diff.is_some());
        alike += usize::from(passes_diff == Some(true));
        row.record(case, outcome);
    }
    row.note(format!(
        "llvm-diff finds no difference in {alike} of the {exported} that MLIR exports"
    ));
    Ok(())
}

struct Verdict {
    outcome: Outcome,
    /// `None` if the reference gives nothing to compare with.
    passes_diff: Option<bool>,
}

/// Our text for `input`, or the message of our error. A panic is the outer error.
pub fn export(input: &str) -> Result<Result<String, String>> {
    let drivers = [ours::driver(&[])?, ours::threaded_driver(&[])?];
    Ok(ours::guard(|| {
        let [plain, threaded] = drivers.map(|driver| {
            let (ctx, mut options) = (driver.context(), llvm_lower::ExportOptions::default());
            options.threads = driver.print.threads;
            let module = driver.transform(&ctx, input.as_bytes(), driver.parse.start, |_| ());
            let text = module.and_then(|module| llvm_lower::export_with(&module, &options));
            text.map_err(|error| error.to_string())
        });
        assert!(plain == threaded, "threads and caches change the export");
        plain
    })?)
}

/// `text` as LLVM prints it, or why its parser or its verifier refuses it.
fn verified(harness: &Harness, text: &str) -> Result<Result<String, String>> {
    let output = harness.reference.run("opt-22", &["-S", "-passes=verify"], text)?;
    Ok(if output.status == Status::Success { Ok(output.text()) } else { Err(output.stderr) })
}

fn judge(harness: &Harness, case: &Case) -> Result<Option<Verdict>> {
    let flags = ["--mlir-to-llvmir", "--allow-unregistered-dialect", "--mlir-disable-threading"];
    let theirs = harness.reference.run("mlir-translate-22", &flags, &case.input)?;
    let expected = match theirs.status {
        Status::Success => verified(harness, &theirs.text())?.ok(),
        _ => None,
    };
    let verdict = |outcome, passes| {
        Ok(Some(Verdict { outcome, passes_diff: expected.as_ref().map(|_| passes) }))
    };
    let text = match export(&case.input) {
        Err(panic) => return verdict(Outcome::wrong(panic), false),
        Ok(Err(_)) if expected.is_none() => return verdict(Outcome::identical(), false),
        Ok(Err(message)) => return verdict(Outcome::new(Grade::NotCovered, message), false),
        Ok(Ok(text)) => text,
    };
    match (&expected, verified(harness, &text)?) {
        (Some(expected), Ok(actual)) => {
            let passes = are_alike(expected, &actual)?;
            verdict(compare(expected, &actual, passes)?, passes)
        }
        (Some(expected), Err(complaint)) => {
            verdict(Outcome::wrong("LLVM refuses it").with(expected, complaint + &text), false)
        }
        (None, Ok(_)) => {
            verdict(Outcome::new(Grade::ReferenceFault, "only our text is valid"), false)
        }
        // MLIR hands its result to LLVM's verifier. Our text meets that in `clang` or `llc`.
        (None, Err(complaint)) => {
            let outcome = Outcome::new(Grade::SameMeaning, "LLVM refuses what MLIR refuses");
            verdict(outcome.with(&theirs.stderr, complaint), false)
        }
    }
}

/// Whether `llvm-diff` finds no difference.
fn are_alike(first: &str, second: &str) -> Result<bool> {
    let shell = Shell::new()?;
    let folder = shell.create_temp_dir()?;
    shell.change_dir(folder.path());
    shell.write_file("first.ll", first)?;
    shell.write_file("second.ll", second)?;
    let diff = cmd!(shell, "llvm-diff-22 first.ll second.ll").quiet().ignore_status().output()?;
    Ok(diff.status.success() && diff.stderr.is_empty())
}

/// Compares two modules that LLVM has printed, in everything.
fn compare(expected: &str, actual: &str, passes_diff: bool) -> Result<Outcome> {
    let [theirs, ours] = canonical::forms([expected, actual]);
    let outcome = if !passes_diff && are_alike(expected, expected)? {
        Outcome::wrong("llvm-diff finds a difference")
    } else if theirs == ours && passes_diff {
        Outcome::identical()
    } else if theirs == ours {
        Outcome::new(Grade::SameMeaning, "llvm-diff finds even MLIR's text to differ from itself")
    } else if theirs.lines().map(without_losses).eq(ours.lines().map(without_losses)) {
        Outcome::new(Grade::ReferenceFault, "MLIR drops something that the module states")
    } else {
        Outcome::wrong("other attributes, globals or metadata")
    };
    Ok(outcome.with(theirs, ours))
}

/// `line` without what MLIR does not write. The tests of `llvm-lower` pin our text for each.
fn without_losses(line: &str) -> String {
    match line.split_once(" = ") {
        Some((_, rest)) if rest.contains(" alias ") || rest.starts_with("alias ") => {
            line.replace("dso_local ", "")
        }
        Some(("@llvm.global_ctors" | "@llvm.global_dtors", _)) => line
            .split_inclusive(" }")
            .map(|entry| entry.rsplit_once(", ptr ").map_or(entry, |it| it.0))
            .collect(),
        _ if line.starts_with("declare ") => line.replace(r#" "tune-cpu"="generic""#, ""),
        _ => line.to_owned(),
    }
}
