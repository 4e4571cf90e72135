//! Allocations that are never read.

use ir_attrs::Result;
use ir_ops::def::{Effect, Traits};
use ir_ops::interfaces::{AccessKind, MemoryAccess};
use ir_ops::{Module, Op, OpId, Pass, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::geometry::{Geometries, Sizes};
use super::roles::AffineRoles;
use super::work::{Work, is_harmless};
use crate::alias::view_source;
use crate::ops::{AllocOp, AllocaOp, DIALECT, DimOp, ReshapeOp, ViewOp};
use crate::ranked::Ranked;

/// Erases allocations that are never read, with their stores, deallocations and views.
///
/// An allocation stays if it or a view of it is read, is stored as a value, is passed on by a
/// terminator, or meets an op whose effects are not known. One that is only copied or stored into
/// dead allocations is dead too. A transfer that signals on a tag keeps its destination.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "eraseDeadAllocAndStores")]
pub struct EraseDeadAllocs;

impl Pass for EraseDeadAllocs {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let (mut work, mut sizes) = (Work::new(module), Geometries::new(Sizes));
        let dead = find_dead(&work.rewriter, &mut work.roles);
        // A loop that loses its stores may become pure, and its result a symbol.
        work.roles.may_have_grown = dead.iter().any(|&op| {
            std::iter::successors(work.op(op).parent(), |op| op.parent())
                .any(|op| !op.results().is_empty())
        });
        for op in dead {
            if let Some(buffer) = DimOp::cast(work.op(op)).map(DimOp::source)
                && let Some(geometry) = sizes.of(&mut work, buffer)?
            {
                geometry.layout.answer(&mut work, op)?;
            }
            work.erase_later(op);
        }
        work.finish()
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

fn find_dead(module: &Module<'_>, roles: &mut AffineRoles) -> Vec<OpId> {
    let mut users = Users { roles, wide: FxHashMap::default() };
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
                if users.goes_with(user, view, &mut views) {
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

/// An op that takes a memref, as far as that memref's buffer is concerned.
enum Usage {
    /// The op must stay.
    Needed,
    /// Its only results that are used are these views of this memref.
    Views(Value, SmallVec<[Value; 1]>),
    /// It only writes or frees this memref, and perhaps reads others.
    Changes(Value),
    /// It does nothing that anyone sees, as nothing uses its views of these memrefs.
    Idle(FxHashSet<Value>),
}

impl Usage {
    fn of(op: Op<'_>) -> Self {
        let module = op.module();
        let times = |memref| op.operands().iter().filter(|&&operand| operand == memref).count();
        let used = op.results().iter().copied().filter(|&result| module.has_uses(result));
        let used: SmallVec<[Value; 1]> = used.collect();
        if let Some(&first) = used.first() {
            let source = view_source(module, first).filter(|&source| {
                used.iter().all(|&view| view_source(module, view) == Some(source))
                    && times(source) == 1
                    && is_harmless(op)
            });
            return source.map_or(Self::Needed, |source| Self::Views(source, used));
        }
        let viewed: FxHashSet<_> =
            op.results().iter().filter_map(|&view| view_source(module, view)).collect();
        if !viewed.is_empty() && is_harmless(op) {
            return Self::Idle(viewed);
        }
        if op.region_count() > 0 || op.has_trait(Traits::TERMINATOR) {
            return Self::Needed;
        }
        if let Some(access) = MemoryAccess::cast(op)
            && access.is_plain()
            && matches!(access.kind(), AccessKind::Write | AccessKind::Hint)
            && times(access.memref()) == 1
        {
            return Self::Changes(access.memref());
        }
        let effects = op.effects().unwrap_or_default();
        let is_change = |effect| matches!(effect, Effect::Write | Effect::Free);
        let Some(&(_, Some(target))) = effects.iter().find(|(effect, _)| is_change(*effect)) else {
            return Self::Needed;
        };
        let is_lost =
            |&(effect, on): &(Effect, Option<Value>)| is_change(effect) && on == Some(target);
        let reads_another = |&(effect, on): &(Effect, Option<Value>)| {
            effect == Effect::Read && on.is_some_and(|on| on != target)
        };
        // Each time that it takes the memref must be as a target, not as the value that is stored.
        let only_changes = effects.iter().filter(|effect| is_lost(effect)).count() == times(target)
            && effects.iter().all(|effect| is_lost(effect) || reads_another(effect));
        if only_changes { Self::Changes(target) } else { Self::Needed }
    }
}

struct Users<'a> {
    roles: &'a mut AffineRoles,
    /// The ops that are too large to be looked at again for each of their operands.
    wide: FxHashMap<OpId, Usage>,
}

impl Users<'_> {
    const WIDE: usize = 8;

    /// Whether `user` is pointless if nothing reads `view`. Views that it makes join `views`.
    fn goes_with(&mut self, user: Op<'_>, view: View, views: &mut impl Extend<View>) -> bool {
        if DimOp::cast(user).is_some() {
            return view.has_sizes && !self.roles.needs_dim_op(user);
        }
        let usage = match user.operands().len() > Self::WIDE {
            true => self.wide.entry(user.id()).or_insert_with(|| Usage::of(user)),
            false => &Usage::of(user),
        };
        match usage {
            Usage::Views(source, made) if *source == view.memref => {
                let has_sizes = |memref| view.has_sizes && lists_sizes(user, memref);
                views.extend(
                    made.iter().map(|&memref| View { memref, has_sizes: has_sizes(memref) }),
                );
                true
            }
            Usage::Changes(target) => *target == view.memref,
            Usage::Idle(viewed) => viewed.contains(&view.memref),
            Usage::Views(..) | Usage::Needed => false,
        }
    }
}
