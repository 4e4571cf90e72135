//! What a descriptor tells about its memref.

use ir_attrs::Result;
use ir_dialects::llvm::ICmpPredicate;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Matched, Value};
use memref_utils::ops::{DimOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, RankOp};

use super::casts::pointers;
use crate::lower::Values;
use crate::lower::lowering::Unranked;
use crate::lower::patterns::{Lowering, Patterns};

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    patterns.add(size).add(rank).add(metadata).add(
        |l, op: Matched<ExtractAlignedPointerAsIndexOp>| {
            let [_, aligned] = pointers(l, op.view(l).source())?;
            l.address_as_index(aligned)
        },
    );
}

fn size(l: &mut Lowering<'_, '_, '_>, op: Matched<DimOp>) -> Result<Value> {
    let (memref, dim) = (op.view(l).source(), op.view(l).index());
    let (dim, index) = (l.index(dim)?, l.target().index_type());
    if l.memref_type(l.value_type(memref))?.shape().is_none() {
        let address = Unranked::of(l, memref)?.size_address(l, dim)?;
        return l.load(address, index);
    }
    let descriptor = l.descriptor(memref)?;
    let dim = match dim {
        MixedIndex::Dynamic(dim) => dim,
        MixedIndex::Static(dim) => {
            let size = usize::try_from(dim).ok().and_then(|dim| descriptor.sizes.get(dim));
            // A dimension that is out of range has no defined size, so any will do.
            return l.index_value(size.copied().unwrap_or(0.into()));
        }
    };
    let mut chosen = l.index_value(descriptor.sizes.first().copied().unwrap_or(0.into()))?;
    for (position, &size) in (0..).zip(&descriptor.sizes).skip(1) {
        let (is_it, size) = (l.compare_to(ICmpPredicate::Eq, dim, position)?, l.index_value(size)?);
        chosen = l.select(is_it, size, chosen)?;
    }
    Ok(chosen)
}

fn rank(l: &mut Lowering<'_, '_, '_>, op: Matched<RankOp>) -> Result<Value> {
    let memref = op.view(l).memref();
    match l.memref_type(l.value_type(memref))?.shape() {
        Some(shape) => l.index_value((shape.len() as i64).into()),
        None => Ok(Unranked::of(l, memref)?.rank),
    }
}

fn metadata(l: &mut Lowering<'_, '_, '_>, op: Matched<ExtractStridedMetadataOp>) -> Result<Values> {
    let (memref, ty) = (op.view(l).source(), op.view(l).result_types()[0]);
    let descriptor = l.descriptor(memref)?;
    let base = l.row_major([descriptor.allocated, descriptor.aligned], Default::default())?;
    let base = l.describe(base, ty);
    [base].into_iter().chain(descriptor.numbers().map(|number| l.index_value(number))).collect()
}
