//! The macros that define an enum or a bit set from its table.

/// Defines an enum that is an attribute, with [`Enum`](crate::def::Enum), `Display` and `FromStr`.
///
/// It is stored `as I32`, `as I64`, or as a dialect attribute: `as Bracketed("dialect.name")` or
/// `as Bare("dialect.name")`. One of the last two is registered with `ctx.register_attr::<T>()`.
/// A row takes it as `name KEY: T = T::CONSTRAINT`, and it can be a field of
/// [`define_type!`](ir_attrs::define_type) or [`define_attr!`](ir_attrs::define_attr).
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

            #[inline]
            fn from_case(bits: u32) -> Option<Self> {
                Self::from_bits(bits)
            }

            fn into_attr(
                self,
                ctx: &$crate::def::__private::Context,
                _: $crate::def::AttrForm,
            ) -> $crate::def::__private::Result<$crate::def::__private::Attr> {
                <Self as $crate::def::Enum>::DEF.write(ctx, self.bits())
            }
        }

        impl $crate::def::__private::ir_attrs::ParamValue for $name {
            fn kind() -> $crate::def::__private::ir_attrs::ParamKind {
                <Self as $crate::def::Enum>::DEF.__param_kind()
            }

            #[inline]
            fn to_param(&self) -> $crate::def::__private::ir_attrs::Param {
                $crate::def::__private::ir_attrs::Param::Integer(self.bits().into())
            }

            #[inline]
            fn from_param(
                _: &$crate::def::__private::Context,
                param: &$crate::def::__private::ir_attrs::Param,
            ) -> Option<Self> {
                Self::from_bits(param.as_integer()?)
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
            const DECLARATION: Option<$crate::def::__private::ir_attrs::Declaration<Self>> = {
                use $crate::def::__private::ir_attrs::{Declaration, KindDef, ParamValue, Result};
                static KIND: ::std::sync::LazyLock<Result<KindDef>> =
                    ::std::sync::LazyLock::new(|| <$name as $crate::def::Enum>::DEF.__kind());
                Some(Declaration {
                    definition: || KIND.as_ref().map_err(Clone::clone),
                    to_params: |value, put| put(value.to_param()),
                    from_params: |fields| fields.take(),
                })
            };

            fn parse(p: &mut $crate::def::__private::Parser<'_>) -> $crate::def::__private::Result<Self> {
                let def = <Self as $crate::def::Enum>::DEF;
                def.__value(def.parse_body(p)?)
            }

            fn print(&self, p: &mut $crate::def::__private::Printer<'_>) {
                <Self as $crate::def::Enum>::DEF.print_body(p, self.bits());
            }

            fn for_each_child(&self, _: &mut dyn FnMut($crate::def::__private::ir_attrs::Entity)) {}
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

        impl ::std::ops::BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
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
