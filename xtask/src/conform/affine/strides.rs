//! Strides and offsets of random memref types.

use ir_attrs::Context;

use super::tree::{Mix, Tree};
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row, judge_each};
use crate::reference::MLIR_OPT;
use crate::rng::Rng;

const PIPELINE: &str = "--pass-pipeline=builtin.module(func.func(test-memref-stride-calculation))";
const NOT_STRIDED: &str = "not strided";

/// A memref type, and an allocation of it.
fn random_memref(rng: &mut Rng) -> (String, String) {
    let rank = rng.below(4);
    let shape: String =
        (0..rank).map(|_| *rng.pick(&["1x", "2x", "5x", "16x", "0x", "?x"])).collect();
    let dims = (0..rank).map(|dim| format!("d{dim}")).collect::<Vec<_>>().join(", ");
    let (layout, symbols) = match rng.below(10) {
        0 => (String::new(), 0),
        1 => {
            let mut value = || *rng.pick(&["0", "1", "4", "-3", "?"]);
            let strides = (0..rank).map(|_| value()).collect::<Vec<_>>().join(", ");
            let layout = format!(", strided<[{strides}], offset: {}>", value());
            let symbols = layout.matches('?').count();
            (layout, symbols)
        }
        kind => {
            let mix = Mix { dims: rank, divisions: *rng.pick(&[0, 0, 10, 25]), symbolic: 20 };
            let results = (0..if kind == 2 { rank } else { 1 }).map(|_| {
                let depth = if kind == 2 { 0 } else { 1 + rng.below(4) };
                Tree::random(rng, depth, mix).to_string()
            });
            let results = results.collect::<Vec<_>>().join(", ");
            (
                format!(", affine_map<({dims})[s0, s1] -> ({results})>"),
                if results == dims { 0 } else { 2 },
            )
        }
    };
    let ty = format!("memref<{shape}f32{layout}>");
    let operands = |count| vec!["%n"; count].join(", ");
    let sizes = operands(shape.matches('?').count());
    let alloc = format!("memref.alloc({sizes})[{}] : {ty}\n", operands(symbols));
    (ty, alloc)
}

fn ours(ctx: &Context, ty: &str) -> ir_attrs::Result<String> {
    let memref = ctx.parse_type(ty)?.as_memref(ctx).expect("the text is a memref type");
    Ok(memref.strides_and_offset(ctx).map_or(NOT_STRIDED.into(), |layout| {
        let strides: Vec<_> = layout.strides().iter().map(ToString::to_string).collect();
        format!("offset: {} strides: {}", layout.offset(), strides.join(", "))
    }))
}

pub fn inference(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = harness.rng("affine strides");
    let (types, allocs): (Vec<_>, String) = (0..5_000).map(|_| random_memref(&mut rng)).unzip();
    // The reference is the judge of how many symbols an allocation takes; they don't matter here.
    let input = format!("func.func @f(%n: index) {{\n{allocs}return\n}}\n");
    let flags = [PIPELINE, "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0"];
    let output = harness.reference.run(MLIR_OPT, &flags, input)?;
    let text = output.text();
    let answers: Vec<&str> = (text.lines())
        .filter_map(|line| line.strip_prefix("MemRefType "))
        .map(|answer| if answer.starts_with("offset") { answer } else { NOT_STRIDED })
        .collect();
    if answers.len() != types.len() {
        return Err(format!("the reference gave no strides: {}", output.stderr).into());
    }

    let ctx = Context::new();
    let pairs: Vec<_> = types.iter().zip(answers).collect();
    let outcomes = judge_each(&pairs, |&(ty, expected)| match ours(&ctx, ty) {
        Ok(actual) => Outcome::of_texts(expected, &actual),
        Err(error) => Outcome::wrong(format!("we refuse: {}", error.message())),
    });
    let cases: Vec<_> = types.iter().enumerate().map(|(index, ty)| Case::new(index, ty)).collect();
    row.record_all(&cases, outcomes);
    Ok(())
}
