//! A program that depends on `dlti` alone.

use dlti::ir_attrs::{Context, Result, Type};

fn main() -> Result<()> {
    let mut ctx = Context::new();
    dlti::register(&mut ctx);
    let spec = ctx.parse_attr("#dlti.dl_spec<index = 32>")?;
    let layout =
        dlti::DataLayout::from_spec(&ctx, spec.downcast::<dlti::LayoutSpec>(&ctx).unwrap())?;
    assert_eq!(layout.size(Type::INDEX)?, 4);
    Ok(())
}
