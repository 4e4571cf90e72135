//! `#dlti.function_pointer_alignment`.

use ir_attrs::{Context, Param, ParamKind, ParamValue};

use crate::Alignment;

ir_attrs::define_attr! {
    /// `#dlti.function_pointer_alignment<32, function_dependent = true>`.
    #[doc(alias = "FunctionPointerAlignmentAttr")]
    #[derive(Copy, Default)]
    pub struct FunctionPointerAlignment as "dlti.function_pointer_alignment" =
        "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`"
    {
        alignment: Alignment,
        function_dependent: bool,
    }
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

/// In bits.
impl ParamValue for Alignment {
    fn kind() -> ParamKind {
        u64::kind()
    }

    fn to_param(&self) -> Param {
        self.bits().to_param()
    }

    fn from_param(_: &Context, param: &Param) -> Option<Self> {
        param.as_integer().map(Self::from_bits)
    }
}
