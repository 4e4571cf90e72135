//! `constant dense<1> : tensor<i32>`, or the generic pieces if the result has another type.

use ir_attrs::{Result, TypeKind};
use ir_ops::{Namer, OpParser, OpPrinter, OpState};

use super::signatures::{parse_function_type, print_function_type};
use crate::stablehlo::ConstantOp;

pub fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    if p.eat("(") {
        p.expect(")")?;
        if p.peek() == b'<' {
            let properties = p.delimited("<", ">", |p| p.dictionary())?;
            properties.entries(ctx).iter().for_each(|it| state.set_property(it.name, it.value));
        }
        p.attr_dict(state)?;
        return parse_function_type(p, &[], state);
    }
    let others = p.optional_dictionary()?;
    if !others.is_empty() {
        if others.get(ctx, ConstantOp::VALUE.as_str()).is_some() {
            return Err(p.op_error("is given two values"));
        }
        state.add_attributes(ctx, others);
    }
    let (start, value) = (p.offset(), p.attr()?);
    state.result_types.push(value.ty(ctx).ok_or_else(|| p.error_at(start, "expected elements"))?);
    state.set_raw(ctx, ConstantOp::VALUE, value);
    Ok(())
}

pub fn print(p: &mut OpPrinter<'_>, op: ConstantOp<'_>) -> Result<()> {
    let value = ConstantOp::VALUE.raw(op).ok_or_else(super::unfit)?;
    if value.ty(op.context()) == Some(op.result_types()[0]) {
        p.discardable_attr_dict(*op);
        p.text(" ").attr(value);
    } else {
        p.text("() <").attr(op.properties()).text(">");
        p.discardable_attr_dict(*op);
        p.text(" : ");
        print_function_type(p, *op);
    }
    Ok(())
}

pub fn name(op: ConstantOp<'_>, namer: &mut Namer) {
    let element = op.result_types()[0].element_type_or_self(op.context());
    namer.name(op.output(), if element.kind() == TypeKind::Integer { "c" } else { "cst" });
}
