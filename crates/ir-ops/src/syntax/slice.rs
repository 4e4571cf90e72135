//! The three lists of an op that takes a slice of a shaped value: `[offsets] [sizes] [strides]`.

use ir_attrs::{Dim, Result};

use super::index_list;
use crate::{Op, Value};

/// The constants and the operands of the offsets, the sizes and the strides.
pub type Lists<'m> = [(&'m [i64], &'m [Value]); 3];

/// The constants of a list, with those that are operands as dynamic.
pub fn dims(entries: &[i64]) -> impl Iterator<Item = Dim> + Clone {
    entries.iter().map(|&entry| Dim::new(entry))
}

/// Checks the length of each list, its operands, and that no offset or size is negative.
pub fn verify_lists(op: Op<'_>, lists: Lists<'_>, lengths: [usize; 3]) -> Result<()> {
    let named = ["offsets", "sizes", "strides"].into_iter().zip(lists).zip(lengths);
    for ((what, (statics, values)), length) in named {
        index_list::verify(op, what, length, statics, values)?;
        if what != "strides" && dims(statics).any(|entry| entry.get().is_some_and(|n| n < 0)) {
            return Err(op.error(format_args!("cannot have negative {what}")));
        }
    }
    Ok(())
}

/// Checks that the slice stays inside `shape`, as far as constants tell.
pub fn verify_in_bounds(op: Op<'_>, lists: Lists<'_>, shape: &[Dim]) -> Result<()> {
    let [offsets, sizes, steps] = lists.map(|(statics, _)| dims(statics).map(Dim::get));
    for (dim, ((bound, first), (size, step))) in
        shape.iter().zip(offsets).zip(sizes.zip(steps)).enumerate()
    {
        let (Some(bound), Some(first)) = (bound.get(), first) else { continue };
        let span = size.zip(step).map_or(0, |(size, step)| i128::from(size - 1) * i128::from(step));
        let furthest = i128::from(first) + span.max(0);
        if furthest >= i128::from(bound) {
            return Err(op.error(format_args!(
                "reaches index {furthest} of dimension {dim}, whose size is {bound}"
            )));
        }
    }
    Ok(())
}

/// Gives typed views with such lists their mixed accessors, which return a `$list`, and `lists`.
#[doc(hidden)]
#[macro_export]
macro_rules! slice_accessors {
    ($list:ty: $($view:ident)*) => {$(
        impl<'m> $view<'m> {
            /// The offsets, static and dynamic together.
            #[doc(alias = "getMixedOffsets")]
            pub fn mixed_offsets(self) -> $crate::ir_attrs::Result<$list> {
                let statics = self.static_offsets()?;
                Ok($crate::syntax::index_list::entries(statics, self.offsets()).collect())
            }

            /// The sizes, static and dynamic together.
            #[doc(alias = "getMixedSizes")]
            pub fn mixed_sizes(self) -> $crate::ir_attrs::Result<$list> {
                let statics = self.static_sizes()?;
                Ok($crate::syntax::index_list::entries(statics, self.sizes()).collect())
            }

            /// The strides, static and dynamic together.
            #[doc(alias = "getMixedStrides")]
            pub fn mixed_strides(self) -> $crate::ir_attrs::Result<$list> {
                let statics = self.static_strides()?;
                Ok($crate::syntax::index_list::entries(statics, self.strides()).collect())
            }

            fn lists(self) -> $crate::ir_attrs::Result<$crate::syntax::slice::Lists<'m>> {
                Ok([
                    (self.static_offsets()?, self.offsets()),
                    (self.static_sizes()?, self.sizes()),
                    (self.static_strides()?, self.strides()),
                ])
            }
        }
    )*};
}
