//! The byte order around an op, which a dialect may also state without a spec.

use ir_attrs::{Context, Result};
use ir_ops::Op;

use super::scopes::{outwards, spec_of};
use crate::{DataLayout, Endianness};

type Reader = fn(Op<'_>) -> Option<Endianness>;

#[derive(Default)]
struct Readers(Vec<Reader>);

/// Lets [`endianness_at`] find a byte order in a dialect's own attributes of an op.
pub fn register_endianness(ctx: &mut Context, read: Reader) {
    ctx.extension_mut::<Readers>().0.push(read);
}

/// The byte order that `op` or the nearest op around it states, in a spec or in another way.
///
/// # Errors
///
/// As for [`DataLayout::for_op`].
pub fn endianness_at(op: Op<'_>) -> Result<Option<Endianness>> {
    let readers = op.context().extension::<Readers>().map_or(&[][..], |readers| &readers.0);
    for op in outwards(op) {
        let in_spec = match spec_of(op) {
            Some(_) => DataLayout::for_op(op)?.endianness(),
            None => None,
        };
        if let Some(found) = in_spec.or_else(|| readers.iter().find_map(|read| read(op))) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}
