//! A pattern for each op that is lowered.

mod arith;
mod c_interface;
mod complex;
mod control;
mod elementwise;
mod floats;
mod func;
mod math;
mod memref;
mod vector;

use ir_attrs::{Error, Result, Type};
use ir_ops::def::{OpDef, OpKind};
use ir_ops::{Conversion, Converter, Matched, OpId, Value};
use llvm_dl::ArrayType;

pub(super) use self::c_interface::ATTRIBUTE as C_INTERFACE;
pub(super) use self::func::{LINKAGE, lowered_signature, may_be_variadic};
use super::lowering::Lowering;
use super::types::is_small_float;
use super::{State, Values, blame};

pub(super) fn add_all(conversion: &mut Conversion<'_, State>) {
    control::add_structured(conversion);
    let patterns = &mut Patterns(conversion);
    for add in [
        elementwise::add,
        arith::add,
        floats::add,
        math::add,
        complex::add,
        control::add,
        func::add,
        memref::add,
        vector::add,
    ] {
        add(patterns);
    }
}

/// What a pattern gives for the results of its op.
trait Results {
    fn into_values(self) -> Values;
}

impl Results for () {
    fn into_values(self) -> Values {
        Values::new()
    }
}

impl Results for Value {
    fn into_values(self) -> Values {
        Values::from_slice(&[self])
    }
}

impl Results for [Value; 2] {
    fn into_values(self) -> Values {
        Values::from_slice(&self)
    }
}

impl Results for Values {
    fn into_values(self) -> Values {
        self
    }
}

/// Takes patterns that either give the values which replace their op, or say why there are none.
struct Patterns<'r, 'c>(&'r mut Conversion<'c, State>);

impl<'c> Patterns<'_, 'c> {
    fn add<O: OpKind, R: Results>(
        &mut self,
        lower: impl Fn(&mut Lowering<'_, '_, '_>, Matched<O>) -> Result<R> + 'c,
    ) -> &mut Self {
        self.0.add(move |cv: &mut Converter<'_, 'c, State>, op: Matched<O>| {
            let results = lower(&mut Lowering::new(cv), op);
            replace(cv, op.id(), results.map(R::into_values))
        });
        self
    }

    fn add_for<R: Results>(
        &mut self,
        rows: &[&'static OpDef],
        lower: impl Fn(&mut Lowering<'_, '_, '_>, OpId) -> Result<R> + 'c,
    ) -> &mut Self {
        self.0.add_for(rows, move |cv, op| {
            let results = lower(&mut Lowering::new(cv), op);
            replace(cv, op, results.map(R::into_values))
        });
        self
    }
}

fn replace(cv: &mut Converter<'_, '_, State>, op: OpId, results: Result<Values>) -> Result<()> {
    let results = results.map_err(|error| blame(cv.op(op), error))?;
    cv.replace_op(op, &results)
}

/// Fails on the LLVM type of a vector that has several dimensions.
fn require_flat(l: &Lowering<'_, '_, '_>, ty: Type) -> Result<Type> {
    match ty.downcast::<ArrayType>(l.ctx) {
        Some(_) => Err(Error::invalid("its vectors have more than one dimension")),
        None => Ok(ty),
    }
}

/// The converted operands and the type of the first result, of an op on numbers and flat vectors.
fn flat_parts(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<(Values, Type)> {
    let (operands, ty) = (l.operands(op)?, l.result_type(op)?);
    operands.iter().try_for_each(|&value| require_flat(l, l.value_type(value)).map(drop))?;
    Ok((operands, require_flat(l, ty)?))
}

/// As [`flat_parts`], for an op that computes with the numbers.
fn numeric_parts(l: &mut Lowering<'_, '_, '_>, id: OpId) -> Result<(Values, Type)> {
    let (ctx, op) = (l.ctx, l.op(id));
    let types = op.operand_types().chain(op.result_types().iter().copied());
    let small = types.map(|ty| ty.element_type_or_self(ctx)).find(|&ty| is_small_float(ty));
    match small {
        Some(ty) => Err(Error::invalid(format!("LLVM cannot compute with {}", ty.display(ctx)))),
        None => flat_parts(l, id),
    }
}

/// Gives `to` the discardable attributes of `from`.
fn copy_attributes(l: &mut Lowering<'_, '_, '_>, from: OpId, to: OpId) -> Result<()> {
    let entries = l.op(from).discardable_attributes().entries(l.ctx);
    entries.iter().try_for_each(|entry| l.set_attribute(to, entry.name, entry.value))
}
