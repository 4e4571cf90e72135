//! The `affine` dialect: its syntax, its checks, and index arithmetic through the rewriter.

mod checks;
mod folding;
mod syntax;

use ir_attrs::{Context, Result};
use ir_ops::{Module, ParseOptions, PrintOptions, VerifyOptions};

fn context() -> Context {
    let mut ctx = Context::new();
    ir_ops::dialects::register_all(&mut ctx);
    ctx
}

fn parse<'c>(ctx: &'c Context, text: &str) -> Result<Module<'c>> {
    let module = ir_ops::parse(ctx, text, &ParseOptions::default())?;
    module.verify(&VerifyOptions::default())?;
    Ok(module)
}

fn print(module: &Module<'_>, generic: bool) -> String {
    let mut options = PrintOptions::default();
    (options.generic, options.local_scope) = (generic, true);
    module.print(&options).unwrap()
}

/// A function around `body`, which starts on line 2.
fn function(body: &str) -> String {
    format!("func.func @f(%m: memref<?xf32>, %n: index, %k: index, %x: f32) {{\n{body}\nreturn\n}}")
}
