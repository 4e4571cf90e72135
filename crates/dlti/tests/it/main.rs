//! Tests of `dlti`. Expected values are those of `mlir-opt-22`, unless a test says otherwise.

mod attrs;
mod builtin;
mod custom;
mod scopes;

use dlti::{DataLayout, LayoutSpec};
use ir_attrs::{Context, Result};

fn context() -> Context {
    let mut ctx = Context::new();
    dlti::register(&mut ctx);
    ctx
}

fn layout_of<'c>(ctx: &'c Context, entries: &str) -> Result<DataLayout<'c>> {
    let spec = ctx.parse_attr(format!("#dlti.dl_spec<{entries}>"))?;
    DataLayout::from_spec(ctx, spec.downcast::<LayoutSpec>(ctx).unwrap())
}

/// Size, bits, ABI alignment and preferred alignment.
fn answers(layout: &DataLayout<'_>, ty: &str) -> [u64; 4] {
    let ty = layout.context().parse_type(ty).unwrap();
    [
        layout.size(ty).unwrap().minimum(),
        layout.size_in_bits(ty).unwrap().minimum(),
        layout.abi_alignment(ty).unwrap().bytes(),
        layout.preferred_alignment(ty).unwrap().bytes(),
    ]
}
