//! Making and freeing buffers.

use ir_attrs::{Dim, Error, Result, Type};
use ir_dialects::llvm;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{BlockPoint, InsertPoint, Matched, Value};
use memref_utils::index::{self, AffineOp, IndexAlgebra, IndexList};
use memref_utils::ops::{AllocOp, AllocaOp, AllocaScopeOp, DeallocOp, ReallocOp};

use crate::lower::lowering::Unranked;
use crate::lower::patterns::{Lowering, Patterns};
use crate::lower::{Descriptor, Values, types};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(alloc).add(alloca).add(dealloc).add(realloc).add(scope);
}

/// The layout of a new buffer, before it has any memory.
struct Plan {
    ty: Type,
    element: Type,
    offset: MixedIndex,
    sizes: IndexList<MixedIndex>,
    strides: IndexList<MixedIndex>,
    /// The position of the lowest element, if it is below 0.
    lowest: MixedIndex,
    /// How many elements the memory must hold.
    length: MixedIndex,
}

/// `dims`, with the next of `values`, which are not yet converted, for each that is dynamic.
pub(super) fn fill<'v>(
    l: &mut Lowering<'_, '_, '_>,
    dims: &[Dim],
    values: &mut impl Iterator<Item = &'v Value>,
) -> Result<IndexList<MixedIndex>> {
    let missing = || Error::invalid("its operands do not give its whole layout");
    let entry = |dim: &Dim| match dim.get() {
        Some(known) => Ok(known.into()),
        None => l.index(*values.next().ok_or_else(missing)?),
    };
    dims.iter().map(entry).collect()
}

impl Plan {
    fn new(
        l: &mut Lowering<'_, '_, '_>,
        ty: Type,
        sizes: &[Value],
        symbols: &[Value],
    ) -> Result<Self> {
        let (ctx, memref, element) = (l.ctx, l.memref_type(ty)?, l.storage(ty)?);
        l.convert_type(ty)?;
        let sizes = fill(l, memref.shape().unwrap_or_default(), &mut sizes.iter())?;
        // A negative size is undefined behaviour, but only if the op runs.
        let clamp = |&size| if let MixedIndex::Static(..0) = size { 0.into() } else { size };
        let sizes: IndexList<_> = sizes.iter().map(clamp).collect();
        if memref.has_identity_layout(ctx) {
            let strides = l.compute(|it| index::suffix_products(it, &sizes))?;
            let length = l.compute(|it| index::element_count(it, &sizes))?;
            return Ok(Self {
                ty,
                element,
                offset: 0.into(),
                sizes,
                strides,
                lowest: 0.into(),
                length,
            });
        }
        // The symbols of an affine map need not be an offset and strides.
        let is_listed = memref.layout().is_some_and(|layout| layout.as_strided(ctx).is_some());
        let (layout, symbols) =
            (memref.strides_and_offset(ctx)?, if is_listed { symbols } else { &[] });
        let symbols = &mut symbols.iter();
        let (offset, strides) =
            (fill(l, &[layout.offset()], symbols)?[0], fill(l, layout.strides(), symbols)?);
        let (lowest, length) = l.compute(|it| {
            let bounds =
                index::bounds(it, index::Strided { offset, sizes: &sizes, strides: &strides })?;
            let below = it.binary(AffineOp::Mul, bounds.start, (-1).into())?;
            let (below, end) = (it.max(below, 0.into())?, it.max(bounds.end, 0.into())?);
            Ok((
                it.binary(AffineOp::Mul, below, (-1).into())?,
                it.binary(AffineOp::Add, below, end)?,
            ))
        })?;
        Ok(Self { ty, element, offset, sizes, strides, lowest, length })
    }

    fn on_heap(self, l: &mut Lowering<'_, '_, '_>, alignment: Option<i64>) -> Result<Descriptor> {
        let pointers = l.allocate_on_heap(self.element, self.length, alignment)?;
        self.place(l, pointers)
    }

    fn place(
        self,
        l: &mut Lowering<'_, '_, '_>,
        [allocated, start]: [Value; 2],
    ) -> Result<Descriptor> {
        let (pointer, below) = (l.data_pointer(self.ty)?, l.multiply(self.lowest, (-1).into())?);
        let origin = l.advance(start, self.element, below, llvm::GEPNoWrapFlags::NONE)?;
        let aligned = l.pointer_as(origin, pointer)?;
        let allocated =
            if allocated == origin { aligned } else { l.pointer_as(allocated, pointer)? };
        let Self { offset, sizes, strides, .. } = self;
        Ok(Descriptor { allocated, aligned, offset, sizes, strides })
    }
}

fn alloc(l: &mut Lowering<'_, '_, '_>, op: Matched<AllocOp>) -> Result<Value> {
    let view = op.view(l);
    let [sizes, symbols] = [view.dynamic_sizes(), view.symbol_operands()].map(Values::from_slice);
    let (ty, alignment) = (view.result_types()[0], view.alignment()?);
    let descriptor = Plan::new(l, ty, &sizes, &symbols)?.on_heap(l, alignment)?;
    l.describe(descriptor, ty)
}

fn alloca(l: &mut Lowering<'_, '_, '_>, op: Matched<AllocaOp>) -> Result<Value> {
    let view = op.view(l);
    let [sizes, symbols] = [view.dynamic_sizes(), view.symbol_operands()].map(Values::from_slice);
    let (ty, alignment, owner) = (view.result_types()[0], view.alignment()?, view.memref());
    let plan = Plan::new(l, ty, &sizes, &symbols)?;
    let room = l.allocate_on_stack(plan.element, plan.length, alignment, Some(owner))?;
    let descriptor = plan.place(l, [room; 2])?;
    l.describe(descriptor, ty)
}

fn dealloc(l: &mut Lowering<'_, '_, '_>, op: Matched<DeallocOp>) -> Result<()> {
    let memref = op.view(l).memref();
    let allocated = match l.memref_type(l.value_type(memref))?.shape() {
        Some(_) => l.descriptor(memref)?.allocated,
        None => Unranked::of(l, memref)?.pointers(l)?[0],
    };
    l.free(allocated)
}

fn realloc(l: &mut Lowering<'_, '_, '_>, op: Matched<ReallocOp>) -> Result<Value> {
    let view = op.view(l);
    let (source, size) = (view.source(), view.dynamic_result_size());
    let (ty, alignment) = (view.result_types()[0], view.alignment()?);
    let (old, plan) = (l.descriptor(source)?, Plan::new(l, ty, size.as_slice(), &[])?);
    let (size, new) = (l.size_of(plan.element)?, plan.on_heap(l, alignment)?);
    let (before, after) = (l.index_value(old.sizes[0])?, l.index_value(new.sizes[0])?);
    let kept = l.binary(llvm::UMinOp::DEF, before, after)?;
    let bytes = l.multiply(kept.into(), size)?;
    l.move_bytes(new.aligned, old.aligned, bytes)?;
    l.free(old.allocated)?;
    l.describe(new, ty)
}

fn scope(l: &mut Lowering<'_, '_, '_>, op: Matched<AllocaScopeOp>) -> Result<Values> {
    let (ctx, body) = (l.ctx, op.view(l).body_region());
    let parts = body.entry().zip(body.last_block().and_then(|block| block.last_op()));
    let (entry, end) = parts.ok_or_else(|| Error::invalid("it has no body"))?;
    let (results, is_straight) = (Values::from_slice(end.operands()), body.has_one_block());
    let (body, entry, end) = (body.id(), entry.id(), end.id());

    let stack = types::pointer(ctx, l.target().rules().alloca_address_space())?;
    let top = l.emit(llvm::StackSaveOp::DEF, &[], stack)?;
    if is_straight {
        l.inline_block(entry, InsertPoint::Before(op.id()), &[])?;
    } else {
        let rest = l.split()?;
        l.inline_region(body, BlockPoint::Before(rest))?;
        l.jump(entry, &[])?;
        l.at(InsertPoint::Before(end), |l| l.jump(rest, &[]))?;
        l.resume(rest);
    }
    l.erase_op(end)?;
    llvm::StackRestoreOp::build(ctx, top).create(l).map(|_| results)
}
