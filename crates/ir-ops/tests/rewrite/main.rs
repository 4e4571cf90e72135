//! Folds, patterns, conversions and the passes that are built on them.

mod conversion;
mod greedy;
mod integers;
mod machine;
mod passes;

use ir_attrs::Context;
use ir_ops::Module;

fn context() -> Context {
    let mut ctx = Context::new();
    ir_ops::dialects::register_all(&mut ctx);
    ctx
}

fn read<'c>(ctx: &'c Context, text: &str) -> Module<'c> {
    let module = ir_ops::parse(ctx, text, &Default::default()).unwrap();
    module.verify(&Default::default()).unwrap();
    module
}

/// The text of a module, which must be valid.
fn printed(module: &Module<'_>) -> String {
    module.verify(&Default::default()).unwrap_or_else(|error| panic!("{error}\n{module}"));
    module.to_string()
}

/// Fails unless `module` is what `expected` reads as, names of values aside.
#[track_caller]
fn assert_is(module: &Module<'_>, expected: &str) {
    let (actual, expected) = (printed(module), printed(&read(module.context(), expected)));
    assert!(actual == expected, "expected:\n{expected}\nfound:\n{actual}");
}
