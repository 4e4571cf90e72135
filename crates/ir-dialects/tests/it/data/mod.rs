//! The dialects that are tables.

use ir_attrs::Context;
use ir_ops::def::{self, DialectDef};

fn tables(ctx: &Context) -> impl Iterator<Item = &'static DialectDef> {
    def::dialects(ctx).iter().copied().filter(|it| it.ops.is_empty() && it.all_ops().count() > 0)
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
