//! Ops in which a group of devices takes part.

use ir_attrs::{Attr, Context, Dim, Elements, Result, Signedness, Type};
use ir_ops::Op;

use super::elementwise::expect_like_operand;
use super::reductions::accumulated;
use super::{Extent, Extents, Signature, Tensor, ensure, expect_results, refuse, tensor_type};
use crate::stablehlo::*;

/// What fills the rows of groups that are smaller than the largest.
const ABSENT: i64 = -1;

/// The table of groups, or `None` for axes of a mesh.
fn table<'c>(ctx: &'c Context, name: &str, attr: Attr) -> Result<Option<Elements<'c>>> {
    let table = attr.as_elements(ctx);
    ensure!(table.as_ref().is_none_or(|it| it.shape().len() == 2), "needs `{name}` to have rank 2");
    Ok(table)
}

/// The numbers in a table, by rows. A splat may be of any size, so only two rows of two stand for it.
fn numbers(table: &Elements<'_>) -> Result<Vec<i64>> {
    Ok(table.values()?.take(if table.is_splat() { 4 } else { usize::MAX }).collect())
}

/// Checks that devices are not negative and that none is listed twice, and gives the greatest.
fn expect_distinct(name: &str, mut devices: Vec<i64>) -> Result<Option<i64>> {
    devices.sort_unstable();
    ensure!(devices.first().is_none_or(|&least| least >= 0), "has a negative device in `{name}`");
    if let Some(pair) = devices.windows(2).find(|pair| pair[0] == pair[1]) {
        refuse!("has device {} twice in `{name}`", pair[0]);
    }
    Ok(devices.last().copied())
}

#[derive(Clone, Copy, PartialEq)]
enum Sizes {
    Any,
    Equal,
    Exactly(i64),
}

/// Checks that the groups divide the devices from 0 up among them.
fn expect_partition(ctx: &Context, groups: Attr, sizes: Sizes, are_global: bool) -> Result<()> {
    let Some(table) = table(ctx, "replica_groups", groups)? else { return Ok(()) };
    ensure!(!are_global || !table.is_empty(), "needs `replica_groups` for global device ids");
    let mut devices = numbers(&table)?;
    devices.retain(|&device| device != ABSENT || sizes != Sizes::Any);
    let count = devices.len() as i64;
    ensure!(
        expect_distinct("replica_groups", devices)?.is_none_or(|last| last == count - 1),
        "needs `replica_groups` to hold each device from 0 to {}",
        count - 1
    );
    if let Sizes::Exactly(size) = sizes {
        ensure!(table.shape()[1] == Dim::new(size), "needs groups of {size} devices");
    }
    Ok(())
}

/// Global device ids need a channel whose number is at least `least`.
fn expect_channel(channel: Option<&ChannelHandle>, are_global: bool, least: i64) -> Result<()> {
    ensure!(
        !are_global || channel.map_or(0, |channel| channel.handle) >= least,
        "needs a channel of {least} or more for global device ids"
    );
    Ok(())
}

/// Checks that `whole` is a number of `part`s side by side along a dimension.
fn expect_parts(name: &str, dimension: i64, part: Tensor<'_>, whole: Tensor<'_>) -> Result<()> {
    let along = part.axis(name, dimension)?;
    let fits = |(index, (part, whole)): (usize, (Extent, Extent))| match (part.size, whole.size) {
        _ if index != along => part.matches(whole),
        (Some(0), _) => false,
        (Some(part), Some(whole)) => whole % part == 0,
        _ => true,
    };
    ensure!(
        part.rank() == whole.rank() && part.extents().zip(whole.extents()).enumerate().all(fits),
        "needs {whole} to be a whole number of {part} along dimension {dimension}"
    );
    Ok(())
}

pub fn all_gather(op: AllGatherOp<'_>) -> Result<()> {
    let are_global = op.use_global_device_ids()?;
    expect_partition(op.context(), op.replica_groups()?, Sizes::Equal, are_global)?;
    expect_channel(op.channel_handle()?, are_global, 0)?;
    ensure!(op.inputs().len() == op.results().len(), "needs a result for each operand");
    for (part, whole) in
        Tensor::all(*op, op.inputs())?.into_iter().zip(Tensor::all(*op, op.results())?)
    {
        ensure!(part.element == whole.element, "needs {part} and {whole} to have one element type");
        expect_parts("all_gather_dim", op.all_gather_dim()?, part, whole)?;
    }
    Ok(())
}

pub fn all_reduce(op: AllReduceOp<'_>) -> Result<()> {
    let are_global = op.use_global_device_ids()?;
    expect_partition(op.context(), op.replica_groups()?, Sizes::Any, are_global)?;
    expect_channel(op.channel_handle()?, are_global, 1)?;
    let sum = |input: &Tensor<'_>| {
        input.with_element(accumulated(op.computation(), &[*input], None, &[])?[0])
    };
    let results = Tensor::all(*op, op.inputs())?.iter().map(sum).collect::<Result<Vec<_>>>()?;
    expect_results(*op, &results)
}

pub fn reduce_scatter(op: ReduceScatterOp<'_>) -> Result<()> {
    let (are_global, (whole, part)) = (op.use_global_device_ids()?, Tensor::ends(*op)?);
    expect_partition(op.context(), op.replica_groups()?, Sizes::Equal, are_global)?;
    expect_channel(op.channel_handle()?, are_global, 1)?;
    let dimension = op.scatter_dimension()?;
    expect_parts("scatter_dimension", dimension, part, whole)?;
    ensure!(whole.extent(dimension as usize).size != Some(0), "has nothing to scatter in {whole}");
    let elements = accumulated(op.computation(), &[whole], None, &[])?;
    ensure!(part.element == elements[0], "needs {part} to have the elements that its region gives");
    Ok(())
}

pub fn all_to_all(x: Signature<'_>) -> Result<Vec<Type>> {
    let count = x.get(AllToAllOp::SPLIT_COUNT)?;
    ensure!(count > 0, "needs `split_count` to be positive");
    expect_partition(x.ctx, x.get(AllToAllOp::REPLICA_GROUPS)?, Sizes::Exactly(count), false)?;
    let deal = |index| {
        let operand = x.tensor(index)?;
        let split = operand.axis("split_dimension", x.get(AllToAllOp::SPLIT_DIMENSION)?)?;
        let joined = operand.axis("concat_dimension", x.get(AllToAllOp::CONCAT_DIMENSION)?)?;
        let mut extents = Extents::from_iter(operand.extents());
        ensure!(
            extents[split].size.is_none_or(|size| size % count == 0),
            "cannot split dimension {split} of {operand} into {count}"
        );
        extents[split] = extents[split].map(|size| size / i128::from(count))?;
        extents[joined] = extents[joined].map(|size| size * i128::from(count))?;
        operand.with_extents(&extents)
    };
    (0..x.operands.len()).map(deal).collect()
}

/// The elements of each result are exactly those of its operand.
pub fn same_elements(op: Op<'_>) -> Result<()> {
    let element = |ty: Type| ty.element_type_or_self(op.context());
    ensure!(
        op.operand_types().map(element).eq(op.result_types().iter().copied().map(element)),
        "needs a result for each operand, with the same element type"
    );
    Ok(())
}

pub fn broadcast(op: CollectiveBroadcastOp<'_>) -> Result<()> {
    if let Some(table) = table(op.context(), "replica_groups", op.replica_groups()?)? {
        expect_distinct("replica_groups", numbers(&table)?)?;
    }
    expect_like_operand(*op)
}

pub fn permute(x: Signature<'_>) -> Result<Type> {
    const NAME: &str = "source_target_pairs";
    if let Some(table) = table(x.ctx, NAME, x.get(CollectivePermuteOp::SOURCE_TARGET_PAIRS)?)? {
        ensure!(table.shape()[1] == Dim::new(2), "needs `{NAME}` to have rows of two");
        let pairs = numbers(&table)?;
        for side in 0..2 {
            expect_distinct(NAME, pairs.iter().copied().skip(side).step_by(2).collect())?;
        }
    }
    Ok(x.tensor(0)?.ty)
}

pub fn device_id(x: Signature<'_>) -> Result<Type> {
    tensor_type(x.ctx, &[], Type::integer(32, Signedness::Unsigned)?)
}

/// Checks the symbol that `replica_groups` may name as its mesh.
pub fn named_mesh(op: Op<'_>) -> Result<()> {
    let ctx = op.context();
    let groups =
        op.property("replica_groups").and_then(|it| it.downcast::<ReplicaGroupMeshAxes>(ctx));
    match groups.and_then(|groups| groups.mesh.as_flat_symbol_ref(ctx)) {
        Some(name) => op.expect_symbol(name, "a mesh", Some).map(drop),
        None => Ok(()),
    }
}
