//! `#dlti.function_pointer_alignment`.

use ir_attrs::{DialectAttr, Parser, Printer, Result};

use crate::Alignment;

/// `#dlti.function_pointer_alignment<32, function_dependent = true>`.
#[doc(alias = "FunctionPointerAlignmentAttr")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FunctionPointerAlignment {
    alignment: Alignment,
    function_dependent: bool,
}

impl FunctionPointerAlignment {
    /// Pairs an alignment with what it depends on.
    pub fn new(alignment: Alignment, function_dependent: bool) -> Self {
        Self { alignment, function_dependent }
    }

    /// The alignment, which the text has in bits.
    #[doc(alias = "getAlignment")]
    pub fn alignment(self) -> Alignment {
        self.alignment
    }

    /// Whether a pointer is also aligned as strictly as its function.
    #[doc(alias = "getFunctionDependent")]
    pub fn is_function_dependent(self) -> bool {
        self.function_dependent
    }
}

impl DialectAttr for FunctionPointerAlignment {
    const NAME: &'static str = "dlti.function_pointer_alignment";

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.delimited("<", ">", |parser| {
            let bits = match parser.peek() {
                b'-' => parser.integer::<i64>()?.cast_unsigned(),
                _ => parser.integer()?,
            };
            parser.expect(",")?;
            parser.expect_keyword("function_dependent")?;
            parser.expect("=")?;
            let start = parser.offset();
            let function_dependent =
                match (parser.optional_integer::<u64>()?, parser.optional_identifier()) {
                    (Some(0), None) | (None, Some("false")) => false,
                    (Some(1), None) | (None, Some("true")) => true,
                    _ => return Err(parser.error_at(start, "expected `true` or `false`")),
                };
            Ok(Self::new(Alignment::from_bits(bits), function_dependent))
        })
    }

    fn print(&self, printer: &mut Printer<'_>) {
        let flag = if self.function_dependent { "true" } else { "false" };
        printer
            .text("<")
            .integer(self.alignment.bits())
            .text(", function_dependent = ")
            .text(flag)
            .text(">");
    }

    fn for_each_child(&self, _: &mut dyn FnMut(ir_attrs::Entity)) {}
}
