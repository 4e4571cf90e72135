//! Building and changing a module.

use ir_attrs::{Attr, Result, Type};
use ir_ops::dialects::cf::BranchOp;
use ir_ops::interfaces::Call;
use ir_ops::{
    BlockPoint, Dominance, Edit, InsertPoint, Loc, Mapping, Module, Op, OpId, OpState, Rewriter,
    Use, VerifyOptions,
};

use crate::{context, custom, generic, read};

const PROGRAM: &str = r#"
    func.func @f(%x: i32) -> i32 {
      %sum = arith.addi %x, %x : i32
      cf.br ^second
    ^third:
      return %product : i32
    ^second:
      %product = arith.muli %sum, %x : i32
      cf.br ^third
    }"#;

fn find(module: &Module<'_>, name: &str) -> OpId {
    module.root().walk().find(|op| op.name() == name).unwrap().id()
}

#[test]
fn erasing_an_argument_that_is_not_there_is_an_error() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let entry = module.op(find(&module, "func.func")).region(0).blocks().next().unwrap().id();
    let error = module.erase_argument(entry, 1).unwrap_err();
    assert_eq!(error.message(), "the block has no argument 1, as it has only 1");
}

#[test]
fn uses_follow_their_operands() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let (add, mul) = (find(&module, "arith.addi"), find(&module, "arith.muli"));
    let (x, sum) = (module.op(add).operand(0), module.op(add).result(0));
    module.replace_uses_if(x, sum, |_, found| found.op == mul);
    assert_eq!(module.op(mul).operands(), [sum, sum]);
    module.set_operands(add, &[x]);
    assert_eq!(Vec::from_iter(module.uses(x)), [Use { op: add, index: 0 }]);
}

#[test]
fn an_op_in_use_is_not_erased() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let (add, before) = (find(&module, "arith.addi"), custom(&module));
    assert!(module.erase_op(add).unwrap_err().message().contains("arith.muli"));
    assert_eq!(custom(&module), before);
    module.erase_op(find(&module, "func.func")).unwrap();
    assert!(module.op(add).is_erased());
}

#[test]
fn a_copy_has_its_own_values_and_blocks() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let (original, before) = (find(&module, "func.func"), custom(&module));
    let copy = module.clone_op(original, &mut Mapping::new());
    module.insert_op(copy, InsertPoint::After(original)).unwrap();
    assert!(module.verify(&VerifyOptions::default()).unwrap_err().message().contains("second"));
    module.erase_op(original).unwrap();
    module.verify(&VerifyOptions::default()).unwrap();
    assert_eq!(custom(&module), before);
}

#[test]
fn symbols_are_found_after_changes() {
    let ctx = context();
    let mut module =
        read(&ctx, "func.func private @f() module @m { func.func private @g() }").unwrap();
    let lookup = |module: &Module<'_>, reference| {
        module.root().lookup_symbol(ctx.parse_attr(reference).unwrap()).map(Op::id)
    };
    let (f, g) = (lookup(&module, "@f").unwrap(), lookup(&module, "@m::@g").unwrap());
    assert_eq!(lookup(&module, "@g"), None);
    module.insert_op(g, InsertPoint::Before(f)).unwrap();
    assert_eq!((lookup(&module, "@g"), lookup(&module, "@m::@g")), (Some(g), None));
    module.set_attribute(f, ctx.name("sym_name"), ctx.string_attr("h")).unwrap();
    assert_eq!((lookup(&module, "@f"), lookup(&module, "@h")), (None, Some(f)));
    let twin = module.clone_op(f, &mut Mapping::new());
    module.insert_op(twin, InsertPoint::After(f)).unwrap();
    module.erase_op(f).unwrap();
    assert_eq!(lookup(&module, "@h"), Some(twin));

    let inner = lookup(&module, "@m").unwrap();
    module
        .insert_op(twin, InsertPoint::End(module.op(inner).region(0).entry().unwrap().id()))
        .unwrap();
    let copy = module.clone_op(inner, &mut Mapping::new());
    assert_eq!((lookup(&module, "@h"), lookup(&module, "@m::@h")), (None, Some(twin)));
    let (from, to) = (module.op(inner).region(0).id(), module.create_region());
    module.move_blocks(from, to).unwrap();
    assert_eq!(lookup(&module, "@m::@h"), None);
    assert!(module.op(copy).symbol(ctx.name("h")).is_some_and(|found| found.id() != twin));
}

#[test]
fn attributes_are_set_and_removed() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let (function, tag) = (find(&module, "func.func"), ctx.name("tag"));
    module.set_attribute(function, tag, Attr::UNIT).unwrap();
    assert!(custom(&module).contains("attributes {tag}"));
    assert!(module.remove_attribute(function, tag).unwrap());
    assert!(!module.remove_attribute(function, tag).unwrap());
}

#[test]
fn a_rewriter_keeps_its_order_and_its_place() {
    let ctx = context();
    let mut module = Module::new(&ctx);
    let body = module.body().unwrap().id();
    let mut rewriter = Rewriter::new(&mut module, InsertPoint::Start(body));
    let [_, second] =
        ["a.first", "a.second"].map(|n| rewriter.create(OpState::new(&ctx, n)).unwrap());
    rewriter.erase_op(second).unwrap();
    rewriter.create(OpState::new(&ctx, "a.third")).unwrap();
    assert_eq!(Vec::from_iter(module.block(body).ops().map(Op::name)), ["a.first", "a.third"]);
}

#[test]
fn a_pass_that_leaves_invalid_ir_is_undone() {
    fn retype(module: &mut Module<'_>) -> Result<()> {
        module.set_value_type(module.op(find(module, "arith.addi")).result(0), Type::F32);
        Ok(())
    }
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let before = custom(&module);
    let error = module.run_pass(&retype, &VerifyOptions::default()).unwrap_err();
    assert_eq!((error.position().unwrap().line, custom(&module)), (3, before));
}

#[test]
fn an_impossible_move_fails_and_changes_nothing() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let (root, function, add) =
        (module.root().id(), find(&module, "func.func"), find(&module, "arith.addi"));
    let (outer, inner) = (module.op(root).region(0).id(), module.op(function).region(0).id());
    let (body, before) = (module.body().unwrap().id(), custom(&module));
    let erased = module.clone_op(add, &mut Mapping::new());
    module.erase_op(erased).unwrap();

    let mut user = OpState::new(&ctx, "demo.use");
    user.operands.push(module.op(add).result(0));
    let refusals = [
        Rewriter::before(&mut module, root).create(user).map(drop),
        module.insert_op(add, InsertPoint::After(erased)),
        module.insert_op(erased, InsertPoint::After(add)),
        module.insert_op(root, InsertPoint::End(body)),
        module.insert_op(function, InsertPoint::Before(add)),
        module.append_block(inner, body),
        module.move_blocks(outer, inner),
    ];
    assert_eq!(refusals.map(|outcome| outcome.is_err()), [true; 7]);
    assert_eq!(custom(&module), before);
    assert_eq!(module.uses(module.op(add).result(0)).count(), 1);
}

#[test]
fn edited_properties_are_those_that_parsing_would_give() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let (function, add) = (find(&module, "func.func"), find(&module, "arith.addi"));
    let error = module.set_property(function, ctx.name("bogus"), Attr::UNIT).unwrap_err();
    assert_eq!(error.message(), "`func.func` has no property `bogus`");

    module.set_attribute(function, ctx.name("no_inline"), Attr::UNIT).unwrap();
    assert_eq!(module.remove_attribute(function, "no_inline"), Ok(true));
    assert_eq!(module.op(function).attribute("no_inline"), None);

    let (default, flags) = (module.op(add).properties(), ctx.parse_attr("#arith.overflow<nsw>"));
    module.set_property(add, ctx.name("overflowFlags"), flags.unwrap()).unwrap();
    assert_eq!(module.remove_property(add, "overflowFlags"), Ok(true));
    assert_eq!(module.op(add).properties(), default);
}

#[test]
fn a_call_is_inlined_by_splitting_copying_and_merging() -> Result<()> {
    let ctx = context();
    let caller =
        "func.func @main(%a: i32) -> i32 { %r = call @f(%a) : (i32) -> i32  return %r : i32 }";
    let mut module = read(&ctx, &format!("{caller}{PROGRAM}"))?;
    let call = find(&module, "func.call");
    let callee = Call::cast(module.op(call)).unwrap().resolve().unwrap();
    let (function, body) = (callee.op().id(), callee.body().unwrap().id());
    let (head, arguments) =
        (module.op(call).block().unwrap().id(), module.op(call).operands().to_vec());

    let at = &mut Rewriter::before(&mut module, call);
    let tail = at.split_block(InsertPoint::After(call))?;
    let result = at.add_argument(tail, Type::I32);
    at.replace_op(call, result)?;
    at.clone_blocks(body, BlockPoint::Before(tail), &mut Mapping::new())?;
    let entry = at.block(head).next().unwrap().id();
    at.merge_blocks(entry, head, &arguments)?;
    let exit = find(at, "func.return");
    at.set_insertion_point(InsertPoint::Before(exit));
    let jump = BranchOp::build(&ctx, at.op(exit).operands()).successors(&[tail]).create(at)?;
    at.replace_op(exit, jump)?;
    at.erase_op(function)?;

    module.verify(&VerifyOptions::default())?;
    insta::assert_snapshot!(module.body().unwrap().first_op().unwrap(), @r"
    func.func @main(%arg0: i32) -> i32 {
      %0 = arith.addi %arg0, %arg0 : i32
      cf.br ^bb2
    ^bb1:  // pred: ^bb2
      cf.br ^bb3(%1 : i32)
    ^bb2:  // pred: ^bb0
      %1 = arith.muli %0, %arg0 : i32
      cf.br ^bb1
    ^bb3(%2: i32):  // pred: ^bb1
      return %2 : i32
    }
    ");
    assert_eq!((module.to_string(), format!("{module:#}")), (custom(&module), generic(&module)));
    Ok(())
}

#[test]
fn a_dead_loop_of_blocks_is_erased_at_once() {
    let ctx = context();
    let mut module = read(&ctx, "func.func @f() { return ^a: cf.br ^b ^b: cf.br ^a }").unwrap();
    let body = module.op(find(&module, "func.func")).region(0);
    let dead = Vec::from_iter(body.blocks().skip(1).map(|block| block.id()));
    assert!(module.erase_block(dead[0]).is_err());
    module.erase_blocks(&dead).unwrap();
    assert_eq!(module.root().walk().count(), 3);
}

#[test]
fn dominance_reaches_into_nested_regions() {
    let ctx = context();
    let text = r#"func.func @f(%c: i1) {
        "a.first"() : () -> ()
        scf.if %c { "a.inner"() : () -> () }
        cf.cond_br %c, ^side, ^end
      ^side: "a.side"() : () -> ()  cf.br ^end
      ^end: return
    }"#;
    let module = read(&ctx, text).unwrap();
    let ops =
        ["a.first", "scf.if", "a.inner", "a.side", "func.return"].map(|name| find(&module, name));
    let mut dominance = Dominance::new(&module);
    let table = ops.map(|first| ops.map(|second| u8::from(dominance.op_dominates(first, second))));
    assert_eq!(table, [[0, 1, 1, 1, 1], [0, 0, 0, 1, 1], [0; 5], [0; 5], [0; 5]]);
    let flag = module.op(ops[1]).operand(0);
    assert!(ops.iter().all(|&user| dominance.value_dominates(flag, user)));
    assert!(!dominance.value_dominates(flag, find(&module, "func.func")));
}

#[test]
fn each_of_nested_listeners_hears_an_edit_once() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let ops = ["arith.addi", "arith.muli", "func.return"].map(|name| find(&module, name));
    let (mut outer, mut inner) = (Vec::new(), Vec::new());
    let mut at = Rewriter::before(&mut module, ops[0]);
    at.with_listener(&mut |_: &Module<'_>, edit| outer.push(edit), |at| {
        at.set_loc(ops[0], Loc::UNKNOWN);
        at.with_listener(&mut |_: &Module<'_>, edit| inner.push(edit), |at| {
            at.set_attribute(ops[1], ctx.name("tag"), Attr::UNIT).unwrap();
        });
        let plain: &mut Module<'_> = at;
        plain.set_loc(ops[2], Loc::UNKNOWN);
    });
    assert_eq!(
        (outer, inner),
        (ops.map(Edit::OpModified).to_vec(), vec![Edit::OpModified(ops[1])])
    );
}

#[test]
fn replace_op_takes_any_list_of_values() -> Result<()> {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM)?;
    let add = find(&module, "arith.addi");
    let at = &mut Rewriter::before(&mut module, add);
    let copies = [0; 4].map(|_| at.clone_op(add, &mut Mapping::new()));
    let sum = at.op(add).result(0);
    at.replace_op(copies[0], add)?;
    at.replace_op(copies[1], at.op(add).results().to_vec())?;
    let sums = Vec::from([sum]);
    at.replace_op(copies[2], &sums)?;
    assert!(at.replace_op(copies[3], &[]).is_err());
    at.replace_op(copies[3], &sums[..])?;
    assert!(copies.iter().all(|&copy| at.op(copy).is_erased()));
    Ok(())
}

#[test]
fn symbols_are_found_after_a_rollback() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let (function, key) = (find(&module, "func.func"), ctx.name("sym_name"));
    let is_found = |module: &Module<'_>, name| module.root().symbol(ctx.name(name)).is_some();
    let fail = || Err::<(), _>(ir_attrs::Error::invalid("no"));
    let outcome = module.transaction(|module| {
        module.set_attribute(function, key, ctx.string_attr("g"))?;
        assert!(module.transaction(|module| module.erase_op(function).and(fail())).is_err());
        assert_eq!(["f", "g"].map(|name| is_found(module, name)), [false, true]);
        fail()
    });
    assert!(outcome.is_err());
    assert_eq!(["f", "g"].map(|name| is_found(&module, name)), [true, false]);
}
