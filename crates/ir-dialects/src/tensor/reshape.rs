//! The ops that keep the elements and change the type: casts, reshapes and `concat`.

use ir_attrs::{Dim, Result, Type};
use ir_ops::def::compatible_shapes;
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::syntax::reassociation::group_lengths;
use ir_ops::{Op, Value, Warning};
use memref_utils::index::{IndexList, collapsed_shape};

use super::{CollapseShapeOp, ConcatOp, ExpandShapeOp, ReshapeOp};
use super::{Ranked, verify_count, verify_same_element, wrong_shape};

impl ExpandShapeOp<'_> {
    /// For each dimension of the source, how many of the result it becomes.
    #[doc(alias = "getReassociationIndices")]
    pub fn groups(self) -> Result<IndexList<usize>> {
        group_lengths(self.op(), self.reassociation()?)
    }

    /// The sizes of the result, static and dynamic together.
    #[doc(alias = "getMixedOutputShape")]
    pub fn mixed_output_shape(self) -> Result<IndexList<MixedIndex>> {
        Ok(index_list::entries(self.static_output_shape()?, self.output_shape()).collect())
    }
}

impl CollapseShapeOp<'_> {
    /// For each dimension of the result, how many of the source it joins.
    #[doc(alias = "getReassociationIndices")]
    pub fn groups(self) -> Result<IndexList<usize>> {
        group_lengths(self.op(), self.reassociation()?)
    }
}

fn verify_compatible(op: Op<'_>) -> Result<()> {
    let types = [op.operand_type(0), op.result_types()[0]];
    match types.map(|ty| ty.as_shaped(op.context())?.shape()) {
        [Some(from), Some(to)] if !compatible_shapes(from, to) => {
            Err(op.type_error(types, "cannot change the rank or a static size"))
        }
        _ => Ok(()),
    }
}

pub(super) fn verify_cast(op: Op<'_>) -> Result<()> {
    verify_same_element(op, op.operand_type(0), op.result_types()[0])?;
    verify_compatible(op)
}

pub(super) fn verify_bitcast(op: Op<'_>) -> Result<()> {
    let types = [op.operand_type(0), op.result_types()[0]];
    let [from, to] = types.map(|ty| ty.element_type_or_self(op.context()).bit_width());
    if from != to {
        return Err(op.type_error(types, "cannot change the width of the elements"));
    }
    verify_compatible(op)
}

fn verify_groups(op: Op<'_>, expanded: Value, collapsed: Value, groups: &[usize]) -> Result<()> {
    let (expanded, collapsed) = (Ranked::of(op, expanded)?, Ranked::of(op, collapsed)?);
    verify_same_element(op, expanded.ty, collapsed.ty)?;
    if groups.len() > expanded.shape.len() {
        return Err(op.error("has more groups than dimensions to put in them"));
    }
    if groups.is_empty() && collapsed.shape.is_empty() {
        return Ok(());
    }
    let wanted = collapsed_shape(expanded.shape, groups);
    let wanted = wanted.map_err(|error| op.error(format_args!("has no valid type: {error}")))?;
    if *wanted != *collapsed.shape {
        return Err(wrong_shape(op, "collapsed tensor", &wanted, collapsed.shape));
    }
    Ok(())
}

/// MLIR lets a tensor of any size be reshaped to or from rank 0.
pub(super) fn warn_of_scalar(op: Op<'_>, warnings: &mut Vec<Warning>) {
    if let [Ok(a), Ok(b)] = [op.operand(0), op.result(0)].map(|value| Ranked::of(op, value))
        && let ([], other) | (other, []) = (a.shape, b.shape)
        && other.iter().any(|size| size.get().is_some_and(|size| size != 1))
    {
        warnings.push(op.warning("changes the number of elements"));
    }
}

pub(super) fn verify_collapse(op: CollapseShapeOp<'_>) -> Result<()> {
    verify_groups(op.op(), op.src(), op.result(), &op.groups()?)
}

pub(super) fn verify_expand(view: ExpandShapeOp<'_>) -> Result<()> {
    let (op, listed) = (view.op(), view.static_output_shape()?);
    let rank = Ranked::of(op, view.result())?.shape.len();
    index_list::verify(op, "output sizes", rank, listed, view.output_shape())?;
    verify_groups(op, view.result(), view.src(), &view.groups()?)
}

pub(super) fn verify_reshape(view: ReshapeOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    let types = [op.operand_type(0), op.result_types()[0]];
    verify_same_element(op, types[0], types[1])?;
    let Some(rank) = types[1].as_shaped(ctx).and_then(|it| it.rank()) else { return Ok(()) };
    let count = |ty: Type| ty.as_shaped(ctx)?.element_count().ok();
    if let [Some(from), Some(to)] = types.map(count)
        && from != to
    {
        return Err(op.error(format_args!("cannot turn {from} elements into {to}")));
    }
    let length = Ranked::of(op, view.shape())?.shape.first().and_then(|length| length.get());
    let length =
        length.ok_or_else(|| op.error("needs a static number of sizes for a ranked result"))?;
    verify_count(op, "sizes", rank, usize::try_from(length).unwrap_or(usize::MAX))
}

pub(super) fn verify_concat(view: ConcatOp<'_>) -> Result<()> {
    let (op, joined) = (view.op(), view.dim()?);
    let result = Ranked::of(op, view.result())?;
    let rank = result.shape.len();
    let Some(joined) = usize::try_from(joined).ok().filter(|&dim| dim < rank) else {
        return Err(op.error(format_args!("joins along dimension {joined}, but has rank {rank}")));
    };
    if view.inputs().is_empty() {
        return Err(op.error("needs at least one input"));
    }
    let mut wanted: IndexList<_> = std::iter::repeat_n(Dim::DYNAMIC, rank).collect();
    let mut total = Some(0i64);
    for &input in view.inputs() {
        let input = Ranked::of(op, input)?;
        verify_same_element(op, input.ty, result.ty)?;
        verify_count(op, "input dimensions", rank, input.shape.len())?;
        for (dim, (known, &size)) in wanted.iter_mut().zip(input.shape).enumerate() {
            if dim == joined {
                total = total.zip(size.get()).map(|(total, size)| total.saturating_add(size));
            } else if known.is_dynamic() {
                *known = size;
            } else if !size.is_dynamic() && *known != size {
                return Err(op.error(format_args!("has inputs that differ in dimension {dim}")));
            }
        }
    }
    wanted[joined] = total.into();
    if !compatible_shapes(&wanted, result.shape) {
        return Err(wrong_shape(op, "result", &wanted, result.shape));
    }
    Ok(())
}
