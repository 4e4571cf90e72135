//! The views that rearrange dimensions: `expand_shape`, `collapse_shape`, `reshape`, `transpose`.

use ir_attrs::{Result, Type};
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::syntax::reassociation::group_lengths;
use ir_ops::{Op, OpParser, OpPrinter, OpState};

use super::{CollapseShapeOp, ExpandShapeOp, ReshapeOp, TransposeOp};
use super::{blame, collapsed_type, expanded_type, memref_of, transposed_type, wrong_result};
use super::{verify_count, verify_identity, verify_same_element};
use crate::index::IndexList;
use crate::ranked::Ranked;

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

fn verify_result(op: Op<'_>, wanted: Result<Type>) -> Result<()> {
    match wanted.map_err(blame(op))? {
        wanted if op.result_types() == [wanted] => Ok(()),
        wanted => Err(wrong_result(op, wanted, "")),
    }
}

pub(super) fn verify_collapse(view: CollapseShapeOp<'_>) -> Result<()> {
    let (op, groups) = (view.op(), view.groups()?);
    let source = Ranked::of(op, view.src())?;
    if groups.len() > source.rank() {
        return Err(op.error("cannot raise the rank"));
    }
    verify_result(op, collapsed_type(op.context(), source.ty, &groups))
}

pub(super) fn verify_expand(view: ExpandShapeOp<'_>) -> Result<()> {
    let op = view.op();
    let (source, result) = (Ranked::of(op, view.src())?, Ranked::of(op, view.result())?);
    if source.rank() > result.rank() {
        return Err(op.error("cannot lower the rank"));
    }
    verify_result(op, expanded_type(op.context(), source.ty, result.shape, &view.groups()?))?;
    let listed = view.static_output_shape()?;
    index_list::verify(op, "output sizes", result.rank(), listed, view.output_shape())?;
    let mut sizes = result.shape.iter().zip(listed);
    match sizes.position(|(size, &listed)| size.get().is_some_and(|size| size != listed)) {
        Some(dim) => {
            Err(op.error(format_args!("lists another size than its type's for dimension {dim}")))
        }
        None => Ok(()),
    }
}

pub(super) fn verify_reshape(view: ReshapeOp<'_>) -> Result<()> {
    let op = view.op();
    let (source, result) = (memref_of(op, view.source())?, memref_of(op, view.result())?);
    verify_same_element(op, source, result)?;
    verify_identity(op, "source", source)?;
    verify_identity(op, "result", result)?;
    let Some(shape) = result.shape() else { return Ok(()) };
    let length = Ranked::of(op, view.shape())?.shape.first().and_then(|length| length.get());
    let length =
        length.ok_or_else(|| op.error("needs a static number of sizes for a ranked result"))?;
    verify_count(op, "sizes", shape.len(), usize::try_from(length).unwrap_or(usize::MAX))
}

pub(super) fn parse_transpose(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let source = p.operand()?;
    let permutation = p.affine_map()?;
    p.attr_dict(state)?;
    state.set(p.context(), TransposeOp::PERMUTATION, permutation)?;
    let ty = p.colon_type()?;
    state.operands.push(p.resolve(source, ty)?);
    p.expect_keyword("to")?;
    state.result_types.push(p.ty()?);
    Ok(())
}

pub(super) fn print_transpose(p: &mut OpPrinter<'_>, op: TransposeOp<'_>) -> Result<()> {
    p.text(" ");
    p.operand(op.in_());
    p.text(" ").display(op.permutation()?.display(op.context()));
    p.attr_dict(op.op(), op.elide(&[TransposeOp::PERMUTATION.slot()]));
    p.text(" : ").ty(op.operand_type(0)).text(" to ").ty(op.result_types()[0]);
    Ok(())
}

pub(super) fn verify_transpose(view: TransposeOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    let wanted =
        transposed_type(ctx, op.operand_type(0), view.permutation()?).map_err(blame(op))?;
    let (wanted, result) = (Ranked::new(ctx, wanted)?, Ranked::of(op, view.result())?);
    // Any spelling of the same strides will do, but MLIR lets only static ones be implicit, and
    // not those of `strided<[1]>`.
    let same = wanted.reshaped(wanted.shape, None)? == result.reshaped(result.shape, None)?
        && wanted.strided().ok() == result.strided().ok()
        && (result.layout().is_some() || wanted.strided()?.is_static() && !wanted.is_identity());
    if same { Ok(()) } else { Err(wrong_result(op, wanted.ty, "")) }
}
