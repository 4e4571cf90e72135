//! Tests of the public API.

mod alias;
mod canonicalize;
mod faults;
mod formulas;
mod hazards;
mod ops;
mod own_dialect;
mod passes;

use ir_attrs::{Context, Result};
use ir_ops::{Module, Pass};

fn context() -> Context {
    let mut ctx = Context::new();
    ir_ops::dialects::register_all(&mut ctx);
    memref_utils::register(&mut ctx);
    ctx
}

fn read<'c>(ctx: &'c Context, text: &str) -> Result<Module<'c>> {
    let module = ir_ops::parse(ctx, text, &Default::default())?;
    module.verify(&Default::default())?;
    Ok(module)
}

fn print(module: &Module<'_>) -> String {
    module.print(&Default::default()).unwrap()
}

/// The text that `pass` makes of `text`.
fn run(pass: &dyn Pass, text: &str) -> String {
    let ctx = context();
    let mut module = read(&ctx, text).unwrap();
    module.run_pass(pass, &Default::default()).unwrap();
    print(&module)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in\n{text}");
    }
}
