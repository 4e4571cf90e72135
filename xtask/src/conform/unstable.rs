//! Finds the wrong cases on which the reference does not agree with itself.
//!
//! On some invalid ops it reads out of bounds, so its verdict depends on what is in memory.

use super::{Grade, Harness, Outcome, Row};
use crate::Result;
use crate::reference::jax::JAX;
use crate::reference::{Answer, MLIR_OPT, Status, without_ours};

pub(super) const CRASHES: &str = "the reference crashes";
const UNSTABLE: &str = "the reference gives another verdict when asked again, so it is undefined";
/// More wrong cases than this in one row are no chance.
const MOST_CASES: usize = 10;
/// The bytes that the C library fills fresh memory with.
const HEAP_FILLS: [&str; 3] = ["MALLOC_PERTURB_=0", "MALLOC_PERTURB_=1", "MALLOC_PERTURB_=255"];

/// What the reference was asked, and how it ended.
#[derive(Clone, Debug)]
pub struct Question {
    flags: Vec<String>,
    input: String,
    status: Status,
}

impl Question {
    pub(super) fn new(flags: &[&str], input: &str, answer: &Answer) -> Self {
        let status = match answer {
            Answer::Accepted(_) => Status::Success,
            Answer::Refused { .. } => Status::Failure,
            Answer::Crashed(_) => Status::Crash,
        };
        Self { flags: without_ours(flags).map(Into::into).collect(), input: input.into(), status }
    }
}

/// Whether the reference gave no answer to go by.
pub(super) fn is_unjudged(outcome: &Outcome) -> bool {
    outcome.reason.ends_with(CRASHES) || outcome.reason.ends_with("is undefined")
}

impl Harness {
    /// Asks about each wrong case again, alone and with other bytes in fresh memory.
    pub(super) fn excuse_unstable(&self, row: &mut Row) -> Result<()> {
        for outcome in row.wrong_mut().take(MOST_CASES) {
            let Some(Question { flags, input, status }) = &outcome.question else { continue };
            if flags.iter().any(|flag| flag == JAX) {
                continue;
            }
            for fill in HEAP_FILLS {
                let mut args = vec![fill, MLIR_OPT, "--allow-unregistered-dialect"];
                args.extend(flags.iter().map(String::as_str));
                if self.reference.run("env", &args, input)?.status != *status {
                    (outcome.grade, outcome.reason) = (Grade::ReferenceFault, UNSTABLE.into());
                    break;
                }
            }
        }
        Ok(())
    }
}
