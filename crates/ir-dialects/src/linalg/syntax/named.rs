//! The named ops, whose text leaves out their body and any maps that their name implies.

use ir_attrs::{Name, Result};
use ir_ops::{Loc, Op, OpParser, OpPrinter, OpState};
use smallvec::SmallVec;

use super::{Operands, attr_dict, print_operands, structured};
use crate::linalg::maps::{INDEXING_MAPS, MEMOIZED_MAPS, default_maps};
use crate::linalg::structured::{Kind, Loops};
use crate::linalg::{ElementwiseOp, body};

pub(in crate::linalg) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let kind = state.info().and_then(|info| info.interface::<Kind>());
    let Some(&Kind { loops, recipe: Some(recipe), .. }) = kind else {
        return Err(p.op_error("is not a named op"));
    };
    if let Loops::Elementwise = loops {
        p.expect_keyword("kind")?;
        p.expect("=")?;
        state.set_raw(ctx, ElementwiseOp::KIND, p.attr()?);
    }
    let has_maps = match loops {
        Loops::Contract => p.expect_keyword(INDEXING_MAPS).map(|()| true)?,
        Loops::Default(_) | Loops::Elementwise => p.eat_keyword(INDEXING_MAPS),
        _ => false,
    };
    if has_maps {
        p.expect("=")?;
        state.set_property(ctx.name(INDEXING_MAPS), p.attr()?);
    }
    let Operands { types, .. } = Operands::parse(p, state)?;
    attr_dict(p, state)?;
    p.optional_arrow_types(&mut state.result_types)?;

    let plan = recipe.plan(ctx, types.iter().copied(), |name| state.property(ctx.find_name(name)?));
    let plan = plan.map_err(|error| p.op_error(error.message()))?;
    state.regions.push(plan.parsed(p, Loc::UNKNOWN)?);
    if !has_maps && let Some(maps) = default_maps(ctx, loops, types.iter().copied())? {
        let name = ctx.name(INDEXING_MAPS);
        state.set_property(name, state.property(name).unwrap_or(maps));
    }
    Ok(())
}

pub(in crate::linalg) fn print(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let (view, ctx) = (structured(op)?, op.context());
    let loops = view.kind().loops;
    let has_own_maps = match (loops, op.discardable_attributes().get(ctx, MEMOIZED_MAPS)) {
        (Loops::Fixed(einsum), Some(maps)) => einsum.maps(ctx, op.properties())? != maps,
        _ => false,
    };
    if has_own_maps || !body::is_implied(view) {
        p.fall_back_to_generic();
        return Ok(());
    }
    let mut shown: &[&str] = &[MEMOIZED_MAPS];
    if let Loops::Default(_) | Loops::Contract = loops {
        shown = &[MEMOIZED_MAPS, INDEXING_MAPS];
    } else if let Loops::Elementwise = loops {
        shown = const { &[MEMOIZED_MAPS, INDEXING_MAPS, ElementwiseOp::KIND.as_str()] };
        op.property(shown[2]).into_iter().for_each(|kind| _ = p.text(" kind=").attr(kind));
    }
    if let Some(maps) = op.property(INDEXING_MAPS)
        && default_maps(ctx, loops, op.operand_types())? != Some(maps)
    {
        p.text(" indexing_maps = ").attr(maps);
    }
    let is_segments = op.elide(&[]);
    let is_shown = |name: Name| shown.iter().any(|it| it.as_bytes() == name.as_bytes(ctx));
    p.attr_dict(op, |name, value| is_segments(name, value) || is_shown(name));
    print_operands(p, view);
    p.optional_arrow_types(op.result_types().iter().copied());
    Ok(())
}

pub(in crate::linalg) fn parse_yield(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
) -> Result<()> {
    let (mut values, mut types) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new());
    p.operand_list(&mut values)?;
    p.attr_dict(state)?;
    if !values.is_empty() {
        p.expect(":")?;
        p.type_list(&mut types)?;
    }
    p.resolve_all(&values, &types, &mut state.operands)
}

pub(in crate::linalg) fn print_yield(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    if op.operands().is_empty() {
        p.discardable_attr_dict(op);
        return Ok(());
    }
    p.text(" ");
    p.operands(op.operands());
    p.discardable_attr_dict(op);
    p.text(" : ");
    p.value_types(op.operands());
    Ok(())
}
