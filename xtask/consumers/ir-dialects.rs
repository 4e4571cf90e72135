//! A program that depends on `ir-dialects` alone.

use ir_dialects::ir_attrs::{Context, Result};
use ir_dialects::{ir_ops, tensor};

fn main() -> Result<()> {
    let mut ctx = Context::new();
    ir_dialects::register_all(&mut ctx);
    let source = r#"%0 = tensor.empty() : tensor<4xf32>
        %1 = "tosa.abs"(%0) : (tensor<4xf32>) -> tensor<4xf32>"#;
    let module = ir_ops::parse(&ctx, source, &Default::default())?;
    module.verify(&Default::default())?;
    assert_eq!(module.root().walk().filter_map(tensor::EmptyOp::cast).count(), 1);
    assert!(module.print(&Default::default())?.contains("%1 = tosa.abs %0 :"));
    Ok(())
}
