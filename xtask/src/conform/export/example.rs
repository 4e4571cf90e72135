//! The compiler of `llvm-lower`'s example. Its program must run, and compile for a GPU.

#[allow(dead_code, reason = "its `main` is not called here")]
#[path = "../../../../crates/llvm-lower/examples/nibbles.rs"]
mod nibbles;

use super::programs::behaviour;
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row};

const DIGITS: [u32; 7] = [3, 1, 4, 1, 5, 9, 2];

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let squares = DIGITS.map(|digit| digit * digit);
    let sums = squares.iter().zip(DIGITS.iter().rev()).map(|(square, digit)| square + digit);
    let hex = |number: u32| format!("{:x}", number % 16);
    let expected = format!("{}\n{}", squares.map(hex).concat(), String::from_iter(sums.map(hex)));
    let printed = behaviour(nibbles::compile(nibbles::PROGRAM, None)?.as_bytes())?.printed;
    row.record(&Case::new("host", nibbles::PROGRAM), Outcome::of_texts(&expected, &printed));

    let text = nibbles::compile(nibbles::PROGRAM, Some("amdgcn-amd-amdhsa"))?;
    let compiled = harness.reference.run("llc-22", &["-O0", "-mcpu=gfx900"], &text)?.into_result();
    row.record(
        &Case::new("amdgcn", text),
        compiled.map_or_else(Outcome::wrong, |_| Outcome::identical()),
    );
    Ok(())
}
