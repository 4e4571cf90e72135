//! `vector.print` through `printf`, with the text that MLIR's runner library writes.

use ir_attrs::{Error, Result, Signedness, Type};
use ir_dialects::llvm::ICmpPredicate;
use ir_dialects::vector::{PrintOp, PrintPunctuation};
use ir_ops::{Matched, Value};

use crate::lower::patterns::{Lowering, require_flat};
use crate::lower::types::is_small_float;

pub(super) fn lower(l: &mut Lowering<'_, '_, '_>, op: Matched<PrintOp>) -> Result<()> {
    let view = op.view(l);
    let (source, text, punctuation) = (view.source(), view.string_literal()?, view.punctuation()?);
    if let Some(source) = source {
        print_value(l, source)?;
    }
    let end: &[u8] = match (text, punctuation) {
        (Some(text), _) => text.as_bytes(l.ctx),
        (_, PrintPunctuation::NewLine) => b"\n",
        (_, PrintPunctuation::Comma) => b", ",
        (_, PrintPunctuation::Open) => b"( ",
        (_, PrintPunctuation::Close) => b" )",
        _ => return Ok(()),
    };
    print_text(l, end)
}

fn printf(l: &mut Lowering<'_, '_, '_>, format: &str, argument: Value) -> Result<()> {
    let format = l.string(format.as_bytes())?;
    l.call_variadic("printf", &[format], Some(&[argument]), Some(Type::I32)).map(drop)
}

/// The text is never the format, so it may hold `%`.
fn print_text(l: &mut Lowering<'_, '_, '_>, text: &[u8]) -> Result<()> {
    let text = l.string(text)?;
    printf(l, "%s", text)
}

fn print_value(l: &mut Lowering<'_, '_, '_>, source: Value) -> Result<()> {
    let (element, value) = (l.value_type(source).element_type_or_self(l.ctx), l.converted(source)?);
    let ty = require_flat(l, l.value_type(value))?;
    if ty.as_vector(l.ctx).is_none() {
        return print_number(l, value, element);
    }
    print_text(l, b"( ")?;
    let (length, nothing, comma) = (l.length(ty)?, l.string(b"")?, l.string(b", ")?);
    let round = l.open_loop(length, &[])?;
    let is_first = l.compare_to(ICmpPredicate::Eq, round.counter, 0)?;
    let (separator, lane) = (l.select(is_first, nothing, comma)?, l.lane(value, round.counter)?);
    printf(l, "%s", separator)?;
    print_number(l, lane, element)?;
    l.close_loop(round, &[])?;
    print_text(l, b" )")
}

/// `ty` is the builtin type that `value` had.
fn print_number(l: &mut Lowering<'_, '_, '_>, value: Value, ty: Type) -> Result<()> {
    if !ty.is_number() || is_small_float(ty) || ty.bit_width() > Some(64) {
        return Err(Error::invalid(format!("C cannot print {}", ty.display(l.ctx).brief())));
    }
    let is_signed =
        ty.as_integer().is_some_and(|it| it.width() > 1 && it.signedness() != Signedness::Unsigned);
    let (format, argument) = match ty.as_float() {
        Some(_) => ("%g", l.resize_float(value, Type::F64)?),
        None if is_signed => ("%lld", l.resize_signed(value, Type::I64)?),
        None => ("%llu", l.resize_unsigned(value, Type::I64)?),
    };
    printf(l, format, argument)
}
