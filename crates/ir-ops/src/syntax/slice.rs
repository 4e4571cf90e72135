//! The three lists of an op that takes a slice of a shaped value: `[offsets] [sizes] [strides]`.

use ir_attrs::{Dim, Result, Type};

use super::index_list::{self, MixedIndex};
use crate::{Module, Op, OpId, Value};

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

            pub(crate) fn lists(self) -> $crate::ir_attrs::Result<$crate::syntax::slice::Lists<'m>> {
                Ok([
                    (self.static_offsets()?, self.offsets()),
                    (self.static_sizes()?, self.sizes()),
                    (self.static_strides()?, self.strides()),
                ])
            }
        }
    )*};
}

/// The three lists, with the constants among their operands moved in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// Where it starts.
    pub offsets: Vec<MixedIndex>,
    /// How many elements it takes.
    pub sizes: Vec<MixedIndex>,
    /// How far apart they are.
    pub strides: Vec<MixedIndex>,
}

impl Slice {
    /// Also tells whether any constant has moved. A negative offset or size stays an operand.
    pub fn settled(module: &Module<'_>, lists: Lists<'_>) -> (Self, bool) {
        let mut has_moved = false;
        let mut settle = |(statics, values), least: i64| {
            let settled = index_list::entries(statics, values).map(|entry| {
                let constant = entry.constant(module).filter(|&constant| constant >= least);
                has_moved |= constant.is_some() && matches!(entry, MixedIndex::Dynamic(_));
                constant.map_or(entry, MixedIndex::Static)
            });
            settled.collect()
        };
        let [offsets, sizes, strides] = lists;
        let (offsets, sizes, strides) =
            (settle(offsets, 0), settle(sizes, 0), settle(strides, -i64::MAX));
        (Self { offsets, sizes, strides }, has_moved)
    }

    fn split(&self) -> [(Vec<i64>, Vec<Value>); 3] {
        [&self.offsets, &self.sizes, &self.strides]
            .map(|list| index_list::split(list.iter().copied()))
    }

    /// The constants of each list, with its operands as dynamic.
    pub fn dims(&self) -> [Vec<Dim>; 3] {
        self.split().map(|(statics, _)| dims(&statics).collect())
    }

    /// Whether it takes all of a value of this shape.
    pub fn is_whole(&self, shape: &[Dim]) -> bool {
        self.offsets.iter().all(|&offset| offset == MixedIndex::Static(0))
            && self.strides.iter().all(|&stride| stride == MixedIndex::Static(1))
            && self
                .sizes
                .iter()
                .copied()
                .map(Some)
                .eq(shape.iter().map(|it| it.get().map(MixedIndex::Static)))
    }

    /// Whether `op` would pass [`verify_in_bounds`] with these lists.
    pub fn fits(&self, op: Op<'_>, shape: &[Dim]) -> bool {
        let lists = self.split();
        verify_in_bounds(op, lists.each_ref().map(|list| (&list.0[..], &list.1[..])), shape).is_ok()
    }
}

/// Gives `op`, whose parts have the usual names, the lists of `slice`.
pub fn set_lists(module: &mut Module<'_>, op: OpId, slice: &Slice) -> Result<()> {
    let names =
        [("offsets", "static_offsets"), ("sizes", "static_sizes"), ("strides", "static_strides")];
    for ((group, property), (statics, values)) in names.into_iter().zip(slice.split()) {
        if module.op(op).operand_group(group) != Some(&values) {
            let ctx = module.context();
            module.set_operand_group(op, group, &values)?;
            module.set_property(op, ctx.name(property), ctx.dense_array(Type::I64, &statics)?)?;
        }
    }
    Ok(())
}
