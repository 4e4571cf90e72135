//! A program that depends on `llvm-lower` alone.

use llvm_lower::ir_attrs::{Context, Result};
use llvm_lower::{ir_dialects, ir_ops};

fn main() -> Result<()> {
    let mut ctx = Context::new();
    ir_dialects::llvm::register(&mut ctx);
    let source = "llvm.mlir.global constant @half(0.5 : f32) : f32";
    let module = ir_ops::parse(&ctx, source, &Default::default())?;
    assert!(llvm_lower::export(&module)?.contains("@half = constant float 0.5"));
    Ok(())
}
