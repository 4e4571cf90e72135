//! The ops that compute indices: `apply`, `min`, `max`, `linearize_index` and `delinearize_index`.

use ir_attrs::{AffineMap, Attr, Dim, Result, Type};

use super::operands::{
    parse_attr_as, parse_attributes, parse_exact_lists, parse_lists, print_applied, verify_count,
};
use super::scope::{Verdict, verified_roles};
use super::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineLinearizeIndexOp, AffineMaxOp, AffineMinOp,
};
use crate::{Op, OpParser, OpPrinter, OpState, Value};

pub(super) fn parse_apply(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let map = parse_attr_as(p, "an affine map", Attr::as_affine_map)?;
    let counts = (map.dim_count(ctx), map.symbol_count(ctx));
    parse_exact_lists(p, counts, &mut state.operands)?;
    state.set(ctx, AffineApplyOp::MAP, map)?;
    state.result_types.extend(map.results(ctx).iter().map(|_| Type::INDEX));
    parse_attributes(p, state)
}

macro_rules! printers {
    ($($view:ident $print:ident),*) => {$(
        pub(super) fn $print(p: &mut OpPrinter<'_>, view: $view<'_>) -> Result<()> {
            let (op, map) = (view.op(), view.map()?);
            p.text(" ");
            print_applied(p, map, map.dim_count(op.context()), op.operands());
            p.attr_dict(op, op.elide(&[$view::MAP.slot()]));
            Ok(())
        }
    )*};
}
printers!(AffineApplyOp print_apply, AffineMinOp print_min, AffineMaxOp print_max);

pub(super) fn verify_apply(view: AffineApplyOp<'_>) -> Result<()> {
    let (op, map) = (view.op(), view.map()?);
    verify_count(op, map, op.operands())?;
    let results = map.results(op.context()).len();
    if results != 1 {
        return Err(op.error(format_args!("needs a map with one result, not {results}")));
    }
    // Values with neither role are fine here, so that the op can be used outside affine loops.
    let symbols = op.operands().iter().enumerate().skip(map.dim_count(op.context()) as usize);
    for (index, &operand) in symbols {
        let roles = verified_roles(op, operand);
        if (roles.dim, roles.symbol) == (Verdict::Yes, Verdict::No) {
            return Err(op.error(format_args!(
                "cannot take operand {index} as a symbol: it varies with an affine loop"
            )));
        }
    }
    Ok(())
}

macro_rules! extremes {
    ($($view:ident $parse:ident $verify:ident),*) => {$(
        pub(super) fn $parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
            let map = parse_attr_as(p, "an affine map", Attr::as_affine_map)?;
            parse_lists(p, &mut state.operands)?;
            state.set(p.context(), $view::MAP, map)?;
            state.result_types.push(Type::INDEX);
            parse_attributes(p, state)
        }

        pub(super) fn $verify(view: $view<'_>) -> Result<()> {
            verify_extreme(view.op(), view.map()?)
        }
    )*};
}
extremes!(AffineMinOp parse_min verify_min, AffineMaxOp parse_max verify_max);

fn verify_extreme(op: Op<'_>, map: AffineMap) -> Result<()> {
    verify_count(op, map, op.operands())?;
    match map.results(op.context()) {
        [] => Err(op.error("needs a map with at least one result")),
        _ => Ok(()),
    }
}

/// The basis has a size for each index, except perhaps the outermost.
fn verify_basis(op: Op<'_>, indices: usize, basis: &[i64], dynamic: &[Value]) -> Result<()> {
    let sizes = basis.len();
    if indices != sizes && indices != sizes + 1 {
        let wanted = format_args!("{sizes} or {}", sizes + 1);
        return Err(
            op.error(format_args!("needs {wanted} indices for its basis, but has {indices}"))
        );
    }
    let (marked, given) =
        (basis.iter().filter(|&&size| Dim::new(size).is_dynamic()).count(), dynamic.len());
    if marked != given {
        return Err(op.error(format_args!(
            "has {marked} dynamic basis sizes, but {given} operands for them"
        )));
    }
    Ok(())
}

pub(super) fn verify_delinearize(op: AffineDelinearizeIndexOp<'_>) -> Result<()> {
    let basis = op.static_basis()?;
    verify_basis(op.op(), op.multi_index().len(), basis, op.dynamic_basis())?;
    match basis.iter().filter_map(|&size| Dim::new(size).get()).find(|&size| size < 1) {
        Some(size) => Err(op.error(format_args!("needs positive basis sizes, but has {size}"))),
        None => Ok(()),
    }
}

pub(super) fn verify_linearize(op: AffineLinearizeIndexOp<'_>) -> Result<()> {
    verify_basis(op.op(), op.multi_index().len(), op.static_basis()?, op.dynamic_basis())
}
