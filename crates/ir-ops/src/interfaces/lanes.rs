//! Where the lanes of a vector access lie.

use ir_attrs::Type;

use crate::{OpId, Value};

/// The elements that a [`MemoryAccess`](super::MemoryAccess) moves to or from a vector.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lanes {
    /// The type of the vector. Its elements are those of the memref.
    pub vector: Type,
    /// Where each lane is, counted from the indices of the access.
    pub placement: Placement,
    /// The lanes that take part, as a vector of `i1`. Under [`Placement::Axes`] it has the axes that
    /// are not repeated, in the order of the memref's dimensions, or else one lane.
    pub mask: Option<Value>,
    /// What a read gives in a lane that is masked or past the end: one element for them all, or a
    /// vector like the result.
    pub fallback: Option<Value>,
    /// An op around the access that masks it.
    pub wrapper: Option<MaskWrapper>,
}

impl Lanes {
    /// With no mask.
    pub fn new(vector: Type, placement: Placement) -> Self {
        Self { vector, placement, mask: None, fallback: None, wrapper: None }
    }
}

/// How the lanes of a vector are spread over a memref.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Each axis of the vector runs along a dimension of its own.
    Axes(Vec<LaneAxis>),
    /// Along the last dimension, at the signed distances in this vector, as for a gather.
    Offsets(Value),
    /// Along the last dimension, with no gap for a lane that is masked.
    Compressed,
}

impl Placement {
    /// The `axes` of a vector along the last of `rank` dimensions, if there are that many.
    pub fn block(axes: usize, rank: usize) -> Option<Self> {
        let dims = rank.checked_sub(axes)?..rank;
        Some(Self::Axes(dims.map(|dim| LaneAxis { dim: Some(dim), may_overrun: false }).collect()))
    }
}

/// One axis of a vector, in a memref.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneAxis {
    /// The dimension that it runs along. With none, a read repeats its elements along the axis.
    pub dim: Option<usize>,
    /// Whether lanes may lie past the end of that dimension. They then count as masked.
    pub may_overrun: bool,
}

/// An op that holds only an access, masks it, and gives its results, as `vector.mask` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaskWrapper {
    /// The op itself.
    pub op: OpId,
    /// As [`Lanes::mask`].
    pub mask: Value,
    /// The vector whose lanes are given where that mask is not set, in place of the access's own.
    pub fallback: Option<Value>,
}

/// What changes in the [`Lanes`] of an access that goes to another memref.
#[derive(Clone, Copy, Debug)]
pub struct Steering<'a> {
    /// The new [`LaneAxis::dim`] of each axis. They keep their order among one another.
    pub dims: &'a [Option<usize>],
    /// A mask in place of that of the wrapper, or else of the access.
    pub mask: Option<Value>,
}
