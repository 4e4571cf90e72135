//! Allocations that are never read.

use ir_attrs::{Result, Type, TypeKind};
use ir_ops::def::{Effect, Traits};
use ir_ops::interfaces::{AccessKind, MemoryAccess};
use ir_ops::{Module, Op, OpId, Pass, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::geometry::{Geometries, Sizes};
use super::roles::AffineRoles;
use super::scope::Scope;
use super::work::Work;
use crate::alias::view_source;
use crate::ops::{AllocOp, AllocaOp, DIALECT, DimOp, ReshapeOp, ViewOp};
use crate::ranked::Ranked;

/// Erases allocations that are never read, with their stores, deallocations and views.
///
/// An allocation stays if it or a view of it is read, is stored as a value, is passed on by a
/// terminator, or meets an op whose effects are not known. One that is only copied or stored into
/// dead allocations is dead too. An op that changes several memrefs, such as a transfer that signals
/// on a tag, goes only with them all. An op with a body, such as `linalg.generic`, goes if that body
/// at most reads.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "eraseDeadAllocAndStores")]
pub struct EraseDeadAllocs;

impl Pass for EraseDeadAllocs {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        Scope::runs(module).iter().try_for_each(|scope| erase(module, scope))
    }
}

fn erase(module: &mut Module<'_>, scope: &Scope) -> Result<()> {
    let (mut work, mut sizes) = (Work::new(module, scope), Geometries::new(Sizes));
    let dead = find_dead(&work.rewriter, scope, &mut work.roles);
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

/// An allocation and the uses of it and of its views.
struct Buffer {
    /// The ops that go if it goes.
    ops: SmallVec<[OpId; 6]>,
    is_live: bool,
}

/// An op that changes some memrefs and does nothing else. It stays if one of those does.
#[derive(Default)]
struct Writer {
    /// How many of its targets are not known to belong to a buffer.
    unknown_targets: usize,
    /// The buffers that it needs if it stays.
    buffers: SmallVec<[usize; 2]>,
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

fn find_dead(module: &Module<'_>, scope: &Scope, roles: &mut AffineRoles) -> Vec<OpId> {
    let mut users = Users { roles, wide: FxHashMap::default() };
    let mut buffers = Vec::new();
    // Those that take more than one memref, and so tie buffers together.
    let mut writers: FxHashMap<OpId, Writer> = FxHashMap::default();
    for op in scope.walk(module).filter(|&op| is_allocation(op)) {
        let mut buffer = Buffer { ops: SmallVec::from_slice(&[op.id()]), is_live: false };
        let has_sizes = matches!(op.name(), AllocOp::NAME | AllocaOp::NAME);
        let mut views =
            SmallVec::<[View; 4]>::from_slice(&[View { memref: op.result(0), has_sizes }]);
        while let Some(view) = views.pop() {
            for user in module.users(view.memref) {
                match users.tie(user, view, &mut views) {
                    Tie::Keeps => buffer.is_live = true,
                    Tie::GoesWith(op) => buffer.ops.push(op),
                    Tie::Shares { op, targets, is_target } => {
                        let unseen = || Writer { unknown_targets: targets, ..Writer::default() };
                        let writer = writers.entry(op).or_insert_with(unseen);
                        writer.buffers.push(buffers.len());
                        if is_target {
                            writer.unknown_targets -= 1;
                            buffer.ops.push(op);
                        }
                    }
                }
            }
        }
        buffers.push(buffer);
    }

    let mut live = Vec::from_iter((0..buffers.len()).filter(|&index| buffers[index].is_live));
    let staying = writers.values().filter(|writer| writer.unknown_targets > 0);
    live.extend(staying.flat_map(|writer| &writer.buffers));
    while let Some(index) = live.pop() {
        for op in std::mem::take(&mut buffers[index].ops) {
            live.extend(writers.remove(&op).into_iter().flat_map(|writer| writer.buffers));
        }
    }
    let mut seen = FxHashSet::default();
    buffers.into_iter().rev().flat_map(|buffer| buffer.ops).filter(|&op| seen.insert(op)).collect()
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
    /// It only writes or frees memrefs, and perhaps reads some.
    Changes {
        /// The op itself, or one around it that has no other job.
        op: OpId,
        targets: FxHashSet<Value>,
        /// How many of its operands are targets.
        count: usize,
    },
    /// It only writes or frees this, its one memref.
    ChangesOnly(OpId, Value),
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
                    && op.is_removable()
            });
            return source.map_or(Self::Needed, |source| Self::Views(source, used));
        }
        let viewed: FxHashSet<_> =
            op.results().iter().filter_map(|&view| view_source(module, view)).collect();
        if !viewed.is_empty() && op.is_removable() {
            return Self::Idle(viewed);
        }
        if op.has_trait(Traits::TERMINATOR) || op.region_count() > 0 && !only_computes_inside(op) {
            return Self::Needed;
        }
        let is_memref = |ty: &Type| ty.kind() == TypeKind::MemRef;
        let is_alone = op.operand_types().filter(is_memref).count() == 1;
        let mut whole = op.id();
        let targets: SmallVec<[Value; 2]> = match MemoryAccess::cast(op) {
            Some(access) if access.is_plain() && access.kind() != AccessKind::Read => {
                whole = access.lanes().and_then(|lanes| lanes.wrapper).map_or(whole, |it| it.op);
                SmallVec::from_slice(&[access.memref()])
            }
            _ => changed_by(op).unwrap_or_default(),
        };
        let is_operand = |target: &Value| op.operands().contains(target);
        match *targets {
            [] => Self::Needed,
            [only] if is_alone && is_operand(&only) => Self::ChangesOnly(whole, only),
            _ => {
                let targets = FxHashSet::from_iter(targets);
                let taken = Vec::from_iter(op.operands().iter().filter(|it| targets.contains(it)));
                match FxHashSet::from_iter(&taken).len() == targets.len() {
                    true => Self::Changes { op: whole, count: taken.len(), targets },
                    false => Self::Needed,
                }
            }
        }
    }
}

/// The memrefs that `op` writes or frees, if its other effects are reads.
fn changed_by(op: Op<'_>) -> Option<SmallVec<[Value; 2]>> {
    let mut targets = SmallVec::new();
    for (effect, on) in op.effects()? {
        match effect {
            Effect::Write | Effect::Free => targets.push(on?),
            Effect::Read if on.is_some() => {}
            _ => return None,
        }
    }
    Some(targets)
}

/// Whether the ops inside `op` at most read memory, as in the body of a `linalg.generic`.
fn only_computes_inside(op: Op<'_>) -> bool {
    let mut inner = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.ops());
    op.effects().is_some_and(|own| !own.is_empty()) && inner.all(Op::only_reads)
}

/// What a use means for the buffer behind it.
enum Tie {
    Keeps,
    GoesWith(OpId),
    /// `op` is a [`Writer`], of whose operands `targets` are changed.
    Shares {
        op: OpId,
        targets: usize,
        is_target: bool,
    },
}

struct Users<'a> {
    roles: &'a mut AffineRoles,
    /// The ops that are too large to be looked at again for each of their operands.
    wide: FxHashMap<OpId, Usage>,
}

impl Users<'_> {
    const WIDE: usize = 8;

    /// Views that `user` makes of `view` join `views`.
    fn tie(&mut self, user: Op<'_>, view: View, views: &mut impl Extend<View>) -> Tie {
        let goes_if = |goes| if goes { Tie::GoesWith(user.id()) } else { Tie::Keeps };
        if DimOp::cast(user).is_some() {
            return goes_if(view.has_sizes && !self.roles.needs_dim_op(user));
        }
        let usage = match user.operands().len() > Self::WIDE {
            true => self.wide.entry(user.id()).or_insert_with(|| Usage::of(user)),
            false => &Usage::of(user),
        };
        match *usage {
            Usage::Views(source, ref made) if source == view.memref => {
                let has_sizes = |memref| view.has_sizes && lists_sizes(user, memref);
                views.extend(
                    made.iter().map(|&memref| View { memref, has_sizes: has_sizes(memref) }),
                );
                Tie::GoesWith(user.id())
            }
            Usage::ChangesOnly(op, target) if target == view.memref => Tie::GoesWith(op),
            Usage::Changes { op, ref targets, count } => {
                Tie::Shares { op, targets: count, is_target: targets.contains(&view.memref) }
            }
            Usage::Idle(ref viewed) => goes_if(viewed.contains(&view.memref)),
            Usage::Views(..) | Usage::ChangesOnly(..) | Usage::Needed => Tie::Keeps,
        }
    }
}
