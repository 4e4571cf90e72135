//! A program that depends on `ir-ops` alone.

use ir_ops::ir_attrs::{Context, Result};

fn main() -> Result<()> {
    let mut ctx = Context::new();
    ir_ops::dialects::arith::register(&mut ctx);
    let source = r#"%0 = "arith.constant"() <{value = 4 : index}> : () -> index"#;
    let module = ir_ops::parse(&ctx, source, &Default::default())?;
    module.verify(&Default::default())?;
    assert!(module.print(&Default::default())?.contains("%c4 = arith.constant 4 : index"));
    Ok(())
}
