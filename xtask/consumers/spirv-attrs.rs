//! A program that depends on `spirv-attrs` alone.

use spirv_attrs::enums::MemoryAccess;
use spirv_attrs::ir_attrs::{Context, Result};
use spirv_attrs::ops::LoadOp;

fn main() -> Result<()> {
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    let attributes =
        ctx.parse_attr("{memory_access = #spirv.memory_access<Aligned>, alignment = 8 : i32}")?;
    let load = LoadOp::from_dictionary(&ctx, attributes.as_dictionary().unwrap())?;
    assert_eq!((load.memory_access()?, load.alignment()?), (Some(MemoryAccess::ALIGNED), Some(8)));
    Ok(())
}
