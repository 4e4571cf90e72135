//! `#dlti.dl_entry`: a key and a value.

use std::fmt::Display;
use std::ops::RangeInclusive;

use ir_attrs::{
    Attr, ChildMap, Context, DialectAttr, Entity, Error, ErrorKind, Name, Parser, Printer, Result,
    Type,
};

use crate::Alignment;

/// What an entry is about.
#[doc(alias = "DataLayoutEntryKey")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A type.
    Type(Type),
    /// A string, such as `"dlti.endianness"`.
    Name(Name),
}

impl Key {
    /// The type, if the key is one.
    pub fn as_type(self) -> Option<Type> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    /// The string, if the key is one.
    pub fn as_name(self) -> Option<Name> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    /// The key for a message: a string in quotes or a type in backticks, cut short if it is long.
    #[doc(hidden)]
    pub fn describe(self, ctx: &Context) -> String {
        match self {
            Self::Type(ty) => format!("`{}`", ty.display(ctx).brief()),
            Self::Name(name) => Attr::from(name).display(ctx).brief().to_string(),
        }
    }

    pub(super) fn optional(parser: &mut Parser<'_>) -> Result<Option<Self>> {
        if parser.peek() == b'"' {
            return Ok(Some(parser.context().name(parser.string()?).into()));
        }
        Ok(parser.optional_type()?.map(Self::Type))
    }

    pub(super) fn print(self, printer: &mut Printer<'_>) {
        match self {
            // MLIR writes a key out in full, even if the module has an alias for part of it.
            Self::Type(ty) => printer.text(&ty.display(printer.context()).to_string()),
            Self::Name(name) => printer.attr(name),
        };
    }
}

impl From<Type> for Key {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Name> for Key {
    fn from(name: Name) -> Self {
        Self::Name(name)
    }
}

/// A key and its value: `#dlti.dl_entry<index, 32>`, or `index = 32` within a list.
#[doc(alias = "DataLayoutEntryAttr", alias = "DataLayoutEntryInterface")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// What the entry is about.
    pub key: Key,
    /// What it says.
    pub value: Attr,
}

impl Entry {
    /// Pairs a key with a value.
    pub fn new(key: impl Into<Key>, value: impl Into<Attr>) -> Self {
        Self { key: key.into(), value: value.into() }
    }

    /// An error that says "the entry for KEY" and then `fault`.
    pub fn error(&self, ctx: &Context, fault: impl Display) -> Error {
        Error::invalid(format!("the entry for {} {fault}", self.key.describe(ctx)))
    }

    /// The value as dense 64-bit integers. Fails unless their number is within `count`.
    pub fn numbers(&self, ctx: &Context, count: RangeInclusive<u64>) -> Result<Vec<u64>> {
        let elements = self.value.as_dense_elements(ctx).and(self.value.as_elements(ctx));
        let elements = elements.filter(|elements| count.contains(&elements.len()));
        let integer = elements.as_ref().and_then(|elements| elements.element_type().as_integer());
        let fault = || {
            let (least, most) = (count.start(), count.end());
            self.error(
                ctx,
                format_args!("must be dense elements of {least} to {most} `i64` values"),
            )
        };
        match (elements, integer.map(|ty| ty.width())) {
            (Some(elements), Some(64)) => elements
                .values::<Attr>()?
                .map(|value| unsigned(ctx, value).ok_or_else(fault))
                .collect(),
            (_, Some(32)) => Err(Error::new(ErrorKind::LegacySyntax, fault().message())),
            _ => Err(fault()),
        }
    }

    /// The value as an ABI and a preferred alignment in bits, as for an integer or float. The
    /// second may be left out if it is the same.
    pub fn alignments(&self, ctx: &Context) -> Result<[Alignment; 2]> {
        let numbers = self.numbers(ctx, 1..=2)?;
        let (abi, preferred) = (numbers[0], numbers[numbers.len() - 1]);
        if preferred < abi {
            return Err(self.error(ctx, "has a preferred alignment below its ABI alignment"));
        }
        Ok([abi, preferred].map(Alignment::from_bits))
    }

    pub(crate) fn unsigned(&self, ctx: &Context) -> Result<u64> {
        unsigned(ctx, self.value).ok_or_else(|| self.error(ctx, "must be an integer"))
    }
}

/// The bits of an integer attribute, read without a sign.
pub(crate) fn unsigned(ctx: &Context, value: Attr) -> Option<u64> {
    value.as_integer(ctx)?.value().resize_unsigned(64).to_u64()
}

impl DialectAttr for Entry {
    const NAME: &'static str = "dlti.dl_entry";

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.delimited("<", ">", |parser| {
            let key =
                Key::optional(parser)?.ok_or_else(|| parser.expected("a type or a string"))?;
            parser.expect(",")?;
            Ok(Self { key, value: parser.attr()? })
        })
    }

    fn print(&self, printer: &mut Printer<'_>) {
        self.key.print(printer.text("<"));
        printer.text(", ").attr(self.value).text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.key.as_type().into_iter().for_each(|ty| visit(ty.into()));
        visit(self.value.into());
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        let key = self.key.as_type().map_or(self.key, |ty| map.ty(ty).into());
        Ok(Self { key, value: map.attr(self.value) })
    }
}
