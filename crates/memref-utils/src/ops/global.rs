//! Global buffers.

use ir_attrs::{Attr, Result};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::{GetGlobalOp, GlobalOp};
use crate::ranked::Ranked;

pub(super) fn parse_type_and_value(
    p: &mut OpParser<'_, '_>,
    args: &mut ParsedArgs<'_>,
) -> Result<()> {
    let (ctx, start) = (p.context(), p.offset());
    let memref = Ranked::cast(ctx, p.ty()?).filter(|memref| memref.dynamic_sizes() == 0);
    let memref =
        memref.ok_or_else(|| p.error_at(start, "a global needs a memref of static shape"))?;
    args.set_attr(0, ctx.type_attr(memref.ty));
    if !p.eat("=") {
        return Ok(());
    }
    if p.eat_keyword("uninitialized") {
        args.set_attr(1, Attr::UNIT);
        return Ok(());
    }
    let start = p.offset();
    let tensor = ctx.tensor_type(memref.shape, memref.element_type(), None);
    let tensor = tensor.map_err(|error| p.error_at(start, error.message()))?;
    let value = p.attr_of_type(tensor)?;
    if value.as_elements(ctx).is_none() {
        return Err(p.error_at(start, "expected elements or `uninitialized`"));
    }
    args.set_attr(1, value);
    Ok(())
}

pub(super) fn print_type_and_value(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = args.op();
    let ty = args.attr(0).and_then(|ty| ty.as_type(op.context()));
    p.ty(ty.ok_or_else(|| op.error("has no type"))?);
    match args.attr(1) {
        None => {}
        Some(Attr::UNIT) => _ = p.text(" = uninitialized"),
        Some(value) => _ = p.text(" = ").attr_without_type(value),
    }
    Ok(())
}

pub(super) fn verify(op: GlobalOp<'_>) -> Result<()> {
    let ctx = op.context();
    let memref = Ranked::cast(ctx, op.type_()?).filter(|memref| memref.dynamic_sizes() == 0);
    let memref = memref.ok_or_else(|| op.error("needs a memref of static shape"))?;
    let Some(value) = op.initial_value()?.filter(|&value| value != Attr::UNIT) else {
        return Ok(());
    };
    let elements = value.as_elements(ctx);
    let elements =
        elements.ok_or_else(|| op.error("needs its initial value to be elements or unit"))?;
    if elements.element_type() != memref.element_type() || elements.shape() != memref.shape {
        let ty = elements.ty().display(ctx).brief();
        return Err(op.error(format_args!("cannot hold an initial value of type {ty}")));
    }
    Ok(())
}

pub(super) fn verify_use(op: GetGlobalOp<'_>) -> Result<()> {
    let Some(global) = op.expect_symbol(op.name_()?, "a global memref", GlobalOp::cast)? else {
        return Ok(());
    };
    match global.type_()? {
        ty if op.result_types() == [ty] => Ok(()),
        ty => Err(super::wrong_result(op.op(), ty, ", as its global has")),
    }
}
