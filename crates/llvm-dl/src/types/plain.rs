//! The types that have no parameters.

use dlti::{Alignment, DataLayout, Entry, LayoutType, TypeSize};
use ir_attrs::{Container, Context, Result};

macro_rules! plain_types {
    ($($ty:ident $name:literal $alias:literal $doc:literal $(in any $container:ident)?;)*) => {
        $(ir_attrs::define_type! {
            #[doc = concat!("`!", $name, "`: ", $doc, ".")]
            #[doc(alias = $alias)]
            #[derive(Copy, Default)]
            pub struct $ty as $name;
            $(impl {
                fn can_be_element_of(&self, _: $container) -> bool {
                    true
                }
            })?
        })*

        pub(super) fn register(ctx: &mut Context) {
            $(ctx.register_type::<$ty>();)*
        }
    };
}

plain_types! {
    VoidType "llvm.void" "LLVMVoidType" "the result of a function that has none";
    TokenType "llvm.token" "LLVMTokenType" "a value that only its uses give a meaning";
    LabelType "llvm.label" "LLVMLabelType" "a basic block";
    MetadataType "llvm.metadata" "LLVMMetadataType" "metadata as an argument";
    X86AmxType "llvm.x86_amx" "LLVMX86AMXType" "a tile register of x86";
    PpcFp128Type "llvm.ppc_fp128" "LLVMPPCFP128Type" "a float that is the sum of two `f64`" in any Container;
}

/// As for a builtin float.
impl LayoutType for PpcFp128Type {
    fn size_in_bits(&self, _: &DataLayout<'_>, _: &[Entry]) -> Result<TypeSize> {
        Ok(TypeSize::fixed(128))
    }

    fn abi_alignment(&self, layout: &DataLayout<'_>, entries: &[Entry]) -> Result<Alignment> {
        entries.first().map_or(Ok(Alignment::from_bytes(16)), |entry| {
            Ok(entry.alignments(layout.context())?[0])
        })
    }

    fn preferred_alignment(
        &self,
        layout: &DataLayout<'_>,
        entries: &[Entry],
    ) -> Result<Option<Alignment>> {
        entries.first().map(|entry| Ok(entry.alignments(layout.context())?[1])).transpose()
    }

    fn verify_entries(&self, ctx: &Context, entries: &[Entry]) -> Result<()> {
        entries.iter().try_for_each(|entry| entry.alignments(ctx).map(drop))
    }
}
