//! The groups of dimensions that a reshape joins or splits, such as `[[0, 1], [2]]`.

use ir_attrs::{Attr, Context, Dim, Result};

use crate::Op;

/// The length of each group. Fails unless they list the dimensions in order.
pub fn group_lengths<C: FromIterator<usize>>(op: Op<'_>, reassociation: &[Attr]) -> Result<C> {
    let (ctx, mut dims) = (op.context(), 0..);
    let length = |group: &Attr| {
        let group = group.as_array(ctx)?;
        group.iter().all(|dim| dim.as_i64(ctx) == dims.next()).then_some(group.len())
    };
    let lengths: Option<_> = reassociation.iter().map(length).collect();
    lengths.ok_or_else(|| op.error("needs its groups to list the dimensions in order, from 0"))
}

/// The attribute's entries for groups of these lengths.
pub fn attrs(ctx: &Context, lengths: &[usize]) -> Result<Vec<Attr>> {
    let mut dims = (0..).map(|dim| ctx.i64_attr(dim));
    lengths
        .iter()
        .map(|&length| ctx.array_attr(&Vec::from_iter(dims.by_ref().take(length))))
        .collect()
}

/// The groups of two reshapes in a row: each of `coarse` joins so many of `fine`.
pub fn compose(coarse: &[usize], fine: &[usize]) -> Vec<usize> {
    let mut fine = fine.iter();
    coarse.iter().map(|&length| fine.by_ref().take(length).sum()).collect()
}

/// Whether the size of each group tells those of its dimensions in `shape`.
pub fn has_one_split(lengths: &[usize], shape: &[Dim]) -> bool {
    let mut sizes = shape.iter();
    lengths.iter().all(|&length| {
        let group = Vec::from_iter(sizes.by_ref().take(length).map(|size| size.get()));
        let dynamic = group.iter().filter(|size| size.is_none()).count();
        dynamic == 0 || (dynamic == 1 && !group.contains(&Some(0)))
    })
}
