//! Allocations and their scopes.

use ir_attrs::Result;
use ir_ops::def::Traits;
use ir_ops::syntax::control_flow::verify_flow;
use ir_ops::{Op, OpParser, OpPrinter, OpState, RegionStyle, Value};

use super::{AllocOp, AllocaOp, AllocaScopeOp, AllocaScopeReturnOp, ReallocOp};
use super::{verify_count, verify_identity, verify_same_element, verify_same_space};
use crate::ranked::Ranked;

fn verify_operands(op: Op<'_>, sizes: &[Value], symbols: &[Value]) -> Result<()> {
    let (ctx, memref) = (op.context(), Ranked::of(op, op.result(0))?);
    verify_count(op, "dynamic sizes", memref.dynamic_sizes(), sizes.len())?;
    let wanted = if memref.is_identity() {
        0
    } else if let Ok(map) = memref.layout_map(ctx) {
        map.symbol_count(ctx) as usize
    } else {
        // An unknown dialect's layout may take any number.
        return Ok(());
    };
    verify_count(op, "symbols for its layout", wanted, symbols.len())
}

pub(super) fn verify_alloc(op: AllocOp<'_>) -> Result<()> {
    verify_operands(op.op(), op.dynamic_sizes(), op.symbol_operands())
}

pub(super) fn verify_alloca(op: AllocaOp<'_>) -> Result<()> {
    let mut outer = std::iter::successors(op.parent(), |op| op.parent());
    if !outer.any(|outer| outer.might_have_trait(Traits::ALLOCATION_SCOPE)) {
        return Err(op.error("must be inside an allocation scope, such as a function"));
    }
    verify_operands(op.op(), op.dynamic_sizes(), op.symbol_operands())
}

pub(super) fn verify_realloc(view: ReallocOp<'_>) -> Result<()> {
    let op = view.op();
    let (source, result) = (Ranked::of(op, view.source())?, Ranked::of(op, view.result())?);
    verify_identity(op, "source", &source)?;
    verify_identity(op, "result", &result)?;
    verify_same_space(op, &source, &result)?;
    verify_same_element(op, &source, &result)?;
    let given = usize::from(view.dynamic_result_size().is_some());
    verify_count(op, "dynamic sizes", result.dynamic_sizes(), given)
}

pub(super) fn parse_scope(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    p.optional_arrow_types(&mut state.result_types)?;
    let body = p.region(&[])?;
    p.ensure_terminator(body, AllocaScopeReturnOp::NAME)?;
    state.regions.push(body);
    p.attr_dict(state)
}

pub(super) fn print_scope(p: &mut OpPrinter<'_>, op: AllocaScopeOp<'_>) -> Result<()> {
    let has_results = !op.results().is_empty();
    p.text(" ");
    if has_results {
        p.text(" -> (");
        p.value_types(op.results());
        p.text(")");
    }
    p.text(" ");
    p.region(op.body_region(), RegionStyle::BODY.with_terminators(has_results));
    p.attr_dict(op.op(), |_, _| false);
    Ok(())
}

pub(super) fn verify_scope(op: AllocaScopeOp<'_>) -> Result<()> {
    let last = op.body_region().entry().and_then(|block| block.last_op());
    let returned = last.map_or(&[][..], Op::operands);
    verify_flow(op.op(), ("returned values", returned), ("results", op.results()))
}
