use ir_attrs::Context;
use ir_ops::def::prelude::*;
use ir_ops::def::{Hooks, add_hooks, lookup_op};

static HALT: OpDef = OpDef::new("toy.halt").format("attr-dict");
static OTHER_HALT: OpDef = OpDef::new("toy.halt").format("`now` attr-dict");
static WAIT: OpDef = OpDef::new("toy.wait").format("attr-dict");
static REFUSE: &[Hooks] = &[Hooks::on(&HALT).verify(|op| Err(op.error("is refused")))];

#[test]
fn a_dialect_that_no_text_uses_is_never_loaded() {
    static UNUSED: DialectDef = DialectDef::new("unused", &[]).deferred(|| panic!("it is loaded"));
    let mut ctx = super::context();
    UNUSED.register(&mut ctx);
    ctx.defer_kinds("unused", || panic!("they are loaded"));
    let module = super::parse(&ctx, r#""a.b"() {unused.x = #c.d} : () -> ()"#).unwrap();
    assert!(super::custom(&module).contains("unused.x"));
}

#[test]
fn hooks_reach_only_ops_that_are_registered_before_them() {
    static TOY: DialectDef = DialectDef::new("toy", &[&HALT]);
    let mut ctx = Context::new();
    add_hooks(&mut ctx, REFUSE);
    TOY.register(&mut ctx);
    assert!(super::parse(&ctx, "toy.halt").is_ok());
    add_hooks(&mut ctx, REFUSE);
    assert!(super::parse(&ctx, "toy.halt").is_err());
}

#[test]
fn a_deferred_row_gives_way_to_another() {
    static ROWS: DialectDef = DialectDef::new("toy", &[&HALT, &WAIT]).hooks(REFUSE);
    static TOY: DialectDef = DialectDef::new("toy", &[]).deferred(|| &ROWS);
    static LATER: DialectDef = DialectDef::new("toy", &[&OTHER_HALT]);
    let mut ctx = Context::new();
    TOY.register(&mut ctx);
    assert!(super::parse(&ctx, "toy.halt").unwrap_err().message().contains("is refused"));
    LATER.register(&mut ctx);
    assert!(super::parse(&ctx, "toy.halt now toy.wait").is_ok());
    let is_deferred = |name| lookup_op(&ctx, name).unwrap().is_deferred();
    assert!(is_deferred("toy.wait") && !is_deferred("toy.halt"));
}
