//! Ops that move lanes about.

use ir_attrs::{Attr, Error, Result, Type};
use ir_dialects::llvm;
use ir_dialects::vector::*;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Matched, OpId, Value};
use llvm_dl::{Endianness, StructType};

use crate::lower::Values;
use crate::lower::patterns::{Lowering, Patterns, flat_parts, numeric_parts, require_flat};

/// The position of a lane that holds poison.
const NOWHERE: MixedIndex = MixedIndex::Static(-1);

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns
        .add_for(&[ShapeCastOp::DEF, TransposeOp::DEF], |l, op| Ok(flat_parts(l, op)?.0[0]))
        .add_for(&[FMAOp::DEF], |l, op| {
            numeric_parts(l, op)
                .and_then(|(operands, ty)| l.emit(llvm::FMulAddOp::DEF, &operands, ty))
        })
        .add_for(&[StepOp::DEF], |l, op| flat_parts(l, op).and_then(|(_, ty)| l.lane_numbers(ty)))
        .add_for(&[VectorScaleOp::DEF], |l, _| {
            l.emit(llvm::VscaleOp::DEF, &[], l.target().index_type())
        })
        .add_for(&[BitCastOp::DEF], bitcast)
        .add_for(&[BroadcastOp::DEF], broadcast)
        .add_for(&[FromElementsOp::DEF], from_elements)
        .add_for(&[ToElementsOp::DEF], to_elements)
        .add_for(&[InterleaveOp::DEF], interleave)
        .add_for(&[DeinterleaveOp::DEF], deinterleave)
        .add(extract)
        .add(insert)
        .add(shuffle)
        .add(extract_slice)
        .add(insert_slice)
        .add(|l, op: Matched<ScalableExtractOp>| {
            let ((operands, ty), start) = (flat_parts(l, op.id())?, op.view(l).pos()?);
            llvm::VectorExtractOp::build(l.ctx, operands[0], start).result_types(&[ty]).value(l)
        })
        .add(|l, op: Matched<ScalableInsertOp>| {
            let ((operands, ty), start) = (flat_parts(l, op.id())?, op.view(l).pos()?);
            llvm::VectorInsertOp::build(l.ctx, operands[1], operands[0], start)
                .result_types(&[ty])
                .value(l)
        });
}

/// The number of lanes, for an op that lists them.
pub(super) fn fixed_length(l: &Lowering<'_, '_, '_>, ty: Type) -> Result<i32> {
    match l.lane_count(ty) {
        (count, false) => Ok(count as i32),
        _ => Err(Error::invalid("its vectors are scalable")),
    }
}

/// Lanes that are narrower than a byte fill wider ones from the low bits up, on any target, as
/// packed memrefs do. LLVM starts with the high bits on a big-endian one.
fn bitcast(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (operands, ty) = flat_parts(l, op)?;
    let widths =
        [l.value_type(operands[0]), ty].map(|it| it.element_type_or_self(l.ctx).bit_width());
    let is_packed = widths[0] != widths[1] && widths.iter().any(|&width| width < Some(8));
    if !is_packed || l.target().rules().endianness() == Endianness::Little {
        return l.bitcast(operands[0], ty);
    }
    let reverse = |l: &mut Lowering<'_, '_, '_>, vector| {
        let order = Vec::from_iter((0..fixed_length(l, l.value_type(vector))?).rev());
        l.shuffle(vector, vector, &order)
    };
    let reversed = reverse(l, operands[0])?;
    let cast = l.bitcast(reversed, ty)?;
    reverse(l, cast)
}

fn broadcast(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (operands, ty) = flat_parts(l, op)?;
    let scalar = match l.value_type(operands[0]) {
        same if same == ty => return Ok(operands[0]),
        single if single.as_vector(l.ctx).is_some() => l.lane_at(operands[0], 0)?,
        _ => operands[0],
    };
    l.splat(scalar, ty)
}

fn from_elements(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (operands, ty) = flat_parts(l, op)?;
    (0..).zip(operands).try_fold(l.poison(ty)?, |vector, (position, value)| {
        let position = l.int(Type::I64, position)?;
        l.with_lane(vector, position, value)
    })
}

fn to_elements(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Values> {
    let ([vector], count) = (l.converted_operands(op)?, l.op(op).results().len() as i64);
    require_flat(l, l.value_type(vector))?;
    (0..count).map(|position| l.lane_at(vector, position).map(|lane| l.spare(lane))).collect()
}

fn interleave(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (operands, ty) = flat_parts(l, op)?;
    let Ok(half) = fixed_length(l, l.value_type(operands[0])) else {
        return l.emit(llvm::VectorInterleave2Op::DEF, &operands, ty);
    };
    l.shuffle(operands[0], operands[1], &Vec::from_iter((0..half).flat_map(|it| [it, half + it])))
}

fn deinterleave(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<[Value; 2]> {
    let (operands, ty) = flat_parts(l, op)?;
    let Ok(half) = fixed_length(l, ty) else {
        let pair = l.ctx.intern_type(StructType::literal(&[ty; 2]))?;
        let pair = l.emit(llvm::VectorDeinterleave2Op::DEF, &operands, pair)?;
        return Ok([l.field(pair, &[0])?, l.field(pair, &[1])?]);
    };
    let mut every_other = |first| {
        l.shuffle(operands[0], operands[0], &Vec::from_iter((0..half).map(|it| 2 * it + first)))
    };
    Ok([every_other(0)?, every_other(1)?])
}

/// The lane that an `extract` or an `insert` names. With no position, it is the only one.
fn position(l: &mut Lowering<'_, '_, '_>, given: &[MixedIndex]) -> Result<Option<Value>> {
    match given.first().copied().unwrap_or(0.into()) {
        NOWHERE => Ok(None),
        position => l.index(position).and_then(|it| l.index_value(it)).map(Some),
    }
}

fn extract(l: &mut Lowering<'_, '_, '_>, op: Matched<ExtractOp>) -> Result<Value> {
    let ((operands, ty), given) = (flat_parts(l, op.id())?, op.view(l).position()?);
    if given.is_empty() && l.value_type(operands[0]) == ty {
        return Ok(operands[0]);
    }
    let Some(position) = position(l, &given)? else { return l.poison(ty) };
    let lane = l.lane(operands[0], position)?;
    if ty.as_vector(l.ctx).is_some() { l.splat(lane, ty) } else { Ok(lane) }
}

fn insert(l: &mut Lowering<'_, '_, '_>, op: Matched<InsertOp>) -> Result<Value> {
    let ((operands, ty), given) = (flat_parts(l, op.id())?, op.view(l).position()?);
    let lane = match l.value_type(operands[0]) {
        whole if whole == ty && given.is_empty() => return Ok(operands[0]),
        single if single.as_vector(l.ctx).is_some() => l.lane_at(operands[0], 0)?,
        _ => operands[0],
    };
    let Some(position) = position(l, &given)? else { return l.poison(ty) };
    l.with_lane(operands[1], position, lane)
}

/// `vector` with poison after its lanes, up to `length`. LLVM shuffles only vectors of one length.
fn padded(l: &mut Lowering<'_, '_, '_>, vector: Value, length: i32) -> Result<Value> {
    match fixed_length(l, l.value_type(vector))? {
        own if own == length => Ok(vector),
        own => {
            let lanes = (0..length).map(|lane| if lane < own { lane } else { -1 });
            l.shuffle(vector, vector, &Vec::from_iter(lanes))
        }
    }
}

fn shuffle(l: &mut Lowering<'_, '_, '_>, op: Matched<ShuffleOp>) -> Result<Value> {
    let (operands, _) = flat_parts(l, op.id())?;
    let first = fixed_length(l, l.value_type(operands[0]))?;
    let length = first.max(fixed_length(l, l.value_type(operands[1]))?);
    let lane =
        |&lane: &i64| if lane < first.into() { lane as i32 } else { lane as i32 - first + length };
    let mask = Vec::from_iter(op.view(l).mask()?.iter().map(lane));
    let (lhs, rhs) = (padded(l, operands[0], length)?, padded(l, operands[1], length)?);
    l.shuffle(lhs, rhs, &mask)
}

fn first_offset(l: &Lowering<'_, '_, '_>, offsets: &[Attr]) -> i32 {
    offsets.first().and_then(|offset| offset.as_i64(l.ctx)).unwrap_or(0) as i32
}

fn extract_slice(
    l: &mut Lowering<'_, '_, '_>,
    op: Matched<ExtractStridedSliceOp>,
) -> Result<Value> {
    let (operands, ty) = flat_parts(l, op.id())?;
    if l.value_type(operands[0]) == ty {
        return Ok(operands[0]);
    }
    let start = first_offset(l, op.view(l).offsets()?);
    l.shuffle(operands[0], operands[0], &Vec::from_iter(start..start + fixed_length(l, ty)?))
}

fn insert_slice(l: &mut Lowering<'_, '_, '_>, op: Matched<InsertStridedSliceOp>) -> Result<Value> {
    let (operands, ty) = flat_parts(l, op.id())?;
    if l.value_type(operands[0]) == ty {
        return Ok(operands[0]);
    }
    let (start, length) = (first_offset(l, op.view(l).offsets()?), fixed_length(l, ty)?);
    let replaced = start..start + fixed_length(l, l.value_type(operands[0]))?;
    let lane = |lane| if replaced.contains(&lane) { lane - start } else { length + lane };
    let slice = padded(l, operands[0], length)?;
    l.shuffle(slice, operands[1], &Vec::from_iter((0..length).map(lane)))
}
