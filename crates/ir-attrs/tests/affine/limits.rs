//! Odd expressions end in a short error, on an ordinary test thread's stack.

use ir_attrs::{AffineExpr, Context, ErrorKind, Limit};

#[test]
fn long_and_deep_expressions_reach_the_depth_limit() {
    let ctx = Context::new();
    for text in [
        format!("d0{}", " + d1 + d0".repeat(50_000)),
        format!("d0{}", " floordiv 3".repeat(100_000)),
        format!("{}d0{}", "(".repeat(100_000), ")".repeat(100_000)),
        format!("{}d0", "-".repeat(100_000)),
    ] {
        let error = ctx.parse_affine_map(format!("(d0, d1) -> ({text})")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit(Limit::Depth));
    }
}

#[test]
fn a_long_sum_that_folds_is_fine() {
    let ctx = Context::new();
    let map = ctx.parse_affine_map(format!("(d0) -> (d0{})", " + d0".repeat(99_999))).unwrap();
    assert_eq!(map.display(&ctx).to_string(), "(d0) -> (d0 * 100000)");
}

#[test]
fn doubling_reaches_the_size_limit() {
    let ctx = Context::new();
    let [mut expr] = ctx.affine_dims();
    for _ in 0..60 {
        expr = expr.floor_div(3) + expr.ceil_div(5);
    }
    assert_eq!(expr.finish().unwrap_err().kind(), ErrorKind::Limit(Limit::ExpandedSize));
    assert_eq!(
        ctx.identity_map(u32::MAX).unwrap_err().kind(),
        ErrorKind::Limit(Limit::ExpandedSize)
    );
}

#[test]
fn the_deepest_expression_can_be_simplified_and_printed() {
    let ctx = Context::new();
    let ([i, j], [n]) = (ctx.affine_dims(), ctx.affine_symbols());
    let mut expr = i;
    while (expr * n + j).floor_div(n).finish().is_ok() {
        expr = (expr * n + j).floor_div(n);
    }
    let expr = expr.finish().unwrap();
    assert_eq!(expr.simplify(&ctx).evaluate(&ctx, &[5, 2], &[3]), Some(5));
    assert!(expr.display(&ctx).to_string().ends_with("* s0 + d1) floordiv s0"));
}

#[test]
fn a_wide_balanced_sum_is_left_as_it_is() {
    let ctx = Context::new();
    let mut sums: Vec<_> = (0..1 << 16).rev().map(|dim| ctx.affine(AffineExpr::dim(dim))).collect();
    while sums.len() > 1 {
        sums = sums.chunks(2).map(|pair| pair[0] + pair[1]).collect();
    }
    let expr = sums[0].finish().unwrap();
    assert_eq!(expr.simplify(&ctx), expr);
}
