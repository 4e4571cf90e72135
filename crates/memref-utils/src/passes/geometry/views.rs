//! The geometry of each kind of view, from that of its source.

use ir_attrs::{AffineExpr, AffineOp, Dim, Result, Type};
use ir_ops::dialects::arith::IndexCastOp;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Module, OpId, Value};

use super::{Geometry, Layout, Storage};
use crate::alias::view_source;
use crate::index::{self, IndexAlgebra, IndexError, IndexList};
use crate::ops::*;
use crate::passes::work::{Mixed, Work};
use crate::ranked::Ranked;

/// The memref whose geometry gives that of `value`. A `memref.view` has other elements.
pub(super) fn source(module: &Module<'_>, value: Value) -> Option<Value> {
    let op = module.defining_op(value)?;
    view_source(module, value).filter(|_| op.dialect() == DIALECT.name && op.name() != ViewOp::NAME)
}

pub(super) fn derive<S: Storage>(
    work: &mut Work<'_, '_>,
    storage: &S,
    source: &Geometry<S::Buffer>,
    value: Value,
) -> Result<Option<Geometry<S::Buffer>>> {
    let Some(id) = work.rewriter.defining_op(value).map(|op| op.id()) else { return Ok(None) };
    work.before(id);
    let (ctx, op, mut buffer) = (work.ctx, work.op(id), source.buffer.clone());
    let (from, result) = (&source.layout, work.ranked(value).ok());
    let mut may_reach_further = false;
    let mut layout = if let Some(view) = SubViewOp::cast(op) {
        let (offsets, sizes, steps) =
            (view.mixed_offsets()?, view.mixed_sizes()?, view.mixed_strides()?);
        let dropped = view.dropped_dims()?;
        let kept = |list: &[MixedIndex]| {
            list.iter().zip(&dropped).filter(|entry| !entry.1).map(|entry| *entry.0).collect()
        };
        let (offset, strides) = if S::IS_STRIDED {
            slice(work, from, &offsets, &steps)?
        } else {
            (from.offset, Mixed::default())
        };
        Layout { offset, sizes: kept(&sizes), strides: kept(&strides) }
    } else if let Some(view) = ExpandShapeOp::cast(op) {
        let (sizes, groups) = (view.mixed_output_shape()?, view.groups()?);
        let strides =
            if S::IS_STRIDED { expand(work, from, &sizes, &groups)? } else { Mixed::default() };
        Layout { offset: from.offset, sizes, strides }
    } else if let Some(view) = CollapseShapeOp::cast(op) {
        let (groups, result) = (view.groups()?, work.ranked(value)?);
        collapse(work, from, &groups, result, S::IS_STRIDED)?
    } else if let Some(view) = TransposeOp::cast(op) {
        let order = view.permutation()?.results(ctx).iter().filter_map(|result| result.as_dim());
        let pick = |list: &Mixed| {
            order.clone().filter_map(|dim| list.get(dim as usize).copied()).collect()
        };
        Layout { offset: from.offset, sizes: pick(&from.sizes), strides: pick(&from.strides) }
    } else if let Some(view) = ReinterpretCastOp::cast(op) {
        may_reach_further = true;
        let offset = view.mixed_offsets()?.first().copied().unwrap_or(from.offset);
        Layout { offset, sizes: view.mixed_sizes()?, strides: view.mixed_strides()? }
    } else if ExtractStridedMetadataOp::cast(op).is_some() {
        may_reach_further = true;
        Layout::sizes_only(Mixed::default())
    } else if let Some(view) = ReshapeOp::cast(op) {
        let (shape, Some(result)) = (view.shape(), result) else { return Ok(None) };
        let sizes = load_sizes(work, shape, result.shape)?;
        Layout::row_major(work, sizes)?
    } else {
        buffer = recast::<S>(work, id, source)?.unwrap_or(buffer);
        from.clone()
    };

    if let Some(result) = result {
        let typed = result.strided().ok().filter(|_| S::IS_STRIDED);
        if result.rank() != layout.sizes.len() {
            return Ok(None);
        }
        refine(&mut layout.sizes, result.shape);
        if let Some(typed) = typed {
            refine(std::slice::from_mut(&mut layout.offset), &[typed.offset()]);
            refine(&mut layout.strides, typed.strides());
        }
    }
    if may_reach_further {
        return Ok(storage
            .reach(work, &buffer, value, &layout)?
            .map(|buffer| Geometry { layout, buffer }));
    }
    Ok(Some(Geometry { layout, buffer }))
}

/// A type may know what the arithmetic does not, as after a cast.
fn refine(computed: &mut [MixedIndex], typed: &[Dim]) {
    for (entry, dim) in computed.iter_mut().zip(typed) {
        if let Some(constant) = dim.get() {
            *entry = constant.into();
        }
    }
}

fn slice(
    work: &mut Work<'_, '_>,
    from: &Layout,
    offsets: &[MixedIndex],
    steps: &[MixedIndex],
) -> Result<(MixedIndex, Mixed)> {
    let (source, offsets, steps) = (from.inputs(work), work.inputs(offsets), work.inputs(steps));
    let offset = index::position(&mut work.emitter, source.strided(), &offsets)?;
    let scale = |(&stride, &step)| work.emitter.binary(AffineOp::Mul, stride, step);
    let strides: IndexList<_> =
        source.strides.iter().zip(&steps).map(scale).collect::<Result<_, _>>()?;
    let strides = work.emit_all(&strides)?;
    Ok((work.emit(offset)?, strides))
}

fn expand(
    work: &mut Work<'_, '_>,
    from: &Layout,
    sizes: &[MixedIndex],
    groups: &[usize],
) -> Result<Mixed> {
    let (outer, sizes) = (work.inputs(&from.strides), work.inputs(sizes));
    let one = work.emitter.constant(1);
    let mut strides: IndexList<_> = sizes.iter().map(|_| one).collect();
    for (dims, &scale) in index::group_ranges(groups).zip(&outer) {
        let group = sizes.get(dims.clone()).ok_or(IndexError::Groups)?;
        for (dim, &inner) in dims.zip(&index::suffix_products(&mut work.emitter, group)?) {
            strides[dim] = work.emitter.binary(AffineOp::Mul, inner, scale)?;
        }
    }
    work.emit_all(&strides)
}

fn collapse(
    work: &mut Work<'_, '_>,
    from: &Layout,
    groups: &[usize],
    result: Ranked<'_>,
    is_strided: bool,
) -> Result<Layout> {
    let source = from.inputs(work);
    let (mut sizes, mut strides) = (IndexList::default(), IndexList::default());
    for group in index::group_ranges(groups) {
        let joined = source.sizes.get(group.clone()).ok_or(IndexError::Groups)?;
        sizes.0.push(index::element_count(&mut work.emitter, joined)?);
        if is_strided && !result.is_identity() {
            strides.0.push(group_stride(&mut work.emitter, joined, &source.strides[group])?);
        }
    }
    let sizes = work.emit_all(&sizes)?;
    if is_strided && result.is_identity() {
        return Layout::row_major(work, sizes);
    }
    Ok(Layout { offset: from.offset, sizes, strides: work.emit_all(&strides)? })
}

/// The stride of the last dimension whose size is not 1, which may be known only at run time.
fn group_stride(
    algebra: &mut impl IndexAlgebra<Index = AffineExpr>,
    sizes: &[AffineExpr],
    strides: &[AffineExpr],
) -> Result<AffineExpr, IndexError> {
    use AffineOp::{Add, Mul};
    let [minus_one, zero, two] = [-1, 0, 2].map(|constant| algebra.constant(constant));
    let minus = |algebra: &mut _, a, b| {
        let negated = IndexAlgebra::binary(algebra, Mul, b, minus_one)?;
        IndexAlgebra::binary(algebra, Add, a, negated)
    };
    let mut chosen = None;
    for (&size, &stride) in sizes.iter().zip(strides) {
        chosen = match (algebra.known(size), chosen) {
            (Some(1), _) => chosen,
            (Some(_), _) | (None, None) => Some(stride),
            (None, Some(outer)) => {
                let (slack, gap) = (minus(algebra, two, size)?, minus(algebra, outer, stride)?);
                let is_unit = algebra.max(slack, zero)?;
                let correction = algebra.binary(Mul, gap, is_unit)?;
                Some(algebra.binary(Add, stride, correction)?)
            }
        };
    }
    Ok(chosen.or(strides.first().copied()).unwrap_or(zero))
}

fn load_sizes(work: &mut Work<'_, '_>, shape: Value, typed: &[Dim]) -> Result<Mixed> {
    let size = |(dim, size): (i64, &Dim)| {
        if let Some(size) = size.get() {
            return Ok(size.into());
        }
        let dim = work.value(dim.into())?;
        let mut size = LoadOp::build(work.ctx, shape, &[dim]).value(&mut work.rewriter)?;
        if work.rewriter.value_type(size) != Type::INDEX {
            size = IndexCastOp::build(work.ctx, size)
                .result_types(&[Type::INDEX])
                .value(&mut work.rewriter)?;
        }
        Ok(size.into())
    };
    (0..).zip(typed).map(size).collect()
}

/// Applies a change of memory space, or an alignment that holds for it, to the buffer too.
fn recast<S: Storage>(
    work: &mut Work<'_, '_>,
    op: OpId,
    source: &Geometry<S::Buffer>,
) -> Result<Option<S::Buffer>> {
    let applies = match work.op(op).name() {
        MemorySpaceCastOp::NAME => true,
        AssumeAlignmentOp::NAME => source.layout.offset == MixedIndex::Static(0),
        _ => false,
    };
    let change = |base| {
        let (ctx, flat, mut state) = (work.ctx, work.ranked(base)?, work.state_like(op));
        let space =
            work.op(op).result_types()[0].as_memref(ctx).and_then(|result| result.memory_space());
        state.operands.push(base);
        state.result_types.push(ctx.memref_type(
            flat.shape,
            flat.element_type(),
            flat.layout(),
            space,
        )?);
        let new = work.rewriter.create(state)?;
        Ok(work.op(new).result(0))
    };
    applies.then(|| S::rebase(&source.buffer, change)).transpose()
}
