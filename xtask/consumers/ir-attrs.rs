//! A program that depends on `ir-attrs` alone.

fn main() -> ir_attrs::Result<()> {
    let ctx = ir_attrs::Context::new();
    let attr = ctx.parse_attr("{weights = dense<[1, 2, 3]> : tensor<3xi32>, bias = true}")?;
    let weights = attr.as_dictionary().and_then(|entries| entries.get(&ctx, "weights")).unwrap();
    assert_eq!(weights.as_elements(&ctx).unwrap().values::<i32>()?.sum::<i32>(), 6);
    assert!(attr.display(&ctx).to_string().starts_with("{bias = true, weights"));
    Ok(())
}
