//! Typed views: reading, changing and building ops, with a module and without.

use ir_attrs::{Attr, Context, Dictionary, Type};
use ir_ops::def::prelude::*;
use ir_ops::def::{self, Hooks};
use ir_ops::dialects::arith::{
    self, AddFOp, AddIOp, CmpIOp, CmpIPredicate, DivSIOp, ExtSIOp, FastMathFlags, RoundingMode,
    TruncFOp,
};
use ir_ops::dialects::cf::CondBranchOp;
use ir_ops::dialects::func::CallOp;
use ir_ops::{InsertPoint, Module, Op, OpId, OpState, Rewriter, VerifyOptions};

use crate::{context, custom, parse};

const PROGRAM: &str = "func.func @f(%i: i32, %f: f32) {
  %0 = arith.addf %f, %f : f32
  %1 = arith.divsi %i, %i : i32
  %2 = arith.truncf %0 : f32 to f16
  %3 = arith.cmpi slt, %i, %1 : i32
  cf.cond_br %3, ^a(%i, %1 : i32, i32), ^b(%2 : f16)
^a(%x: i32, %y: i32):
  return
^b(%z: f16):
  return
}";

fn find<'m>(module: &'m Module<'_>, name: &str) -> Op<'m> {
    module.root().walk().find(|op| op.name() == name).unwrap()
}

fn dictionary(ctx: &Context, text: &str) -> Dictionary {
    ctx.parse_attr(text).unwrap().as_dictionary().unwrap()
}

#[test]
fn accessors_find_their_groups() {
    let ctx = context();
    let module = parse(&ctx, PROGRAM).unwrap();
    let compare = CmpIOp::cast(find(&module, CmpIOp::NAME)).unwrap();
    let branch = CondBranchOp::cast(find(&module, CondBranchOp::NAME)).unwrap();
    assert_eq!(compare.predicate().unwrap(), CmpIPredicate::Slt);
    assert_eq!(branch.condition(), compare.result());
    assert_eq!(branch.true_dest_operands(), [compare.lhs(), compare.rhs()]);
    assert_eq!(branch.false_dest_operands(), find(&module, TruncFOp::NAME).results());
    assert_eq!([branch.true_dest(), branch.false_dest()], branch.successors());
    assert_eq!(branch.branch_weights().unwrap(), None);
    assert!(AddIOp::cast(compare.op()).is_none());
}

#[test]
fn an_op_with_too_few_operands_has_no_view() {
    let ctx = context();
    let mut module = Module::new(&ctx);
    let id = module.create_op(OpState::new(&ctx, AddIOp::NAME)).unwrap();
    assert!(AddIOp::cast(module.op(id)).is_none());
    assert_eq!(module.op(id).effects(), None);
}

#[test]
fn attributes_are_set_and_removed() -> ir_attrs::Result<()> {
    let ctx = context();
    let mut module = parse(&ctx, PROGRAM)?;
    let before = custom(&module);
    let [add, divide, truncate, branch]: [OpId; 4] =
        [AddFOp::NAME, DivSIOp::NAME, TruncFOp::NAME, CondBranchOp::NAME]
            .map(|name| find(&module, name).id());

    AddFOp::edit(&mut module, add)?
        .set(AddFOp::FASTMATH, FastMathFlags::NSZ | FastMathFlags::AFN)?;
    DivSIOp::edit(&mut module, divide)?.set(DivSIOp::IS_EXACT, true)?;
    TruncFOp::edit(&mut module, truncate)?.set(TruncFOp::ROUNDINGMODE, RoundingMode::Upward)?;
    CondBranchOp::edit(&mut module, branch)?.set(CondBranchOp::BRANCH_WEIGHTS, &[9, 1])?;
    let after = custom(&module);
    for piece in ["fastmath<nsz,afn>", "exact", "upward", "weights([9, 1])"] {
        assert!(after.contains(piece), "{piece} in {after}");
    }
    assert!(DivSIOp::cast(module.op(divide)).unwrap().is_exact()?);

    AddFOp::edit(&mut module, add)?.remove(AddFOp::FASTMATH)?;
    DivSIOp::edit(&mut module, divide)?.set(DivSIOp::IS_EXACT, false)?;
    TruncFOp::edit(&mut module, truncate)?.remove(TruncFOp::ROUNDINGMODE)?;
    CondBranchOp::edit(&mut module, branch)?.remove(CondBranchOp::BRANCH_WEIGHTS)?;
    assert_eq!(custom(&module), before);
    assert!(!DivSIOp::cast(module.op(divide)).unwrap().is_exact()?);
    assert_eq!(
        AddIOp::edit(&mut module, add).unwrap_err().message(),
        "`arith.addf` is not `arith.addi`"
    );
    Ok(())
}

#[test]
fn a_bare_dictionary_has_the_same_accessors() -> ir_attrs::Result<()> {
    let ctx = context();
    let mut call = CallOp::from_dictionary(&ctx, dictionary(&ctx, "{callee = @f, mine = 1}"))?;
    assert_eq!(
        (call.callee()?, call.no_inline()?, call.arg_attrs()?),
        (ctx.name("f"), false, None)
    );
    call.set(CallOp::CALLEE, ctx.name("g"))?;
    call.set(CallOp::NO_INLINE, true)?;
    assert_eq!(call.dictionary(), dictionary(&ctx, "{callee = @g, mine = 1, no_inline}"));
    call.remove(CallOp::NO_INLINE)?;
    assert!(call.set(CallOp::ARG_ATTRS, &[Attr::UNIT]).is_err());
    assert_eq!(call.dictionary(), dictionary(&ctx, "{callee = @g, mine = 1}"));
    assert_eq!(AddFOp::from_dictionary(&ctx, Dictionary::EMPTY)?.fastmath()?, FastMathFlags::NONE);
    Ok(())
}

#[test]
fn a_missing_or_ill_typed_attribute_names_op_and_attribute() {
    let ctx = context();
    let call = |text| CallOp::from_dictionary(&ctx, dictionary(&ctx, text)).unwrap();
    let errors = [
        call("{}").callee().unwrap_err(),
        call(r#"{callee = "f"}"#).callee().unwrap_err(),
        call("{no_inline = true}").no_inline().unwrap_err(),
        call("{no_inline = false}").no_inline().unwrap_err(),
        CallOp::from_dictionary(&Context::new(), Dictionary::EMPTY).unwrap_err(),
    ];
    insta::assert_snapshot!(errors.map(|error| error.to_string()).join("\n"));
}

#[test]
fn builders_infer_what_they_can() -> ir_attrs::Result<()> {
    let ctx = context();
    let mut module = parse(&ctx, "")?;
    let end = InsertPoint::End(module.body().unwrap().id());
    let rewriter = &mut Rewriter::new(&mut module, end);
    let lanes = arith::constant(rewriter, ctx.parse_attr("dense<1> : vector<2xi8>")?)?;
    let sum = AddIOp::build(&ctx, lanes, lanes)
        .set(AddIOp::OVERFLOW_FLAGS, arith::IntegerOverflowFlags::NUW)
        .value(rewriter)?;
    let mask = CmpIOp::build(&ctx, sum, lanes, CmpIPredicate::Ne).value(rewriter)?;
    let error = ExtSIOp::build(&ctx, mask).create(rewriter).unwrap_err();
    assert_eq!(error.message(), "`arith.extsi` needs its result types");
    ExtSIOp::build(&ctx, mask).result_types(&[ctx.parse_type("vector<2xi4>")?]).create(rewriter)?;
    module.verify(&VerifyOptions::default())?;
    assert_eq!(
        arith::constant_value(&module, lanes),
        ctx.parse_attr("dense<1> : vector<2xi8>").ok()
    );
    assert_eq!(arith::constant_value(&module, sum), None);
    insta::assert_snapshot!(custom(&module));
    Ok(())
}

#[test]
fn enums_convert_both_ways() {
    assert_eq!("uge".parse::<CmpIPredicate>().unwrap().bits(), 9);
    assert_eq!(CmpIPredicate::from_bits(10), None);
    assert_eq!("nnan, ninf".parse::<FastMathFlags>().unwrap().to_string(), "nnan,ninf");
    assert_eq!(FastMathFlags::FAST.without(FastMathFlags::NSZ).iter().count(), 6);
    for flags in (0..=FastMathFlags::FAST.bits()).filter_map(FastMathFlags::from_bits) {
        assert_eq!(flags.to_string().parse::<FastMathFlags>().unwrap(), flags);
    }
}

ir_ops::define_ops! {
    static OPS;

    MoveOp = "t.move" {
        operands { from: One = MEMREF => [Read], to: Variadic = MEMREF => [Write] }
        .traits(&[Traits::KNOWN_EFFECTS])
    }
}

struct Cost(u32);

#[test]
fn effects_and_interfaces_reach_across_dialects() {
    static DIALECT: DialectDef = DialectDef::new("t", OPS);
    static COSTS: &[Hooks] =
        ir_ops::hooks! { AddIOp { interface: &Cost(1) } MoveOp { interface: &Cost(9) } };
    let mut ctx = context();
    DIALECT.register(&mut ctx);
    def::add_hooks(&mut ctx, COSTS);
    let text = r#"%a, %b, %i = "a.b"() : () -> (memref<f32>, memref<f32>, i8)
        "t.move"(%a, %b) : (memref<f32>, memref<f32>) -> ()
        arith.addi %i, %i : i8"#;
    let module = parse(&ctx, text).unwrap();
    let [unknown, moves, add] = ["a.b", MoveOp::NAME, AddIOp::NAME].map(|name| find(&module, name));
    let touched =
        [(Effect::Read, Some(unknown.result(0))), (Effect::Write, Some(unknown.result(1)))];
    assert_eq!(moves.effects().unwrap(), touched);
    assert_eq!([unknown, moves, add].map(Op::is_effect_free), [false, false, true]);
    assert_eq!(
        [unknown, moves, add].map(|op| op.interface().map(|cost: &Cost| cost.0)),
        [None, Some(9), Some(1)]
    );
    assert_eq!(add.result_types(), [Type::I8]);
}

#[test]
fn a_u32_follows_the_type_of_its_attribute() {
    use ir_ops::def::{AttrForm, AttrValue};

    let ctx = ir_attrs::Context::new();
    assert_eq!(u32::from_attr(&ctx, Attr::i32(-1)), Some(u32::MAX));
    assert_eq!(u32::from_attr(&ctx, ctx.i64_attr((1 << 32) + 1)), None);
    assert_eq!(u32::MAX.into_attr(&ctx, AttrForm::Number(Type::I32)), Ok(Attr::i32(-1)));
    assert_eq!(7u32.into_attr(&ctx, AttrForm::Number(Type::I64)), Ok(ctx.i64_attr(7)));
}
