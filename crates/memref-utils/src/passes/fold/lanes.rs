//! Following a vector access through views, which must keep its lanes next to one another.

use ir_attrs::Result;
use ir_ops::Value;
use ir_ops::syntax::index_list::MixedIndex;

use super::{Folder, Grouped, Step};
use crate::index::{self, IndexList};
use crate::passes::vectors::{Extent, Rooms, Run, VectorAccess};
use crate::passes::work::{Mixed, Work};

/// A run of lanes in one of the memrefs on the way.
#[derive(Clone, Copy)]
struct Track {
    /// A single lane may have none, and then takes any.
    dim: Option<usize>,
    /// Whether that dimension ends where the view's does, so that it stops the same lanes.
    has_same_end: bool,
}

/// A place that the access can go to.
struct Stop {
    memref: Value,
    indices: Mixed,
    dims: IndexList<usize>,
    rooms: Rooms,
}

impl Folder<'_, '_> {
    /// Sends the access to the last memref on its routes that can take it.
    pub(super) fn fold_vector(&mut self, vector: &VectorAccess) -> Result<()> {
        let (mut memref, mut sizes) = (vector.access.memref, Mixed::default());
        if vector.may_overrun() {
            let Some(view) = self.sizes.of(&mut self.work, memref)? else { return Ok(()) };
            sizes = view.layout.sizes.clone();
        }
        let work = &mut self.work;
        let first = vector.access.indices(work)?;
        let (rooms, mut indices) = (vector.rooms(work, &first, &sizes)?, work.emit_all(&first)?);
        let start = |run: &Run| Track { dim: Some(run.dim), has_same_end: true };
        let (mut tracks, mut stop): (IndexList<_>, _) =
            (vector.runs.iter().map(start).collect(), None);

        while let Some(route) = self.routes.get(memref) {
            work.emitter.clear();
            let inputs = work.inputs(&indices);
            let next = route.step.apply(work, inputs, !vector.may_be_idle())?;
            indices = work.emit_all(&next)?;
            let shapes = [work.ranked(memref)?.shape, work.ranked(route.source)?.shape];
            let follow = |(&track, &run): (&Track, &Run)| {
                let dim =
                    track.dim.and_then(|dim| route.step.carry(work, dim, run.extent, &indices));
                let has_same_end = match (&route.step, track.dim.zip(dim)) {
                    (Step::Same, _) => true,
                    (Step::Slice { .. }, Some((old, new))) => {
                        !shapes[0][old].is_dynamic()
                            && shapes[0][old] == shapes[1][new]
                            && route.step.keeps_spacing(work, new)
                    }
                    _ => false,
                };
                (dim.is_some() || run.is_single())
                    .then_some(Track { dim, has_same_end: has_same_end && track.has_same_end })
            };
            let Some(next) = tracks.iter().zip(&vector.runs).map(follow).collect() else { break };
            (memref, tracks) = (route.source, next);

            let Some(dims) = settle(&tracks, indices.len()) else { continue };
            let limit = |(room, track): (&Option<_>, &Track)| room.filter(|_| !track.has_same_end);
            let rooms: Rooms = rooms.iter().zip(&tracks).map(limit).collect();
            if vector.can_go_to(work, work.rewriter.value_type(memref), &dims, &rooms) {
                stop = Some(Stop { memref, indices: indices.clone(), dims, rooms });
            }
        }
        if let Some(Stop { memref, indices, dims, rooms }) = stop {
            vector.retarget(work, (memref, &indices), &dims, &rooms)?;
        }
        Ok(())
    }
}

/// A dimension below `rank` for each track, in ascending order.
fn settle(tracks: &[Track], rank: usize) -> Option<IndexList<usize>> {
    let (mut dims, mut bound): (IndexList<_>, _) = (tracks.iter().map(|_| 0).collect(), rank);
    for (dim, track) in dims.iter_mut().zip(tracks).rev() {
        bound = track.dim.or(bound.checked_sub(1)).filter(|&dim| dim < bound)?;
        *dim = bound;
    }
    Some(dims)
}

impl Step {
    /// The source's dimension along which lanes lie that lie along the view's `dim`. They start at
    /// the source's `indices`.
    fn carry(
        &self,
        work: &mut Work<'_, '_>,
        dim: usize,
        extent: Option<Extent>,
        indices: &[MixedIndex],
    ) -> Option<usize> {
        match self {
            Self::Same => Some(dim),
            Self::Slice { dropped, .. } => {
                let new = (0..dropped.len()).filter(|&at| !dropped[at]).nth(dim)?;
                (extent == Some(Extent::ONE) || self.keeps_spacing(work, new)).then_some(new)
            }
            Self::Reshape { view, source } => {
                let (new, is_outermost) = same_stride(view, dim, source)?;
                let stays_inside = is_outermost
                    || match (view.sizes[dim], source.sizes[new]) {
                        (old, new) if old == new => true,
                        (MixedIndex::Static(old), MixedIndex::Static(size)) if size % old == 0 => {
                            true
                        }
                        (_, MixedIndex::Static(size)) => {
                            extent.and_then(Extent::fixed).is_some_and(|lanes| {
                                work.congruence(indices[new]).room_in(size) >= lanes
                            })
                        }
                        _ => false,
                    };
                stays_inside.then_some(new)
            }
        }
    }

    /// Whether a slice takes neighbours along the source's `dim`.
    fn keeps_spacing(&self, work: &Work<'_, '_>, dim: usize) -> bool {
        matches!(self, Self::Slice { strides, .. } if strides[dim].constant(&work.rewriter) == Some(1))
    }
}

/// The dimension of `source` that has the stride of `view`'s `dim`, and whether it is the first in
/// its group that is not of size 1.
fn same_stride(view: &Grouped, dim: usize, source: &Grouped) -> Option<(usize, bool)> {
    let mut groups = index::group_ranges(&view.groups).zip(index::group_ranges(&source.groups));
    let (own, other) = groups.find(|(own, _)| own.contains(&dim))?;
    let times = |product: i64, size: &MixedIndex| match *size {
        MixedIndex::Static(size) => product.checked_mul(size),
        MixedIndex::Dynamic(_) => None,
    };
    let (wanted, mut stride) = (view.sizes[dim + 1..own.end].iter().try_fold(1, times)?, 1);
    let first = other.clone().find(|&at| source.sizes[at] != MixedIndex::Static(1));
    for at in other.rev() {
        let is_outermost = first.is_none_or(|first| first == at);
        if stride == wanted && (is_outermost || source.sizes[at] != MixedIndex::Static(1)) {
            return Some((at, is_outermost));
        }
        stride = times(stride, &source.sizes[at])?;
    }
    None
}
