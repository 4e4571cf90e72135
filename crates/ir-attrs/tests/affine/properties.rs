//! Random expressions against plain arithmetic.

use ir_attrs::{Affine, AffineExpr, AffineOp, Context, Dim};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Tree {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(AffineOp, Box<Tree>, Box<Tree>),
}

fn binary(op: AffineOp, lhs: Tree, rhs: Tree) -> Tree {
    Tree::Binary(op, Box::new(lhs), Box::new(rhs))
}

impl Tree {
    fn build<'c>(&self, ctx: &'c Context) -> Affine<'c> {
        match self {
            Self::Dim(position) => ctx.affine(AffineExpr::dim(*position)),
            Self::Symbol(position) => ctx.affine(AffineExpr::symbol(*position)),
            Self::Constant(value) => ctx.affine(*value),
            Self::Binary(op, lhs, rhs) => lhs.build(ctx).binary(*op, rhs.build(ctx)),
        }
    }

    fn expr(&self, ctx: &Context) -> AffineExpr {
        self.build(ctx).finish().unwrap()
    }

    /// Divisors are positive, so Euclidean division rounds down.
    fn value(&self, dims: &[i64], symbols: &[i64]) -> i64 {
        match self {
            Self::Dim(position) => dims[*position as usize],
            Self::Symbol(position) => symbols[*position as usize],
            Self::Constant(value) => *value,
            Self::Binary(op, lhs, rhs) => {
                let (a, b) = (lhs.value(dims, symbols), rhs.value(dims, symbols));
                match op {
                    AffineOp::Add => a + b,
                    AffineOp::Mul => a * b,
                    AffineOp::Mod => a.rem_euclid(b),
                    AffineOp::FloorDiv => a.div_euclid(b),
                    AffineOp::CeilDiv => (a + b - 1).div_euclid(b),
                }
            }
        }
    }
}

fn trees(with_division: bool) -> impl Strategy<Value = Tree> {
    use AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
    let symbol = || (0..2u32).prop_map(Tree::Symbol);
    let constant = || (-4..9i64).prop_map(Tree::Constant);
    let leaf = prop_oneof![3 => (0..2u32).prop_map(Tree::Dim), 1 => symbol(), 1 => constant()];
    leaf.prop_recursive(5, 32, 2, move |inner| {
        let factor = prop_oneof![2 => constant(), 1 => symbol()];
        let divisor = || prop_oneof![2 => (1..9i64).prop_map(Tree::Constant), 1 => symbol()];
        let division = prop::sample::select(&[FloorDiv, CeilDiv, Mod][..]);
        let weight = u32::from(with_division);
        prop_oneof![
            4 => (inner.clone(), inner.clone()).prop_map(|(a, b)| binary(Add, a, b)),
            3 => (inner.clone(), factor).prop_map(|(a, b)| binary(Mul, a, b)),
            3 * weight => (division, inner.clone(), divisor()).prop_map(|(op, a, b)| binary(op, a, b)),
            weight => (inner, divisor(), -2..2i64).prop_map(|(x, q, factor)| {
                let rounded = binary(Mul, binary(FloorDiv, x.clone(), q.clone()), q);
                binary(Add, x, binary(Mul, rounded, Tree::Constant(factor)))
            }),
        ]
    })
}

fn points() -> impl Strategy<Value = ([i64; 2], [i64; 2])> {
    ([-30..30i64, -30..30i64], [1..7i64, 1..7i64])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rewriting_keeps_values(tree in trees(true), (dims, symbols) in points()) {
        let ctx = Context::new();
        let (expr, value) = (tree.expr(&ctx), tree.value(&dims, &symbols));
        prop_assert_eq!(expr.evaluate(&ctx, &dims, &symbols), Some(value));
        prop_assert_eq!(expr.simplify(&ctx).evaluate(&ctx, &dims, &symbols), Some(value));
        prop_assert!(value.unsigned_abs().is_multiple_of(expr.known_divisor(&ctx)));
    }

    /// Reading may regroup a sum, so the handle need not come back; the value must.
    #[test]
    fn printed_text_reads_back(tree in trees(true), (dims, symbols) in points()) {
        let ctx = Context::new();
        let map = ctx.affine_map(2, 2, &[tree.expr(&ctx)]).unwrap();
        let read = ctx.parse_affine_map(map.display(&ctx).to_string()).unwrap();
        prop_assert_eq!(read.evaluate(&ctx, &dims, &symbols), Some(vec![tree.value(&dims, &symbols)]));
    }

    #[test]
    fn composing_is_evaluating_in_turn(
        outer in trees(true),
        inner in [trees(true), trees(false)],
        (dims, symbols) in points(),
    ) {
        let ctx = Context::new();
        let outer_map = ctx.affine_map(2, 2, &[outer.expr(&ctx)]).unwrap();
        let inner_map = ctx.affine_map(2, 2, &inner.each_ref().map(|tree| tree.expr(&ctx))).unwrap();
        let middle = inner.map(|tree| tree.value(&dims, &symbols));
        let composed = outer_map.compose(&ctx, inner_map).unwrap();
        let value = composed.evaluate(&ctx, &dims, &[3, 5, symbols[0], symbols[1]]);
        prop_assert_eq!(value, Some(vec![outer.value(&middle, &[3, 5])]));
    }

    #[test]
    fn inferred_strides_match_the_map(
        (linear, tree) in prop_oneof![(Just(true), trees(false)), (Just(false), trees(true))],
        ([i, j], symbols) in points(),
    ) {
        let ctx = Context::new();
        let map = ctx.affine_map(2, 2, &[tree.expr(&ctx)]).unwrap();
        let layout = ir_attrs::MemRefLayout::strides_and_offset(&map, &ctx, &[Dim::DYNAMIC; 2]);
        prop_assert!(layout.is_ok() || !linear);
        if let Ok(layout) = layout {
            let at = |i, j| tree.value(&[i, j], &symbols);
            let measured = [at(0, 0), at(1, 0) - at(0, 0), at(0, 1) - at(0, 0)];
            prop_assert_eq!(at(i, j), measured[0] + i * measured[1] + j * measured[2]);
            let inferred = [layout.offset(), layout.strides()[0], layout.strides()[1]];
            for (inferred, measured) in inferred.into_iter().zip(measured) {
                prop_assert!(inferred.get().is_none_or(|inferred| inferred == measured));
            }
        }
    }
}
