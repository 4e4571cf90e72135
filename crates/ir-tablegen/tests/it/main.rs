//! A dialect that is loaded at run time. `cargo xtask conform` puts the same inputs to MLIR.

mod files;
mod syntax;

use ir_attrs::{Context, Result};
use ir_ops::PrintOptions;
use ir_tablegen::Definitions;

const DEPOT: &str = include_str!("generated/depot.json");

fn context_from(json: &str) -> Context {
    let mut ctx = Context::new();
    Definitions::from_json(json.as_bytes()).unwrap().register(&mut ctx).unwrap();
    ctx
}

fn reprint(ctx: &Context, text: &str, generic: bool) -> Result<String> {
    let module = ir_ops::parse(ctx, text, &Default::default())?;
    module.verify(&Default::default())?;
    let mut options = PrintOptions::default();
    options.generic = generic;
    module.print(&options)
}
