//! Sparse elements: values at listed positions, and zero elsewhere.

use smallvec::SmallVec;

use super::element::{Element, ElementType};
use super::interface::{flat_index, static_shape};
use super::{DenseElements, ElementsAttr};
use crate::context::hash_of;
use crate::{Attr, Context, Dim, Error, Result, Type};

/// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`. [`Attr::as_elements`] reads its values.
///
/// Where a position is listed twice, the first value counts.
#[doc(alias = "SparseElementsAttr")]
#[derive(Debug, PartialEq, Eq)]
pub struct SparseElements {
    ty: Type,
    indices: Attr,
    values: Attr,
    /// Row-major indices in order, each with the number of its value.
    order: Box<[(u64, u64)]>,
}

impl SparseElements {
    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The positions: dense `i64` elements, with a row for each value.
    pub fn indices(&self) -> Attr {
        self.indices
    }

    /// The values: dense elements of rank 1.
    pub fn values(&self) -> Attr {
        self.values
    }
}

impl ElementsAttr for SparseElements {
    fn ty(&self) -> Type {
        self.ty
    }

    fn element<'c>(&'c self, ctx: &'c Context, index: u64) -> Element<'c> {
        let values = ctx.resolve::<DenseElements>(self.values.0);
        match self.order.binary_search_by_key(&index, |&(flat, _)| flat) {
            Ok(found) => values.element(ctx, self.order[found].1),
            Err(_) => values.element.zero(),
        }
    }
}

impl Attr {
    /// The positions and values, if this is a sparse elements attribute.
    pub fn as_sparse_elements(self, ctx: &Context) -> Option<&SparseElements> {
        ctx.try_resolve(self.0)
    }
}

/// The dense attribute `attr` and its sizes, if its elements have the type `element`.
fn part<'c>(
    ctx: &'c Context,
    attr: Attr,
    element: Type,
    what: &str,
) -> Result<(&'c DenseElements, &'c [Dim])> {
    let found = attr.as_dense_elements(ctx).and_then(|dense| {
        let shaped = dense.ty().as_shaped(ctx).filter(|shaped| shaped.element_type() == element)?;
        Some((dense, shaped.shape()?))
    });
    found.ok_or_else(|| {
        Error::invalid(format!(
            "sparse {what} must be dense elements of type {}",
            element.display(ctx).brief()
        ))
    })
}

impl Context {
    /// Sparse elements of the shaped type `ty`. `values` is a dense list of `n` elements, and
    /// `indices` is dense `i64` with the shape `n x rank`, or `n` when the rank is 1.
    pub fn sparse_elements(&self, ty: Type, mut indices: Attr, mut values: Attr) -> Result<Attr> {
        let (shape, element, _) = static_shape(self, ty)?;
        let (positions, index_shape) = part(self, indices, Type::I64, "indices")?;
        let (list, value_shape) = part(self, values, element, "values")?;
        let rank = Dim::new(shape.len() as i64);
        let mut count = match (index_shape, value_shape) {
            (&[rows, columns], &[count]) if rows == count && columns == rank => list.len,
            (&[rows], &[count]) if rows == count && shape.len() == 1 => list.len,
            _ => {
                let [indices, values, ty] =
                    [positions.ty(), list.ty(), ty].map(|ty| ty.display(self).brief());
                return Err(Error::invalid(format!(
                    "{ty} needs a list of values and a position of {rank} indices for each, not {values} and {indices}"
                )));
            }
        };

        // Repeats of one entry print as one, and no entries print as nothing: keep what reads back.
        let one_position = positions.is_splat() || shape.is_empty();
        if count == 0 || (one_position && list.is_splat()) {
            count = count.min(1);
            let rows = Dim::new(count as i64);
            let repeat = |dense: &DenseElements, shape: &[Dim], element, present: bool| {
                let first = present.then(|| dense.element(self, 0));
                self.dense_elements(self.tensor_type(shape, element, None)?, first.as_slice())
            };
            indices = repeat(positions, &[rows, rank], Type::I64, count > 0 && !shape.is_empty())?;
            values = repeat(list, &[rows], element, count > 0)?;
        }

        let matches = |sparse: &SparseElements| {
            (sparse.ty, sparse.indices, sparse.values) == (ty, indices, values)
        };
        let make = || {
            let rows = if one_position { count.min(1) } else { count };
            let order = sorted_positions(self, shape, positions, rows)?;
            Ok((
                SparseElements { ty, indices, values, order },
                self.measure(10, [ty.0, indices.0, values.0])?,
            ))
        };
        self.intern(hash_of(&(ty, indices, values)), matches, make).map(Attr)
    }
}

fn sorted_positions(
    ctx: &Context,
    shape: &[Dim],
    positions: &DenseElements,
    rows: u64,
) -> Result<Box<[(u64, u64)]>> {
    let (rank, ty) = (shape.len() as u64, ElementType::real(Type::I64));
    let index = |at| <u64 as super::typed::Read>::read(positions.element(ctx, at), ty, ctx);
    let entry = |row| {
        let position: SmallVec<[u64; 8]> = (row * rank..(row + 1) * rank).map(index).collect();
        Ok((flat_index(shape, &position)?, row))
    };
    let mut order = (0..rows).map(entry).collect::<Result<Vec<_>>>()?;
    order.sort_unstable();
    order.dedup_by_key(|&mut (flat, _)| flat);
    Ok(order.into())
}
