//! The dialects that are tables.

mod hooks;

use ir_attrs::Context;
use ir_ops::def::{self, DialectDef};
use ir_ops::{Module, PrintOptions};

use crate::support::{context, print, read};

fn tables(ctx: &Context) -> impl Iterator<Item = &'static DialectDef> {
    def::dialects(ctx).iter().copied().filter(|it| it.ops.is_empty() && it.all_ops().count() > 0)
}

#[test]
fn each_table_is_among_the_names() {
    let mut ctx = Context::new();
    ir_dialects::register_all(&mut ctx);
    assert!(tables(&ctx).all(|dialect| ir_dialects::NAMES.contains(&dialect.name)));
}

#[test]
fn every_table_decodes_and_every_row_can_be_used() {
    let mut ctx = Context::new();
    ir_dialects::register_all(&mut ctx);
    assert_eq!(tables(&ctx).count(), 28);
    for dialect in tables(&ctx) {
        assert!(ctx.type_kind(&format!("{}.no_such_type", dialect.name)).is_none());
        for op in dialect.all_ops() {
            let state = ir_ops::OpState::new(&ctx, op.name);
            assert!(state.info().is_some_and(|info| info.is_deferred()), "{}", op.name);
            let text = format!("\"{}\"() : () -> ()", op.name);
            let read = ir_ops::parse(&ctx, &text, &Default::default());
            assert!(read.is_ok(), "{:?}", read.err());
        }
    }
}

/// Each input prints as its snapshot, from the custom and from the generic form.
macro_rules! syntax_tests {
    ($($name:ident: $file:literal)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(in_custom_form(include_str!(concat!("inputs/", $file, ".mlir"))));
        }
    )*};
}

syntax_tests! {
    asynchronous: "async"
    hardware: "hardware"
    irdl: "irdl"
    ml_program: "ml_program"
    pdl: "pdl"
    ptr: "ptr"
    shape: "shape"
    shard: "shard"
    smt: "smt"
    sparse_tensor: "sparse_tensor"
    transform: "transform"
    wasmssa: "wasmssa"
    xegpu: "xegpu"
}

fn generic(module: &Module<'_>) -> String {
    let mut options = PrintOptions::default();
    options.generic = true;
    module.print(&options).unwrap()
}

#[track_caller]
fn in_custom_form(text: &str) -> String {
    let ctx = context();
    let module = read(&ctx, text).unwrap();
    let custom = print(&module);
    let again = read(&ctx, &custom).unwrap();
    assert_eq!(print(&again), custom);
    assert_eq!(print(&read(&ctx, &generic(&module)).unwrap()), custom);
    custom
}
