//! `!llvm.array`.

use dlti::{Alignment, DataLayout, Entry, LayoutType, TypeSize};
use ir_attrs::{Context, DialectType, Entity, Parser, Printer, Result, Type};

use super::member;
use crate::rules::too_large;

/// `!llvm.array<4 x i32>`.
#[doc(alias = "LLVMArrayType")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayType {
    element: Type,
    count: u64,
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

impl DialectType for ArrayType {
    const NAME: &'static str = "llvm.array";

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.delimited("<", ">", |parser| {
            let count = member::parse_number(parser, u64::MAX)?;
            parser.expect_keyword("x")?;
            Ok(Self { element: member::parse(parser)?, count })
        })
    }

    fn print(&self, printer: &mut Printer<'_>) {
        member::print(printer.text("<").integer(self.count).text(" x "), self.element);
        printer.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.element.into());
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        member::verify(ctx, self.element, member::NOT_STORABLE, "the element of an array")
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
