//! Reads and writes along any dimension, which may run past its end.

use ir_attrs::{AffineMap, Attr, Result, Type};
use ir_dialects::llvm;
use ir_dialects::vector::{TransferReadOp, TransferWriteOp};
use ir_ops::{Matched, Value};

use super::masks::first_lanes;
use super::memory::{Lanes, Place};
use crate::lower::patterns::{Lowering, Patterns, require_flat};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(|l, op| read(l, op, None)).add(|l, op| write(l, op, None));
}

/// What a read and a write have in common.
struct Transfer {
    place: Place,
    /// The dimension along which the lanes lie. With none, there is one element.
    dim: Option<usize>,
    is_in_bounds: bool,
    mask: Option<Value>,
}

impl Transfer {
    fn new(
        l: &Lowering<'_, '_, '_>,
        place: Place,
        map: AffineMap,
        in_bounds: &[Attr],
        mask: Option<Value>,
    ) -> Self {
        let dim = map.results(l.ctx).first().and_then(|result| result.as_dim());
        let is_in_bounds = in_bounds.iter().all(|&it| it == Attr::TRUE);
        Self { place, dim: dim.map(|dim| dim as usize), is_in_bounds, mask }
    }

    /// The lanes of a vector like `ty`, and those of them to access unless that is all.
    fn open(
        self,
        l: &mut Lowering<'_, '_, '_>,
        ty: Type,
        outer: Option<Value>,
    ) -> Result<(Lanes, Option<Value>)> {
        let (lanes, mut masks) = (self.place.lanes(l, self.dim)?, Vec::from_iter(outer));
        masks.extend(self.mask.map(|mask| l.converted(mask)).transpose()?);
        if let Some(dim) = self.dim.filter(|_| !self.is_in_bounds) {
            let size = l.descriptor(self.place.memref)?.sizes[dim];
            let (size, start) = (l.index_value(size)?, l.converted(self.place.indices[dim])?);
            let left = l.binary(llvm::SubOp::DEF, size, start)?;
            masks.push(first_lanes(l, ty, left)?);
        }
        let Some(last) = masks.pop() else { return Ok((lanes, None)) };
        let all =
            masks.into_iter().try_fold(last, |all, it| l.binary(llvm::AndOp::DEF, all, it))?;
        Ok((lanes, Some(all)))
    }
}

pub(super) fn read(
    l: &mut Lowering<'_, '_, '_>,
    op: Matched<TransferReadOp>,
    outer: Option<Value>,
) -> Result<Value> {
    let (ty, view) = (l.result_type(op).and_then(|ty| require_flat(l, ty))?, op.view(l));
    let (place, map) = (Place::new(view.base(), view.indices(), None), view.permutation_map()?);
    let (transfer, padding) =
        (Transfer::new(l, place, map, view.in_bounds()?, view.mask()), view.padding());
    let is_broadcast = transfer.dim.is_none() && !map.results(l.ctx).is_empty();
    let read = match is_broadcast {
        true => l.ctx.vector_type(&[1.into()], ty.element_type_or_self(l.ctx))?,
        false => ty,
    };
    let (lanes, mask) = transfer.open(l, read, outer)?;
    let padded = |mask| {
        let padding = l.converted(padding)?;
        Result::<_>::Ok([mask, l.splat(padding, read)?])
    };
    let masked = mask.map(padded).transpose()?;
    let vector = lanes.load(l, read, masked)?;
    if read == ty {
        return Ok(vector);
    }
    let only = l.lane_at(vector, 0)?;
    l.splat(only, ty)
}

pub(super) fn write(
    l: &mut Lowering<'_, '_, '_>,
    op: Matched<TransferWriteOp>,
    outer: Option<Value>,
) -> Result<()> {
    let view = op.view(l);
    let (place, value) = (Place::new(view.base(), view.indices(), None), view.value_to_store());
    let transfer = Transfer::new(l, place, view.permutation_map()?, view.in_bounds()?, view.mask());
    let value = l.converted(value)?;
    let (lanes, mask) = transfer.open(l, require_flat(l, l.value_type(value))?, outer)?;
    lanes.store(l, value, mask)
}
