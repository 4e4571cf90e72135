//! The types that SPIR-V has and MLIR's dialect lacks.

use ir_attrs::{
    Attr, ChildMap, Context, DialectType, Dictionary, Entity, Error, Name, Parser, Printer, Result,
    Type,
};

use crate::grammar::{self, Entry, Kind};

/// `!spirv.type<Sampler>`, or `!spirv.type<Array, {element_type = f32, length = @n}>`: any
/// `OpType...` instruction, with its operands under the names of Khronos's grammar. A second
/// dictionary holds its decorations. MLIR has no such type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GenericType {
    /// What follows `OpType` in the name of the instruction.
    pub name: Name,
    /// Its operands.
    pub operands: Dictionary,
    /// Its decorations, named as on an op.
    pub decorations: Dictionary,
}

impl GenericType {
    /// The instruction that declares it.
    #[doc(hidden)]
    pub fn instruction(&self, ctx: &Context) -> Option<&'static Entry> {
        let entry = grammar::core().named(&format!("Type{}", self.name.as_str(ctx)?));
        entry.filter(|entry| entry.has_result)
    }

    /// The type of the elements and the length, if it is an array. The length is a constant, or the
    /// symbol of a specialization constant. A runtime array has none.
    pub fn as_array(&self, ctx: &Context) -> Option<(Type, Option<Attr>)> {
        if !matches!(self.name.as_bytes(ctx), b"Array" | b"RuntimeArray") {
            return None;
        }
        let mut operands = self.instruction(ctx)?.operands().iter();
        let mut next = || self.operands.get(ctx, operands.next()?.name);
        Some((next()?.as_type(ctx)?, next()))
    }

    /// The storage class and the pointee, if it is a pointer.
    #[doc(hidden)]
    pub fn as_pointer(&self, ctx: &Context) -> Option<(&'static Entry, Type)> {
        let entry = (self.name.as_bytes(ctx) == b"Pointer").then(|| self.instruction(ctx))??;
        let [class, pointee] = entry.operands() else { return None };
        let Kind::Enum(classes) = class.kind else { return None };
        let class = classes.named(self.operands.get(ctx, class.name)?.as_str(ctx)?)?;
        Some((class, self.operands.get(ctx, pointee.name)?.as_type(ctx)?))
    }
}

impl DialectType for GenericType {
    const NAME: &'static str = "spirv.type";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            let name = p.context().name(p.identifier()?);
            let mut next = || if p.eat(",") { p.dictionary() } else { Ok(Dictionary::EMPTY) };
            Ok(Self { name, operands: next()?, decorations: next()? })
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").keyword_or_string(self.name);
        if !self.operands.is_empty() || !self.decorations.is_empty() {
            p.text(", ").attr(self.operands);
        }
        if !self.decorations.is_empty() {
            p.text(", ").attr(self.decorations);
        }
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(Attr::from(self.operands).into());
        visit(Attr::from(self.decorations).into());
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        let mapped = |dictionary: Dictionary| {
            let new = map.attr(dictionary.into()).as_dictionary();
            new.ok_or_else(|| Error::invalid("the operands of a type are a dictionary"))
        };
        let (operands, decorations) = (mapped(self.operands)?, mapped(self.decorations)?);
        Ok(Self { name: self.name, operands, decorations })
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        match self.instruction(ctx) {
            Some(_) => Ok(()),
            None => Err(Error::invalid(format!(
                "SPIR-V has no `OpType{}`",
                self.name.as_bytes(ctx).escape_ascii()
            ))),
        }
    }
}
