//! The rewriter's composed and folded `affine.apply`, `affine.min` and `affine.max`.

use ir_attrs::{AffineOp, Context};
use ir_ops::dialects::affine::{AffineApplyOp, AffineMaxOp, AffineMinOp};
use ir_ops::syntax::index_list::MixedIndex::{self, Dynamic, Static};
use ir_ops::{Module, OpId, Rewriter, Value, VerifyOptions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{context, function, parse, print};

/// Two nested loops: the innermost terminator, and the loop variables and `%n` and `%k`.
fn nest(ctx: &Context) -> (Module<'_>, OpId, [MixedIndex; 4]) {
    let module =
        parse(ctx, &function("affine.for %i = 0 to 8 { affine.for %j = 0 to 8 {} }")).unwrap();
    let end = module.root().walk().find(|op| op.name() == "affine.yield").unwrap();
    let arguments: Vec<_> = end.ancestors().map(|op| op.region(0).arguments()).collect();
    let values = [arguments[1][0], arguments[0][0], arguments[2][1], arguments[2][2]].map(Dynamic);
    let end = end.id();
    (module, end, values)
}

#[test]
fn composes_folds_and_settles_roles() {
    let ctx = context();
    let (mut module, end, [i, j, n, k]) = nest(&ctx);
    let r = &mut Rewriter::before(&mut module, end);
    let map = |text| ctx.parse_affine_map(format!("()[a, b, c] -> ({text})")).unwrap();

    let four = Dynamic(r.index_value(Static(4)).unwrap());
    assert_eq!(r.affine_apply(map("a * b + c"), &[four, Static(2), Static(1)]), Ok(Static(9)));
    assert_eq!(r.affine_apply(map("a + b - c"), &[i, n, i]), Ok(n));
    assert_eq!(r.affine_min(map("a, b, c"), &[Static(7), four, Static(5)]), Ok(Static(4)));
    assert_eq!(r.affine_max(map("a, b"), &[k, k, i]), Ok(k));

    let flat = r.affine_apply(map("a * b + c"), &[i, four, j]).unwrap();
    let parts = r.affine_results(map("a floordiv 4, a * b, a - c"), &[flat, n, j]).unwrap();
    assert_eq!(parts.len(), 3);
    r.affine_max(map("a, 2, b, 3"), &[flat, k, i]).unwrap();
    r.affine_min(map("a * b + c, c"), &[i, j, n]).unwrap();

    assert!(r.affine_apply(map("a, b"), &[i, j, n]).is_err());
    assert!(r.affine_min(map(""), &[i, j, n]).is_err());
    assert!(r.affine_apply(map("a"), &[i]).is_err());
    module.verify(&VerifyOptions::default()).unwrap();
    insta::assert_snapshot!(print(&module, false));
}

#[test]
fn a_long_chain_stays_within_the_limits() {
    let ctx = context();
    let (mut module, end, [mut index, j, ..]) = nest(&ctx);
    let rewriter = &mut Rewriter::before(&mut module, end);
    let [a, b] = ctx.affine_symbols();
    let step = (a.floor_div(3) + a % 5 + b).finish().unwrap();
    for _ in 0..300 {
        index = rewriter.affine_eval(step, &[index, j]).unwrap();
    }
    module.verify(&VerifyOptions::default()).unwrap();
    assert!(print(&module, false).lines().all(|line| line.len() < 5_000));
}

/// Runs the ops that define `value`.
fn run(module: &Module<'_>, known: &[(MixedIndex, i64)], value: Value) -> i64 {
    if let Some(&(_, number)) = known.iter().find(|(index, _)| *index == Dynamic(value)) {
        return number;
    }
    let (ctx, op) = (module.context(), module.defining_op(value).unwrap());
    let inputs: Vec<i64> = op.operands().iter().map(|&input| run(module, known, input)).collect();
    let results = || {
        let map = op.attribute("map").unwrap().as_affine_map().unwrap();
        let (dims, symbols) = inputs.split_at(map.dim_count(ctx) as usize);
        map.evaluate(ctx, dims, symbols).unwrap().into_iter()
    };
    match op.name() {
        AffineApplyOp::NAME | AffineMinOp::NAME => results().min(),
        AffineMaxOp::NAME => results().max(),
        "arith.addi" => Some(inputs[0] + inputs[1]),
        "arith.subi" => Some(inputs[0] - inputs[1]),
        "arith.muli" => Some(inputs[0] * inputs[1]),
        "arith.floordivsi" => AffineOp::FloorDiv.apply(inputs[0], inputs[1]),
        "arith.ceildivsi" => AffineOp::CeilDiv.apply(inputs[0], inputs[1]),
        _ => Dynamic(value).constant(module),
    }
    .unwrap()
}

/// Results over `a`, `b` and a positive `c`.
const RESULTS: &[&str] = &[
    "a + b",
    "a * c - b",
    "a * 4 + 1",
    "a floordiv c",
    "(a + b) ceildiv c",
    "a mod c",
    "b mod 4",
    "3",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn emitted_ops_are_valid_and_keep_values(
        numbers in prop::array::uniform4(1..9i64),
        steps in prop::collection::vec(
            (prop::sample::subsequence(RESULTS, 1..3), any::<[usize; 3]>(), any::<bool>()),
            1..7,
        ),
    ) {
        let ctx = context();
        let (mut module, end, values) = nest(&ctx);
        let mut known: Vec<_> = values.into_iter().zip(numbers).chain([(Static(2), 2)]).collect();
        let given = known.clone();
        for (results, [a, b, c], least) in steps {
            let map = ctx.parse_affine_map(format!("(a, b)[c] -> ({})", results.join(", "))).unwrap();
            let [a, b, c] = [known[a % known.len()], known[b % known.len()], given[c % given.len()]];
            let wanted = map.evaluate(&ctx, &[a.1, b.1], &[c.1]).unwrap().into_iter();
            let (rewriter, operands) = (&mut Rewriter::before(&mut module, end), [a.0, b.0, c.0]);
            let (index, wanted) = match least {
                true => (rewriter.affine_min(map, &operands).unwrap(), wanted.min().unwrap()),
                false => (rewriter.affine_max(map, &operands).unwrap(), wanted.max().unwrap()),
            };
            let value = rewriter.index_value(index).unwrap();
            prop_assert_eq!(run(&module, &given, value), wanted);
            known.push((index, wanted));
        }
        parse(&ctx, &print(&module, false)).unwrap();
    }
}
