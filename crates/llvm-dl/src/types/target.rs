//! `!llvm.target`.

use ir_attrs::{ChildMap, DialectType, Entity, Name, Parser, Printer, Result, Type};

use super::member;

/// `!llvm.target<"spirv.Image", f32, 1, 0>`: a type that only its target understands.
#[doc(alias = "LLVMTargetExtType")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetType {
    name: Name,
    types: Vec<Type>,
    numbers: Vec<u32>,
}

impl TargetType {
    /// The type of this name and these parameters.
    pub fn new(name: Name, types: &[Type], numbers: &[u32]) -> Self {
        Self { name, types: types.into(), numbers: numbers.into() }
    }

    /// The name.
    #[doc(alias = "getExtTypeName")]
    pub fn name(&self) -> Name {
        self.name
    }

    /// The parameters that are types.
    #[doc(alias = "getTypeParams")]
    pub fn types(&self) -> &[Type] {
        &self.types
    }

    /// The parameters that are numbers.
    #[doc(alias = "getIntParams")]
    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }
}

impl DialectType for TargetType {
    const NAME: &'static str = "llvm.target";

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.delimited("<", ">", |parser| {
            let mut ty = Self::new(parser.context().name(parser.string()?), &[], &[]);
            while parser.eat(",") {
                if ty.numbers.is_empty() && !member::is_at_number(parser) {
                    ty.types.push(member::parse(parser)?);
                } else {
                    ty.numbers.push(member::parse_u32(parser)?);
                }
            }
            Ok(ty)
        })
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("<").attr(self.name);
        for &ty in &self.types {
            printer.text(", ").ty(ty);
        }
        for &number in &self.numbers {
            printer.text(", ").integer(number);
        }
        printer.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.types.iter().for_each(|&ty| visit(ty.into()));
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self::new(self.name, &map.types(&self.types), &self.numbers))
    }
}
