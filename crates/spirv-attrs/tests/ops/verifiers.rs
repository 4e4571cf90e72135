//! Invalid input, which MLIR refuses too: one line for each rule, with the message that it gets.

use crate::{context, in_function, read};

#[test]
fn each_fault_has_its_message() {
    let (ctx, mut report) = (context(), String::new());
    for line in include_str!("inputs/invalid.txt").lines() {
        let error = read(&ctx, &in_function(line)).expect_err(line);
        report += &format!("{line}\n    {}\n", error.message());
    }
    insta::assert_snapshot!(report);
}
