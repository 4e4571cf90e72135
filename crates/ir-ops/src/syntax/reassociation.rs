//! The groups of dimensions that a reshape joins or splits, such as `[[0, 1], [2]]`.

use ir_attrs::{Attr, Result};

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
