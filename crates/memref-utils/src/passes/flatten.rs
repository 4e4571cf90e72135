//! Accesses and allocations of rank 1.

use ir_attrs::{Result, Type};
use ir_ops::interfaces::{AccessKind, Footprint, MemoryAccess, VectorJob, VectorRow};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Module, Op, OpId, Pass, Value};

use super::access::Access;
use super::geometry::{Geometries, Geometry, Layout, Storage};
use super::scope::Scope;
use super::vectors::{Row, VectorAccess};
use super::work::{Work, unless_overflow, unused_result};
use crate::alias::view_source;
use crate::index::{self, Strided};
use crate::ops::{AllocOp, AllocaOp, DeallocOp, DimOp, ExtractStridedMetadataOp, LoadOp, RankOp};

/// Makes allocations, loads, stores, atomic updates and prefetches one-dimensional, and erases the
/// views left unused. It covers any op that is a [`MemoryAccess`] and accepts a memref of rank 1.
///
/// An access whose [lanes](MemoryAccess::lanes) are not one contiguous row becomes a load or store
/// for each row, if it is plain. With strided lanes or over 128 rows, it becomes a gather or scatter.
///
/// A memref from elsewhere, such as an argument or a global, keeps its type and is read through one
/// `reinterpret_cast`. An op that still needs a flattened allocation in its old shape gets it
/// through one too. A memref whose layout is not strided, or whose size overflows, stays as it
/// is, and so does an access whose position overflows.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "FlattenMemrefsPass", alias = "populateFlattenMemrefsPatterns")]
pub struct Flatten;

impl Pass for Flatten {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        Scope::runs(module).iter().try_for_each(|scope| flatten(module, scope))
    }
}

fn flatten(module: &mut Module<'_>, scope: &Scope) -> Result<()> {
    let (mut tasks, mut unused) = (Vec::new(), Vec::new());
    for op in scope.walk(module) {
        tasks.extend(Task::of(op));
        unused.extend(unused_result(op).filter(|&view| view_source(module, view).is_some()));
    }
    let (mut work, mut geometries) = (Work::new(module, scope), Geometries::new(Flat));
    for (op, memref, task) in tasks {
        let Some(geometry) = geometries.of(&mut work, memref)? else { continue };
        task.run(&mut work, op, &geometry).map_err(|error| work.op(op).locate(error))?;
    }
    work.release(unused);
    work.finish()
}

enum Task {
    Access(Access),
    Vector(Box<VectorAccess>),
    /// Asking for its geometry is what flattens an allocation.
    Allocate,
    Free,
    Query,
}

fn is_allocation(op: Op<'_>) -> bool {
    op.info().is_some_and(|info| matches!(info.name(), AllocOp::NAME | AllocaOp::NAME))
}

impl Task {
    fn of(op: Op<'_>) -> Option<(OpId, Value, Self)> {
        let module = op.module();
        let is_given = |memref| {
            view_source(module, memref).is_none()
                && !module.defining_op(memref).is_some_and(is_allocation)
        };
        if let Some(view) = MemoryAccess::cast(op) {
            let rank = module.value_type(view.memref()).as_shaped(op.context())?.rank();
            if rank == Some(1) && is_given(view.memref()) {
                return None;
            }
            let task = match view.footprint() {
                Footprint::Element => Self::Access(Access::new(view)),
                _ => Self::Vector(VectorAccess::of(op)?),
            };
            return Some((op.id(), view.memref(), task));
        }
        let task = match op.info()?.name() {
            AllocOp::NAME | AllocaOp::NAME => return Some((op.id(), op.result(0), Self::Allocate)),
            DeallocOp::NAME => Self::Free,
            DimOp::NAME | RankOp::NAME | ExtractStridedMetadataOp::NAME => Self::Query,
            _ => return None,
        };
        (!is_given(op.operand(0))).then(|| (op.id(), op.operand(0), task))
    }

    fn run(self, work: &mut Work<'_, '_>, op: OpId, geometry: &Geometry<Buffer>) -> Result<()> {
        let Geometry { layout, buffer } = geometry;
        match self {
            Self::Access(access) => match unless_overflow(position(work, access, layout))? {
                Some(position) => _ = access.retarget(work, buffer.flat, &[position])?,
                None => keep_shape(work, access, geometry)?,
            },
            Self::Vector(vector) => {
                _ = unless_overflow(flatten_vector(work, &vector, layout, buffer.flat))?
            }
            Self::Free if buffer.given.is_none() => work.set_operands(op, &[buffer.flat]),
            Self::Query if layout.keeps_symbol(work, op) => layout.answer(work, op)?,
            Self::Query | Self::Free | Self::Allocate => {}
        }
        Ok(())
    }
}

fn position(work: &mut Work<'_, '_>, access: Access, layout: &Layout) -> Result<MixedIndex> {
    let indices = access.indices(work)?;
    let (offset, strides) = (work.input(layout.offset), &work.inputs(&layout.strides));
    let position =
        index::position(&mut work.emitter, Strided { offset, sizes: &[], strides }, &indices)?;
    work.emit(position)
}

/// Sends the op itself to `flat` if its lanes are one row there, and otherwise splits it.
fn flatten_vector(
    work: &mut Work<'_, '_>,
    vector: &VectorAccess,
    layout: &Layout,
    flat: Value,
) -> Result<()> {
    let (access, ty) = (vector.access, work.rewriter.value_type(flat));
    let is_row = match *vector.runs {
        [] => true,
        [run] => run.is_single() || layout.strides[run.dim].constant(&work.rewriter) == Some(1),
        _ => false,
    };
    if is_row {
        let indices = access.indices(work)?;
        let rooms = vector.rooms(work, &indices, &layout.sizes)?;
        if vector.can_go_to(work, ty, &[0], &rooms) {
            let start = position(work, access, layout)?;
            if vector.retarget(work, (flat, &[start]), &[0], &rooms)? {
                return Ok(());
            }
        }
    }
    let can_split = access.kind != AccessKind::Hint
        && access.is_replaceable(work.op(access.op))
        && vector.obstacle(work.ctx).is_none();
    if can_split {
        vector.split(work, layout, |work, row| move_row(work, flat, row))?;
    }
    Ok(())
}

fn move_row(work: &mut Work<'_, '_>, memref: Value, row: Row) -> Result<Option<Value>> {
    let (start, shape) = (work.index_value(row.start)?, [row.length]);
    let Row { offsets, mut mask, mut fallback, .. } = row;
    if offsets.is_some() && mask.is_none() {
        mask = Some(work.splat(-1, &shape, Type::I1)?);
        if row.stored.is_none() {
            // No lane takes it, but not every type has constants.
            let any = work.make(LoadOp::NAME, &[memref, start], row.element)?;
            fallback = Some(work.broadcast(any, &shape)?);
        }
    }
    let place = VectorRow { memref, start, offsets, mask };
    match row.stored {
        Some(value) => work.store_row(place, value).map(|()| None),
        None => work.vector(VectorJob::Load(place, fallback), &shape, row.element).map(Some),
    }
}

/// An access that keeps its indices needs a view in the old shape, if its allocation is replaced.
fn keep_shape(work: &mut Work<'_, '_>, access: Access, geometry: &Geometry<Buffer>) -> Result<()> {
    let (old, flat) = (access.memref, geometry.buffer.flat);
    if old != flat && work.rewriter.defining_op(old).is_some_and(is_allocation) {
        work.before(access.op);
        let shaped =
            work.reinterpret(flat, work.rewriter.value_type(old), geometry.layout.strided())?;
        let operands = work.op(access.op).operands().iter();
        let operands = Vec::from_iter(operands.map(|&it| if it == old { shaped } else { it }));
        work.set_operands(access.op, &operands);
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Buffer {
    /// A memref of rank 1 from the start of the buffer.
    flat: Value,
    /// The memref from elsewhere of which `flat` is a view. An allocation has none.
    given: Option<Value>,
}

struct Flat;

impl Flat {
    fn window(
        work: &mut Work<'_, '_>,
        given: Value,
        view: Value,
        layout: &Layout,
    ) -> Result<Option<Buffer>> {
        let Some(length) = layout.buffer_length(work, work.ranked(view)?)? else { return Ok(None) };
        let length = work.emit(length)?;
        Ok(Some(Buffer { flat: work.window(given, 0, length)?, given: Some(given) }))
    }
}

impl Storage for Flat {
    type Buffer = Buffer;
    const MAY_SKIP: bool = true;

    fn root(&self, work: &mut Work<'_, '_>, value: Value) -> Result<Option<Geometry<Buffer>>> {
        let Some(memref) = work.ranked(value).ok().filter(|memref| memref.strided().is_ok()) else {
            return Ok(None);
        };
        let is_flat = memref.rank() == 1 && memref.is_identity();
        let allocated = Layout::of_allocation(work, value)?;
        let Some((layout, old)) = allocated.zip(work.rewriter.defining_op(value).map(Op::id))
        else {
            let layout = Layout::of_value(work, value)?;
            let buffer = match is_flat {
                true => Some(Buffer { flat: value, given: Some(value) }),
                false => Self::window(work, value, value, &layout)?,
            };
            return Ok(buffer.map(|buffer| Geometry { layout, buffer }));
        };
        let mut flat = value;
        if !is_flat {
            let Some(length) = layout.buffer_length(work, memref)? else { return Ok(None) };
            let length = work.emit(length)?;
            flat = work.allocate_like(old, memref.element_type(), length)?;
            work.reshape_later(value, flat, &layout)?;
            work.erase_later(old);
        }
        Ok(Some(Geometry { layout, buffer: Buffer { flat, given: None } }))
    }

    fn reach(
        &self,
        work: &mut Work<'_, '_>,
        source: &Buffer,
        view: Value,
        layout: &Layout,
    ) -> Result<Option<Buffer>> {
        source.given.map_or(Ok(Some(*source)), |given| Self::window(work, given, view, layout))
    }

    fn rebase(buffer: &Buffer, change: impl FnOnce(Value) -> Result<Value>) -> Result<Buffer> {
        let flat = change(buffer.flat)?;
        Ok(Buffer { flat, given: buffer.given.map(|_| flat) })
    }
}

impl Work<'_, '_> {
    /// Gives the remaining users of `old` a view of `flat` that has its type.
    fn reshape_later(&mut self, old: Value, flat: Value, layout: &Layout) -> Result<()> {
        let is_rewritten = |user: Op<'_>| {
            DeallocOp::cast(user).is_some()
                || Access::always_follows(user)
                    && Access::of(user).is_some_and(|access| access.memref == old)
        };
        if !self.rewriter.users(old).all(is_rewritten) {
            let shaped = self.reinterpret(flat, self.rewriter.value_type(old), layout.strided())?;
            self.replace_later(old, shaped);
        }
        Ok(())
    }
}
