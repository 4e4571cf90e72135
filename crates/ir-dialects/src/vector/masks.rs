//! The ops that make masks, and `vector.mask`, which applies one to the op inside it.

use ir_attrs::{Result, Type};
use ir_ops::interfaces::BuildInterface;
use ir_ops::syntax::control_flow::verify_flow;
use ir_ops::{Op, OpParser, OpPrinter, OpState};

use super::types::{axes_of, require_type, vector_type};
use super::{
    ConstantMaskOp, ContractionOp, CreateMaskOp, GatherOp, MaskOp, MultiDimReductionOp,
    OuterProductOp, ReductionOp, TransferReadOp, TransferWriteOp, YieldOp, contract, transfer,
};
use crate::checks::{require, require_count};

pub(super) static BUILD: BuildInterface = BuildInterface::new()
    .result_types(|op| op.yielded_types())
    .argument_types(|_, _| Some(Vec::new()));

pub(super) fn verify_create(view: CreateMaskOp<'_>) -> Result<()> {
    let op = view.op();
    require_count(op, "bounds", op.operands().len(), axes_of(op, view.result())?.len().max(1))
}

pub(super) fn verify_constant(view: ConstantMaskOp<'_>) -> Result<()> {
    let (op, bounds) = (view.op(), view.mask_dim_sizes()?);
    let axes = axes_of(op, view.result())?;
    require_count(op, "bounds", bounds.len(), axes.len().max(1))?;
    for (at, &bound) in bounds.iter().enumerate() {
        let (size, is_scalable) = axes.get(at).map_or((1, false), |it| (it.size, it.is_scalable));
        let is_inside = (0..=size).contains(&bound);
        require(op, is_inside, format_args!("has the bound {bound} for the size {size}"))?;
        let is_whole = !is_scalable || [0, size].contains(&bound);
        require(op, is_whole, "must set all of a scalable dimension, or none")?;
    }
    let is_consistent = !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0);
    require(op, is_consistent, "needs all bounds to be 0 if one is")
}

impl<'m> MaskOp<'m> {
    /// The op that is masked. An empty mask only yields values from outside.
    #[doc(alias = "getMaskableOp")]
    pub fn masked_op(self) -> Option<Op<'m>> {
        self.mask_region().entry()?.last_op()?.prev()
    }
}

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let mask = p.operand()?;
    let passthru = p.eat(",").then(|| p.operand()).transpose()?;
    let region = p.region(&[])?;
    if let Some(mut end) = p.missing_terminator(region, YieldOp::NAME) {
        if let Some(masked) = p.module().region(region).ops().next() {
            (end.operands, end.loc) = (masked.results().to_vec(), masked.loc());
        }
        p.append_terminator(region, end)?;
    }
    state.regions.push(region);
    p.attr_dict(state)?;
    let mask_type = p.colon_type()?;
    p.optional_arrow_types(&mut state.result_types)?;
    state.operands.push(p.resolve(mask, mask_type)?);
    if let Some(passthru) = passthru {
        let ty = state.result_types.first().ok_or_else(|| p.op_error(PASSTHRU_NEEDS_RESULT))?;
        state.operands.push(p.resolve(passthru, *ty)?);
    }
    Ok(())
}

const PASSTHRU_NEEDS_RESULT: &str = "needs one result for its `passthru` to fill";

pub(super) fn print(p: &mut OpPrinter<'_>, view: MaskOp<'_>) -> Result<()> {
    let op = view.op();
    let end = terminator(view)?;
    let shown = view.masked_op().unwrap_or(end);
    // The text has no place for the terminator after a masked op, nor for a `passthru`'s type.
    let hides_nothing = (shown == end || end.discardable_attributes().is_empty())
        && view
            .passthru()
            .is_none_or(|it| op.result_types().first() == Some(&op.module().value_type(it)));
    require(op, hides_nothing, "has no custom form")?;
    p.text(" ");
    p.operands(op.operands());
    p.text(" { ");
    p.inline_op(shown);
    p.text(" }");
    p.discardable_attr_dict(op);
    p.text(" : ").ty(op.operand_type(0));
    p.optional_arrow_types(op.result_types().iter().copied());
    Ok(())
}

/// The `vector.yield`, if the region holds it and at most one op, whose results it yields.
fn terminator(view: MaskOp<'_>) -> Result<Op<'_>> {
    let op = view.op();
    let end = view.mask_region().entry().and_then(|block| block.last_op());
    let end = end.filter(|end| end.name() == YieldOp::NAME);
    let end = end.ok_or_else(|| op.error("must end in `vector.yield`"))?;
    if let Some(masked) = end.prev() {
        require(op, masked.prev().is_none(), "can mask only one op")?;
        require(op, masked.results() == end.operands(), "must yield the results of its op")?;
    }
    Ok(end)
}

pub(super) fn verify(view: MaskOp<'_>) -> Result<()> {
    require_count(view.op(), "results", view.results().len(), terminator(view)?.operands().len())
}

pub(super) fn verify_masked(view: MaskOp<'_>) -> Result<()> {
    let Some(masked) = view.masked_op().filter(|it| !it.is_unrecognized()) else { return Ok(()) };
    let op = view.op();
    let wanted = mask_type(masked)?;
    let wanted = wanted.ok_or_else(|| op.error(format_args!("cannot mask `{}`", masked.name())))?;
    verify_flow(op, ("results", op.results()), ("results of its op", masked.results()))?;
    require_type(op, "mask", view.mask(), wanted)?;
    let Some(passthru) = view.passthru() else { return Ok(()) };
    let is_read = masked.name() == TransferReadOp::NAME;
    require(op, is_read, "takes a `passthru` only for `vector.transfer_read`")?;
    require_type(op, "`passthru`", passthru, op.result_types()[0])
}

/// The type of the mask for a valid op, if it can be masked.
fn mask_type(op: Op<'_>) -> Result<Option<Type>> {
    let transferred =
        |vector, map| Ok(transfer::mask_axes(op.context(), &axes_of(op, vector)?, map));
    let axes = if let Some(contraction) = ContractionOp::cast(op) {
        contract::iteration_space(contraction)
    } else if let Some(read) = TransferReadOp::cast(op) {
        transferred(read.vector(), read.permutation_map()?)
    } else if let Some(write) = TransferWriteOp::cast(op) {
        transferred(write.value_to_store(), write.permutation_map()?)
    } else if let Some(gather) = GatherOp::cast(op) {
        axes_of(op, gather.indices())
    } else if let Some(product) = OuterProductOp::cast(op) {
        axes_of(op, product.result())
    } else if matches!(op.name(), ReductionOp::NAME | MultiDimReductionOp::NAME) {
        axes_of(op, op.operand(0))
    } else {
        return Ok(None);
    };
    vector_type(op.context(), &axes?, Type::I1).map(Some)
}
