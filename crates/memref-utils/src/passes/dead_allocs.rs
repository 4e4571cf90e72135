//! Allocations that are never read.

use ir_attrs::Result;
use ir_ops::def::{Effect, Traits};
use ir_ops::{Module, Op, OpId, Pass, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::geometry::{Geometries, Sizes};
use super::work::{Work, is_harmless};
use crate::alias::view_source;
use crate::ops::{AllocOp, AllocaOp, DIALECT, DimOp, ReshapeOp, ViewOp};
use crate::ranked::Ranked;

/// Erases allocations that are never read, with their stores, deallocations and views.
///
/// An allocation stays if it or a view of it is read, is stored as a value, is passed on by a
/// terminator, or meets an op whose effects are not known. One that is only copied or stored into
/// dead allocations is dead too.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "eraseDeadAllocAndStores")]
pub struct EraseDeadAllocs;

impl Pass for EraseDeadAllocs {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let dead = find_dead(module);
        let (mut work, mut sizes) = (Work::new(module), Geometries::new(Sizes));
        for op in dead {
            if let Some(buffer) = DimOp::cast(work.op(op)).map(DimOp::source)
                && let Some(geometry) = sizes.of(&mut work, buffer)?
            {
                geometry.layout.answer(&mut work, op)?;
            }
            work.erase_later(op);
        }
        work.finish(None)
    }
}

/// An allocation and the uses of it and of its views.
struct Buffer {
    /// The ops that go if it goes.
    ops: SmallVec<[OpId; 6]>,
    /// How many uses keep it alive.
    keepers: usize,
}

#[derive(Clone, Copy)]
struct View {
    memref: Value,
    /// Whether a `memref.dim` of it can be answered once it is gone.
    has_sizes: bool,
}

/// Whether the sizes of `view` follow from those of its source and the operands of `op`.
fn lists_sizes(op: Op<'_>, view: Value) -> bool {
    op.dialect() == DIALECT.name
        && !matches!(op.name(), ViewOp::NAME | ReshapeOp::NAME)
        && Ranked::of(op, view).is_ok()
}

fn find_dead(module: &Module<'_>) -> Vec<OpId> {
    let mut buffers = Vec::new();
    // For each op that would go with some other buffer, the buffers that it keeps alive until then.
    let mut kept_by: FxHashMap<OpId, SmallVec<[usize; 2]>> = FxHashMap::default();
    for op in module.root().walk().filter(|&op| is_allocation(op)) {
        let mut buffer = Buffer { ops: SmallVec::from_slice(&[op.id()]), keepers: 0 };
        let has_sizes = matches!(op.name(), AllocOp::NAME | AllocaOp::NAME);
        let mut views =
            SmallVec::<[View; 4]>::from_slice(&[View { memref: op.result(0), has_sizes }]);
        while let Some(view) = views.pop() {
            for user in module.users(view.memref) {
                if goes_with(user, view, &mut views) {
                    buffer.ops.push(user.id());
                    continue;
                }
                buffer.keepers += 1;
                if user.results().is_empty() {
                    kept_by.entry(user.id()).or_default().push(buffers.len());
                }
            }
        }
        buffers.push(buffer);
    }

    let mut ready: Vec<_> =
        (0..buffers.len()).filter(|&index| buffers[index].keepers == 0).collect();
    let (mut dead, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(index) = ready.pop() {
        for op in std::mem::take(&mut buffers[index].ops).into_iter().filter(|&op| seen.insert(op))
        {
            dead.push(op);
            for kept in kept_by.remove(&op).unwrap_or_default() {
                buffers[kept].keepers -= 1;
                ready.extend((buffers[kept].keepers == 0).then_some(kept));
            }
        }
    }
    dead
}

fn is_allocation(op: Op<'_>) -> bool {
    let &[result] = op.results() else { return false };
    op.result_types()[0].as_memref(op.context()).is_some()
        && op.region_count() == 0
        && op.effects().is_some_and(|effects| effects == [(Effect::Allocate, Some(result))])
}

/// Whether `user` is pointless if nothing reads `memref`. Views that it makes join `views`.
fn goes_with(
    user: Op<'_>,
    View { memref, has_sizes }: View,
    views: &mut impl Extend<View>,
) -> bool {
    let module = user.module();
    let times = user.operands().iter().filter(|&&operand| operand == memref).count();
    let is_view = |result: &Value| view_source(module, *result) == Some(memref);
    let is_moot = |result: &Value| is_view(result) || !module.has_uses(*result);
    if user.results().iter().any(is_view) {
        let goes = times == 1 && is_harmless(user) && user.results().iter().all(is_moot);
        let made = user.results().iter().filter(|result| goes && is_view(result));
        views.extend(
            made.map(|&memref| View { memref, has_sizes: has_sizes && lists_sizes(user, memref) }),
        );
        return goes;
    }
    if DimOp::cast(user).is_some() {
        return has_sizes;
    }
    if user.region_count() > 0
        || user.has_trait(Traits::TERMINATOR)
        || !user.results().iter().all(is_moot)
    {
        return false;
    }
    let Some(effects) = user.effects() else { return false };
    let is_lost = |&(effect, on): &(Effect, Option<Value>)| {
        matches!(effect, Effect::Write | Effect::Free) && on == Some(memref)
    };
    let reads_another = |&(effect, on): &(Effect, Option<Value>)| {
        effect == Effect::Read && on.is_some_and(|on| on != memref)
    };
    // Each time that it takes the memref must be as a target, not as the value that is stored.
    effects.iter().filter(|effect| is_lost(effect)).count() == times
        && effects.iter().all(|effect| is_lost(effect) || reads_another(effect))
}
