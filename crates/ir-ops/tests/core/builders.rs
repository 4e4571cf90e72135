//! The results and blocks that builders work out.

use ir_attrs::{Context, Error, Result, Type};
use ir_ops::dialects::affine::{self, AffineForOp, AffineIfOp, AffineLoadOp, AffineYieldOp};
use ir_ops::dialects::func::{self, CallOp, FuncOp, ReturnOp};
use ir_ops::dialects::scf::{self, ConditionOp, ForOp, IfOp, WhileOp, YieldOp};
use ir_ops::{InsertPoint, Module, Rewriter, Value};

use crate::{context, custom};

/// The text of a function whose arguments `fill` gets.
fn function<'c>(
    ctx: &'c Context,
    mut fill: impl FnMut(&mut Rewriter<'_, 'c>, [Value; 5]) -> Result<()>,
) -> String {
    let mut module = Module::new(ctx);
    let end = InsertPoint::End(module.body().unwrap().id());
    let ty = ctx.parse_type("(i1, index, f32, memref<f64>, tensor<2xi8>) -> f32").unwrap();
    let at = &mut Rewriter::new(&mut module, end);
    let made = FuncOp::build(ctx, ctx.name("f"), ty).create_with(at, |at, _, arguments| {
        fill(at, arguments.try_into().unwrap())?;
        ReturnOp::build(ctx, &arguments[2..3]).create(at).map(drop)
    });
    made.unwrap();
    module.verify(&Default::default()).unwrap();
    custom(&module)
}

fn yielding(at: &mut Rewriter<'_, '_>, values: &[Value]) -> Result<()> {
    YieldOp::build(at.context(), values).create(at).map(drop)
}

#[test]
fn every_op_with_regions_gets_its_results_and_blocks() {
    let ctx = &context();
    let map = |text| ctx.parse_attr(text).unwrap().as_affine_map().unwrap();
    let text = function(ctx, |at, all @ [flag, n, x, memref, tensor]| {
        ForOp::build(ctx, n, n, n, &[x, flag])
            .create_with(at, |at, _, args| yielding(at, &args[1..]))?;
        ForOp::build(ctx, n, n, n, &[]).create_with(at, |_, _, _| Ok(()))?;
        IfOp::build(ctx, flag).create_with(at, |_, _, _| Ok(()))?;
        IfOp::build(ctx, flag).with_blocks().create_with(at, |_, _, _| Ok(()))?;
        IfOp::build(ctx, flag)
            .result_types(&[Type::F32])
            .create_with(at, |at, _, _| yielding(at, &[x]))?;
        WhileOp::build(ctx, &[x]).result_types(&[Type::INDEX]).create_with(
            at,
            |at, region, _| match region {
                0 => ConditionOp::build(ctx, flag, &[n]).create(at).map(drop),
                _ => yielding(at, &[x]),
            },
        )?;
        scf::IndexSwitchOp::build(ctx, n, &[3, 5]).create_with(at, |_, _, _| Ok(()))?;
        scf::ForallOp::build(ctx, &[], &[], &[], &[tensor], &[0, 0], &[4, 8], &[1, 1])
            .create_with(at, |_, _, _| Ok(()))?;
        scf::ParallelOp::build(ctx, &[n], &[n], &[n], &[x]).create_with(at, |at, _, _| {
            let reduce = scf::ReduceOp::build(ctx, &[x]).create_with(at, |at, _, pair| {
                scf::ReduceReturnOp::build(ctx, pair[1]).create(at).map(drop)
            });
            reduce.map(drop)
        })?;

        let bound = map("affine_map<() -> (4)>");
        AffineForOp::build(ctx, &[], &[], &[x], bound, bound, 1)
            .create_with(at, |at, _, args| {
                AffineYieldOp::build(ctx, &args[1..]).create(at).map(drop)
            })?;
        let set = ctx.parse_attr("affine_set<(d0) : (d0 == 0)>")?.as_integer_set().unwrap();
        AffineIfOp::build(ctx, &[n], set).create_with(at, |_, _, _| Ok(()))?;
        AffineLoadOp::build(ctx, memref, &[], map("affine_map<() -> ()>")).value(at)?;
        affine::AffineDelinearizeIndexOp::build(ctx, n, &[], &[2, 3]).create(at)?;

        CallOp::build(ctx, &all, ctx.name("f")).value(at)?;
        func::ConstantOp::build(ctx, ctx.name("f")).value(at).map(drop)
    });
    insta::assert_snapshot!(text);
}

#[test]
fn a_loop_has_its_block_and_a_callers_own_takes_its_place() {
    let ctx = &context();
    let texts = [0, 1, 2, 3].map(|way| {
        function(ctx, |at, [_, n, x, ..]| {
            let types = [Type::INDEX, Type::F32];
            let op = ForOp::build(ctx, n, n, n, &[x]).create(at)?;
            let (after, region) = (at.insertion_point(), at.op(op).region(0).id());
            let mut body = at.region(region).entry().unwrap().id();
            match way {
                0 => {}
                1 => assert_eq!(at.start_block(region, &types), body),
                2 => {
                    body = at.create_block(&types);
                    at.append_block(region, body)?;
                }
                _ => {
                    let other = at.create_region();
                    body = at.start_block(other, &types);
                    at.move_blocks(other, region)?;
                }
            }
            at.set_insertion_point(InsertPoint::End(body));
            YieldOp::build(ctx, &[at.block(body).arguments()[1]]).create(at)?;
            at.set_insertion_point(after);
            Ok(())
        })
    });
    assert!(texts[0].contains("%0 = scf.for") && texts.iter().all(|text| *text == texts[0]));
}

#[test]
fn results_follow_from_given_regions() {
    let ctx = &context();
    let text = function(ctx, |at, [_, _, x, ..]| {
        let (outside, region) = (at.insertion_point(), at.create_region());
        at.start_block(region, &[]);
        YieldOp::build(ctx, &[x]).create(at)?;
        at.set_insertion_point(outside);
        scf::ExecuteRegionOp::build(ctx).regions(&[region]).value(at).map(drop)
    });
    assert!(text.contains("scf.execute_region -> f32"), "{text}");
}

#[test]
fn a_function_is_a_declaration_unless_it_is_given_a_body() {
    let ctx = &context();
    let mut module = Module::new(ctx);
    let end = InsertPoint::End(module.body().unwrap().id());
    let at = &mut Rewriter::new(&mut module, end);
    let build = || FuncOp::build(ctx, ctx.name("f"), ctx.parse_type("(i8) -> ()").unwrap());
    let [declared, defined] = [build(), build().with_blocks()].map(|op| op.create(at).unwrap());
    assert!(at.op(declared).region(0).is_empty());
    let body = at.op(defined).region(0).id();
    at.start_block(body, &[Type::I8]);
    assert!(at.region(body).blocks().map(|block| block.arguments().len()).eq([1, 1]));

    at.set_insertion_point(end);
    assert!(build().create_with(at, |_, _, _| Err(Error::invalid("no"))).is_err());
    assert_eq!((at.insertion_point(), at.body().unwrap().ops().count()), (end, 2));
}
