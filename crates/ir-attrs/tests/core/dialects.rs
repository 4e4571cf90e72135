//! Kinds that another crate adds.

use ir_attrs::{Context, DialectAttr, Entity, Error, Parser, Printer, Result, Type};

/// `#shop<price 3> : i32`.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Price(u8, Option<Type>);

impl DialectAttr for Price {
    const NAME: &'static str = "shop.price";

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        Ok(Self(parser.integer()?, None))
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.text(" ").integer(self.0);
    }

    fn for_each_child(&self, _: &mut dyn FnMut(ir_attrs::Entity)) {}

    fn verify(&self, _: &Context) -> Result<()> {
        if self.0 == 0 { Err(Error::invalid("nothing is free")) } else { Ok(()) }
    }

    fn ty(&self) -> Option<Type> {
        self.1
    }

    fn with_type(&self, ty: Type) -> Option<Self> {
        Some(Self(self.0, Some(ty)))
    }
}

fn shop() -> Context {
    let mut ctx = Context::new();
    ctx.register_attr::<Price>();
    ctx
}

#[test]
fn a_body_with_no_brackets_is_wrapped() {
    let ctx = shop();
    let attr = ctx.parse_attr("#shop< price 3 > : i32").unwrap();
    assert_eq!(attr.downcast(&ctx), Some(&Price(3, Some(Type::I32))));
    assert_eq!(attr.display(&ctx).to_string(), "#shop<price 3> : i32");
    let mut children = Vec::new();
    Entity::from(attr).for_each_child(&ctx, |child| children.push(child));
    assert_eq!(children, [Type::I32.into()]);
}

#[test]
fn a_verifier_error_gets_the_place_of_its_value() {
    let error = shop().parse_attr("[1, #shop<price 0>]").unwrap_err();
    assert_eq!(error.to_string(), "1:5: nothing is free");
}

#[test]
fn unknown_names_pass_until_the_dialect_is_closed() {
    let mut ctx = shop();
    assert_eq!(ctx.parse_attr("#shop.tax<1>").unwrap().as_opaque(&ctx).unwrap().body(), b"tax<1>");
    ctx.close_dialect("shop");
    let error = ctx.parse_attr("#shop.tax<1>").unwrap_err();
    assert_eq!(error.message(), "the dialect `shop` has no attribute `tax`");
}

#[test]
fn either_spelling_of_unknown_text_prints_what_reads_back() {
    let ctx = Context::new();
    for text in ["#a<b<c>, <d>>", "#a<b-c>", "#a.b<\">\">", "#a<b<c>d>", "#a<_b>", "#a.b-"] {
        assert_eq!(ctx.parse_attr(text).unwrap().display(&ctx).to_string(), text);
    }
}

#[test]
fn a_dash_before_a_bracket_in_unknown_text_is_an_arrow() {
    let ctx = Context::new();
    assert!(ctx.parse_attr("#a<(b) !->").unwrap_err().message().contains("never closed"));
    let printed = ctx.parse_attr("#x = #b.c- #a<#x>").unwrap().display(&ctx).to_string();
    assert_eq!(printed, "#a<#b.c- >");
}

#[test]
fn unknown_text_keeps_distinct_numbers_however_they_are_spelled() {
    let ctx = Context::new();
    let print = |text| ctx.parse_attr(text).unwrap().display(&ctx).to_string();
    for text in
        ["#a<(distinct[10\0]<1 >, distinct[10]<0 >)>", "#a<(distinct [0x1]<>, distinct[01]<1>)>"]
    {
        assert_eq!(print(text), text);
    }
    let nested = print("[#a<(distinct[5]<distinct[7]<>>)>, distinct[7]<>]");
    assert_eq!(nested, "[#a<(distinct[5]<distinct[0]<>>)>, distinct[0]<>]");
}
