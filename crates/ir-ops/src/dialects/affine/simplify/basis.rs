//! `affine.linearize_index` and `affine.delinearize_index`: constants, unit sizes, and pairs that cancel.

use ir_attrs::Result;

use crate::dialects::affine::*;
use crate::syntax::index_list::{self, MixedIndex};
use crate::{Matched, Module, Rewriter, Value};

const ONE: MixedIndex = MixedIndex::Static(1);

/// A size for each of `count` indices. The first may lack one.
fn sizes(
    module: &Module<'_>,
    statics: &[i64],
    values: &[Value],
    count: usize,
) -> Vec<Option<MixedIndex>> {
    let written = index_list::entries(statics, values);
    let is_valid = |size: &MixedIndex| !matches!(size, MixedIndex::Static(..=0));
    let settled = index_list::settled(module, statics, values).into_iter().zip(written);
    let sizes =
        settled.map(|(settled, written)| Some(if is_valid(&settled) { settled } else { written }));
    std::iter::repeat_n(None, count.saturating_sub(statics.len())).chain(sizes).collect()
}

fn delinearize_sizes(op: AffineDelinearizeIndexOp<'_>) -> Result<Vec<Option<MixedIndex>>> {
    Ok(sizes(op.module(), op.static_basis()?, op.dynamic_basis(), op.results().len()))
}

fn linearize_sizes(op: AffineLinearizeIndexOp<'_>) -> Result<Vec<Option<MixedIndex>>> {
    Ok(sizes(op.module(), op.static_basis()?, op.dynamic_basis(), op.multi_index().len()))
}

fn static_size(size: Option<MixedIndex>) -> Option<i64> {
    match size? {
        MixedIndex::Static(size @ 1..) => Some(size),
        _ => None,
    }
}

fn split_constant(mut rest: i64, sizes: &[Option<MixedIndex>]) -> Option<Vec<i64>> {
    let mut indices = vec![0; sizes.len()];
    for (index, &size) in indices.iter_mut().zip(sizes).skip(1).rev() {
        let size = static_size(size)?;
        (*index, rest) = (rest.rem_euclid(size), rest.div_euclid(size));
    }
    *indices.first_mut()? = rest;
    Some(indices)
}

pub(super) fn simplify_delinearize(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<AffineDelinearizeIndexOp>,
) -> Result<()> {
    let (ctx, view) = (rewriter.context(), op.view(rewriter));
    let (linear, sizes) = (view.linear_index(), delinearize_sizes(view)?);
    let constant = MixedIndex::Dynamic(linear).constant(rewriter);
    if let Some(indices) = constant.and_then(|constant| split_constant(constant, &sizes)) {
        let values = indices.into_iter().map(|index| rewriter.index_value(index.into()));
        let values = values.collect::<Result<Vec<_>>>()?;
        return rewriter.replace_op(op.id(), values);
    } else if sizes.len() <= 1 {
        return rewriter.replace_op(op.id(), &[linear][..sizes.len()]);
    }
    if let Some(source) = rewriter.defined_by::<AffineLinearizeIndexOp>(linear)
        && source.disjoint()?
        && linearize_sizes(source)?.get(1..) == sizes.get(1..)
    {
        let indices = source.multi_index().to_vec();
        return rewriter.replace_op(op.id(), indices);
    }
    // The first index takes all that is left over, so it is not zero for a size of one.
    let is_unit = |at: usize| at > 0 && sizes[at] == Some(ONE);
    let kept = Vec::from_iter((0..sizes.len()).filter(|&at| !is_unit(at)).map(|at| sizes[at]));
    let (statics, values) = index_list::split(kept.iter().flatten().copied());
    if kept.len() == sizes.len() && values.len() == view.dynamic_basis().len() {
        return Ok(());
    }
    let types = vec![ir_attrs::Type::INDEX; kept.len()];
    let new = AffineDelinearizeIndexOp::build(ctx, linear, &values, &statics).result_types(&types);
    let new = new.create(rewriter)?;
    let mut results = rewriter.op(new).results().to_vec();
    for at in (0..sizes.len()).filter(|&at| is_unit(at)) {
        results.insert(at, rewriter.index_value(0.into())?);
    }
    rewriter.replace_op(op.id(), results)
}

pub(super) fn simplify_linearize(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<AffineLinearizeIndexOp>,
) -> Result<()> {
    let (ctx, view) = (rewriter.context(), op.view(rewriter));
    let (indices, sizes, is_disjoint) =
        (view.multi_index(), linearize_sizes(view)?, view.disjoint()?);
    let constant = |&index: &Value| MixedIndex::Dynamic(index).constant(rewriter);
    let Some(first) = indices.first() else { return Ok(()) };
    let total = constant(first).and_then(|first| {
        indices.iter().zip(&sizes).skip(1).try_fold(first, |total, (index, &size)| {
            total.checked_mul(static_size(size)?)?.checked_add(constant(index)?)
        })
    });
    let source = rewriter.defined_by::<AffineDelinearizeIndexOp>(*first).filter(|source| {
        source.results() == indices
            && delinearize_sizes(*source).is_ok_and(|it| it[1..] == sizes[1..])
    });
    let known = match indices {
        [only] => Some(MixedIndex::Dynamic(*only)),
        _ => total.map(MixedIndex::Static).or(source.map(|source| source.linear_index().into())),
    };
    if let Some(known) = known {
        let value = rewriter.index_value(known)?;
        return rewriter.replace_op(op.id(), value);
    }
    let is_idle = |at: usize| {
        let is_zero = constant(&indices[at]) == Some(0);
        (at == 0 && is_zero) || (sizes[at] == Some(ONE) && (is_zero || is_disjoint))
    };
    let kept = Vec::from_iter((0..indices.len()).filter(|&at| !is_idle(at)));
    let (statics, values) = index_list::split(kept.iter().filter_map(|&at| sizes[at]));
    if kept.len() == indices.len() && values.len() == view.dynamic_basis().len() {
        return Ok(());
    }
    let indices = Vec::from_iter(kept.iter().map(|&at| indices[at]));
    let new = match indices[..] {
        [] => rewriter.index_value(0.into())?,
        _ => (AffineLinearizeIndexOp::build(ctx, &indices, &values, &statics))
            .set(AffineLinearizeIndexOp::DISJOINT, is_disjoint)
            .value(rewriter)?,
    };
    rewriter.replace_op(op.id(), new)
}
