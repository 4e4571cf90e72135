//! `!llvm.array`.

use dlti::{Alignment, DataLayout, Entry, LayoutType, TypeSize};
use ir_attrs::{Context, Result, Type};

use super::member;
use crate::rules::too_large;

ir_attrs::define_type! {
    /// `!llvm.array<4 x i32>`.
    #[doc(alias = "LLVMArrayType")]
    #[derive(Copy)]
    pub struct ArrayType as "llvm.array" = "`<` $count `x` $element `>`" {
        element: Type as (member::KIND),
        count: u64,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            member::verify(ctx, self.element, member::NOT_STORABLE, "the element of an array")
        }
    }
}

impl ArrayType {
    /// An array of `count` values of `element`.
    pub fn new(element: Type, count: u64) -> Self {
        Self { element, count }
    }

    /// The type of each value.
    #[doc(alias = "getElementType")]
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The number of values.
    #[doc(alias = "getNumElements")]
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl LayoutType for ArrayType {
    fn size_in_bits(&self, layout: &DataLayout<'_>, _: &[Entry]) -> Result<TypeSize> {
        let bytes = layout.alloc_size(self.element)?.checked_mul(self.count);
        bytes.and_then(|bytes| bytes.checked_mul(8)).ok_or_else(too_large)
    }

    fn abi_alignment(&self, layout: &DataLayout<'_>, _: &[Entry]) -> Result<Alignment> {
        layout.abi_alignment(self.element)
    }

    fn preferred_alignment(
        &self,
        layout: &DataLayout<'_>,
        _: &[Entry],
    ) -> Result<Option<Alignment>> {
        layout.preferred_alignment(self.element).map(Some)
    }
}
