//! The ops that passes of lower crates ask for.

use ir_attrs::{Dim, Error, Result, Type};
use ir_ops::interfaces::{VectorBuilder, VectorJob, VectorRow};
use ir_ops::syntax::index_list;
use ir_ops::{OpId, Rewriter};

use super::generated::*;

pub(super) const BUILDER: VectorBuilder = VectorBuilder::new(build);

fn build(at: &mut Rewriter<'_, '_>, job: VectorJob<'_>, results: &[Type]) -> Result<OpId> {
    let ctx = at.context();
    macro_rules! make {
        ($op:ident($($argument:expr),*)) => {
            $op::build(ctx, $($argument),*).result_types(results).create(at)
        };
    }
    let list = |number| [ctx.i64_attr(number)];
    match job {
        VectorJob::Broadcast(source) => make!(BroadcastOp(source)),
        VectorJob::Reshape(source) => make!(ShapeCastOp(source)),
        VectorJob::Bitcast(source) => make!(BitCastOp(source)),
        VectorJob::Transpose(source, order) => make!(TransposeOp(source, order)),
        VectorJob::Step => make!(StepOp()),
        VectorJob::Scale => make!(VectorScaleOp()),
        VectorJob::MaskBelow(bounds) => make!(CreateMaskOp(bounds)),
        VectorJob::Extract(source, position) => {
            let (fixed, values) = index_list::split([position]);
            make!(ExtractOp(source, &values, &fixed))
        }
        VectorJob::Insert(part, whole, position) => make!(InsertOp(part, whole, &[], &[position])),
        VectorJob::ExtractSlice(source, start) => {
            let length = results.first().and_then(|ty| ty.as_vector(ctx)?.shape().first().copied());
            let length = length.map_or(0, Dim::to_raw);
            make!(ExtractStridedSliceOp(source, &list(start), &list(length), &list(1)))
        }
        VectorJob::InsertSlice(part, whole, start) => {
            make!(InsertStridedSliceOp(part, whole, &list(start), &list(1)))
        }
        VectorJob::Load(VectorRow { memref, start, offsets, mask }, fallback) => {
            match (offsets, mask, fallback) {
                (None, None, _) => make!(LoadOp(memref, &[start])),
                (None, Some(mask), Some(rest)) => make!(MaskedLoadOp(memref, &[start], mask, rest)),
                (Some(offsets), Some(mask), Some(rest)) => {
                    make!(GatherOp(memref, &[start], offsets, mask, rest))
                }
                _ => Err(Error::invalid("this load needs both a mask and a fallback")),
            }
        }
        VectorJob::Store(VectorRow { memref, start, offsets, mask }, value) => {
            match (offsets, mask) {
                (None, None) => make!(StoreOp(value, memref, &[start])),
                (None, Some(mask)) => make!(MaskedStoreOp(memref, &[start], mask, value)),
                (Some(offsets), Some(mask)) => {
                    make!(ScatterOp(memref, &[start], offsets, mask, value))
                }
                (Some(_), None) => Err(Error::invalid("a store at offsets needs a mask")),
            }
        }
    }
}
