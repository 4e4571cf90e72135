//! Enums and bit sets as attributes, from one table each.

use std::fmt;

use ir_attrs::{Attr, Context, DialectAttr, Error, Parser, Printer, Result, Type};

/// An enum or bit set made by [`define_enum!`](crate::define_enum) or
/// [`define_flags!`](crate::define_flags).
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

    /// How a value is kept as an attribute.
    pub fn storage(&self) -> EnumStorage {
        self.storage
    }

    /// The number in an attribute, if it holds a value of this enum.
    #[inline]
    pub fn read(&self, ctx: &Context, attr: Attr) -> Option<u32> {
        (self.read)(ctx, attr)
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
        let case = |word: &str| self.case(word).ok_or_else(|| self.no_such_case(word));
        match self.separator {
            None => case(spelling),
            Some(separator) => spelling
                .split(separator.trim())
                .try_fold(0, |bits, word| Ok(bits | case(word.trim())?)),
        }
    }

    #[inline]
    pub(super) fn case(&self, word: &str) -> Option<u32> {
        self.cases.iter().find(|case| case.0 == word).map(|case| case.1)
    }

    /// The spellings that make up a value: one for a plain enum, and the fewest for a bit set.
    pub fn spellings(&self, bits: u32) -> impl Iterator<Item = &'static str> + use<> {
        let exact = self.cases.iter().find(|case| case.1 == bits).map(|case| case.0);
        let mut left = if exact.is_none() && self.separator.is_some() { bits } else { 0 };
        let cases = if left == 0 { &[] } else { self.cases };
        let groups = cases.iter().rev().filter(|case| case.1.count_ones() > 1);
        let flags = groups.chain(cases.iter().filter(|case| case.1.count_ones() == 1));
        exact.into_iter().chain(flags.filter_map(move |&(spelling, flag)| {
            (left & flag == flag).then(|| {
                left &= !flag;
                spelling
            })
        }))
    }

    /// Reads a value as bare words, or as a string.
    ///
    /// # Errors
    ///
    /// If neither is next, or one names no case.
    pub fn parse(&self, p: &mut Parser<'_>) -> Result<u32> {
        let mut bits = 0;
        loop {
            let offset = p.offset();
            let value = if p.peek() == b'"' {
                self.value_of(&String::from_utf8_lossy(&p.string()?))
            } else if let Some(word) = p.optional_identifier() {
                self.value_of(word)
            } else {
                return Err(p.expected(&format!("a case of `{}`", self.name)));
            };
            bits |= value.map_err(|error| error.at(offset))?;
            if !self.separator.is_some_and(|separator| p.eat(separator.trim())) {
                return Ok(bits);
            }
        }
    }

    /// Writes a value as bare words.
    pub fn print(&self, p: &mut Printer<'_>, bits: u32) {
        for (index, spelling) in self.spellings(bits).enumerate() {
            if index > 0 {
                p.text(self.separator.unwrap_or_default());
            }
            p.text(spelling);
        }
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
    pub fn __display(&self, f: &mut fmt::Formatter<'_>, bits: u32) -> fmt::Result {
        let spellings: Vec<_> = self.spellings(bits).collect();
        f.pad(&spellings.join(self.separator.unwrap_or_default()))
    }

    #[doc(hidden)]
    pub fn __value<E: Enum>(&self, bits: u32) -> Result<E> {
        E::from_bits(bits).ok_or_else(|| self.no_such_value(bits))
    }

    #[cold]
    fn no_such_value(&self, bits: u32) -> Error {
        Error::invalid(format!("{bits} is not a value of `{}`", self.name))
    }

    #[cold]
    fn no_such_case(&self, word: &str) -> Error {
        const LISTED: usize = 16;
        let mut message = format!("`{}` is not a case of `{}`", word.escape_debug(), self.name);
        if self.cases.len() <= LISTED {
            let cases: Vec<_> = self.cases.iter().map(|case| case.0).collect();
            message += &format!(", which has {}", cases.join(", "));
        }
        Error::invalid(message)
    }
}

/// Defines an enum that is an attribute, with [`Enum`], `Display` and `FromStr`.
///
/// It is stored `as I32`, `as I64`, or as a dialect attribute: `as Bracketed("dialect.name")` or
/// `as Bare("dialect.name")`. One of the last two is registered with `ctx.register_attr::<T>()`.
/// A row takes it as `name KEY: T = T::CONSTRAINT`.
///
/// ```
/// ir_ops::define_enum! {
///     /// Which way to round.
///     pub enum Rounding as Bracketed("toy.rounding") {
///         Down = 0 => "down",
///         Up = 1 => "up",
///     }
/// }
///
/// let mut ctx = ir_attrs::Context::new();
/// ctx.register_attr::<Rounding>();
/// let attr = ctx.parse_attr("#toy.rounding<up>")?;
/// assert_eq!(attr.downcast(&ctx), Some(&Rounding::Up));
/// assert_eq!("down".parse::<Rounding>()?.bits(), 0);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[macro_export]
macro_rules! define_enum {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident as $storage:ident $(($attr:literal))? {
            $($case:ident = $bits:literal => $spelling:literal),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u32)]
        #[allow(clippy::upper_case_acronyms, clippy::enum_variant_names)]
        $vis enum $name {
            $(#[doc = concat!("`", $spelling, "`")] $case = $bits,)*
        }

        impl $name {
            /// Every case.
            pub const ALL: &'static [Self] = &[$(Self::$case),*];

            /// The number that stands for the case.
            #[inline]
            pub const fn bits(self) -> u32 {
                self as u32
            }

            /// The case that a number stands for.
            #[inline]
            pub const fn from_bits(bits: u32) -> Option<Self> {
                match bits {
                    $($bits => Some(Self::$case),)*
                    _ => None,
                }
            }

            /// The spelling of the case.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$case => $spelling,)*
                }
            }
        }

        $crate::define_enum!(@common $name, &[$(($spelling, $bits)),*], None, $storage $($attr)?);
    };
    (@common $name:ident, $cases:expr, $separator:expr, $storage:ident $($attr:literal)?) => {
        impl $name {
            /// Accepts the attributes that hold a value of this type.
            pub const CONSTRAINT: $crate::def::AttrConstraint =
                $crate::def::AttrConstraint::of_enum(<Self as $crate::def::Enum>::DEF);
        }

        impl $crate::def::Enum for $name {
            const DEF: &'static $crate::def::EnumDef =
                &$crate::define_enum!(@def $name, $cases, $separator, $storage $($attr)?);

            #[inline]
            fn bits(self) -> u32 {
                Self::bits(self)
            }

            #[inline]
            fn from_bits(bits: u32) -> Option<Self> {
                Self::from_bits(bits)
            }
        }

        impl<'c> $crate::def::AttrValue<'c> for $name {
            #[inline]
            fn from_attr(
                ctx: &'c $crate::def::__private::Context,
                attr: $crate::def::__private::Attr,
            ) -> Option<Self> {
                Self::from_bits(<Self as $crate::def::Enum>::DEF.read(ctx, attr)?)
            }

            fn into_attr(
                self,
                ctx: &$crate::def::__private::Context,
                _: $crate::def::AttrForm,
            ) -> $crate::def::__private::Result<$crate::def::__private::Attr> {
                <Self as $crate::def::Enum>::DEF.write(ctx, self.bits())
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                <Self as $crate::def::Enum>::DEF.__display(f, self.bits())
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::def::__private::ir_attrs::Error;

            fn from_str(spelling: &str) -> $crate::def::__private::Result<Self> {
                let def = <Self as $crate::def::Enum>::DEF;
                def.__value(def.value_of(spelling)?)
            }
        }

        $(impl $crate::def::__private::ir_attrs::DialectAttr for $name {
            const NAME: &'static str = $attr;

            fn parse(p: &mut $crate::def::__private::Parser<'_>) -> $crate::def::__private::Result<Self> {
                let def = <Self as $crate::def::Enum>::DEF;
                def.__value(def.parse_body(p)?)
            }

            fn print(&self, p: &mut $crate::def::__private::Printer<'_>) {
                <Self as $crate::def::Enum>::DEF.print_body(p, self.bits());
            }
        })?
    };
    (@def $name:ident, $cases:expr, $separator:expr, $integer:ident) => {
        $crate::def::EnumDef::__integer::<$name>(
            stringify!($name),
            $cases,
            $separator,
            $crate::def::EnumStorage::Integer($crate::def::__private::Type::$integer),
        )
    };
    (@def $name:ident, $cases:expr, $separator:expr, $storage:ident $attr:literal) => {
        $crate::def::EnumDef::__dialect::<$name>(
            stringify!($name),
            $cases,
            $separator,
            $crate::def::EnumStorage::$storage($attr),
        )
    };
}

/// Defines a bit set that is an attribute. It is stored and used as in
/// [`define_enum!`](crate::define_enum).
///
/// ```
/// ir_ops::define_flags! {
///     /// What may be done to a file.
///     pub struct Access as Bracketed("toy.access"), separated by "|" {
///         NONE = 0 => "none",
///         READ = 1 => "read",
///         WRITE = 2 => "write",
///     }
/// }
///
/// let both = Access::READ | Access::WRITE;
/// assert_eq!(both.to_string(), "read|write");
/// assert!(both.contains(Access::READ));
/// assert_eq!(Access::from_bits(4), None);
/// ```
#[macro_export]
macro_rules! define_flags {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident as $storage:ident $(($attr:literal))?, separated by $separator:literal {
            $($flag:ident = $bits:literal => $spelling:literal),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        $vis struct $name(u32);

        impl $name {
            $(#[doc = concat!("`", $spelling, "`")] pub const $flag: Self = Self($bits);)*

            /// The flags as a number.
            #[inline]
            pub const fn bits(self) -> u32 {
                self.0
            }

            /// The flags in a number, if each of its bits is one.
            #[inline]
            pub const fn from_bits(bits: u32) -> Option<Self> {
                if bits & !(0 $(| Self::$flag.0)*) == 0 { Some(Self(bits)) } else { None }
            }

            /// Whether no flag is set.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether every flag of `other` is set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any flag of `other` is set.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// These flags, without those of `other`.
            #[inline]
            pub const fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }

            /// Each flag that is set, from the lowest bit.
            pub fn iter(self) -> impl Iterator<Item = Self> {
                (0..u32::BITS).map(|bit| Self(1 << bit)).filter(move |&flag| self.contains(flag))
            }
        }

        impl ::std::ops::BitOr for $name {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl ::std::ops::BitAnd for $name {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl ::std::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        $crate::define_enum!(@common $name, &[$(($spelling, $bits)),*], Some($separator), $storage $($attr)?);
    };
}
