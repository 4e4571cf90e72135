//! A program that depends on `spirv-binary` alone.

use spirv_binary::ir_attrs::{Context, Result};
use spirv_binary::{ir_ops, spirv_attrs};

fn main() -> Result<()> {
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    let text = "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {\n}\n";
    let binary = spirv_binary::serialize(&ir_ops::parse(&ctx, text, &Default::default())?)?;
    assert_eq!(spirv_binary::deserialize(&ctx, &binary)?.print(&Default::default())?, text);
    Ok(())
}
