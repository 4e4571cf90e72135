//! Real pieces: whatever Ashlar lowers must be valid to MLIR and to LLVM.

use super::build;
use crate::conform::{Case, Grade, Harness, Outcome, Row, ours};
use crate::reference::Answer;
use crate::{Result, parallel};

/// Pieces that the reference does not read are left out.
pub fn record_all(harness: &Harness, row: &mut Row, pieces: &[Case]) -> Result<()> {
    let answers = pieces.iter().zip(harness.reference.opt(&[], pieces)?);
    let pieces = Vec::from_iter(answers.filter(|it| it.1.text().is_some()).map(|it| it.0.clone()));
    let lowered = ours::opt(&["--convert-to-llvm"], &pieces)?;
    let texts = Vec::from_iter(lowered.iter().map(|answer| answer.text().unwrap_or_default()));
    let pairs = Vec::from_iter(lowered.iter().zip(harness.reference.opt(&[], &texts)?));
    let outcomes = parallel::map(&pairs, |(lowered, read_back)| match (lowered, read_back) {
        (Answer::Crashed(panic), _) => Outcome::wrong(panic),
        (Answer::Refused { message, .. }, _) if is_fault_of_output(message) => {
            Outcome::wrong(format!("the lowering makes invalid IR: {message}"))
        }
        (Answer::Refused { message, .. }, _) => Outcome::new(Grade::NotCovered, message),
        (Answer::Accepted(text), Answer::Accepted(_)) => compile(harness, text),
        (_, refusal) => Outcome::wrong(format!("the reference refuses our output: {refusal}")),
    });
    row.record_all(&pieces, outcomes);
    Ok(())
}

/// A cast that the input has is blamed on its user, which is lowered by then.
fn is_fault_of_output(message: &str) -> bool {
    message.starts_with("`llvm.") && !message.ends_with("no cast may stay")
}

/// LLVM's verifier judges the IR. A piece with ops outside any function has none.
fn compile(harness: &Harness, lowered: &str) -> Outcome {
    let ir = match build::to_llvm_ir(lowered, None) {
        Ok(ir) => ir,
        Err(error) => return Outcome::new(Grade::NotCovered, format!("not written: {error}")),
    };
    let verified = harness.reference.run("llvm-as-22", &["--disable-output"], &ir);
    match verified.and_then(|output| output.into_result()) {
        Ok(_) => Outcome::identical(),
        Err(error) => Outcome::wrong(format!("LLVM refuses it: {error}")).with("", ir),
    }
}
