//! Reading strides and an offset out of an affine map.

use smallvec::SmallVec;

use super::{StridedLayout, check_rank};
use crate::{Affine, AffineExpr, AffineExprView as View, AffineMap, AffineOp};
use crate::{Context, Dim, Error, ErrorKind, Result};

pub(super) fn strides_of_map(
    ctx: &Context,
    map: AffineMap,
    shape: &[Dim],
) -> Result<StridedLayout> {
    check_rank(map.dim_count(ctx) as usize, shape)?;
    if map.is_identity(ctx) {
        return Ok(StridedLayout::row_major(shape));
    }
    let &[position] = map.results(ctx) else {
        return Err(not_strided(format!("it has {} results, not one", map.results(ctx).len())));
    };
    let zero = ctx.affine(0);
    let mut terms = Terms { ctx, strides: SmallVec::from_elem(zero, shape.len()), offset: zero };
    terms.add(position.simplify(ctx), ctx.affine(1))?;
    let value = |sum: &Affine<'_>| Ok(Dim::from(sum.finish()?.simplify(ctx).as_constant(ctx)));
    let strides = terms.strides.iter().map(value).collect::<Result<SmallVec<[Dim; 6]>>>()?;
    Ok(StridedLayout::new(strides, value(&terms.offset)?))
}

fn not_strided(reason: String) -> Error {
    Error::new(ErrorKind::Unsupported, format!("the layout is not strided: {reason}"))
}

/// The factor of each dimension, and what is left over.
struct Terms<'c> {
    ctx: &'c Context,
    strides: SmallVec<[Affine<'c>; 6]>,
    offset: Affine<'c>,
}

impl<'c> Terms<'c> {
    /// Adds `expr * factor`, where the factor has no dimensions.
    fn add(&mut self, expr: AffineExpr, factor: Affine<'c>) -> Result<()> {
        let ctx = self.ctx;
        match expr.view(ctx) {
            View::Dim(position) => {
                let stride = &mut self.strides[position as usize];
                *stride = *stride + factor;
            }
            View::Symbol(_) | View::Constant(_) => self.offset = self.offset + factor * expr,
            View::Binary(AffineOp::Add, ..) => {
                let (first, sums) = expr.partial_sums(ctx);
                self.add(first, factor)?;
                sums.iter().try_for_each(|next| self.add(next.term, factor))?;
            }
            View::Binary(AffineOp::Mul, lhs, rhs) if lhs.is_symbolic(ctx) => {
                self.add(rhs, factor * lhs)?;
            }
            View::Binary(AffineOp::Mul, lhs, rhs) if rhs.is_symbolic(ctx) => {
                self.add(lhs, factor * rhs)?;
            }
            View::Binary(AffineOp::Mul, ..) => {
                return Err(not_strided("it multiplies two dimensions".into()));
            }
            View::Binary(op, ..) => {
                return Err(not_strided(format!("a `{}` is left after simplifying", op.name())));
            }
        }
        Ok(())
    }
}
