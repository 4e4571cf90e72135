//! Op definitions: formats, the checker, typed views, and the dialects that are little else.

mod dialects;
#[path = "../../examples/dialect.rs"]
#[allow(dead_code)]
mod example;
mod formats;
mod registry;
mod views;

use ir_attrs::{Context, Result};
use ir_ops::dialects::{arith, cf, func, index, math, ub};
use ir_ops::{Module, ParseOptions, PrintOptions, VerifyOptions};

fn context() -> Context {
    let mut ctx = Context::new();
    for register in [
        arith::register,
        cf::register,
        func::register,
        index::register,
        math::register,
        ub::register,
    ] {
        register(&mut ctx);
    }
    ctx
}

fn parse<'c>(ctx: &'c Context, text: &str) -> Result<Module<'c>> {
    let module = ir_ops::parse(ctx, text, &ParseOptions::default())?;
    module.verify(&VerifyOptions::default())?;
    Ok(module)
}

fn generic(module: &Module<'_>) -> String {
    let mut options = PrintOptions::default();
    options.generic = true;
    module.print(&options).unwrap()
}

fn custom(module: &Module<'_>) -> String {
    module.print(&PrintOptions::default()).unwrap()
}
