//! Random affine maps and sets: as they print once read, and once simplified.

use ir_attrs::{AffineMap, Context};

use super::tree::{INPUTS, Mix, Tree, points};
use crate::Result;
use crate::conform::unstable::CRASHES;
use crate::conform::{Case, Grade, Harness, Outcome, Refusals, Row, judge_each};
use crate::reference::Answer;
use crate::rng::Rng;

const LOCAL_SCOPE: &str = "--mlir-print-local-scope";

fn random_tree(rng: &mut Rng) -> Tree {
    if rng.chance(1) {
        return Tree::misread(rng);
    }
    let mix =
        Mix { dims: 3, divisions: *rng.pick(&[10, 30, 50]), symbolic: *rng.pick(&[0, 15, 50]) };
    let depth = 1 + rng.below(4);
    Tree::random(rng, depth, mix)
}

fn piece(attr: &str) -> String {
    format!("func.func @f() {{\n  \"user.op\"() {{a = {attr}}} : () -> ()\n  return\n}}\n")
}

pub fn construction(harness: &Harness, row: &mut Row) -> Result<()> {
    compare_maps(harness, row, "affine construction", &[LOCAL_SCOPE], |_, map| map)
}

pub fn simplification(harness: &Harness, row: &mut Row) -> Result<()> {
    let flags = [LOCAL_SCOPE, "--affine-simplify-structures"];
    compare_maps(harness, row, "affine simplification", &flags, |ctx, map| map.simplify(ctx))
}

fn compare_maps(
    harness: &Harness,
    row: &mut Row,
    label: &str,
    flags: &[&str],
    transform: fn(&Context, AffineMap) -> AffineMap,
) -> Result<()> {
    let mut rng = harness.rng(label);
    let trees: Vec<Tree> = (0..10_000).map(|_| random_tree(&mut rng)).collect();
    let text = |tree: &Tree| format!("{INPUTS} -> ({tree})");
    let case = |(index, tree)| Case::new(index, piece(&format!("affine_map<{}>", text(tree))));
    let cases: Vec<Case> = trees.iter().enumerate().map(case).collect();
    let answers = harness.reference.opt(flags, &cases)?;

    let ctx = Context::new();
    let pairs: Vec<_> = trees.iter().zip(&answers).collect();
    let outcomes = judge_each(&pairs, |&(tree, answer)| match ctx.parse_affine_map(text(tree)) {
        Ok(map) => judge(&ctx, tree, transform(&ctx, map), answer),
        Err(error) => Outcome::wrong(format!("we refuse: {}", error.message())),
    });
    row.record_all(&cases, outcomes);
    Ok(())
}

/// Our value must be the tree's. Our text must be the reference's, unless its value is not.
fn judge(ctx: &Context, tree: &Tree, ours: AffineMap, answer: &Answer) -> Outcome {
    let keeps_value = |map: AffineMap| {
        points().all(|point| {
            let value = map.results(ctx)[0].evaluate(ctx, &point.dims, &point.symbols);
            tree.value(&point).is_none_or(|expected| value == Some(expected))
        })
    };
    let actual = ours.display(ctx).to_string();
    if !keeps_value(ours) {
        return Outcome::wrong("we change the value").with(tree, actual);
    }
    if let Answer::Crashed(_) = answer {
        return Outcome::new(Grade::ReferenceFault, CRASHES);
    }
    let printed = answer.text().and_then(|text| text.split_once("affine_map<")?.1.split_once(">}"));
    let Some((expected, _)) = printed else {
        return Outcome::wrong("we accept what the reference refuses").with(answer, actual);
    };
    if expected != actual && ctx.parse_affine_map(expected).is_ok_and(|map| !keeps_value(map)) {
        let outcome = Outcome::new(Grade::ReferenceFault, "the reference changes the value");
        return outcome.with(expected, actual);
    }
    Outcome::of_texts(expected, &actual)
}

/// Sets, some with one token damaged, which both sides must accept or refuse alike.
pub fn sets(harness: &Harness, row: &mut Row) -> Result<()> {
    const STRAY: &[&str] =
        &["", "d1", "s9", "*", "-", "+", "mod", "(", ")", ",", "=", ">", "0x10", "1.5", "%a", "[]"];
    let mut rng = harness.rng("affine sets");
    let mix = Mix { dims: 3, divisions: 0, symbolic: 20 };
    let cases: Vec<Case> = (0..2_000)
        .map(|index| {
            let count = rng.below(4);
            let constraints = (0..count).map(|_| {
                let [lhs, rhs] = [2, 1].map(|depth| Tree::random(&mut rng, depth, mix));
                format!("{lhs} {} {rhs}", rng.pick(&[">=", "<=", "==", "> ="]))
            });
            let text = format!("{INPUTS} : ( {} )", constraints.collect::<Vec<_>>().join(" , "));
            let mut tokens: Vec<&str> = text.split(' ').collect();
            if rng.chance(40) {
                let at = rng.below(tokens.len());
                tokens[at] = rng.pick::<&str>(STRAY);
            }
            Case::new(index, piece(&format!("affine_set<{}>", tokens.join(" "))))
        })
        .collect();
    row.record_all(&cases, harness.compare(&[], &cases, Refusals::SameLine)?);
    Ok(())
}
