//! A program that depends on `ir-bytecode` alone.

use ir_bytecode::{ir_attrs, ir_ops};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ctx = ir_attrs::Context::new();
    let module = ir_ops::parse(&ctx, r#""toy.halt"() : () -> ()"#, &Default::default())?;
    let bytes = ir_bytecode::write(&module, &Default::default())?;
    assert_eq!(ir_bytecode::read(&ctx, bytes, &Default::default())?.to_string(), module.to_string());
    Ok(())
}
