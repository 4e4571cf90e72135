//! The sizes, strides and offset of each memref, as constants or values.
//!
//! A view's follow from its source's. They are computed once, just before the view's op, so the
//! work for a chain is linear in its length, and nothing computed here keeps a view in use.

mod queries;
mod views;

use std::rc::Rc;

use ir_attrs::{AffineExpr, Dim, Error, Result};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Module, Op, Value};

use super::chains::Chains;
use super::work::{Mixed, Work};
use crate::index::{self, IndexAlgebra, IndexList, Strided};
use crate::ops::{AllocOp, AllocaOp, DimOp, ExtractStridedMetadataOp};
use crate::ranked::Ranked;

/// Where the elements of a memref are, counted from the start of its buffer.
#[derive(Clone)]
pub(super) struct Layout {
    pub offset: MixedIndex,
    pub sizes: Mixed,
    /// Empty if only sizes are wanted.
    pub strides: Mixed,
}

/// A layout among the current computation's indices.
pub(super) struct Inputs {
    offset: AffineExpr,
    sizes: IndexList<AffineExpr>,
    strides: IndexList<AffineExpr>,
}

impl Inputs {
    pub fn strided(&self) -> Strided<'_, AffineExpr> {
        Strided { offset: self.offset, sizes: &self.sizes, strides: &self.strides }
    }
}

impl Layout {
    /// The layout of `memref`, whose dynamic sizes are `sizes`. `rest` holds its offset and then its
    /// strides, those that are dynamic, unless it has the identity layout.
    pub fn of_type(
        work: &mut Work<'_, '_>,
        memref: Ranked<'_>,
        sizes: &[Value],
        rest: &[Value],
    ) -> Result<Self> {
        let sizes = fill(work, memref.shape, &mut sizes.iter())?;
        if memref.is_identity() {
            return Self::row_major(work, sizes);
        }
        let (layout, rest) = (memref.strided()?, &mut rest.iter());
        let offset = fill(work, &[layout.offset()], rest)?[0];
        Ok(Self { offset, sizes, strides: fill(work, layout.strides(), rest)? })
    }

    /// The layout of a new buffer, if its operands give one.
    pub fn of_allocation(work: &mut Work<'_, '_>, buffer: Value) -> Result<Option<Self>> {
        let Some((sizes, symbols)) = allocation_operands(work, buffer) else { return Ok(None) };
        Self::of_operands(work, work.ranked(buffer)?, &sizes, &symbols)
    }

    /// The layout of a new `memref` with these dynamic sizes and symbols, if they give one.
    pub fn of_operands(
        work: &mut Work<'_, '_>,
        memref: Ranked<'_>,
        sizes: &[Value],
        symbols: &[Value],
    ) -> Result<Option<Self>> {
        let ctx = work.ctx;
        // The symbols of an affine map need not be an offset and strides.
        let is_listed =
            memref.is_identity() || memref.layout().is_some_and(|l| l.as_strided(ctx).is_some());
        if !is_listed && !memref.strided().is_ok_and(|layout| layout.is_static()) {
            return Ok(None);
        }
        Self::of_type(work, memref, sizes, symbols).map(Some)
    }

    /// The layout of any strided memref, asked for at run time where its type does not tell.
    pub fn of_value(work: &mut Work<'_, '_>, value: Value) -> Result<Self> {
        let memref = work.ranked(value)?;
        let layout = memref.strided()?;
        if memref.dynamic_sizes() == 0 && (layout.is_static() || memref.is_identity()) {
            return Self::of_type(work, memref, &[], &[]);
        }
        let query = ExtractStridedMetadataOp::build(work.ctx, value).create(&mut work.rewriter)?;
        let answers = &work.op(query).results()[1..];
        let dynamic = |dims: &[Dim], values: &[Value]| -> Vec<Value> {
            dims.iter()
                .zip(values)
                .filter(|(dim, _)| dim.is_dynamic())
                .map(|(_, &value)| value)
                .collect()
        };
        let sizes = dynamic(memref.shape, &answers[1..]);
        let rest = [
            dynamic(&[layout.offset()], answers),
            dynamic(layout.strides(), &answers[1 + memref.rank()..]),
        ];
        Self::of_type(work, memref, &sizes, &rest.concat())
    }

    fn sizes_only(sizes: Mixed) -> Self {
        Self { offset: 0.into(), sizes, strides: Mixed::default() }
    }

    fn row_major(work: &mut Work<'_, '_>, sizes: Mixed) -> Result<Self> {
        let inputs = work.inputs(&sizes);
        let strides = index::suffix_products(&mut work.emitter, &inputs)?;
        Ok(Self { offset: 0.into(), sizes, strides: work.emit_all(&strides)? })
    }

    pub fn strided(&self) -> Strided<'_, MixedIndex> {
        Strided { offset: self.offset, sizes: &self.sizes, strides: &self.strides }
    }

    pub fn inputs(&self, work: &mut Work<'_, '_>) -> Inputs {
        Inputs {
            offset: work.input(self.offset),
            strides: work.inputs(&self.strides),
            sizes: work.inputs(&self.sizes),
        }
    }

    /// How long a buffer must be to hold every element of a `memref` with this layout. `None` if an
    /// element is known to lie before the buffer's start.
    pub fn buffer_length(
        &self,
        work: &mut Work<'_, '_>,
        memref: Ranked<'_>,
    ) -> Result<Option<AffineExpr>> {
        let inputs = self.inputs(work);
        if memref.is_identity() {
            return Ok(Some(index::element_count(&mut work.emitter, &inputs.sizes)?));
        }
        let bounds = index::bounds(&mut work.emitter, inputs.strided())?;
        Ok(work.emitter.known(bounds.start).is_none_or(|start| start >= 0).then_some(bounds.end))
    }
}

fn fill<'v>(
    work: &Work<'_, '_>,
    dims: &[Dim],
    values: &mut impl Iterator<Item = &'v Value>,
) -> Result<Mixed> {
    let entry = |dim: &Dim| match dim.get() {
        Some(constant) => Ok(constant.into()),
        None => {
            let value = MixedIndex::from(
                *values.next().ok_or_else(|| Error::invalid("a dynamic size has no value"))?,
            );
            Ok(value.constant(&work.rewriter).map_or(value, MixedIndex::Static))
        }
    };
    dims.iter().map(entry).collect()
}

/// The dynamic sizes and the symbols of the `alloc` or `alloca` that gives `buffer`.
fn allocation_operands(work: &Work<'_, '_>, buffer: Value) -> Option<(Vec<Value>, Vec<Value>)> {
    let op = work.rewriter.defining_op(buffer)?;
    let heap = AllocOp::cast(op).map(|op| (op.dynamic_sizes(), op.symbol_operands()));
    let stack = || AllocaOp::cast(op).map(|op| (op.dynamic_sizes(), op.symbol_operands()));
    heap.or_else(stack).map(|(sizes, symbols)| (sizes.to_vec(), symbols.to_vec()))
}

/// A memref's layout, and the buffer that a pass keeps its elements in.
#[derive(Clone)]
pub(super) struct Geometry<B> {
    pub layout: Layout,
    pub buffer: B,
}

/// What a pass does for the memrefs that are not views, and for the views that leave a buffer.
pub(super) trait Storage {
    type Buffer: Clone;
    /// Whether the pass needs offsets and strides.
    const IS_STRIDED: bool = true;
    /// Whether a memref whose arithmetic fails, as by overflow, can simply be left as it is.
    const MAY_SKIP: bool = false;

    /// The geometry of a memref that no other's leads to. New ops go just after its definition.
    fn root(&self, work: &mut Work<'_, '_>, value: Value)
    -> Result<Option<Geometry<Self::Buffer>>>;

    /// The buffer for `view`, whose `layout` may reach beyond its source's.
    fn reach(
        &self,
        _: &mut Work<'_, '_>,
        source: &Self::Buffer,
        _view: Value,
        _: &Layout,
    ) -> Result<Option<Self::Buffer>> {
        Ok(Some(source.clone()))
    }

    /// The buffer with `change` applied to its memref.
    fn rebase(
        buffer: &Self::Buffer,
        change: impl FnOnce(Value) -> Result<Value>,
    ) -> Result<Self::Buffer>;
}

/// For a pass that only asks for sizes.
pub(super) struct Sizes;

impl Sizes {
    /// Each `memref.dim` spells out the whole type, so at high ranks one op gives all the sizes.
    const MAX_DIM_OPS: usize = 8;
}

impl Storage for Sizes {
    type Buffer = ();
    const IS_STRIDED: bool = false;

    fn root(&self, work: &mut Work<'_, '_>, value: Value) -> Result<Option<Geometry<()>>> {
        let Ok(memref) = work.ranked(value) else { return Ok(None) };
        let mut sizes = Vec::new();
        if let Some((given, _)) = allocation_operands(work, value) {
            sizes = given;
        } else if memref.dynamic_sizes() > Self::MAX_DIM_OPS && memref.strided().is_ok() {
            return Ok(Some(Geometry {
                layout: Layout::sizes_only(Layout::of_value(work, value)?.sizes),
                buffer: (),
            }));
        } else {
            for (dim, _) in (0..).zip(memref.shape).filter(|(_, size)| size.is_dynamic()) {
                let dim = work.value(MixedIndex::Static(dim))?;
                sizes.push(DimOp::build(work.ctx, value, dim).value(&mut work.rewriter)?);
            }
        }
        let layout = Layout::sizes_only(fill(work, memref.shape, &mut sizes.iter())?);
        Ok(Some(Geometry { layout, buffer: () }))
    }

    fn rebase((): &(), _: impl FnOnce(Value) -> Result<Value>) -> Result<()> {
        Ok(())
    }
}

pub(super) struct Geometries<S: Storage> {
    storage: S,
    known: Chains<Geometry<S::Buffer>>,
}

impl<S: Storage> Geometries<S> {
    pub fn new(storage: S) -> Self {
        Self { storage, known: Chains::new() }
    }

    pub fn set(&mut self, value: Value, geometry: Geometry<S::Buffer>) {
        self.known.set(value, Some(geometry));
    }

    /// The geometry of `value`, if it has one. This ends the current computation.
    pub fn of(
        &mut self,
        work: &mut Work<'_, '_>,
        value: Value,
    ) -> Result<Option<Rc<Geometry<S::Buffer>>>> {
        for next in self.known.missing(value, |value| views::source(&work.rewriter, value)) {
            let found = self
                .derive(work, next)
                .or_else(|error| if S::MAY_SKIP { Ok(None) } else { Err(error) });
            let found = found
                .map_err(|error| work.rewriter.locate(error, work.rewriter.value_loc(next)))?;
            self.known.set(next, found);
        }
        Ok(self.known.get(value))
    }

    fn derive(&self, work: &mut Work<'_, '_>, value: Value) -> Result<Option<Geometry<S::Buffer>>> {
        let source = views::source(&work.rewriter, value).and_then(|source| self.known.get(source));
        if let Some(source) = source
            && let Some(view) = views::derive(work, &self.storage, &source, value)?
        {
            return Ok(Some(view));
        }
        if !has_room_after(&work.rewriter, value) {
            return Ok(None);
        }
        work.after(value);
        self.storage.root(work, value)
    }
}

/// Nothing can follow an op that branches, and an unknown op that wraps a single op may allow no other.
fn has_room_after(module: &Module<'_>, value: Value) -> bool {
    if let Some(op) = module.defining_op(value) {
        return op.successors().is_empty();
    }
    module.value_block(value).is_none_or(|block| {
        let is_unknown = |op: Op<'_>| op.info().is_none();
        let wraps_one = block.first_op().is_some_and(|op| op.next().is_none() && is_unknown(op));
        !(wraps_one && block.parent().is_some_and(is_unknown))
    })
}
