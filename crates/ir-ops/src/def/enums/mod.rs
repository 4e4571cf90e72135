//! Enums and bit sets as attributes, from one table each.

mod macros;

use std::fmt;

use ir_attrs::{
    Attr, Context, DialectAttr, Enumeration, Error, KindDef, ParamKind, Parser, Printer, Quoting,
    Result, Type,
};

/// An enum or bit set made by [`define_enum!`](crate::define_enum) or
/// [`define_flags!`](crate::define_flags). Only they implement it, so it may gain items.
pub trait Enum: Copy + 'static {
    /// Its table.
    const DEF: &'static EnumDef;

    /// The number that stands for the value.
    fn bits(self) -> u32;

    /// The value that a number stands for.
    fn from_bits(bits: u32) -> Option<Self>;
}

/// How the value of an enum is kept as an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EnumStorage {
    /// As an integer of this type.
    Integer(Type),
    /// As a dialect attribute of this name, written `#dialect.name<case>`.
    Bracketed(&'static str),
    /// As a dialect attribute of this name, written `#dialect<name case>`.
    Bare(&'static str),
}

/// The table of an enum or bit set, for code that handles any of them by number.
#[derive(Debug)]
pub struct EnumDef {
    name: &'static str,
    cases: &'static [(&'static str, u32)],
    separator: Option<&'static str>,
    storage: EnumStorage,
    read: fn(&Context, Attr) -> Option<u32>,
    write: fn(&Context, u32) -> Result<Attr>,
}

impl PartialEq for EnumDef {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.cases, self.separator, self.storage)
            == (other.name, other.cases, other.separator, other.storage)
    }
}

type Cases = &'static [(&'static str, u32)];

impl EnumDef {
    #[doc(hidden)]
    pub const fn __integer<E: Enum>(
        name: &'static str,
        cases: Cases,
        separator: Option<&'static str>,
        storage: EnumStorage,
    ) -> Self {
        let read = |ctx: &Context, attr: Attr| {
            let integer = attr.as_integer(ctx)?;
            let bits = u32::try_from(integer.to_i64()?).ok()?;
            let is_stored_so = E::DEF.storage == EnumStorage::Integer(integer.ty());
            E::from_bits(bits).filter(|_| is_stored_so).map(E::bits)
        };
        let write = |ctx: &Context, bits: u32| match E::DEF.storage {
            EnumStorage::Integer(ty) if E::from_bits(bits).is_some() => {
                ctx.integer_attr(ty, bits.into())
            }
            _ => Err(E::DEF.no_such_value(bits)),
        };
        Self { name, cases, separator, storage, read, write }
    }

    #[doc(hidden)]
    pub const fn __dialect<E: Enum + DialectAttr>(
        name: &'static str,
        cases: Cases,
        separator: Option<&'static str>,
        storage: EnumStorage,
    ) -> Self {
        let read = |ctx: &Context, attr: Attr| attr.downcast::<E>(ctx).map(|value| value.bits());
        let write = |ctx: &Context, bits| {
            ctx.intern_attr(E::from_bits(bits).ok_or_else(|| E::DEF.no_such_value(bits))?)
        };
        Self { name, cases, separator, storage, read, write }
    }

    /// The name of the Rust type.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The spelling and number of each case.
    pub fn cases(&self) -> &'static [(&'static str, u32)] {
        self.cases
    }

    /// What stands between the flags of a bit set. A plain enum has none.
    pub fn separator(&self) -> Option<&'static str> {
        self.separator
    }

    /// Its spellings and numbers, as the parameter of an attribute or type takes them.
    #[inline]
    pub const fn enumeration(&self) -> Enumeration {
        Enumeration::from_table(self.name, self.cases, self.separator)
    }

    /// How a value is kept as an attribute.
    pub fn storage(&self) -> EnumStorage {
        self.storage
    }

    /// The number in an attribute, if it holds a value of this enum.
    #[inline]
    pub fn read(&self, ctx: &Context, attr: Attr) -> Option<u32> {
        (self.read)(ctx, attr)
    }

    /// The number in an integer that has the form of this enum, but is beyond its cases.
    pub(crate) fn unknown_number(&self, ctx: &Context, attr: Attr) -> Option<u64> {
        let integer =
            attr.as_integer(ctx).filter(|it| self.storage == EnumStorage::Integer(it.ty()))?;
        u64::try_from(integer.to_i64()?).ok().filter(|_| self.read(ctx, attr).is_none())
    }

    /// The attribute for a number.
    ///
    /// # Errors
    ///
    /// If the number is no value of this enum, or its dialect is not registered.
    #[inline]
    pub fn write(&self, ctx: &Context, bits: u32) -> Result<Attr> {
        (self.write)(ctx, bits)
    }

    /// The number for a spelling, such as `slt` or `Volatile|Aligned`.
    ///
    /// # Errors
    ///
    /// If it names no case.
    pub fn value_of(&self, spelling: &str) -> Result<u32> {
        self.enumeration().value_of(spelling).map(|bits| bits as u32)
    }

    #[inline]
    pub(super) fn case(&self, word: &str) -> Option<u32> {
        self.cases.iter().find(|case| case.0 == word).map(|case| case.1)
    }

    /// The spellings that make up a value: one for a plain enum, and the fewest for a bit set.
    pub fn spellings(&self, bits: u32) -> impl Iterator<Item = &'static str> + use<> {
        let (enumeration, cases) = (self.enumeration(), self.cases);
        let own = |word| cases.iter().map(|case| case.0).find(|&spelling| spelling == word);
        Vec::from_iter(enumeration.spellings(bits.into()).filter_map(own)).into_iter()
    }

    /// Reads a value as bare words, or as a string.
    ///
    /// # Errors
    ///
    /// If neither is next, or one names no case.
    pub fn parse(&self, p: &mut Parser<'_>) -> Result<u32> {
        self.enumeration().parse(p, Quoting::IfNeeded).map(|bits| bits as u32)
    }

    /// Writes a value as bare words.
    pub fn print(&self, p: &mut Printer<'_>, bits: u32) {
        self.enumeration().print(p, bits.into(), Quoting::Never);
    }

    /// Reads what follows the name of the dialect attribute, such as `<nsw>`.
    ///
    /// # Errors
    ///
    /// As [`EnumDef::parse`], or if a bracket is missing.
    pub fn parse_body(&self, p: &mut Parser<'_>) -> Result<u32> {
        if !matches!(self.storage, EnumStorage::Bracketed(_)) {
            return self.parse(p);
        }
        p.expect("<")?;
        let bits = self.parse(p)?;
        p.expect(">")?;
        Ok(bits)
    }

    /// Writes what follows the name of the dialect attribute, such as `<nsw>`.
    pub fn print_body(&self, p: &mut Printer<'_>, bits: u32) {
        let (open, close) = match self.storage {
            EnumStorage::Integer(_) => ("", ""),
            EnumStorage::Bracketed(_) => ("<", ">"),
            EnumStorage::Bare(_) => (" ", ""),
        };
        p.text(open);
        self.print(p, bits);
        p.text(close);
    }

    #[doc(hidden)]
    pub fn __param_kind(&self) -> ParamKind {
        ParamKind::Enum(self.enumeration(), Quoting::Never)
    }

    #[doc(hidden)]
    pub fn __kind(&self) -> Result<KindDef> {
        let (name, format) = match self.storage {
            EnumStorage::Bracketed(name) => (name, "`<` $value `>`"),
            EnumStorage::Bare(name) => (name, "$value"),
            EnumStorage::Integer(_) => return Err(Error::invalid("an integer is no kind")),
        };
        KindDef::enum_attr(name, self.enumeration(), format)
    }

    #[doc(hidden)]
    pub fn __display(&self, f: &mut fmt::Formatter<'_>, bits: u32) -> fmt::Result {
        f.pad(&self.enumeration().spell(bits.into()))
    }

    #[doc(hidden)]
    pub fn __value<E: Enum>(&self, bits: u32) -> Result<E> {
        E::from_bits(bits).ok_or_else(|| self.no_such_value(bits))
    }

    #[cold]
    fn no_such_value(&self, bits: u32) -> Error {
        Error::invalid(format!("{bits} is not a value of `{}`", self.name))
    }
}
