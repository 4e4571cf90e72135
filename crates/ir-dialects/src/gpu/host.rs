//! What the host does between kernels: waiting for tokens, and managing device memory.

use ir_attrs::{Result, Type};
use ir_ops::def::{Effect, ParsedArgs, PrintedArgs, compatible_shapes};
use ir_ops::{Op, OpParser, OpPrinter, Operand, Value};
use smallvec::SmallVec;

use super::{AllocOp, AsyncToken, MemcpyOp};
use crate::checks::{require, require_count};

/// Reads `async [%a, %b]`, where both parts are optional. Also gives the type of a token.
pub(super) fn parse_dependencies(
    p: &mut OpParser<'_, '_>,
) -> Result<(Type, bool, SmallVec<[Operand; 4]>)> {
    let (is_async, mut dependencies) = (p.eat_keyword("async"), SmallVec::new());
    if p.is_at("[") {
        p.delimited_operands("[", "]", &mut dependencies)?;
    }
    Ok((p.context().intern_type(AsyncToken)?, is_async, dependencies))
}

pub(super) fn print_dependencies(p: &mut OpPrinter<'_>, is_async: bool, dependencies: &[Value]) {
    if is_async {
        p.text("async");
    }
    if !dependencies.is_empty() {
        p.text(if is_async { " [" } else { "[" });
        p.operands(dependencies);
        p.text("]");
    }
}

pub(super) fn parse_async(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (token, is_async, dependencies) = parse_dependencies(p)?;
    if is_async {
        args.push_type(0, token);
    }
    dependencies.into_iter().for_each(|dependency| args.push_operand(1, dependency));
    Ok(())
}

pub(super) fn print_async(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    print_dependencies(p, !args.values(0).is_empty(), args.values(1));
    Ok(())
}

/// The effects in the op's row. Waiting for a token counts as one more, on no buffer: other work
/// is ordered by it, so the op must stay even if its own buffer is dead.
pub(super) fn effects(op: Op<'_>, report: &mut dyn FnMut(Effect, Option<Value>)) {
    let Some(def) = op.info().map(|info| info.def()) else { return };
    for group in def.operands {
        for &value in op.operand_group(group.name).unwrap_or_default() {
            group.effects.iter().for_each(|&effect| report(effect, Some(value)));
        }
    }
    if let Some(alloc) = AllocOp::cast(op) {
        report(Effect::Allocate, Some(alloc.memref()));
    }
    if op.operand_group("asyncDependencies").is_some_and(|tokens| !tokens.is_empty()) {
        report(Effect::Write, None);
    }
}

pub(super) fn verify_alloc(view: AllocOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    let memref = op.result_types()[0].as_memref(ctx).ok_or_else(|| op.error("needs a memref"))?;
    let dynamic =
        memref.shape().unwrap_or_default().iter().filter(|size| size.is_dynamic()).count();
    require_count(op, "sizes", view.dynamic_sizes().len(), dynamic)?;
    let symbols = match memref.has_identity_layout(ctx) {
        true => 0,
        false => memref.layout_map(ctx).map_err(|error| op.locate(error))?.symbol_count(ctx),
    };
    require_count(op, "symbols", view.symbol_operands().len(), symbols as usize)
}

pub(super) fn verify_copy(view: MemcpyOp<'_>) -> Result<()> {
    let op = view.op();
    let memrefs =
        [view.dst(), view.src()].map(|it| op.module().value_type(it).as_memref(op.context()));
    let [Some(to), Some(from)] = memrefs else { return Err(op.error("needs two memrefs")) };
    require(op, to.element_type() == from.element_type(), "cannot change the element type")?;
    let fits = to.shape().zip(from.shape()).is_none_or(|(to, from)| compatible_shapes(to, from));
    require(op, fits, "needs memrefs whose shapes agree")
}
