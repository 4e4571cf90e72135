//! A pass that runs in parts leaves what it leaves of the whole.

use ir_attrs::{Error, Result, Thresholds};
use ir_ops::{InsertPoint, Module, Op, Pass};

use crate::{context, options};

/// With a use ahead of its definition, a loop, nine operands and properties that are no dictionary.
fn function(name: usize) -> String {
    format!(
        r#"func.func @f{name}(%x: i32, %c: i1) {{
          cf.br ^second
        ^first(%y: i32):
          "t.use"(%z, %x, %y, %x, %z, %x, %x, %y, %z) <{name}> : (i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
          cf.cond_br %c, ^first(%z : i32), ^second
        ^second:
          %dead = arith.muli %x, %x : i32
          %z = arith.addi %x, %x : i32 loc("sum")
          cf.br ^first(%x : i32)
        }}
        "#
    )
}

/// The text, and the order of the uses of every value and block.
fn outcome(text: &str, pass: &(impl Pass + Sync), threads: usize) -> Result<(String, Vec<usize>)> {
    let mut ctx = context();
    ctx.set_thresholds(Thresholds::Tiny);
    let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
    module.run_in_parts(pass, threads)?;
    module.verify(&Default::default())?;
    let ops = Vec::from_iter(module.root().walk().map(Op::id));
    let blocks = module.root().walk().flat_map(Op::regions).flat_map(|region| region.blocks());
    let values = module.root().walk().flat_map(Op::results);
    let values = values.chain(blocks.clone().flat_map(|block| block.arguments()));
    let uses = values.flat_map(|&value| module.uses(value)).chain(blocks.flat_map(|it| it.uses()));
    let places = uses.flat_map(|it| [ops.iter().position(|&op| op == it.op).unwrap(), it.index]);
    Ok((module.print(&options(|o| o.debug_info = true))?, places.collect()))
}

/// Declares `@name`, as a copy of the first function with no body, unless the module has it.
fn declare(module: &mut Module<'_>, name: &str) -> Result<()> {
    let (name, body) = (module.context().name(name), module.body().unwrap());
    if module.root().symbol(name).is_some() {
        return Ok(());
    }
    let (ctx, first, body) = (module.context(), body.first_op().unwrap().id(), body.id());
    let copy = module.clone_op(first, &mut Default::default());
    let blocks = Vec::from_iter(module.op(copy).region(0).blocks().map(|block| block.id()));
    module.erase_blocks(&blocks)?;
    module.set_loc(copy, Default::default());
    module.set_property(copy, ctx.name(Op::SYMBOL_NAME), name.into())?;
    module.set_property(copy, ctx.name(Op::SYMBOL_VISIBILITY), ctx.string_attr("private"))?;
    module.insert_op(copy, InsertPoint::Start(body))
}

#[test]
fn the_ops_their_uses_and_what_is_declared_are_the_same() {
    cov_mark::check!(ran_in_parts);
    let text = String::from_iter((0..5).map(function));
    let pass = |module: &mut Module<'_>| {
        ir_ops::passes::Cse.run(module)?;
        let (ctx, root) = (module.context(), module.root().id());
        module.set_attribute(root, ctx.name("t.seen"), ir_attrs::Attr::UNIT)?;
        declare(module, "one").and_then(|()| declare(module, "two"))
    };
    let whole = outcome(&text, &pass, 1).unwrap();
    assert!(!whole.0.contains("arith.muli") && whole.0.contains("private @two"));
    assert_eq!(outcome(&text, &pass, 3).unwrap(), whole);
}

#[test]
fn what_ties_the_parts_together_is_left_to_one_run() {
    cov_mark::check_count!(ran_in_parts, 0);
    let functions = String::from_iter((0..5).map(function));
    let tied = format!("%v = \"t.make\"() : () -> i1\n{functions}\"t.use\"(%v) : (i1) -> ()");
    assert_eq!(outcome(&tied, &ir_ops::passes::Cse, 2), outcome(&tied, &ir_ops::passes::Cse, 1));

    let taken = |module: &mut Module<'_>| declare(module, "f3");
    assert_eq!(outcome(&functions, &taken, 2), outcome(&functions, &taken, 1));

    let count = |module: &mut Module<'_>| {
        Err(Error::invalid(format!("{} ops", module.body().unwrap().ops().count())))
    };
    assert_eq!(outcome(&functions, &count, 2).unwrap_err().message(), "5 ops");
}
