//! Making ops on vectors, from a crate that does not know their dialect.

use ir_attrs::{Context, Result, Type};

use crate::syntax::index_list::MixedIndex;
use crate::{OpId, Rewriter, Value};

/// A job for a [`VectorBuilder`]. The type of its result is given beside it.
#[derive(Clone, Copy, Debug)]
pub enum VectorJob<'a> {
    /// Repeats an element, or a vector along new leading axes and those of size 1.
    Broadcast(Value),
    /// The same lanes in row-major order.
    Reshape(Value),
    /// The same bits along the last axis, with the first lane in the lowest ones.
    Bitcast(Value),
    /// Axis `i` of the result is the one at position `i` of the list.
    Transpose(Value, &'a [i64]),
    /// The indices 0, 1, 2 and so on.
    Step,
    /// The factor of scalable sizes.
    Scale,
    /// A mask that is set below one bound on each axis.
    MaskBelow(&'a [Value]),
    /// What lies at a position of the first axis.
    Extract(Value, MixedIndex),
    /// The second vector, with the first at a position of its first axis.
    Insert(Value, Value, i64),
    /// The lanes of a vector of rank 1 from a position on.
    ExtractSlice(Value, i64),
    /// The second vector of rank 1, with the lanes of the first from a position on.
    InsertSlice(Value, Value, i64),
    /// Reads a row. Masked lanes come from the vector, which a row with a mask must have.
    Load(VectorRow, Option<Value>),
    /// Writes a vector to a row. It has no result.
    Store(VectorRow, Value),
}

/// Elements of a contiguous memref of rank 1.
#[derive(Clone, Copy, Debug)]
pub struct VectorRow {
    /// The memref.
    pub memref: Value,
    /// The index of the first.
    pub start: Value,
    /// The distance of each from `start`, unless they follow one another. Such a row has a mask.
    pub offsets: Option<Value>,
    /// Those that take part, unless all do.
    pub mask: Option<Value>,
}

type Build = fn(&mut Rewriter<'_, '_>, VectorJob<'_>, &[Type]) -> Result<OpId>;

/// How a dialect of vectors spells each [`VectorJob`]. With one in the context, the memref passes
/// can take apart the vector accesses of any dialect.
#[derive(Clone, Copy, Debug)]
pub struct VectorBuilder(Build);

#[derive(Default)]
struct Registered(Option<VectorBuilder>);

impl VectorBuilder {
    /// `build` makes one op for a job, with the result types given.
    pub const fn new(build: Build) -> Self {
        Self(build)
    }

    /// Makes this the builder of `ctx`.
    pub fn register(self, ctx: &mut Context) {
        ctx.extension_mut::<Registered>().0 = Some(self);
    }

    /// The builder that was last registered.
    pub fn of(ctx: &Context) -> Option<Self> {
        ctx.extension::<Registered>()?.0
    }

    /// Makes the op for `job` at the rewriter's insertion point.
    ///
    /// # Errors
    ///
    /// If the dialect cannot do that job on those types.
    pub fn build(
        self,
        rewriter: &mut Rewriter<'_, '_>,
        job: VectorJob<'_>,
        results: &[Type],
    ) -> Result<OpId> {
        (self.0)(rewriter, job, results)
    }
}
