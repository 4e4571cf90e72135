//! Tokens, futures, and transfers to and from the host.

use ir_attrs::{Attr, Result, Type};
use ir_ops::Op;

use super::control::returned;
use super::{Signature, ensure, expect_results, refuse};
use crate::stablehlo::*;

pub fn token(x: Signature<'_>) -> Result<Type> {
    x.ctx.intern_type(TokenType)
}

/// Checks results that are tensors and then a token, and gives the number of tensors.
fn received(op: Op<'_>) -> Result<usize> {
    let is_token = |ty: &Type| ty.downcast::<TokenType>(op.context()).is_some();
    match op.result_types() {
        [tensors @ .., last] if is_token(last) && !tensors.iter().any(is_token) => {
            Ok(tensors.len())
        }
        _ => refuse!("needs its results to be tensors and then one token"),
    }
}

pub fn infeed(op: InfeedOp<'_>) -> Result<()> {
    let (ctx, count) = (op.context(), received(*op)?);
    let is_integer = |item: &Attr| item.as_integer(ctx).is_some();
    let is_layout = |it: &Attr| it.as_array(ctx).is_some_and(|items| items.iter().all(is_integer));
    ensure!(
        op.layout()?.is_none_or(|all| all.len() == count && all.iter().all(is_layout)),
        "needs `layout` to hold an array of integers for each of its {count} tensors"
    );
    Ok(())
}

fn expect_ends(channel: &ChannelHandle, is_host_transfer: bool, with_host: i64) -> Result<()> {
    let wanted = if is_host_transfer { with_host } else { ChannelHandle::DEVICE_TO_DEVICE };
    ensure!(
        channel.r#type == wanted,
        "needs a channel of type {wanted} when `is_host_transfer` is {is_host_transfer}"
    );
    Ok(())
}

pub fn send(op: SendOp<'_>) -> Result<()> {
    expect_ends(op.channel_handle()?, op.is_host_transfer()?, ChannelHandle::DEVICE_TO_HOST)
}

pub fn receive(op: RecvOp<'_>) -> Result<()> {
    received(*op)?;
    expect_ends(op.channel_handle()?, op.is_host_transfer()?, ChannelHandle::HOST_TO_DEVICE)
}

const ASYNCHRONOUS: &[&str] = &[
    AllGatherOp::NAME,
    AllReduceOp::NAME,
    AllToAllOp::NAME,
    CollectiveBroadcastOp::NAME,
    CollectivePermuteOp::NAME,
    DynamicSliceOp::NAME,
    DynamicUpdateSliceOp::NAME,
    ReduceScatterOp::NAME,
    SliceOp::NAME,
];

pub fn start(op: AsyncStartOp<'_>) -> Result<()> {
    let (module, body) = (op.module(), op.body());
    let mut ops = body.ops();
    let is_started =
        |inner: Op<'_>| ASYNCHRONOUS.contains(&inner.name()) || inner.is_unrecognized();
    ensure!(
        ops.next().is_some_and(is_started) && ops.count() == 1,
        "needs its region to hold one collective or slice, and a terminator"
    );
    ensure!(
        module.types_of(body.arguments()).eq(op.operand_types()),
        "needs its region's arguments to have the types of its operands"
    );
    let types = module.types_of(returned(body)?).collect();
    expect_results(*op, &[op.context().intern_type(FutureType { types })?])
}

pub fn done(x: Signature<'_>) -> Result<Vec<Type>> {
    match x.operands.first().and_then(|ty| ty.downcast::<FutureType>(x.ctx)) {
        Some(future) => Ok(future.types.clone()),
        None => refuse!("needs a future"),
    }
}
