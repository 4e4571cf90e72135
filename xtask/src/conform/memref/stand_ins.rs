//! Runnable stand-ins for the ops that the reference does not know or cannot lower.

/// What the generator's unknown ops really are. Ashlar sees only the names on the left.
const UNKNOWN_OPS: &[(&str, &str)] = &[
    ("\"other.region\"", "\"scf.execute_region\""),
    ("\"other.end\"", "\"scf.yield\""),
    ("\"other.pure_sum\"", "\"arith.addi\""),
    ("\"other.quotient\"", "\"arith.divui\""),
];

/// A transfer copies everything at once and sets its tag. A wait that nothing started is an error.
pub const FUNCTIONS: &str = r#"
func.func @dma_start(%from: memref<2x2xi32>, %to: memref<2x2xi32>, %tag: memref<1xi32>) {
  memref.copy %from, %to : memref<2x2xi32> to memref<2x2xi32>
  %set = arith.constant 1 : i32
  affine.store %set, %tag[0] : memref<1xi32>
  return
}
func.func @dma_wait(%tag: memref<1xi32>) {
  %state = affine.load %tag[0] : memref<1xi32>
  %is_set = arith.trunci %state : i32 to i1
  cf.assert %is_set, "waits for a transfer that never started"
  return
}
"#;

pub fn apply(program: &str) -> String {
    let known =
        UNKNOWN_OPS.iter().fold(program.to_owned(), |text, (name, real)| text.replace(name, real));
    known.lines().map(|line| transfer(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
}

/// The call that does the job of a DMA op.
fn transfer(line: &str) -> Option<String> {
    let (op, rest) = line.trim().split_once(' ')?;
    let function =
        op.split_once('.').map(|(_, name)| name).filter(|name| name.starts_with("dma_"))?;
    let (operands, types) = rest.split_once(" : ")?;
    let subscripted = operands.split(", ").filter_map(|operand| Some(operand.split_once('[')?.0));
    Some(format!(
        "func.call @{function}({}) : ({types}) -> ()",
        subscripted.collect::<Vec<_>>().join(", ")
    ))
}
