//! A product with 4-bit weights, which the reference tiles and vectorizes, through all four passes.

use super::program::Target;
use super::run::{body, execute, flag};
use super::{leftovers, vectors};
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row, ours};
use crate::reference::MLIR_OPT;

/// Sizes along the rows, the columns and the sum.
type Sizes = [usize; 3];

/// The whole product, and a tile. Some tiles start inside a byte, and some need masks.
const SHAPES: &[(Sizes, Sizes)] = &[
    ([8, 32, 16], [2, 16, 4]),
    ([4, 15, 6], [2, 5, 3]),
    ([5, 19, 7], [2, 8, 4]),
    ([3, 8, 8], [1, 8, 8]),
];

const VECTORIZING: &[&str] = &[
    "--transform-interpreter",
    "--test-transform-dialect-erase-schedule",
    "--canonicalize",
    "--lower-vector-multi-reduction",
    "--mlir-print-local-scope",
];

const PROGRAM: &str = r#"
memref.global "private" constant @inputs : memref<$Mx$Kxi32> = dense<$INPUTS>
memref.global "private" constant @weights : memref<$Kx$Nxi4> = dense<$WEIGHTS>
func.func @product(%a: memref<$Mx$Kxi32>, %b: memref<$Kx$Nxi4>, %c: memref<$Mx$Nxi32>) {
  linalg.matmul ins(%a, %b : memref<$Mx$Kxi32>, memref<$Kx$Nxi4>) outs(%c : memref<$Mx$Nxi32>)
  return
}
func.func @checksum() -> i64 {
  %a = memref.get_global @inputs : memref<$Mx$Kxi32>
  %b = memref.get_global @weights : memref<$Kx$Nxi4>
  %c = memref.alloc() : memref<$Mx$Nxi32>
  %spare = memref.alloc() {never_read} : memref<$Mx$Nxi32>
  %zeros = arith.constant dense<0> : vector<$Mx$Nxi32>
  %first = arith.constant 0 : index
  vector.transfer_write %zeros, %c[%first, %first] : vector<$Mx$Nxi32>, memref<$Mx$Nxi32>
  vector.transfer_write %zeros, %spare[%first, %first] : vector<$Mx$Nxi32>, memref<$Mx$Nxi32>
  call @product(%a, %b, %c) : (memref<$Mx$Kxi32>, memref<$Kx$Nxi4>, memref<$Mx$Nxi32>) -> ()
  %zero = arith.constant 0 : i64
  %factor = arith.constant 31 : i64
  %sum = affine.for %at = 0 to $COUNT iter_args(%old = %zero) -> i64 {
    %entry = affine.load %c[%at floordiv $N, %at mod $N] : memref<$Mx$Nxi32>
    %wide = arith.extsi %entry : i32 to i64
    %scaled = arith.muli %old, %factor : i64
    %new = arith.addi %scaled, %wide : i64
    affine.yield %new : i64
  }
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %whole = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:3 = transform.structured.tile_using_for %whole tile_sizes $TILE
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.vectorize %tile vector_sizes $TILE : !transform.any_op
    transform.yield
  }
}
"#;

pub fn row(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = harness.rng("matmul");
    for (number, &([m, n, k], tile)) in SHAPES.iter().enumerate() {
        let mut matrix = |rows, columns| {
            let mut row = |_| Vec::from_iter((0..columns).map(|_| rng.range(-8..=7)));
            Vec::from_iter((0..rows).map(&mut row))
        };
        let (inputs, weights) = (matrix(m, k), matrix(k, n));
        let entry = |at: usize| (0..k).map(|i| inputs[at / n][i] * weights[i][at % n]).sum::<i64>();
        let right = (0..m * n).fold(0_i64, |sum, at| sum.wrapping_mul(31).wrapping_add(entry(at)));
        let words = [
            ("$INPUTS", format!("{inputs:?}")),
            ("$WEIGHTS", format!("{weights:?}")),
            ("$TILE", format!("{tile:?}")),
            ("$COUNT", (m * n).to_string()),
            ("$M", m.to_string()),
            ("$N", n.to_string()),
            ("$K", k.to_string()),
        ];
        let text =
            words.iter().fold(PROGRAM.to_owned(), |text, (word, with)| text.replace(word, with));
        let vectorized = harness.reference.run(MLIR_OPT, VECTORIZING, text)?.into_result()?;
        let vectorized = String::from_utf8(vectorized)?;

        let mut order = [Target::Fold, Target::Flatten, Target::Narrow, Target::DeadAllocs];
        for turn in 0..2 {
            let case = Case::new(format!("{m}x{n}x{k}-{turn}"), &vectorized);
            let flags = order.map(|target| flag(target, number * turn));
            let flags = Vec::from_iter(
                flags.iter().map(String::as_str).chain(["--mlir-print-local-scope"]),
            );
            let output = ours::opt(&flags, std::slice::from_ref(&case))?.remove(0);
            let outcome = match output.text() {
                None => Outcome::wrong("the passes fail"),
                Some(text) => judge(harness, &vectorized, text, right.cast_unsigned()),
            };
            row.record(&case, outcome.with(&case.input, &output));
            order.reverse();
        }
    }
    Ok(())
}

fn judge(harness: &Harness, input: &str, output: &str, right: u64) -> Outcome {
    let targets = [Target::Flatten, Target::Narrow, Target::DeadAllocs];
    if !input.contains("memref.subview") || input.contains("linalg.") {
        return Outcome::wrong("the reference did not tile and vectorize");
    } else if output.contains("memref.subview") {
        return Outcome::wrong("a subview is left");
    } else if let Some(leftover) = targets.into_iter().find_map(|it| leftovers::find(it, output)) {
        return Outcome::wrong(leftover);
    }
    match execute(harness, &vectors::lowering(false), &[("checksum", body(Some(output)))]).remove(0)
    {
        Ok(result) if result == right => Outcome::identical(),
        Ok(result) => Outcome::wrong(format!("computes {result}, not {right}")),
        Err(why) => Outcome::wrong(format!("the output does not run: {why}")),
    }
}
