//! What the tests of all dialects share.

use ir_attrs::{Context, Result};
use ir_ops::Module;
use ir_ops::def::OpDef;

pub fn context() -> Context {
    let mut ctx = Context::new();
    ir_ops::dialects::register_all(&mut ctx);
    memref_utils::register(&mut ctx);
    ir_dialects::register_all(&mut ctx);
    ctx
}

pub fn read<'c>(ctx: &'c Context, text: &str) -> Result<Module<'c>> {
    let module = ir_ops::parse(ctx, text, &Default::default())?;
    module.verify(&Default::default())?;
    Ok(module)
}

pub fn print(module: &Module<'_>) -> String {
    module.print(&Default::default()).unwrap()
}

/// Prints `text`, which must hold each of `ops`, and checks that the output reads back.
#[track_caller]
pub fn print_every_op(ops: &[&OpDef], text: &str) -> String {
    let ctx = context();
    for def in ops {
        ir_ops::def::lookup_op(&ctx, def.name).unwrap().validate(&ctx).unwrap();
    }
    let module = read(&ctx, text).unwrap();
    for def in ops {
        assert!(module.root().walk().any(|op| op.name() == def.name), "no {}", def.name);
    }
    let printed = print(&module);
    assert_eq!(print(&read(&ctx, &printed).unwrap()), printed);
    printed
}

/// A line for each of `ops` with the reason why it is refused, in a function of these arguments.
#[track_caller]
pub fn refusals(arguments: &str, ops: &[&str]) -> String {
    let ctx = context();
    let refusal = |op: &&str| {
        let text = format!("func.func @f({arguments}) {{\n{op}\nreturn\n}}");
        format!("{}\n", read(&ctx, &text).expect_err(op).message())
    };
    ops.iter().map(refusal).collect()
}
