//! Accesses that go straight to the source of a chain of views.

mod lanes;

use std::rc::Rc;

use ir_attrs::{AffineExpr, AffineOp, Result};
use ir_ops::interfaces::{AccessKind, Footprint, MemoryAccess};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Module, Op, Pass, Value};

use super::access::Access;
use super::chains::Chains;
use super::geometry::{Geometries, Sizes};
use super::scope::Scope;
use super::vectors::VectorAccess;
use super::work::{Mixed, Work, unless_overflow, unused_result};
use crate::index::{self, IndexAlgebra, IndexList, Slice};
use crate::ops::{CastOp, CollapseShapeOp, ExpandShapeOp, SubViewOp};
use crate::ranked::Ranked;

/// Makes loads, stores, atomic updates and prefetches go straight to the source of a chain of
/// `subview`, `expand_shape`, `collapse_shape` and `cast` ops, and erases the views left unused.
///
/// It covers any op that is a [`MemoryAccess`] and accepts the source. An `affine` access to one
/// element becomes a `memref` one if its new indices are not affine. An access whose new indices
/// overflow stays as it is.
///
/// An access with [lanes](MemoryAccess::lanes) goes as far as they stay neighbours along one
/// dimension: not through a subview with other steps, nor across the rows of a collapsed memref. A
/// transfer that may run past the end of its view gets a mask, so it keeps its padding. If it also
/// permutes or broadcasts, it keeps the view, as does any whose mask would skip a dimension.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "FoldMemRefAliasOpsPass", alias = "populateFoldMemRefAliasOpPatterns")]
pub struct FoldAliasOps;

impl Pass for FoldAliasOps {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        Scope::runs(module).iter().try_for_each(|scope| fold(module, scope))
    }
}

fn fold(module: &mut Module<'_>, scope: &Scope) -> Result<()> {
    let (mut accesses, mut vectors, mut unused) = (Vec::new(), Vec::new(), Vec::new());
    for op in scope.walk(module) {
        if let Some(view) =
            MemoryAccess::cast(op).filter(|it| source(module, it.memref()).is_some())
        {
            match view.footprint() {
                Footprint::Element => accesses.push(Access::new(view)),
                _ => vectors.extend(VectorAccess::of(op)),
            }
        }
        unused.extend(unused_result(op).filter(|_| is_foldable(op)));
    }
    let mut folder = Folder {
        work: Work::new(module, scope),
        routes: Chains::new(),
        sizes: Geometries::new(Sizes),
    };
    for access in accesses {
        folder.fold(access).map_err(|error| folder.work.op(access.op).locate(error))?;
    }
    for vector in vectors {
        let Access { op, memref, .. } = vector.access;
        let outcome = folder.find_routes(memref).and_then(|()| folder.fold_vector(&vector));
        unless_overflow(outcome).map_err(|error| folder.work.op(op).locate(error))?;
    }
    folder.work.release(unused);
    folder.work.finish()
}

fn is_foldable(op: Op<'_>) -> bool {
    op.info().is_some_and(|info| match info.name() {
        SubViewOp::NAME | ExpandShapeOp::NAME | CollapseShapeOp::NAME => true,
        CastOp::NAME => {
            [op.operand(0), op.result(0)].iter().all(|&side| Ranked::of(op, side).is_ok())
        }
        _ => false,
    })
}

fn source(module: &Module<'_>, value: Value) -> Option<Value> {
    module.defining_op(value).filter(|&op| is_foldable(op)).map(|op| op.operand(0))
}

/// How to get from the indices of a view to those of `source`. A run of subviews is one route, and
/// so is a run of reshapes, which keeps the work for each access small.
#[derive(Clone)]
struct Route {
    source: Value,
    step: Step,
}

#[derive(Clone)]
enum Step {
    Same,
    Slice {
        offsets: Mixed,
        strides: Mixed,
        dropped: IndexList<bool>,
    },
    /// Each of the view's groups holds the same elements as the source's group at its position.
    Reshape {
        view: Grouped,
        source: Grouped,
    },
}

#[derive(Clone)]
struct Grouped {
    sizes: Mixed,
    groups: IndexList<usize>,
}

struct Folder<'m, 'c> {
    work: Work<'m, 'c>,
    routes: Chains<Route>,
    sizes: Geometries<Sizes>,
}

impl Folder<'_, '_> {
    /// Each route can multiply the size of an expression, so it is written out after this many.
    const ROUTES_AT_ONCE: usize = 3;

    fn find_routes(&mut self, memref: Value) -> Result<()> {
        for view in self.routes.missing(memref, |value| source(&self.work.rewriter, value)) {
            let route = unless_overflow(self.route(view))?.flatten();
            self.routes.set(view, route);
        }
        Ok(())
    }

    fn fold(&mut self, access: Access) -> Result<()> {
        self.find_routes(access.memref)?;
        let Some((memref, indices)) = unless_overflow(self.follow(access))? else { return Ok(()) };
        access.retarget(&mut self.work, memref, &indices).map(drop)
    }

    /// The memref at the end of the routes, and the indices of the element in it.
    fn follow(&mut self, access: Access) -> Result<(Value, Mixed)> {
        let work = &mut self.work;
        let (mut memref, mut indices, mut taken) = (access.memref, access.indices(work)?, 0);
        let is_inside = access.kind != AccessKind::Hint;
        while let Some(route) = self.routes.get(memref) {
            if taken == Self::ROUTES_AT_ONCE {
                let values = work.emit_all(&indices)?;
                work.emitter.clear();
                (indices, taken) = (work.inputs(&values), 0);
            }
            indices = route.step.apply(work, indices, is_inside)?;
            (memref, taken) = (route.source, taken + 1);
        }
        Ok((memref, work.emit_all(&indices)?))
    }

    fn route(&mut self, view: Value) -> Result<Option<Route>> {
        let source =
            source(&self.work.rewriter, view).filter(|&source| !self.routes.is_pending(source));
        let Some((source, op)) = source.zip(self.work.rewriter.defining_op(view)) else {
            return Ok(None);
        };
        let id = op.id();
        let step = if let Some(slice) = SubViewOp::cast(op) {
            Step::Slice {
                offsets: slice.mixed_offsets()?,
                strides: slice.mixed_strides()?,
                dropped: slice.dropped_dims()?,
            }
        } else if let Some(expand) = ExpandShapeOp::cast(op) {
            let Some((view, source)) = self.regroup(view, source, expand.groups()?)? else {
                return Ok(None);
            };
            Step::Reshape { view, source }
        } else if let Some(collapse) = CollapseShapeOp::cast(op) {
            let Some((source, view)) = self.regroup(source, view, collapse.groups()?)? else {
                return Ok(None);
            };
            Step::Reshape { view, source }
        } else {
            Step::Same
        };
        self.work.before(id);
        let joined = self.routes.get(source).map(|inner| step.then(&mut self.work, inner));
        Ok(Some(joined.transpose()?.flatten().unwrap_or(Route { source, step })))
    }

    /// The two sides of a reshape, the one of higher rank first.
    fn regroup(
        &mut self,
        expanded: Value,
        collapsed: Value,
        groups: IndexList<usize>,
    ) -> Result<Option<(Grouped, Grouped)>> {
        let (Some(many), Some(few)) = (self.sizes_of(expanded)?, self.sizes_of(collapsed)?) else {
            return Ok(None);
        };
        let (groups, ones) = match groups.len() {
            0 => ([many.len()].into_iter().collect(), [0].into_iter().collect()),
            count => (groups, std::iter::repeat_n(1, count).collect()),
        };
        Ok(Some((Grouped { sizes: many, groups }, Grouped { sizes: few, groups: ones })))
    }

    /// An empty memref has no element to find, so a size of 0 becomes a harmless divisor.
    fn sizes_of(&mut self, memref: Value) -> Result<Option<Mixed>> {
        let shape = self.work.ranked(memref)?.shape;
        let sizes = match shape.iter().map(|size| size.get().map(MixedIndex::Static)).collect() {
            None => self.sizes.of(&mut self.work, memref)?.map(|found| found.layout.sizes.clone()),
            all_static => all_static,
        };
        let positive = |&size: &MixedIndex| {
            size.constant(&self.work.rewriter).map_or(size, |n| n.max(1).into())
        };
        Ok(sizes.map(|sizes: Mixed| sizes.iter().map(positive).collect()))
    }
}

impl Step {
    /// Unless the element `is_inside` its memref, that may be empty.
    fn apply(
        &self,
        work: &mut Work<'_, '_>,
        indices: IndexList<AffineExpr>,
        is_inside: bool,
    ) -> Result<IndexList<AffineExpr>> {
        Ok(match self {
            Self::Same => indices,
            Self::Slice { offsets, strides, dropped } => {
                let (offsets, strides) = (&work.inputs(offsets), &work.inputs(strides));
                index::through_subview(
                    &mut work.emitter,
                    Slice { offsets, strides, dropped },
                    &indices,
                )?
            }
            Self::Reshape { view, source } => {
                let (from, mut to) = (work.inputs(&view.sizes), work.inputs(&source.sizes));
                if !is_inside {
                    let one = work.emitter.constant(1);
                    for divisor in to.iter_mut() {
                        *divisor = work.emitter.max(*divisor, one)?;
                    }
                }
                let joined =
                    index::through_expand(&mut work.emitter, &from, &view.groups, &indices, true)?;
                index::through_collapse(&mut work.emitter, &to, &source.groups, &joined, true)?
            }
        })
    }

    /// This step and then `inner`, as one route, if they are of a kind.
    fn then(&self, work: &mut Work<'_, '_>, inner: Rc<Route>) -> Result<Option<Route>> {
        let step = match (self, &inner.step) {
            (Self::Same, step) | (step, Self::Same) => step.clone(),
            (
                Self::Slice { offsets, strides: steps, dropped: gone },
                Self::Slice { strides, dropped, .. },
            ) => {
                let offsets = work.inputs(offsets);
                let offsets = inner.step.apply(work, offsets, true)?;
                let (mut strides, mut dropped) = (work.inputs(strides), dropped.clone());
                let kept =
                    strides.iter_mut().zip(dropped.iter_mut()).filter(|(_, dropped)| !**dropped);
                for ((stride, dropped), (&step, &gone)) in
                    kept.zip(work.inputs(steps).iter().zip(gone))
                {
                    (*stride, *dropped) =
                        (work.emitter.binary(AffineOp::Mul, *stride, step)?, gone);
                }
                Self::Slice {
                    offsets: work.emit_all(&offsets)?,
                    strides: work.emit_all(&strides)?,
                    dropped,
                }
            }
            (Self::Reshape { view, .. }, Self::Reshape { source, .. })
                if view.sizes == source.sizes =>
            {
                Self::Same
            }
            (Self::Reshape { view, source: upper }, Self::Reshape { view: lower, source }) => {
                let (mut view, mut source) = (view.clone(), source.clone());
                (view.groups, source.groups) =
                    join_groups([&view.groups, &upper.groups], [&lower.groups, &source.groups]);
                Self::Reshape { view, source }
            }
            _ => return Ok(None),
        };
        Ok(Some(Route { source: inner.source, step }))
    }
}

/// The groups of two reshapes in a row, joined until they end together in the middle shape.
fn join_groups(
    [view, upper]: [&[usize]; 2],
    [lower, source]: [&[usize]; 2],
) -> (IndexList<usize>, IndexList<usize>) {
    let (mut outer, mut inner) = (view.iter().zip(upper), source.iter().zip(lower));
    let mut joined = (IndexList::default(), IndexList::default());
    let (mut lengths, mut ends) = ([0, 0], [0, 0]);
    loop {
        let side = usize::from(ends[0] > ends[1] || outer.len() == 0);
        let Some((length, middle)) = (if side == 0 { outer.next() } else { inner.next() }) else {
            return joined;
        };
        lengths[side] += length;
        ends[side] += middle;
        if ends[0] == ends[1] {
            let [view, source] = std::mem::take(&mut lengths);
            joined.0.0.push(view);
            joined.1.0.push(source);
        }
    }
}
