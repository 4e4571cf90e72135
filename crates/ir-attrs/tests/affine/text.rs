//! How expressions, maps and sets are rewritten, printed and refused.

use ir_attrs::{AffineExpr, Context};

pub fn expr(ctx: &Context, text: &str) -> AffineExpr {
    let map = ctx.parse_affine_map(format!("(d0, d1, d2)[s0, s1] -> ({text})"));
    map.unwrap().results(ctx)[0]
}

/// One line for each line of `inputs`, with what `outcome` makes of it.
pub fn table(inputs: &str, outcome: impl Fn(&Context, &str) -> String) -> String {
    let ctx = Context::new();
    let row = |input: &str| format!("{input}\n    {}\n", outcome(&ctx, input));
    inputs.trim().lines().map(str::trim).map(row).collect()
}

#[test]
fn construction_rewrites() {
    let inputs = "
        4 + s0 + d1 + d0
        d1 + d0
        s1 * s0 * 2 * d0 * 3
        (d0 + 2) + (d1 + 3)
        d0 * 3 - d0
        d0 + d1 - d0
        d0 - (d1 + d2) - (d1 mod 3) * 3 - 1
        -d0 floordiv 2
        d0 - (d0 floordiv 4) * 4
        d0 - (d0 floordiv s0) * s0
        d1 * 2 + d0 - (d0 floordiv 4) * 4
        (d0 * 4 + d1) floordiv 4
        (d0 * 4 + d1) ceildiv 4
        (d0 * 4) ceildiv -2
        (d0 * 4 + d1) mod 4
        d0 mod 8 mod 4
        (d0 * 4) mod (s0 * 2) mod 2
        -7 floordiv 2 + (-7 ceildiv 2) * 100 + (-7 mod 2) * 10000
        5 floordiv 0
        5 mod -2
        0x10";
    insta::assert_snapshot!(table(inputs, |ctx, text| expr(ctx, text).display(ctx).to_string()));
}

#[test]
fn full_simplification() {
    let inputs = "
        d2 + d1 + d0 - d1
        (d0 floordiv 4) * 4 + d0 mod 4
        (d0 * 2 + 4) floordiv 6
        (d0 * 6 + d1 * 9) mod 12
        (d0 + d1) * 3 - d1 * 2 + 1
        d1 + d0 * s1 + s0 + d0
        (d0 * s0 + s0) floordiv s0
        (d0 * s0) mod s0
        ((d0 * s0) ceildiv 3) ceildiv s0
        (d0 + d1 - (d0 + d1) mod s0) mod s0
        d0 + d0 floordiv -2 + d0";
    let simplified =
        |ctx: &Context, text: &str| expr(ctx, text).simplify(ctx).display(ctx).to_string();
    insta::assert_snapshot!(table(inputs, simplified));
}

#[test]
fn maps_sets_and_their_errors() {
    let inputs = "
        affine_map<() -> ()>
        affine_map<(i, mod)[] -> (mod mod 2, i)>
        affine_map<(a, b, c, d, e, f, g, h, i, j)[k] -> (j + k)>
        affine_set<(i)[n] : (i <= n - 1, 2 >= i, i mod 2 == 0)>
        affine_set<(i) : ()>
        affine_map<(i, j) -> (i * j)>
        affine_map<(i, j) -> (i mod j)>
        affine_map<(i)[i] -> (i)>
        affine_map<(i) -> (j)>
        affine_map<(i) -> (i +)>
        affine_map<(i) -> (9223372036854775808)>
        affine_map<(i) : (i >= 0)>
        affine_set<(i) : (i > 0)>";
    insta::assert_snapshot!(table(inputs, |ctx, text| match ctx.parse_attr(text) {
        Ok(attr) => attr.display(ctx).to_string(),
        Err(error) => format!("error: {error}"),
    }));
}

/// MLIR 22 rewrites each of these to an expression with another value.
#[test]
fn rewrites_keep_values_where_mlir_does_not() {
    let ctx = Context::new();
    for (text, dims, symbols, value) in [
        ("d0 + ((d0 floordiv s0) * s0 - 1)", [7, 0], [3, 0], 12),
        ("(d0 - d0 mod s0) floordiv s0", [7, 0], [3, 0], 2),
        ("d0 * s0 + d0 mod s0 + d1", [7, 1], [3, 0], 23),
        ("((d0 * s0) floordiv 2 + (d1 * s0) floordiv 2) floordiv s0", [1, 1], [2, 0], 1),
    ] {
        let parsed = expr(&ctx, text);
        assert_eq!(parsed.evaluate(&ctx, &dims, &symbols), Some(value), "{text}");
        assert_eq!(parsed.simplify(&ctx).evaluate(&ctx, &dims, &symbols), Some(value), "{text}");
    }
}

#[test]
fn constants_never_wrap_and_always_read_back() {
    let ctx = Context::new();
    for (text, printed) in [
        ("d0 + 9223372036854775807 + 1", "d0 + 9223372036854775807 + 1"),
        ("d0 * 9223372036854775807 * 2", "(d0 * 9223372036854775807) * 2"),
        ("d0 * 9223372036854775807 + d0", "d0 * 9223372036854775807 + d0"),
        ("d0 - 9223372036854775807 - 1", "d0 + (-9223372036854775807 - 1)"),
        ("(-9223372036854775807 - 1) floordiv -1", "(-9223372036854775807 - 1) floordiv -1"),
    ] {
        let parsed = expr(&ctx, text);
        assert_eq!(parsed.display(&ctx).to_string(), printed);
        assert_eq!(expr(&ctx, printed), parsed);
    }
}

#[test]
fn composition_puts_outer_symbols_first() {
    let ctx = Context::new();
    let map = |text| ctx.parse_affine_map(text).unwrap();
    let outer = map("(i, j)[n] -> (i * n + j)");
    let composed = outer.compose(&ctx, map("(k)[m] -> (k floordiv m, 2)")).unwrap();
    assert_eq!(composed, map("(k)[n, m] -> ((k floordiv m) * n + 2)"));
    assert!(outer.compose(&ctx, outer).is_err());
}

#[test]
fn identities_and_permutations() {
    let ctx = Context::new();
    for (text, identity, permutation) in [
        ("() -> ()", true, true),
        ("(i, j) -> (i, j)", true, true),
        ("(i)[n] -> (i)", true, false),
        ("(i, j) -> (j, i)", false, true),
        ("(i, j) -> (i, i)", false, false),
        ("(i, j) -> (i)", false, false),
    ] {
        let map = ctx.parse_affine_map(text).unwrap();
        assert_eq!(
            (map.is_identity(&ctx), map.is_permutation(&ctx)),
            (identity, permutation),
            "{text}"
        );
    }
}

#[test]
fn a_map_declares_what_it_uses() {
    let ctx = Context::new();
    let error = ctx.affine_map(1, 0, &[AffineExpr::dim(1)]).unwrap_err();
    assert_eq!(error.message(), "d1 is used, but is not an input");
    assert!(ctx.affine_map(1, 0, &[AffineExpr::symbol(0)]).is_err());
}

#[test]
fn a_map_that_would_not_parse_cannot_be_built() {
    use ir_attrs::{AffineExpr, AffineOp};

    let ctx = Context::new();
    let (d0, d1, s0) = (AffineExpr::dim(0), AffineExpr::dim(1), AffineExpr::symbol(0));
    let builds = |lhs, op, rhs| {
        let expr = (ctx.affine(lhs).binary(op, rhs) + 1).finish().unwrap();
        ctx.affine_map(2, 1, &[expr]).is_ok()
    };
    assert!(!builds(d0, AffineOp::Mul, d1) && !builds(s0, AffineOp::Mod, d1));
    assert!(builds(s0, AffineOp::Mul, d1) && builds(d0, AffineOp::Mod, s0));
}
