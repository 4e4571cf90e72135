//! The greedy driver, with patterns of a user's own.

use std::cell::Cell;
use std::fmt::Write;

use ir_attrs::{Error, Result};
use ir_ops::dialects::arith::{AddFOp, MulFOp, NegFOp};
use ir_ops::{Edit, ErrorExt, Matched, Module, Patterns, Rewriter};

use crate::{assert_is, context, printed, read};

fn add_to_mul(rewriter: &mut Rewriter<'_, '_>, op: Matched<AddFOp>) -> Result<()> {
    let add = op.view(rewriter);
    let new = MulFOp::build(rewriter.context(), add.lhs(), add.rhs()).value(rewriter)?;
    rewriter.replace_op(op.id(), new)
}

fn mul_to_add(rewriter: &mut Rewriter<'_, '_>, op: Matched<MulFOp>) -> Result<()> {
    let mul = op.view(rewriter);
    let new = AddFOp::build(rewriter.context(), mul.lhs(), mul.rhs()).value(rewriter)?;
    rewriter.replace_op(op.id(), new)
}

const SUM: &str =
    "func.func @f(%x: f32) -> f32 {\n %y = arith.addf %x, %x : f32\n return %y : f32 }";

#[test]
fn patterns_that_fight_are_named_and_change_nothing() {
    let ctx = context();
    let mut module = read(&ctx, SUM);
    let mut patterns = Patterns::new();
    let error = patterns.add(add_to_mul).add(mul_to_add).max_rewrites(50).apply(&mut module);
    let error = error.unwrap_err();
    assert!(error.message().contains("add_to_mul on `arith.addf`"), "{error}");
    assert!(error.message().contains("mul_to_add on `arith.mulf`"), "{error}");
    assert_eq!(error.position().map(|at| at.line), Some(2));
    assert_is(&module, SUM);
}

#[test]
fn an_error_of_a_pattern_is_at_its_op() {
    let ctx = context();
    let mut module = read(&ctx, SUM);
    let mut patterns = Patterns::new();
    patterns.add_for(&[AddFOp::DEF], |_, _| Err(Error::invalid("no way on")));
    let error = patterns.apply(&mut module).unwrap_err();
    assert_eq!(module.op(error.op().unwrap()).name(), "arith.addf");
}

#[test]
fn a_long_chain_is_visited_a_few_times_over() {
    const LENGTH: usize = 3000;
    let mut text = String::from("func.func @f(%v0: f32) -> f32 {\n");
    (1..=LENGTH).for_each(|at| writeln!(text, "%v{at} = arith.negf %v{} : f32", at - 1).unwrap());
    write!(text, "return %v{LENGTH} : f32 }}").unwrap();
    let (ctx, visits) = (context(), Cell::new(0));
    let mut module = read(&ctx, &text);
    let mut patterns = Patterns::new();
    patterns.without_folding().add(|rewriter: &mut Rewriter<'_, '_>, op: Matched<NegFOp>| {
        visits.set(visits.get() + 1);
        let inner = rewriter.defining_op(op.view(rewriter).operand()).and_then(NegFOp::cast);
        inner.map(NegFOp::operand).map_or(Ok(()), |source| rewriter.replace_op(op.id(), source))
    });
    assert!(patterns.apply(&mut module).unwrap());
    assert_is(&module, "func.func @f(%x: f32) -> f32 { return %x : f32 }");
    assert!(visits.get() <= 2 * LENGTH, "{} visits", visits.get());
    assert!(!patterns.apply(&mut module).unwrap());
}

#[test]
fn constants_are_shared_but_stay_inside_unknown_ops() {
    let ctx = context();
    let mut module = read(
        &ctx,
        r#"func.func @f(%c: i1) {
            scf.if %c { %a = arith.constant 1 : i8  "a.use"(%a) : (i8) -> () }
            %b = arith.constant 1 : i8
            "a.use"(%b) ({ %d = arith.constant 1 : i8  "a.use"(%d) : (i8) -> () }) : (i8) -> ()
            return
        }"#,
    );
    Patterns::new().apply(&mut module).unwrap();
    assert_is(
        &module,
        r#"func.func @f(%c: i1) {
            %a = arith.constant 1 : i8
            scf.if %c { "a.use"(%a) : (i8) -> () }
            "a.use"(%a) ({ %d = arith.constant 1 : i8  "a.use"(%d) : (i8) -> () }) : (i8) -> ()
            return
        }"#,
    );
}

#[test]
fn dead_blocks_and_counters_go() {
    let ctx = context();
    let mut module = read(
        &ctx,
        r#"func.func @f(%x: i8) {
            cf.br ^head(%x, %x : i8, i8)
        ^head(%count: i8, %kept: i8):
            %next = arith.addi %count, %kept : i8
            %more, %new = "a.step"(%kept) : (i8) -> (i1, i8)
            cf.cond_br %more, ^head(%next, %new : i8, i8), ^exit
        ^island:
            cf.br ^island
        ^exit:
            return
        }"#,
    );
    Patterns::new().apply(&mut module).unwrap();
    assert_is(
        &module,
        r#"func.func @f(%x: i8) {
            cf.br ^head(%x : i8)
        ^head(%kept: i8):
            %more, %new = "a.step"(%kept) : (i8) -> (i1, i8)
            cf.cond_br %more, ^head(%new : i8), ^exit
        ^exit:
            return
        }"#,
    );
}

#[test]
fn a_scope_keeps_the_driver_in_and_a_listener_hears_it() {
    let ctx = context();
    let mut module = read(&ctx, &format!("{SUM}\n{}", SUM.replace("@f", "@g")));
    let first = module.body().unwrap().first_op().unwrap().id();
    let mut erased = 0;
    let mut listener =
        |_: &Module<'_>, edit| erased += usize::from(matches!(edit, Edit::OpErased(_)));
    let apply = |at: &mut Rewriter<'_, '_>| Patterns::new().add(add_to_mul).apply_inside(at, first);
    Rewriter::before(&mut module, first).with_listener(&mut listener, apply).unwrap();
    let text = printed(&module);
    assert_eq!((text.matches("mulf").count(), text.matches("addf").count(), erased), (1, 1, 1));
}
