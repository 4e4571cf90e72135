//! `omp.loop_nest (%i) : i32 = (%a) to (%b) inclusive step (%c) collapse(2) tiles(4, 4) { .. }`

use ir_attrs::{Attr, Result, Type};
use ir_ops::{ArgumentSyntax, Op, OpParser, OpPrinter, OpState, RegionStyle};

use crate::data::clauses::{require, unfit};

const INCLUSIVE: &str = "loop_inclusive";
const COLLAPSE: &str = "collapse_num_loops";
const TILES: &str = "tile_sizes";

pub(super) fn parse<'c>(p: &mut OpParser<'_, 'c>, state: &mut OpState<'c>) -> Result<()> {
    let (ctx, mut variables) = (p.context(), Vec::new());
    p.list("(", ")", |p| p.argument(ArgumentSyntax::Name).map(|it| variables.push(it)))?;
    let ty = p.colon_type()?;
    variables.iter_mut().for_each(|variable| variable.ty = Some(ty));
    let bounds = |p: &mut OpParser<'_, 'c>, state: &mut OpState<'c>| {
        let mut operands = Vec::new();
        p.delimited_operands("(", ")", &mut operands)?;
        if operands.len() != variables.len() {
            return Err(p.op_error("needs two bounds and a step for each of its variables"));
        }
        p.resolve_each(&operands, ty, &mut state.operands)
    };
    p.expect("=")?;
    bounds(p, state)?;
    p.expect_keyword("to")?;
    bounds(p, state)?;
    if p.eat_keyword("inclusive") {
        state.set_property(ctx.name(INCLUSIVE), Attr::UNIT);
    }
    p.expect_keyword("step")?;
    bounds(p, state)?;
    if p.eat_keyword("collapse") {
        let count: i64 = p.delimited("(", ")", |p| p.integer())?;
        if count > 1 {
            state.set_property(ctx.name(COLLAPSE), ctx.i64_attr(count));
        }
    }
    if p.eat_keyword("tiles") {
        let mut sizes = Vec::<i64>::new();
        p.list("(", ")", |p| p.integer().map(|size| sizes.push(size)))?;
        state.set_property(ctx.name(TILES), ctx.dense_array(Type::I64, &sizes)?);
    }
    state.regions.push(p.region(&variables)?);
    p.attr_dict(state)
}

pub(super) fn print(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let (ctx, variables) = (op.context(), op.region(0).arguments());
    let ty = op.operand_types().next().ok_or_else(unfit)?;
    let mut types = op.operand_types().chain(op.module().types_of(variables));
    require(op.operands().len() == 3 * variables.len() && types.all(|other| other == ty))?;
    let collapse = op.property(COLLAPSE).map_or(Some(1), |count| count.as_i64(ctx));
    let collapse = collapse.filter(|&count| count >= 1).ok_or_else(unfit)?;
    let step = if op.property(INCLUSIVE).is_some() { " inclusive step (" } else { " step (" };

    p.text(" (");
    p.operands(variables);
    p.text(") : ").ty(ty);
    for (opening, values) in
        [" = (", " to (", step].iter().zip(op.operands().chunks(variables.len()))
    {
        p.text(opening);
        p.operands(values);
        p.text(")");
    }
    if collapse > 1 {
        p.text(" collapse(").integer(collapse).text(")");
    }
    if let Some(sizes) = op.property(TILES) {
        p.text(" tiles(");
        let sizes = sizes.as_dense_array_slice::<i64>(ctx).ok_or_else(unfit)?;
        p.separated(sizes, |p, &size| _ = p.integer(size));
        p.text(")");
    }
    p.text(" ");
    p.region(op.region(0), RegionStyle::BODY);
    p.discardable_attr_dict(op);
    Ok(())
}
