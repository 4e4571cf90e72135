//! Computing on constants, be they scalars, splats or dense elements.

use ir_attrs::{Attr, Context, Float, FromElement, ToElement, Type, WideInt};

use crate::{Module, Op, Value};

/// Wider integers are not folded, so that each fold is quick.
const MAX_WIDTH: u32 = 4096;
/// Nor are more elements, unless all are equal: the context would keep every intermediate result.
const MAX_ELEMENTS: u64 = 1 << 16;

/// What a fold computes on: [`WideInt`] for integers and `index`, [`Float`], or `bool` for `i1`.
pub trait Number: sealed::Scalar + for<'c> FromElement<'c> + ToElement + Clone {}

impl Number for WideInt {}
impl Number for Float {}
impl Number for bool {}

mod sealed {
    use super::*;

    pub trait Scalar: Sized {
        fn from_scalar(ctx: &Context, attr: Attr) -> Option<Self>;
        fn into_scalar(self, ctx: &Context, ty: Type) -> Option<Attr>;
    }

    impl Scalar for WideInt {
        fn from_scalar(ctx: &Context, attr: Attr) -> Option<Self> {
            Some(attr.as_integer(ctx)?.value())
        }

        fn into_scalar(self, ctx: &Context, ty: Type) -> Option<Attr> {
            ctx.wide_integer_attr(ty, self).ok()
        }
    }

    impl Scalar for Float {
        fn from_scalar(ctx: &Context, attr: Attr) -> Option<Self> {
            attr.as_float(ctx)
        }

        fn into_scalar(self, ctx: &Context, ty: Type) -> Option<Attr> {
            (ty.as_float() == Some(self.format())).then(|| ctx.float_attr(self))
        }
    }

    impl Scalar for bool {
        fn from_scalar(_: &Context, attr: Attr) -> Option<Self> {
            attr.as_bool()
        }

        fn into_scalar(self, _: &Context, ty: Type) -> Option<Attr> {
            (ty == Type::I1).then_some(Attr::bool(self))
        }
    }
}

fn is_too_wide(ctx: &Context, ty: Type) -> bool {
    ty.element_type_or_self(ctx).bit_width().is_some_and(|width| width > MAX_WIDTH)
}

fn uniform_attr<T: Number>(ctx: &Context, attr: Attr) -> Option<T> {
    if is_too_wide(ctx, attr.ty(ctx)?) {
        return None;
    }
    T::from_scalar(ctx, attr).or_else(|| {
        attr.as_dense_elements(ctx)?;
        attr.as_elements(ctx)?.splat_value().ok()?
    })
}

/// The number that `value` is, or that all its elements are, if a constant defines it.
#[doc(alias = "m_ConstantInt", alias = "m_ConstantFloat")]
pub fn uniform<T: Number>(module: &Module<'_>, value: Value) -> Option<T> {
    uniform_attr(module.context(), module.constant_value(value)?)
}

/// The constant of type `ty` that is `number`, or whose elements all are. `None` if there is no
/// such attribute, as for a tensor of dynamic shape.
pub fn splat<T: Number>(ctx: &Context, ty: Type, number: T) -> Option<Attr> {
    match ty.as_shaped(ctx) {
        Some(_) => ctx.splat_elements(ty, number).ok(),
        None => number.into_scalar(ctx, ty),
    }
}

/// The one result of `op`, as [`compute`] gives it from its first `N` operands if they are constants.
#[doc(alias = "constFoldUnaryOp", alias = "constFoldBinaryOp", alias = "constFoldCastOp")]
pub fn elementwise<T: Number, U: Number, const N: usize>(
    op: Op<'_>,
    function: impl FnMut([T; N]) -> Option<U>,
) -> Option<Attr> {
    let mut inputs = [Attr::UNIT; N];
    for (index, input) in inputs.iter_mut().enumerate() {
        *input = op.constant_operand(index)?;
    }
    compute(op.context(), inputs, *op.result_types().first()?, function)
}

/// The constant of type `ty` that `function` makes of `inputs`, element by element. A scalar or a
/// splat stands for every element.
///
/// `None` if `function` gives none for some element, or the types do not suit. Also for integers of
/// more than 4,096 bits, and for more than 65,536 elements that differ.
pub fn compute<T: Number, U: Number, const N: usize>(
    ctx: &Context,
    inputs: [Attr; N],
    ty: Type,
    mut function: impl FnMut([T; N]) -> Option<U>,
) -> Option<Attr> {
    if is_too_wide(ctx, ty) {
        return None;
    }
    let uniform = inputs.map(|input| uniform_attr::<T>(ctx, input));
    if let Some(numbers) = all_present(uniform.clone()) {
        return splat(ctx, ty, function(numbers)?);
    }
    let count = ty.as_shaped(ctx)?.element_count().ok().filter(|&count| count <= MAX_ELEMENTS)?;
    let dense = inputs.map(|input| {
        input.as_dense_elements(ctx).filter(|dense| !is_too_wide(ctx, dense.ty()))?;
        input.as_elements(ctx).filter(|elements| elements.len() == count)
    });
    let results = (0..count).map(|index| {
        let number =
            |at: usize| uniform[at].clone().or_else(|| dense[at].as_ref()?.value(index).ok());
        function(all_present(std::array::from_fn(number))?)
    });
    ctx.dense_elements(ty, &results.collect::<Option<Vec<U>>>()?).ok()
}

fn all_present<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all are present")))
}
