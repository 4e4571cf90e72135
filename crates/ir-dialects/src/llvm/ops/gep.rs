//! `llvm.getelementptr`, whose indices are constants and values in one list.

use ir_attrs::{Context, Result, Type};
use ir_ops::def::{Builder, Directive, ParsedArgs, PrintedArgs};
use ir_ops::interfaces::BuildInterface;
use ir_ops::{OpParser, OpPrinter, Value};
use llvm_dl::{ArrayType, StructType};
use smallvec::SmallVec;

use super::unfit;
use crate::llvm::{GEPNoWrapFlags, GEPOp};

/// Among the constants, it stands for the next operand.
const DYNAMIC: i32 = i32::MIN;

pub(super) const INDICES: Directive = Directive::new("GEPIndices", parse_indices, print_indices);

/// A vector among the operands makes the result one.
pub(super) static BUILD: BuildInterface = BuildInterface::new().result_types(|op| {
    let (ctx, base) = (op.context(), *op.operand_types("base")?.first()?);
    let mut operands = op.operand_types("dynamicIndices")?.into_iter();
    let vector = operands.find(|ty| ty.as_vector(ctx).is_some());
    let spread = |ty: Type| ty.with_element_type(ctx, base.element_type_or_self(ctx)).ok();
    Some(vec![vector.map_or(Some(base), spread)?])
});

/// An index of a [`GEPOp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "GEPArg")]
pub enum GEPIndex {
    /// A number other than `i32::MIN`. The field of a struct is always chosen by one.
    Constant(i32),
    /// One of the op's operands.
    Dynamic(Value),
}

impl<'m> GEPOp<'m> {
    /// Starts the op that steps from `base` over values of `element`, and then into one.
    pub fn build_with<'c>(
        ctx: &'c Context,
        base: Value,
        element: Type,
        indices: &[GEPIndex],
    ) -> Builder<'c, GEPOp<'static>> {
        let (mut constants, mut values) = (Vec::new(), Vec::new());
        for &index in indices {
            constants.push(match index {
                GEPIndex::Constant(constant) => constant,
                GEPIndex::Dynamic(value) => {
                    values.push(value);
                    DYNAMIC
                }
            });
        }
        GEPOp::build(ctx, base, &values, &constants, element)
    }

    /// The indices, in order.
    ///
    /// # Errors
    ///
    /// If the op has not one operand for each that is dynamic.
    pub fn indices(self) -> Result<impl Iterator<Item = GEPIndex> + Clone + use<'m>> {
        let (constants, mut values) = (self.raw_constant_indices()?, self.dynamic_indices().iter());
        let (wanted, given) = (constants.iter().filter(|&&it| it == DYNAMIC).count(), values.len());
        if wanted != given {
            return Err(
                self.error(format_args!("has {wanted} dynamic indices, but {given} operands"))
            );
        }
        Ok(constants.iter().filter_map(move |&constant| match constant {
            DYNAMIC => values.next().copied().map(GEPIndex::Dynamic),
            _ => Some(GEPIndex::Constant(constant)),
        }))
    }
}

fn parse_indices(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let mut constants = SmallVec::<[i32; 8]>::new();
    while constants.is_empty() || p.eat(",") {
        let operand = p.optional_operand()?;
        constants.push(if operand.is_some() { DYNAMIC } else { p.integer()? });
        operand.into_iter().for_each(|operand| args.push_operand(0, operand));
    }
    args.set_attr(1, p.context().dense_array(Type::I32, &constants)?);
    Ok(())
}

fn print_indices(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = GEPOp::__wrap(args.op());
    if op.raw_constant_indices()?.is_empty() {
        return Err(op.error("has no index, and its custom syntax needs one"));
    }
    p.separated(op.indices()?, |p, index| match index {
        GEPIndex::Constant(constant) => _ = p.integer(constant),
        GEPIndex::Dynamic(value) => p.operand(value),
    });
    Ok(())
}

pub(super) fn verify(op: GEPOp<'_>) -> Result<()> {
    let (ctx, flags, mut ty) = (op.context(), op.no_wrap_flags()?, op.elem_type()?);
    if flags == GEPNoWrapFlags::INBOUNDS_FLAG {
        return Err(op.error("needs `inbounds` in place of `inbounds_flag`, which is half of it"));
    }
    // The first index steps over whole values.
    for (place, index) in op.indices()?.enumerate().skip(1) {
        let refusal = |fault| unfit(op.op(), format_args!("needs index {place} {fault}"), ty);
        ty = match (ty.downcast::<StructType>(ctx), index) {
            (Some(structure), GEPIndex::Constant(number)) => {
                let field = usize::try_from(number).ok().and_then(|it| structure.fields()?.get(it));
                *field.ok_or_else(|| refusal("to be the number of a field of"))?
            }
            (Some(_), _) => return Err(refusal("to be a constant, as it picks a field of")),
            (None, _) => {
                let lane = || Some(ty.as_vector(ctx)?.element_type());
                let element = ty.downcast(ctx).map(ArrayType::element_type).or_else(lane);
                element.ok_or_else(|| refusal("to lead into a struct, array or vector, not"))?
            }
        };
    }
    Ok(())
}
