//! The data layout interface: every question, each with a default answer.

use ir_attrs::{Attr, Context, Result, Type};

use super::defaults;
use crate::{Alignment, DataLayout, Entry, Spec, TargetSystemSpec, TypeSize};

/// A region of a program with one layout, such as a module. Override only what differs.
///
/// A [`DataLayout`] asks its innermost scope each question at most once. For a type, `entries` are
/// those of all enclosing specs whose key is a type of the same kind. For a property, `entry` is
/// the value under the spec's key for it. [`defaults`](crate::defaults) has the default answers.
///
/// ```
/// use dlti::{DataLayout, Scope};
/// use ir_attrs::{Attr, Context, Type};
///
/// struct Gpu;
///
/// impl Scope for Gpu {
///     fn alloca_memory_space(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
///         entry.or_else(|| ctx.integer_attr(Type::UI32, 5).ok())
///     }
/// }
///
/// let ctx = Context::new();
/// let layout = DataLayout::from_scopes(&ctx, &[&Gpu])?;
/// assert_eq!(layout.alloca_memory_space().and_then(|space| space.as_i64(&ctx)), Some(5));
/// assert_eq!(layout.size(Type::I32)?, 4);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "DataLayoutOpInterface")]
#[allow(unused_variables)]
pub trait Scope {
    /// The scope's own spec. An op's attribute takes the place of this.
    #[doc(alias = "getDataLayoutSpec")]
    fn spec(&self) -> Option<&dyn Spec> {
        None
    }

    /// The scope's own description of devices. An op's attribute takes the place of this.
    #[doc(alias = "getTargetSystemSpec")]
    fn system_spec(&self) -> Option<&TargetSystemSpec> {
        None
    }

    /// The size in bytes: by default, the size in bits rounded up.
    #[doc(alias = "getTypeSize")]
    fn size(&self, layout: &DataLayout<'_>, ty: Type, entries: &[Entry]) -> Result<TypeSize> {
        Ok(layout.size_in_bits(ty)?.bits_to_bytes())
    }

    /// The size in bits.
    #[doc(alias = "getTypeSizeInBits")]
    fn size_in_bits(
        &self,
        layout: &DataLayout<'_>,
        ty: Type,
        entries: &[Entry],
    ) -> Result<TypeSize> {
        defaults::size_in_bits(layout, ty, entries)
    }

    /// The alignment that the ABI demands.
    #[doc(alias = "getTypeABIAlignment")]
    fn abi_alignment(
        &self,
        layout: &DataLayout<'_>,
        ty: Type,
        entries: &[Entry],
    ) -> Result<Alignment> {
        defaults::abi_alignment(layout, ty, entries)
    }

    /// The alignment to use where there is a choice.
    #[doc(alias = "getTypePreferredAlignment")]
    fn preferred_alignment(
        &self,
        layout: &DataLayout<'_>,
        ty: Type,
        entries: &[Entry],
    ) -> Result<Alignment> {
        defaults::preferred_alignment(layout, ty, entries)
    }

    /// The width of `index`, or of the integers that index through a pointer.
    #[doc(alias = "getIndexBitwidth")]
    fn index_width(
        &self,
        layout: &DataLayout<'_>,
        ty: Type,
        entries: &[Entry],
    ) -> Result<Option<u64>> {
        defaults::index_width(layout, ty, entries)
    }

    /// The byte order, as a string.
    #[doc(alias = "getEndianness")]
    fn endianness(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        entry
    }

    /// The memory space of anything that names none.
    #[doc(alias = "getDefaultMemorySpace")]
    fn default_memory_space(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        entry
    }

    /// The memory space of stack allocations.
    #[doc(alias = "getAllocaMemorySpace", alias = "getDefaultAllocaMemorySpace")]
    fn alloca_memory_space(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        entry
    }

    /// The memory space of functions.
    #[doc(alias = "getProgramMemorySpace", alias = "getDefaultProgramMemorySpace")]
    fn program_memory_space(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        entry
    }

    /// The memory space of global variables.
    #[doc(alias = "getGlobalMemorySpace", alias = "getDefaultGlobalMemorySpace")]
    fn global_memory_space(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        entry
    }

    /// The natural alignment of the stack in bits, as an integer.
    #[doc(alias = "getStackAlignment")]
    fn stack_alignment(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        entry
    }

    /// How symbols are spelled.
    #[doc(alias = "getManglingMode")]
    fn mangling_mode(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        entry
    }

    /// The alignment of function pointers.
    #[doc(alias = "getFunctionPointerAlignment")]
    fn function_pointer_alignment(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        entry
    }

    /// The integer widths that the processor handles natively.
    #[doc(alias = "getLegalIntWidths")]
    fn legal_int_widths(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        entry
    }

    /// A property of a device. `entry` is its value in the nearest system spec.
    #[doc(alias = "getDevicePropertyValue")]
    fn device_property(
        &self,
        ctx: &Context,
        device: &str,
        property: &str,
        entry: Option<Attr>,
    ) -> Option<Attr> {
        entry
    }
}

/// The scope that overrides nothing.
impl Scope for () {}
