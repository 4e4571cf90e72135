//! Replacing what attributes and types hold.

use ir_attrs::{Attr, Context, Entity, ErrorKind, Replacer, Result, Type};

use crate::definitions::context;

/// `attr` with one type in the place of another.
fn replaced(ctx: &Context, attr: Attr, old: Type, new: Type) -> Result<Attr> {
    Replacer::new(ctx, |it| Ok((it == old.into()).then_some(new.into()))).attr(attr)
}

#[test]
fn every_kind_with_children_is_rebuilt() {
    let ctx = context();
    for text in [
        "(complex<i16>, tuple<i16, i1>) -> vector<[2]x3xi16>",
        "[tensor<*xi16>, tensor<2xi16, {a = i16}>, memref<*xi16, 1 : i16>]",
        "memref<2xi16, strided<[2]>, {a = -3 : i16}>",
        r#"["text" : i16, distinct[0]<i16>, distinct[0]<i16>]"#,
        r#"loc(callsite("a"(fused<i16>["b"]) at fused<i16>["c", "d"]))"#,
        "[dense<[1, 2]> : tensor<2xi8, i16>, sparse<0, 1> : tensor<2xi8, i16>]",
        "[#t.node<i16>, #t.null : i16, !t.grid<i16, rows = 2>, !t.map<(i16) -> f32*>]",
        "!n = tuple<i16> [!other.ty<!n>, #other.attr<!n> : i16]",
    ] {
        let new = replaced(&ctx, ctx.parse_attr(text).unwrap(), Type::I16, Type::I32).unwrap();
        let wanted = ctx.parse_attr(text.replace("i16", "i32")).unwrap();
        assert_eq!(new.display(&ctx).to_string(), wanted.display(&ctx).to_string());
    }
}

#[test]
fn values_are_never_changed_or_made_invalid() {
    let ctx = context();
    let fault =
        |text, old, new| replaced(&ctx, ctx.parse_attr(text).unwrap(), old, new).unwrap_err();
    assert_eq!(fault("200 : i16", Type::I16, Type::I8).kind(), ErrorKind::Unsupported);
    assert_eq!(
        fault("dense<1> : tensor<i32>", Type::I32, Type::F32).kind(),
        ErrorKind::Unsupported
    );
    assert_eq!(fault("!t.map<(i1) -> f32*>", Type::F32, Type::I8).kind(), ErrorKind::Invalid);
    let array = Entity::from(ctx.parse_attr("[1]").unwrap());
    assert!(array.map_children(&ctx, |_| Ok(Type::I8.into())).is_err());
    assert_eq!(array.map_children(&ctx, Ok).unwrap(), array);
}
