//! `vector.transfer_read` and `vector.transfer_write`.

use ir_attrs::{AffineExpr, AffineMap, Attr, Container, Context, Result, Type, TypeKind};
use ir_ops::def::{AttrKey, Required};
use ir_ops::{Op, OpParser, OpPrinter, OpState, Operand, Value};
use smallvec::SmallVec;

use super::memory::{ranked, verify_indices};
use super::shapes::are_distinct;
use super::types::{Axes, Axis, axes, bits_of, require_type, row_bits, vector_of, vector_type};
use super::{TransferReadOp, TransferWriteOp};
use crate::checks::{require, require_count};

/// What the two ops have in common.
struct Transfer<'m> {
    op: Op<'m>,
    base: Value,
    indices: &'m [Value],
    vector: Value,
    mask: Option<Value>,
    map: AffineMap,
    in_bounds: &'m [Attr],
}

impl<'m> Transfer<'m> {
    fn read(op: TransferReadOp<'m>) -> Result<Self> {
        let (base, indices, vector, mask) = (op.base(), op.indices(), op.vector(), op.mask());
        let (map, in_bounds) = (op.permutation_map()?, op.in_bounds()?);
        Ok(Self { op: op.op(), base, indices, vector, mask, map, in_bounds })
    }

    fn write(op: TransferWriteOp<'m>) -> Result<Self> {
        let (base, indices, vector, mask) =
            (op.base(), op.indices(), op.value_to_store(), op.mask());
        let (map, in_bounds) = (op.permutation_map()?, op.in_bounds()?);
        Ok(Self { op: op.op(), base, indices, vector, mask, map, in_bounds })
    }

    /// Gives the element type of the base.
    fn verify(&self) -> Result<Type> {
        let (op, ctx, map) = (self.op, self.op.context(), self.map);
        let element = verify_indices(op, self.base, self.indices)?;
        let is_old = op.discardable_attributes().get(ctx, "masked").is_some();
        require(op, !is_old, "has `masked`, which `in_bounds` has replaced")?;
        let (vector, inner) = (vector_of(op, self.vector)?, element.as_vector(ctx));
        if element != vector.element_type() {
            let unit = inner.map_or_else(|| bits_of(op, element), |inner| row_bits(op, inner))?;
            let is_whole = row_bits(op, vector)?.is_multiple_of(unit);
            require(
                op,
                is_whole,
                "needs each row of its vector to fill whole elements of its base",
            )?;
        }
        let rank = vector.shape().len().checked_sub(inner.map_or(0, |inner| inner.shape().len()));
        let rank = rank.ok_or_else(|| op.error("needs a vector of at least its elements' rank"))?;
        require_count(op, "results in its map", map.results(ctx).len(), rank)?;
        require_count(op, "symbols in its map", map.symbol_count(ctx) as usize, 0)?;
        require_count(op, "dimensions in its map", map.input_count(ctx), self.indices.len())?;
        require_count(op, "`in_bounds` flags", self.in_bounds.len(), rank)?;
        let picked = map.results(ctx).iter().filter(|&&result| result != AffineExpr::ZERO);
        let dims: Option<SmallVec<[usize; 6]>> =
            picked.map(|it| Some(it.as_dim()? as usize)).collect();
        let is_projection = dims.is_some_and(|dims| are_distinct(&dims, self.indices.len()));
        require(
            op,
            is_projection,
            "needs each result of its map to be 0 or a dimension of its own",
        )?;
        if let Some(mask) = self.mask {
            require(op, inner.is_none(), "cannot have a mask if its base holds vectors")?;
            let wanted = vector_type(ctx, &mask_axes(ctx, &axes(vector), map), Type::I1)?;
            require_type(op, "mask", mask, wanted)?;
        }
        Ok(element)
    }

    fn print_place(&self, p: &mut OpPrinter<'_>) {
        p.operand(self.base);
        p.text("[");
        p.operands(self.indices);
        p.text("]");
    }

    fn print_rest<O>(&self, p: &mut OpPrinter<'_>, keys: Keys<'_, O>, typed: [Value; 2]) {
        if let Some(mask) = self.mask {
            p.text(", ");
            p.operand(mask);
        }
        let (ctx, mut implied) = (self.op.context(), SmallVec::<[_; 2]>::new());
        let (dims, results) = (self.map.dim_count(ctx), self.map.results(ctx));
        let is_minor = dims
            .checked_sub(results.len() as u32)
            .is_some_and(|first| results.iter().copied().eq((first..dims).map(AffineExpr::dim)));
        implied.extend((is_minor && self.map.symbol_count(ctx) == 0).then(|| keys.0.slot()));
        implied.extend((!self.in_bounds.contains(&Attr::TRUE)).then(|| keys.1.slot()));
        p.attr_dict(self.op, self.op.elide(&implied));
        p.text(" : ");
        p.value_types(&typed);
    }
}

/// A mask has the dimensions of the vector that are not broadcast, in the order of the base.
pub(super) fn mask_axes(ctx: &Context, vector: &[Axis], map: AffineMap) -> Axes {
    let pairs = map.results(ctx).iter().zip(vector);
    let mut by_dim =
        SmallVec::<[_; 6]>::from_iter(pairs.filter_map(|(it, &axis)| Some((it.as_dim()?, axis))));
    by_dim.sort_by_key(|&(dim, _)| dim);
    let mut mask = Axes::from_iter(by_dim.into_iter().map(|(_, axis)| axis));
    if mask.is_empty() {
        mask.push(Axis::fixed(1));
    }
    mask
}

/// Those of `permutation_map` and `in_bounds`.
type Keys<'m, O> = (AttrKey<O, AffineMap, Required>, AttrKey<O, &'m [Attr], Required>);

/// `%base[%indices]`, as read.
struct Place {
    base: Operand,
    indices: SmallVec<[Operand; 6]>,
}

impl Place {
    fn parse(p: &mut OpParser<'_, '_>) -> Result<Self> {
        let mut place = Self { base: p.operand()?, indices: SmallVec::new() };
        p.delimited_operands("[", "]", &mut place.indices)?;
        Ok(place)
    }

    fn resolve(&self, p: &mut OpParser<'_, '_>, ty: Type, state: &mut OpState<'_>) -> Result<()> {
        state.operands.push(p.resolve(self.base, ty)?);
        p.resolve_each(&self.indices, Type::INDEX, &mut state.operands)
    }
}

/// Reads the mask, the attributes and the two types.
fn parse_rest(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
) -> Result<(Option<Operand>, [Type; 2])> {
    let mask = p.eat(",").then(|| p.operand()).transpose()?;
    p.attr_dict(state)?;
    let first = p.colon_type()?;
    p.expect(",")?;
    Ok((mask, [first, p.ty()?]))
}

/// Adds the attributes that the text may leave out, and the mask, whose type it always does.
fn complete<O>(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
    (map_key, bounds_key): Keys<'_, O>,
    [base, vector]: [Type; 2],
    mask: Option<Operand>,
) -> Result<()> {
    let ctx = p.context();
    let (rank, element) =
        ranked(ctx, base).ok_or_else(|| p.op_error("needs a memref or a tensor with a rank"))?;
    let vector = vector.as_vector(ctx).ok_or_else(|| p.op_error("needs a vector"))?;
    let map = match state.property(map_key.name(ctx)) {
        Some(map) => map.as_affine_map().ok_or_else(|| p.op_error("needs an affine map"))?,
        None => {
            let inner = element.as_vector(ctx).map_or(0, |inner| inner.shape().len());
            let first = vector.shape().len().checked_sub(inner).and_then(|it| rank.checked_sub(it));
            let first =
                first.ok_or_else(|| p.op_error("needs a `permutation_map` for these ranks"))?;
            let results =
                SmallVec::<[_; 6]>::from_iter((first as u32..rank as u32).map(AffineExpr::dim));
            let map = ctx.affine_map(rank as u32, 0, &results)?;
            state.set_raw(ctx, map_key, map.into());
            map
        }
    };
    if state.property(bounds_key.name(ctx)).is_none() {
        let flags = SmallVec::<[_; 6]>::from_elem(Attr::FALSE, map.results(ctx).len());
        state.set_raw(ctx, bounds_key, ctx.array_attr(&flags)?);
    }
    if let Some(mask) = mask {
        let ty = vector_type(ctx, &mask_axes(ctx, &axes(vector), map), Type::I1)?;
        state.operands.push(p.resolve(mask, ty)?);
    }
    Ok(())
}

pub(super) fn parse_read(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, place) = (p.context(), Place::parse(p)?);
    p.expect(",")?;
    let padding = p.operand()?;
    let (mask, [base, vector]) = parse_rest(p, state)?;
    place.resolve(p, base, state)?;
    state.operands.push(p.resolve(padding, base.element_type_or_self(ctx))?);
    let keys = (TransferReadOp::PERMUTATION_MAP, TransferReadOp::IN_BOUNDS);
    complete(p, state, keys, [base, vector], mask)?;
    state.result_types.push(vector);
    state.set_operand_segments(ctx, &[1, place.indices.len(), 1, mask.is_some().into()])
}

pub(super) fn parse_write(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let value = p.operand()?;
    p.expect(",")?;
    let place = Place::parse(p)?;
    let (mask, [vector, base]) = parse_rest(p, state)?;
    state.operands.push(p.resolve(value, vector)?);
    place.resolve(p, base, state)?;
    let keys = (TransferWriteOp::PERMUTATION_MAP, TransferWriteOp::IN_BOUNDS);
    complete(p, state, keys, [base, vector], mask)?;
    state.result_types.extend((base.kind() == TypeKind::Tensor).then_some(base));
    state.set_operand_segments(p.context(), &[1, 1, place.indices.len(), mask.is_some().into()])
}

pub(super) fn print_read(p: &mut OpPrinter<'_>, op: TransferReadOp<'_>) -> Result<()> {
    let transfer = Transfer::read(op)?;
    p.text(" ");
    transfer.print_place(p);
    p.text(", ");
    p.operand(op.padding());
    let keys = (TransferReadOp::PERMUTATION_MAP, TransferReadOp::IN_BOUNDS);
    transfer.print_rest(p, keys, [transfer.base, transfer.vector]);
    Ok(())
}

pub(super) fn print_write(p: &mut OpPrinter<'_>, op: TransferWriteOp<'_>) -> Result<()> {
    let transfer = Transfer::write(op)?;
    p.text(" ");
    p.operand(transfer.vector);
    p.text(", ");
    transfer.print_place(p);
    let keys = (TransferWriteOp::PERMUTATION_MAP, TransferWriteOp::IN_BOUNDS);
    transfer.print_rest(p, keys, [transfer.vector, transfer.base]);
    Ok(())
}

pub(super) fn verify_read(view: TransferReadOp<'_>) -> Result<()> {
    let (op, element) = (view.op(), Transfer::read(view)?.verify()?);
    let fits = element.kind() == TypeKind::Vector
        || element.can_be_element_of(op.context(), Container::Vector);
    require(op, fits, "needs its base to hold vectors, or what a vector can hold")?;
    require_type(op, "padding", view.padding(), element)
}

pub(super) fn verify_write(view: TransferWriteOp<'_>) -> Result<()> {
    let (op, transfer) = (view.op(), Transfer::write(view)?);
    transfer.verify()?;
    let broadcasts = transfer.map.results(op.context()).contains(&AffineExpr::ZERO);
    require(op, !broadcasts, "cannot broadcast")?;
    let base = op.module().value_type(transfer.base);
    require_count(op, "results", op.results().len(), (base.kind() == TypeKind::Tensor).into())?;
    view.result().map_or(Ok(()), |result| require_type(op, "result", result, base))
}
