//! The ops whose operands' shapes follow from one another, and from a list of dimensions.

use ir_attrs::{Dim, Result, TypeKind};
use ir_ops::def::compatible_shapes;
use ir_ops::{Op, Value};

use super::{destinations, shape, wrong_shape};
use crate::linalg::structured::{Ranges, marks};
use crate::linalg::{BroadcastOp, FillOp, MapOp, ReduceOp, SoftmaxOp, TransposeOp};

fn verify_shapes(op: Op<'_>, role: &str, values: &[Value], wanted: &[Dim]) -> Result<()> {
    match values.iter().map(|&value| shape(op, value)).find(|&found| found != wanted) {
        Some(found) => Err(wrong_shape(op, role, wanted, found)),
        None => Ok(()),
    }
}

fn without(op: Op<'_>, shape: &[Dim], dims: &[i64]) -> Result<Ranges> {
    let rank = shape.len();
    let dropped = marks(dims, rank)
        .ok_or_else(|| op.error(format_args!("needs distinct dimensions below {rank}")))?;
    Ok(shape.iter().zip(dropped).filter(|&(_, dropped)| !dropped).map(|(&size, _)| size).collect())
}

pub(in crate::linalg) fn verify_map(op: MapOp<'_>) -> Result<()> {
    verify_shapes(op.op(), "inputs", op.inputs(), shape(op.op(), op.init()))
}

pub(in crate::linalg) fn verify_reduce(view: ReduceOp<'_>) -> Result<()> {
    let op = view.op();
    let first = view.inputs().first().ok_or_else(|| op.error("needs an input"))?;
    if !view.dimensions()?.is_sorted() {
        return Err(op.error("needs its dimensions in rising order"));
    }
    let whole = shape(op, *first);
    verify_shapes(op, "inputs", view.inputs(), whole)?;
    verify_shapes(op, "outputs", view.inits(), &without(op, whole, view.dimensions()?)?)
}

pub(in crate::linalg) fn verify_broadcast(view: BroadcastOp<'_>) -> Result<()> {
    let op = view.op();
    let wanted = without(op, shape(op, view.init()), view.dimensions()?)?;
    verify_shapes(op, "input", &[view.input()], &wanted)
}

pub(in crate::linalg) fn verify_transpose(view: TransposeOp<'_>) -> Result<()> {
    let (op, permutation) = (view.op(), view.permutation()?);
    let input = shape(op, view.input());
    let rank = input.len();
    if permutation.len() != rank || marks(permutation, rank).is_none() {
        return Err(op.error(format_args!("needs a permutation of its input's {rank} dimensions")));
    }
    let wanted: Ranges = permutation.iter().map(|&dim| input[dim as usize]).collect();
    verify_shapes(op, "output", &[view.init()], &wanted)
}

pub(in crate::linalg) fn verify_fill(op: FillOp<'_>) -> Result<()> {
    let ([_], [_]) = (op.inputs(), op.outputs()) else {
        return Err(op.error("needs one input and one output"));
    };
    let (value, output) = (op.operand_type(0), op.operand_type(1));
    let is_scalar = !matches!(value.kind(), TypeKind::Tensor | TypeKind::MemRef);
    if !is_scalar || value != output.element_type_or_self(op.context()) {
        return Err(op.type_error([value, output], "needs a value of its output's element type"));
    }
    Ok(())
}

pub(in crate::linalg) fn verify_softmax(view: SoftmaxOp<'_>) -> Result<()> {
    let (op, dimension) = (view.op(), view.dimension()?);
    let (input, output) = (shape(op, view.input()), shape(op, view.output()));
    if !compatible_shapes(input, output) {
        return Err(wrong_shape(op, "output", input, output));
    }
    without(op, input, &[dimension])?;
    destinations(op, &[view.output()])
}
