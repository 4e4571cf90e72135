//! Loads and stores of several elements.

use ir_attrs::{Error, Result, Type};
use ir_dialects::llvm::{self, GEPNoWrapFlags};
use ir_dialects::vector::*;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Matched, OpId, Value};

use crate::lower::patterns::{Lowering, Patterns, require_flat};
use crate::lower::{Values, types};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(load).add(store).add(masked_load).add(masked_store).add(gather).add(scatter);
    patterns.add(expand).add(compress).add_for(&[TypeCastOp::DEF], type_cast);
}

fn converted<const N: usize>(
    l: &mut Lowering<'_, '_, '_>,
    mut values: [Value; N],
) -> Result<[Value; N]> {
    for value in &mut values {
        *value = l.converted(*value)?;
    }
    Ok(values)
}

/// The first element of an access, as its op names it.
pub(super) struct Place {
    pub memref: Value,
    pub indices: Values,
    alignment: Option<i64>,
}

impl Place {
    pub fn new(memref: Value, indices: &[Value], alignment: Option<i64>) -> Self {
        Self { memref, indices: indices.into(), alignment }
    }

    /// The elements from here on along `dim`, or else along the last dimension.
    pub fn lanes(&self, l: &mut Lowering<'_, '_, '_>, dim: Option<usize>) -> Result<Lanes> {
        let ty = l.value_type(self.memref);
        let (element, strides) = (l.storage(ty)?, &l.descriptor(self.memref)?.strides);
        let stride =
            dim.map_or(strides.last(), |dim| strides.get(dim)).copied().unwrap_or(1.into());
        // Under a mask, not even the first element need exist.
        let first = l.address(self.memref, &self.indices, GEPNoWrapFlags::NONE)?;
        Ok(Lanes {
            first,
            element,
            stride,
            steps: None,
            alignment: self.alignment,
            nontemporal: false,
        })
    }
}

/// The elements in memory that the lanes of a vector are.
pub(super) struct Lanes {
    first: Value,
    /// The type in which each is stored.
    element: Type,
    stride: MixedIndex,
    /// How many strides from the first each lane is, unless they follow one another.
    steps: Option<Value>,
    alignment: Option<i64>,
    nontemporal: bool,
}

impl Lanes {
    /// Whether a vector in memory has its lanes where an array has its elements.
    fn is_dense(&self, l: &Lowering<'_, '_, '_>) -> Result<bool> {
        let layout = l.target().rules().layout_of(l.ctx, self.element)?;
        let is_padded = self.element.bit_width().is_some_and(|width| !width.is_power_of_two())
            || layout.size_in_bits().minimum() != 8 * layout.alloc_size().minimum();
        Ok(!is_padded && self.stride == 1.into() && self.steps.is_none())
    }

    fn alignment(&self, l: &Lowering<'_, '_, '_>, is_dense: bool) -> Result<u32> {
        // Any other is that of the first lane alone.
        let stated = self.alignment.filter(|_| is_dense || self.steps.is_some());
        let bytes = stated.map_or(l.alignment_of(self.element), |bytes| Ok(bytes as u64))?;
        Ok(bytes.min(1 << 30) as u32)
    }

    fn pointers(&self, l: &mut Lowering<'_, '_, '_>, like: Type) -> Result<Value> {
        let mut steps = match self.steps {
            Some(steps) => l.resize_signed(steps, l.target().index_type())?,
            None => l.lane_numbers(like)?,
        };
        if self.stride != 1.into() {
            let stride = l.index_value(self.stride)?;
            let strides = l.splat(stride, like)?;
            steps = l.binary(llvm::MulOp::DEF, steps, strides)?;
        }
        l.offset_by(self.first, self.element, steps, GEPNoWrapFlags::NONE)
    }

    /// The type of a vector like `ty` in memory. `None` if it is one element of a memref of vectors.
    fn stored_type(
        &self,
        l: &Lowering<'_, '_, '_>,
        ty: Type,
        is_masked: bool,
    ) -> Result<Option<Type>> {
        if ty == self.element && !is_masked {
            return Ok(None);
        } else if self.element.as_vector(l.ctx).is_some() {
            return Err(Error::invalid("it takes parts of the vectors that its memref holds"));
        }
        l.with_lanes_of(require_flat(l, ty)?, self.element).map(Some)
    }

    /// `masked` is a mask, and the vector whose lanes stand in for those that are not read.
    pub fn load(
        &self,
        l: &mut Lowering<'_, '_, '_>,
        ty: Type,
        masked: Option<[Value; 2]>,
    ) -> Result<Value> {
        let Some(stored) = self.stored_type(l, ty, masked.is_some())? else {
            return l.load_with(self.first, ty, self.alignment, self.nontemporal);
        };
        let (ctx, is_dense) = (l.ctx, self.is_dense(l)?);
        let alignment = self.alignment(l, is_dense)?;
        let otherwise = masked.map(|[_, it]| l.resize_unsigned(it, self.element)).transpose()?;
        let loaded = match (is_dense, masked) {
            (true, None) => {
                l.load_with(self.first, stored, Some(alignment.into()), self.nontemporal)?
            }
            (true, Some([mask, _])) => {
                llvm::MaskedLoadOp::build(ctx, self.first, mask, otherwise, alignment)
                    .result_types(&[stored])
                    .value(l)?
            }
            (false, _) => {
                let (pointers, mask) =
                    (self.pointers(l, ty)?, or_all(l, masked.map(|it| it[0]), ty)?);
                let gather = llvm::MaskedGatherOp::build(
                    ctx,
                    pointers,
                    mask,
                    otherwise.as_slice(),
                    alignment,
                );
                gather.result_types(&[stored]).value(l)?
            }
        };
        l.resize_unsigned(loaded, ty.element_type_or_self(ctx))
    }

    pub fn store(
        &self,
        l: &mut Lowering<'_, '_, '_>,
        value: Value,
        mask: Option<Value>,
    ) -> Result<()> {
        let (ctx, ty) = (l.ctx, l.value_type(value));
        if self.stored_type(l, ty, mask.is_some())?.is_none() {
            return l.store_with(value, self.first, self.alignment, self.nontemporal);
        }
        let (value, is_dense) = (l.resize_unsigned(value, self.element)?, self.is_dense(l)?);
        let alignment = self.alignment(l, is_dense)?;
        match (is_dense, mask) {
            (true, None) => {
                l.store_with(value, self.first, Some(alignment.into()), self.nontemporal)
            }
            (true, Some(mask)) => {
                llvm::MaskedStoreOp::build(ctx, value, self.first, mask, alignment)
                    .create(l)
                    .map(drop)
            }
            (false, _) => {
                let (pointers, mask) = (self.pointers(l, ty)?, or_all(l, mask, ty)?);
                llvm::MaskedScatterOp::build(ctx, value, pointers, mask, alignment)
                    .create(l)
                    .map(drop)
            }
        }
    }

    fn require_dense(self, l: &Lowering<'_, '_, '_>, ty: Type) -> Result<(Self, Type)> {
        match self.stored_type(l, ty, true)? {
            Some(stored) if self.is_dense(l)? => Ok((self, stored)),
            _ => Err(Error::invalid("its elements have gaps between them")),
        }
    }
}

/// `mask`, or else one for all lanes of `like`.
fn or_all(l: &mut Lowering<'_, '_, '_>, mask: Option<Value>, like: Type) -> Result<Value> {
    mask.map_or_else(|| l.int(l.with_lanes_of(like, Type::I1)?, 1), Ok)
}

fn load(l: &mut Lowering<'_, '_, '_>, op: Matched<LoadOp>) -> Result<Value> {
    let (ty, view) = (l.result_type(op)?, op.view(l));
    let place = Place::new(view.base(), view.indices(), view.alignment()?);
    Lanes { nontemporal: view.nontemporal()?, ..place.lanes(l, None)? }.load(l, ty, None)
}

fn store(l: &mut Lowering<'_, '_, '_>, op: Matched<StoreOp>) -> Result<()> {
    let view = op.view(l);
    let place = Place::new(view.base(), view.indices(), view.alignment()?);
    let (nontemporal, [value]) = (view.nontemporal()?, converted(l, [view.value_to_store()])?);
    Lanes { nontemporal, ..place.lanes(l, None)? }.store(l, value, None)
}

fn masked_load(l: &mut Lowering<'_, '_, '_>, op: Matched<MaskedLoadOp>) -> Result<Value> {
    let view = op.view(l);
    let place = Place::new(view.base(), view.indices(), view.alignment()?);
    let [mask, otherwise] = converted(l, [view.mask(), view.pass_thru()])?;
    place.lanes(l, None)?.load(l, l.value_type(otherwise), Some([mask, otherwise]))
}

fn masked_store(l: &mut Lowering<'_, '_, '_>, op: Matched<MaskedStoreOp>) -> Result<()> {
    let view = op.view(l);
    let place = Place::new(view.base(), view.indices(), view.alignment()?);
    let [mask, value] = converted(l, [view.mask(), view.value_to_store()])?;
    place.lanes(l, None)?.store(l, value, Some(mask))
}

fn gather(l: &mut Lowering<'_, '_, '_>, op: Matched<GatherOp>) -> Result<Value> {
    let view = op.view(l);
    let place = Place::new(view.base(), view.offsets(), view.alignment()?);
    let [steps, mask, otherwise] = converted(l, [view.indices(), view.mask(), view.pass_thru()])?;
    let lanes = Lanes { steps: Some(steps), ..place.lanes(l, None)? };
    lanes.load(l, l.value_type(otherwise), Some([mask, otherwise]))
}

fn scatter(l: &mut Lowering<'_, '_, '_>, op: Matched<ScatterOp>) -> Result<()> {
    let view = op.view(l);
    let place = Place::new(view.base(), view.offsets(), view.alignment()?);
    let [steps, mask, value] = converted(l, [view.indices(), view.mask(), view.value_to_store()])?;
    Lanes { steps: Some(steps), ..place.lanes(l, None)? }.store(l, value, Some(mask))
}

fn expand(l: &mut Lowering<'_, '_, '_>, op: Matched<ExpandLoadOp>) -> Result<Value> {
    let view = op.view(l);
    let place = Place::new(view.base(), view.indices(), None);
    let [mask, otherwise] = converted(l, [view.mask(), view.pass_thru()])?;
    let ty = l.value_type(otherwise);
    let (lanes, stored) = place.lanes(l, None)?.require_dense(l, ty)?;
    let otherwise = l.resize_unsigned(otherwise, lanes.element)?;
    let loaded = l.emit(llvm::MaskedExpandloadOp::DEF, &[lanes.first, mask, otherwise], stored)?;
    l.resize_unsigned(loaded, ty.element_type_or_self(l.ctx))
}

fn compress(l: &mut Lowering<'_, '_, '_>, op: Matched<CompressStoreOp>) -> Result<()> {
    let view = op.view(l);
    let place = Place::new(view.base(), view.indices(), None);
    let [mask, value] = converted(l, [view.mask(), view.value_to_store()])?;
    let (lanes, _) = place.lanes(l, None)?.require_dense(l, l.value_type(value))?;
    let value = l.resize_unsigned(value, lanes.element)?;
    llvm::MaskedCompressstoreOp::build(l.ctx, value, lanes.first, mask).create(l).map(drop)
}

/// A memref of vectors over the same memory.
fn type_cast(l: &mut Lowering<'_, '_, '_>, op: OpId) -> Result<Value> {
    let (source, ty) = (l.op(op).operand(0), l.op(op).result_types()[0]);
    let from = l.value_type(source);
    let mut bits = |memref| {
        let (element, shape) = (l.storage(memref)?, l.memref_type(memref)?.shape());
        let all = types::arrays(l.ctx, shape.unwrap_or_default(), element)?;
        Result::<_>::Ok(l.target().rules().layout_of(l.ctx, all)?.size_in_bits())
    };
    if bits(from)? != bits(ty)? {
        return Err(Error::invalid("the vectors do not lie in memory as the elements do"));
    }
    let (old, element) = (l.descriptor(source)?, l.storage(from)?);
    let first = l.advance(old.aligned, element, old.offset, GEPNoWrapFlags::NONE)?;
    let shape = l.memref_type(ty)?.shape().unwrap_or_default();
    let sizes = shape.iter().map(|size| size.to_raw().into()).collect();
    let descriptor = l.row_major([old.allocated, first], sizes)?;
    l.describe(descriptor, ty)
}
