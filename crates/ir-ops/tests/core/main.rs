//! Tests of the core: the IR, its text, the verifier, rewriting, and the host dialects' hooks.

mod builders;
mod editing;
mod errors;
mod ids;
mod interfaces;
mod limits;
mod lines;
mod other_releases;
mod parts;
mod properties;
mod random_edits;
mod snapshots;
mod symbols;
mod threads;
mod unknown_names;

use ir_attrs::{Context, Result};
use ir_ops::{Module, ParseOptions, PrintOptions, VerifyOptions};

fn context() -> Context {
    let mut ctx = Context::new();
    ir_ops::dialects::register_all(&mut ctx);
    ctx
}

fn read<'c>(ctx: &'c Context, text: &str) -> Result<Module<'c>> {
    let module = ir_ops::parse(ctx, text, &ParseOptions::default())?;
    module.verify(&VerifyOptions::default())?;
    Ok(module)
}

fn options(change: impl FnOnce(&mut PrintOptions)) -> PrintOptions {
    let mut options = PrintOptions::default();
    change(&mut options);
    options
}

fn custom(module: &Module<'_>) -> String {
    module.print(&PrintOptions::default()).unwrap()
}

fn generic(module: &Module<'_>) -> String {
    module.print(&options(|options| options.generic = true)).unwrap()
}
