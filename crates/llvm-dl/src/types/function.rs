//! `!llvm.func`.

use ir_attrs::{ChildMap, Context, DialectType, Entity, Parser, Printer, Result, Type};

use super::{LabelType, MetadataType, VoidType, member};

/// `!llvm.func<i32 (ptr, ...)>`. It has no layout.
#[doc(alias = "LLVMFunctionType")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    /// The result, and then the parameters.
    types: Box<[Type]>,
    variadic: bool,
}

impl FunctionType {
    /// A function type. With no value to return, `result` is [`VoidType`].
    pub fn new(result: Type, parameters: &[Type], variadic: bool) -> Self {
        Self { types: [&[result], parameters].concat().into(), variadic }
    }

    /// The type that it returns.
    #[doc(alias = "getReturnType")]
    pub fn result(&self) -> Type {
        self.types[0]
    }

    /// The types of the fixed parameters.
    #[doc(alias = "getParams")]
    pub fn inputs(&self) -> &[Type] {
        &self.types[1..]
    }

    /// Whether it takes further arguments.
    #[doc(alias = "isVarArg")]
    pub fn is_variadic(&self) -> bool {
        self.variadic
    }

    pub(super) fn result_and_parameters(&self) -> &[Type] {
        &self.types
    }
}

impl DialectType for FunctionType {
    const NAME: &'static str = "llvm.func";

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.expect("<")?;
        let (mut types, mut variadic) = (vec![member::parse(parser)?], false);
        parser.list("(", ")", |parser| {
            variadic = parser.eat("...");
            match variadic {
                true if parser.is_at(")") => Ok(()),
                true => Err(parser.expected("`)` after `...`")),
                false => member::parse(parser).map(|ty| types.push(ty)),
            }
        })?;
        parser.expect(">")?;
        Ok(Self { types: types.into(), variadic })
    }

    fn print(&self, printer: &mut Printer<'_>) {
        member::print(printer.text("<"), self.result());
        member::print_all(printer.text(" ("), self.inputs());
        if self.variadic {
            printer.text(if self.inputs().is_empty() { "..." } else { ", ..." });
        }
        printer.text(")>");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.types.iter().for_each(|&ty| visit(ty.into()));
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self { types: map.types(&self.types).into(), variadic: self.variadic })
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        let no_result = [Self::NAME, LabelType::NAME, MetadataType::NAME];
        member::verify(ctx, self.result(), &no_result, "the result of a function")?;
        let verify = |&ty| member::verify(ctx, ty, &[Self::NAME, VoidType::NAME], "a parameter");
        self.inputs().iter().try_for_each(verify)
    }
}
