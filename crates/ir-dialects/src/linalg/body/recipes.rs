//! What the body of each named op computes, whatever the element types.

use ir_attrs::{Attr, Context, Error, Result, Type};
use ir_ops::def::{AttrValue, Enum};
use smallvec::SmallVec;

use super::{Node, Plan};
use crate::linalg::structured::element_of;
use crate::linalg::{BinaryFn, ElementwiseKind, IndexOp, TypeFn, UnaryFn};

/// `out` is the last argument. Those that convert do so to its type.
#[derive(Clone, Copy)]
pub(in crate::linalg) enum Recipe {
    /// `a`
    First,
    /// `a`, converted.
    Convert,
    /// `f(a)`
    Unary(UnaryFn),
    /// `f(a, b)`
    Binary(BinaryFn),
    /// `a ? b : c`
    Select,
    /// One of the last three, as the `kind` property says.
    ByKind,
    /// `out + a * b`, converted.
    Product,
    /// `out + (a - c) * (b - d)`, converted.
    Quantized,
    /// `f(out, a)`, converted.
    Pool(BinaryFn),
    /// A number between `a` and `b`, hashed from the seed `c` and the indices.
    Random,
}

impl Recipe {
    /// The recipe that `ByKind` stands for. The kinds count through the three sorts of function.
    pub fn resolved(self, ctx: &Context, property: impl Fn(&str) -> Option<Attr>) -> Result<Self> {
        let Self::ByKind = self else { return Ok(self) };
        let kind = property("kind").and_then(|kind| ElementwiseKind::from_attr(ctx, kind));
        let kind = kind.ok_or_else(|| Error::invalid("needs a `#linalg.elementwise_kind`"))?.bits();
        let binary = || BinaryFn::from_bits(kind - UnaryFn::DEF.cases().len() as u32);
        let function = UnaryFn::from_bits(kind).map(Self::Unary);
        Ok(function.or_else(|| binary().map(Self::Binary)).unwrap_or(Self::Select))
    }

    pub fn operand_count(self) -> usize {
        match self {
            Self::First | Self::Convert | Self::Unary(_) | Self::ByKind => 2,
            Self::Binary(_) | Self::Product | Self::Pool(_) => 3,
            Self::Select | Self::Random => 4,
            Self::Quantized => 5,
        }
    }

    /// The body for operands of these types. An error's message goes on from the op's name.
    pub fn plan(
        self,
        ctx: &Context,
        operands: impl ExactSizeIterator<Item = Type>,
        property: impl Fn(&str) -> Option<Attr>,
    ) -> Result<Plan<'_>> {
        let recipe = self.resolved(ctx, &property)?;
        let (wanted, given) = (recipe.operand_count(), operands.len());
        if wanted != given {
            return Err(Error::invalid(format!("needs {wanted} operands, not {given}")));
        }
        let arguments = operands.map(|ty| element_of(ctx, ty)).collect();
        let mut plan = Plan { ctx, arguments, steps: SmallVec::new(), yielded: 0 };
        let cast = property("cast").and_then(|cast| TypeFn::from_attr(ctx, cast));
        let result = recipe.write(&mut plan, cast.unwrap_or(TypeFn::CastSigned))?;
        let out = plan.arguments[wanted - 1];
        if result.ty != out {
            let [found, out] = [result.ty, out].map(|ty| ty.display(ctx).brief());
            return Err(Error::invalid(format!("computes {found}, but its output holds {out}")));
        }
        plan.yielded = result.position;
        Ok(plan)
    }

    fn write(self, plan: &mut Plan<'_>, cast: TypeFn) -> Result<Node> {
        let (a, b) = (plan.argument(0), plan.argument(1));
        let out = plan.argument(plan.arguments.len() - 1);
        let converted = |plan: &mut Plan<'_>, at| plan.convert(cast, plan.argument(at), out.ty);
        match self {
            Self::First | Self::ByKind => Ok(a),
            Self::Convert => converted(plan, 0),
            Self::Unary(function) => plan.unary(function, a),
            Self::Binary(function) => plan.binary(function, a, b),
            Self::Select => plan.select(a, b, plan.argument(2)),
            Self::Product | Self::Quantized => {
                let mut factor = |at| {
                    let value = converted(plan, at)?;
                    let Self::Quantized = self else { return Ok(value) };
                    let zero_point = converted(plan, at + 2)?;
                    plan.binary(BinaryFn::Sub, value, zero_point)
                };
                let (a, b) = (factor(0)?, factor(1)?);
                let product = plan.binary(BinaryFn::Mul, a, b)?;
                plan.binary(BinaryFn::Add, out, product)
            }
            Self::Pool(function) => {
                let is_unsigned = matches!(function, BinaryFn::MaxUnsigned | BinaryFn::MinUnsigned);
                let cast = if is_unsigned { TypeFn::CastUnsigned } else { cast };
                let value = plan.convert(cast, a, out.ty)?;
                plan.binary(function, out, value)
            }
            Self::Random => random(plan),
        }
    }
}

/// Two rounds of a linear congruential generator, scaled from the range of an `i32`.
fn random(plan: &mut Plan<'_>) -> Result<Node> {
    let ctx = plan.ctx;
    let [low, high, mut state, out] = [0, 1, 2, 3].map(|position| plan.argument(position));
    let integer = |plan: &mut Plan<'_>, value, ty| {
        let constant = plan.constant(ctx.i64_attr(value), Type::I64);
        plan.convert(TypeFn::CastSigned, constant, ty)
    };
    let index = |plan: &mut Plan<'_>, dim| {
        let property = (IndexOp::DIM.as_str(), ctx.i64_attr(dim));
        let index = plan.push_leaf(IndexOp::NAME, property, Type::INDEX);
        plan.convert(TypeFn::CastSigned, index, Type::I32)
    };
    let offset = integer(plan, i32::MAX.into(), Type::F64)?;
    let (column, row) = (index(plan, 1)?, index(plan, 0)?);
    for index in [row, column] {
        state = plan.binary(BinaryFn::Add, index, state)?;
        for (function, constant) in [(BinaryFn::Mul, 1_103_515_245), (BinaryFn::Add, 12_345)] {
            let constant = integer(plan, constant, Type::I32)?;
            state = plan.binary(function, state, constant)?;
        }
    }
    let signed = plan.convert(TypeFn::CastSigned, state, Type::F64)?;
    let unsigned = plan.binary(BinaryFn::Add, offset, signed)?;
    let width = plan.binary(BinaryFn::Sub, high, low)?;
    let inverse_range = plan.constant(ctx.float_attr(2.328_306_4e-10_f64), Type::F64);
    let scale = plan.binary(BinaryFn::Mul, width, inverse_range)?;
    let scaled = plan.binary(BinaryFn::Mul, unsigned, scale)?;
    let result = plan.binary(BinaryFn::Add, scaled, low)?;
    plan.convert(TypeFn::CastSigned, result, out.ty)
}
