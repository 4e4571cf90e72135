//! Odd expressions end in a short error, on an ordinary test thread's stack.

use ir_attrs::{AffineExpr, Context, Dim, ErrorKind, Limit, MemRefLayout};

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

#[test]
fn a_sum_of_thousands_of_terms_takes_no_stack() {
    const TERMS: usize = 4000;
    let ctx = Context::new();
    let dims = Vec::from_iter((0..TERMS).map(|dim| format!("d{dim}")));
    let parse = |factor: &str, tail: &str| {
        let sum = Vec::from_iter(dims.iter().map(|dim| format!("{dim}{factor}"))).join(" + ");
        let text = format!("({})[s0] -> (({sum}){tail})", dims.join(", "));
        ctx.parse_affine_map(text).unwrap()
    };
    let result = |factor, tail| parse(factor, tail).results(&ctx)[0];
    let (map, sum) = (parse("", ""), result("", ""));
    assert_eq!(ctx.parse_affine_map(map.display(&ctx).to_string()), Ok(map));
    assert_eq!(sum.evaluate(&ctx, &[2; TERMS], &[]), Some(2 * TERMS as i64));
    let mut parts = 0;
    sum.walk(&ctx, |_| parts += 1);
    assert_eq!(parts, 2 * TERMS - 1);
    let ones = [AffineExpr::constant(&ctx, 1); TERMS];
    assert_eq!(sum.substitute(&ctx, &ones, &[]).unwrap().as_constant(&ctx), Some(TERMS as i64));

    assert_eq!(result(" * 4", " floordiv 4"), sum);
    assert_eq!(result(" * s0", " floordiv s0").simplify(&ctx), sum);
    let mut odd = ctx.affine(AffineExpr::dim(0));
    for dim in 1..TERMS as u32 {
        odd = odd + ctx.affine(AffineExpr::dim(dim)) * 4;
    }
    assert_eq!((odd % 4).finish().unwrap().display(&ctx).to_string(), "d0 mod 4");
    let layout = map.strides_and_offset(&ctx, &[Dim::DYNAMIC; TERMS]).unwrap();
    assert_eq!(layout.strides(), [Dim::new(1); TERMS]);
}
