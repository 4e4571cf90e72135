//! The ops that make a tensor from sizes and elements, and those that reach one element.

use ir_attrs::{Dim, Result, Type};
use ir_ops::interfaces::BuildInterface;
use ir_ops::syntax::control_flow::verify_same_types;
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::{Block, Op, Value};
use memref_utils::index::IndexList;

use super::{EmptyOp, ExtractOp, FromElementsOp, GenerateOp, InsertOp, PadOp, SplatOp, YieldOp};
use super::{Ranked, verify_count};

/// The body takes an index for each dimension.
pub(super) static BUILD_BODY: BuildInterface = BuildInterface::new().argument_types(|op, _| {
    Some(vec![Type::INDEX; op.result_types().first()?.as_shaped(op.context())?.rank()?])
});

impl EmptyOp<'_> {
    /// The sizes, static and dynamic together.
    #[doc(alias = "getMixedSizes")]
    pub fn mixed_sizes(self) -> Result<IndexList<MixedIndex>> {
        let shape = Ranked::of(self.op(), self.result())?.shape;
        let statics: IndexList<_> = shape.iter().map(|size| size.to_raw()).collect();
        Ok(index_list::entries(&statics, self.dynamic_sizes()).collect())
    }
}

impl PadOp<'_> {
    /// The padding before each dimension, static and dynamic together.
    #[doc(alias = "getMixedLowPad")]
    pub fn mixed_low(self) -> Result<IndexList<MixedIndex>> {
        Ok(index_list::entries(self.static_low()?, self.low()).collect())
    }

    /// The padding after each dimension, static and dynamic together.
    #[doc(alias = "getMixedHighPad")]
    pub fn mixed_high(self) -> Result<IndexList<MixedIndex>> {
        Ok(index_list::entries(self.static_high()?, self.high()).collect())
    }
}

fn verify_dynamic_sizes(op: Op<'_>, sizes: &[Value]) -> Result<()> {
    let dynamic = Ranked::of(op, op.result(0))?.shape.iter().filter(|size| size.is_dynamic());
    verify_count(op, "dynamic sizes", dynamic.count(), sizes.len())
}

pub(super) fn verify_empty(op: EmptyOp<'_>) -> Result<()> {
    verify_dynamic_sizes(op.op(), op.dynamic_sizes())
}

pub(super) fn verify_splat(op: SplatOp<'_>) -> Result<()> {
    verify_dynamic_sizes(op.op(), op.dynamic_sizes())
}

pub(super) fn verify_generate(op: GenerateOp<'_>) -> Result<()> {
    verify_dynamic_sizes(op.op(), op.dynamic_extents())
}

fn verify_indices(op: Op<'_>, tensor: Value, indices: &[Value]) -> Result<()> {
    verify_count(op, "indices", Ranked::of(op, tensor)?.shape.len(), indices.len())
}

pub(super) fn verify_extract(op: ExtractOp<'_>) -> Result<()> {
    verify_indices(op.op(), op.tensor(), op.indices())
}

pub(super) fn verify_insert(op: InsertOp<'_>) -> Result<()> {
    verify_indices(op.op(), op.dest(), op.indices())
}

pub(super) fn verify_from_elements(view: FromElementsOp<'_>) -> Result<()> {
    let op = view.op();
    let result = Ranked::of(op, view.result())?;
    let count = result.ty.as_shaped(op.context()).and_then(|it| it.element_count().ok());
    let count = count.and_then(|count| usize::try_from(count).ok());
    let count = count.ok_or_else(|| op.error("has a result with too many elements"))?;
    verify_count(op, "elements", count, view.elements().len())
}

pub(super) fn verify_pad(view: PadOp<'_>) -> Result<()> {
    let op = view.op();
    let (source, result) = (Ranked::of(op, view.source())?, Ranked::of(op, view.result())?);
    let (rank, low, high) = (source.shape.len(), view.static_low()?, view.static_high()?);
    verify_count(op, "low paddings", rank, low.len())?;
    verify_count(op, "high paddings", rank, high.len())?;
    verify_count(op, "result dimensions", rank, result.shape.len())?;
    for dim in 0..rank {
        let parts = [source.shape[dim], Dim::new(low[dim]), Dim::new(high[dim])];
        let wanted: Option<i128> = parts.iter().map(|part| part.get().map(i128::from)).sum();
        let found = result.shape[dim];
        if let Some(wanted) = wanted.filter(|&wanted| found.get().map(i128::from) != Some(wanted)) {
            let fault =
                format_args!("pads dimension {dim} to {wanted}, but its result has {found}");
            return Err(op.error(fault));
        }
    }
    Ok(())
}

/// Checks a body that gives the element at some indices.
pub(super) fn verify_body(op: Op<'_>) -> Result<()> {
    let (result, body) = (Ranked::of(op, op.result(0))?, op.region(0));
    let indices = ("indices of its result", std::iter::repeat_n(Type::INDEX, result.shape.len()));
    verify_same_types(op, ("block arguments", op.module().types_of(body.arguments())), indices)?;
    let Some(end) = body.entry().and_then(Block::last_op).and_then(YieldOp::cast) else {
        return Ok(());
    };
    let element = ("element type of its result", std::iter::once(result.element));
    verify_same_types(op, ("yielded values", end.operand_types()), element)
}
