//! The ops in which the threads of a block or of a subgroup work together.

use ir_attrs::{Parser, Result, Type};
use ir_ops::def::{Enum, ParsedArgs, PrintedArgs};
use ir_ops::interfaces::{BuildInterface, RegionBranchInterface};
use ir_ops::{Op, OpParser, OpPrinter, OpState, RegionStyle, Value};

use super::{
    AllReduceOp, AllReduceOperation, BroadcastType, RotateOp, SubgroupBroadcastOp,
    SubgroupReduceOp, WarpExecuteOnLane0Op, YieldOp,
};
use crate::checks::{require, require_count};

/// A reduction that names no operation has a body, which combines two values.
pub(super) static BUILD_REDUCE: BuildInterface = BuildInterface::new().argument_types(|op, _| {
    op.attribute(AllReduceOp::OP.as_str()).is_none().then(|| op.result_types().repeat(2))
});
pub(super) static LANE_ZERO: RegionBranchInterface =
    RegionBranchInterface::CHOICE.entry_operands("args");

pub(super) fn parse_operation(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if p.peek_identifier().is_some() {
        let operation = AllReduceOperation::DEF.parse(p)?;
        args.set_attr(0, AllReduceOperation::DEF.write(p.context(), operation)?);
    }
    Ok(())
}

pub(super) fn print_operation(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    if let Some(attr) = args.attr(0) {
        let operation = attr.downcast::<AllReduceOperation>(p.context());
        p.text(" ").text(operation.ok_or_else(|| args.op().error("has no operation"))?.as_str());
    }
    Ok(())
}

fn verify_operation(op: Op<'_>, operation: AllReduceOperation) -> Result<()> {
    use AllReduceOperation::{Add, Maximumf, Maxnumf, Minimumf, Minnumf, Mul};
    let ty = op.result_types()[0].element_type_or_self(op.context());
    let takes_floats = matches!(operation, Minnumf | Maxnumf | Minimumf | Maximumf);
    if !matches!(operation, Add | Mul) && takes_floats != ty.as_float().is_some() {
        let text = ty.display(op.context());
        return Err(op.type_error([ty], format_args!("cannot combine {text} by `{operation}`")));
    }
    Ok(())
}

pub(super) fn verify_all_reduce(view: AllReduceOp<'_>) -> Result<()> {
    let (op, body, operation) = (view.op(), view.body(), view.op_()?);
    require(
        op,
        body.is_empty() == operation.is_some(),
        "needs an operation or a body, but not both",
    )?;
    if let Some(operation) = operation {
        return verify_operation(op, operation);
    }
    let ty = op.result_types()[0];
    let takes_two = op.module().types_of(body.arguments()).eq([ty; 2]);
    require(op, takes_two, "needs its body to take two values of its type")?;
    let ends = body.blocks().filter_map(|block| block.last_op());
    let mut yields = ends.filter(|end| end.name() == YieldOp::NAME).peekable();
    let yields_one = yields.peek().is_some() && yields.all(|end| end.operand_types().eq([ty]));
    require(op, yields_one, "needs its body to yield one value of its type")
}

pub(super) fn verify_reduce(view: SubgroupReduceOp<'_>) -> Result<()> {
    let (op, size, stride) = (view.op(), view.cluster_size()?, view.cluster_stride()?);
    verify_operation(op, view.op_()?)?;
    require(op, size.is_some() || stride == 1, "has a stride, and so needs a cluster size")?;
    let are_powers = size.is_none_or(u32::is_power_of_two) && stride.is_power_of_two();
    require(op, are_powers, "needs its cluster's size and stride to be powers of two")
}

pub(super) fn verify_broadcast(op: SubgroupBroadcastOp<'_>) -> Result<()> {
    let names_lane = op.broadcast_type()? == BroadcastType::SpecificLane;
    require(
        op.op(),
        op.lane().is_some() == names_lane,
        "takes a lane with `specific_lane`, and only then",
    )
}

pub(super) fn verify_rotate(op: RotateOp<'_>) -> Result<()> {
    require(op.op(), op.offset()? < op.width()?, "needs its offset to be below its width")
}

pub(super) fn parse_lane_zero(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    p.expect("(")?;
    let lane = p.operand()?;
    p.expect(")")?;
    state.operands.push(p.resolve(lane, Type::INDEX)?);
    let size = p.delimited("[", "]", Parser::integer)?;
    state.set(p.context(), WarpExecuteOnLane0Op::WARP_SIZE, size)?;
    if p.eat_keyword("args") {
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        p.expect("(")?;
        p.operand_list(&mut operands)?;
        p.expect(":")?;
        p.type_list(&mut types)?;
        p.expect(")")?;
        p.resolve_all(&operands, &types, &mut state.operands)?;
    }
    p.optional_arrow_types(&mut state.result_types)?;
    let body = p.region(&[])?;
    p.ensure_terminator(body, YieldOp::NAME)?;
    state.regions.push(body);
    p.attr_dict(state)
}

pub(super) fn print_lane_zero(p: &mut OpPrinter<'_>, op: WarpExecuteOnLane0Op<'_>) -> Result<()> {
    p.text("(");
    p.operand(op.laneid());
    p.text(")[").integer(op.warp_size()?).text("]");
    if !op.args().is_empty() {
        p.text(" args(");
        p.operands(op.args());
        p.text(" : ");
        p.value_types(op.args());
        p.text(")");
    }
    if !op.results().is_empty() {
        p.text(" -> (");
        p.value_types(op.results());
        p.text(")");
    }
    p.text(" ");
    p.region(op.warp_region(), RegionStyle::DEFAULT.with_terminators(!op.results().is_empty()));
    p.attr_dict(op.op(), op.elide(&[WarpExecuteOnLane0Op::WARP_SIZE.slot()]));
    Ok(())
}

pub(super) fn verify_lane_zero(view: WarpExecuteOnLane0Op<'_>) -> Result<()> {
    let (op, body) = (view.op(), view.warp_region());
    let end =
        body.entry().and_then(|block| block.last_op()).filter(|it| it.name() == YieldOp::NAME);
    let end = end.ok_or_else(|| op.error("must end in `gpu.yield`"))?;
    require_count(op, "arguments", view.args().len(), body.arguments().len())?;
    require_count(op, "results", op.results().len(), end.operands().len())?;
    let (inner, outer) =
        (body.arguments().iter().chain(end.operands()), view.args().iter().chain(op.results()));
    inner.zip(outer).try_for_each(|(&whole, &share)| verify_share(view, whole, share))
}

/// Checks that `share` is `whole`, or what one lane gets of it.
fn verify_share(op: WarpExecuteOnLane0Op<'_>, whole: Value, share: Value) -> Result<()> {
    let (types, lanes) = ([whole, share].map(|it| op.module().value_type(it)), op.warp_size()?);
    let shares = || {
        let (whole, share) = (types[0].as_vector(op.context())?, types[1].as_vector(op.context())?);
        if whole.shape().len() != share.shape().len()
            || whole.element_type() != share.element_type()
        {
            return None;
        }
        whole.shape().iter().zip(share.shape()).try_fold(1_i64, |count, (whole, share)| {
            let (whole, share) = (whole.to_raw(), share.to_raw());
            count.checked_mul(whole / share).filter(|_| whole % share == 0)
        })
    };
    if types[0] != types[1] && shares() != Some(lanes) {
        let message =
            format_args!("needs each value to keep its type, or to be split among {lanes} lanes");
        return Err(op.type_error(types, message));
    }
    Ok(())
}
