//! `vector.from_elements` and `vector.to_elements`.

use ir_attrs::{Context, Dictionary, Error, ErrorKind, Result, Type};

use super::FromElementsOp;
use super::types::{element_count, vector_of};
use crate::checks::require;

/// The text of a `vector.to_elements` is short however many results it has.
const MAX_RESULTS: i64 = 1 << 16;

pub(super) fn verify_from(view: FromElementsOp<'_>) -> Result<()> {
    let (op, given) = (view.op(), view.elements().len());
    let fits = element_count(vector_of(op, view.dest())?) == Some(given as i64);
    require(op, fits, format_args!("needs an operand for each element, and has {given}"))
}

pub(super) fn infer(
    ctx: &Context,
    operands: &[Type],
    _: Dictionary,
    results: &mut Vec<Type>,
) -> Result<()> {
    let source = operands.first().and_then(|ty| ty.as_vector(ctx));
    let source = source.ok_or_else(|| Error::invalid("the operand must be a vector"))?;
    let count = element_count(source).filter(|&count| count <= MAX_RESULTS).ok_or_else(|| {
        let message = format!("a vector is taken apart into at most {MAX_RESULTS} elements");
        Error::new(ErrorKind::Unsupported, message)
    })?;
    results.extend((0..count).map(|_| source.element_type()));
    Ok(())
}
