//! How a type of another dialect gives its layout.

use ir_attrs::{Context, Result, Type};

use crate::{Alignment, DataLayout, Entry, TypeSize};

/// A type that has a layout. Register it with
/// `ctx.register_interface::<T, dyn LayoutType>(|ty| ty)`.
///
/// `entries` are those whose key is any type of the same kind: a pointer sees the entries for the
/// pointers of all address spaces. Ask `layout` about other types, such as the elements.
#[doc(alias = "DataLayoutTypeInterface")]
#[allow(unused_variables)]
pub trait LayoutType {
    /// The bits that hold a value.
    #[doc(alias = "getTypeSizeInBits")]
    fn size_in_bits(&self, layout: &DataLayout<'_>, entries: &[Entry]) -> Result<TypeSize>;

    /// The alignment that the ABI demands.
    #[doc(alias = "getABIAlignment")]
    fn abi_alignment(&self, layout: &DataLayout<'_>, entries: &[Entry]) -> Result<Alignment>;

    /// The alignment to use where there is a choice. `None` stands for the ABI alignment.
    #[doc(alias = "getPreferredAlignment")]
    fn preferred_alignment(
        &self,
        layout: &DataLayout<'_>,
        entries: &[Entry],
    ) -> Result<Option<Alignment>> {
        Ok(None)
    }

    /// The width of the integers that index through a value, if it is like a pointer.
    #[doc(alias = "getIndexBitwidth")]
    fn index_width(&self, layout: &DataLayout<'_>, entries: &[Entry]) -> Result<Option<u64>> {
        Ok(None)
    }

    /// Checks one spec's entries for this kind. It is called on the key of the first.
    #[doc(alias = "verifyEntries")]
    fn verify_entries(&self, ctx: &Context, entries: &[Entry]) -> Result<()> {
        Ok(())
    }

    /// Whether a nested spec may give `inner` where the enclosing ones give `outer`. It is called
    /// on the first key of `inner`, and only if both have entries.
    #[doc(alias = "areCompatible")]
    fn are_compatible(&self, ctx: &Context, outer: &[Entry], inner: &[Entry]) -> bool {
        true
    }

    /// The only keys of enclosing specs that [`are_compatible`](Self::are_compatible) looks at for
    /// `inner`. It then gets just their entries as `outer`, which keeps many specs within a long
    /// one cheap. `None` asks for all.
    fn related_keys(&self, ctx: &Context, inner: &[Entry]) -> Option<Vec<Type>> {
        None
    }
}
