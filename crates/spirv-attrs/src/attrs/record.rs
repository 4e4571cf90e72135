//! Attributes that are written `<name = value, ...>`, with their fields in any order.

use ir_attrs::{Attr, DialectAttr, Entity, Name, Parser, Printer, Result, Type};

use crate::enums::{LinkageType, LoadCacheControl, Scope, StoreCacheControl};
use crate::types::{parse_case, parse_word};

/// A value that a record can hold.
pub(super) trait Field: Sized {
    fn read(p: &mut Parser<'_>) -> Result<Self>;
    fn write(&self, p: &mut Printer<'_>);
    fn visit(&self, _visit: &mut dyn FnMut(Entity)) {}
}

macro_rules! fields {
    ($($ty:ty: $read:expr, |$p:ident, $value:ident| $write:expr $(, $visit:expr)?;)*) => {$(
        impl Field for $ty {
            fn read(p: &mut Parser<'_>) -> Result<Self> { $read(p) }
            fn write(&self, $p: &mut Printer<'_>) { let $value = self; $write; }
            $(fn visit(&self, visit: &mut dyn FnMut(Entity)) { visit($visit(*self)) })?
        }
    )*};
}

fields! {
    u32: parse_word, |p, value| p.integer(*value);
    i32: parse_signed, |p, value| p.integer(*value);
    bool: parse_bool, |p, value| p.display(value);
    Type: Parser::ty, |p, ty| p.ty(*ty), Entity::Type;
    Attr: Parser::attr, |p, attr| p.attr(*attr), Entity::Attr;
    Name: parse_name, |p, name| p.attr(*name);
    Scope: parse_bracketed, |p, case| DialectAttr::print(case, p);
    LinkageType: parse_bracketed, |p, case| DialectAttr::print(case, p);
    LoadCacheControl: parse_case, |p, case| p.text(case.as_str());
    StoreCacheControl: parse_case, |p, case| p.text(case.as_str());
    Vec<i32>: parse_integers, |p, items| p.text("[").separated(items.iter().copied(), Printer::integer).text("]");
}

impl<T: Field> Field for Option<T> {
    fn read(p: &mut Parser<'_>) -> Result<Self> {
        let is_left_empty = matches!(p.peek(), b',' | b'>');
        (!is_left_empty).then(|| T::read(p)).transpose()
    }

    fn write(&self, p: &mut Printer<'_>) {
        self.iter().for_each(|value| value.write(p));
    }

    fn visit(&self, visit: &mut dyn FnMut(Entity)) {
        self.iter().for_each(|value| value.visit(visit));
    }
}

fn parse_signed(p: &mut Parser<'_>) -> Result<i32> {
    if p.peek().is_ascii_digit() { p.integer() } else { parse_word(p).map(u32::cast_signed) }
}

fn parse_bool(p: &mut Parser<'_>) -> Result<bool> {
    if p.eat_keyword("true") {
        return Ok(true);
    }
    Ok(!p.eat_keyword("false") && p.integer::<i64>()? != 0)
}

fn parse_name(p: &mut Parser<'_>) -> Result<Name> {
    let start = p.offset();
    p.attr()?.as_string(p.context()).ok_or_else(|| p.error_at(start, "expected a string"))
}

/// Reads `<Case>`, or the whole attribute.
pub(super) fn parse_bracketed<E: DialectAttr + Clone>(p: &mut Parser<'_>) -> Result<E> {
    let attr = p.stripped_attr::<E>()?;
    attr.downcast(p.context()).cloned().ok_or_else(|| p.expected(E::NAME))
}

fn parse_integers(p: &mut Parser<'_>) -> Result<Vec<i32>> {
    let mut items = Vec::new();
    p.list("[", "]", |p| i32::read(p).map(|item| items.push(item)))?;
    Ok(items)
}

/// Reads the value of a field that has not been given yet.
pub(super) fn read_once<T: Field>(
    p: &mut Parser<'_>,
    slot: &mut Option<T>,
    at: usize,
) -> Result<()> {
    if slot.is_some() {
        return Err(p.error_at(at, "this field is given twice"));
    }
    p.expect("=")?;
    T::read(p).map(|value| *slot = Some(value))
}

/// Defines a struct and its [`DialectAttr`]. A field with `= default` may be left out, and is
/// left out when it has that value. `verify` names a function that checks a new value.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident as $mnemonic:literal $(, verify $verify:path)? {
            $($(#[$doc:meta])* $field:ident: $ty:ty $(= $default:expr)?,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name {
            $($(#[$doc])* pub $field: $ty,)*
        }

        impl ir_attrs::DialectAttr for $name {
            const NAME: &'static str = $mnemonic;

            fn parse(p: &mut ir_attrs::Parser<'_>) -> ir_attrs::Result<Self> {
                $(let mut $field: Option<$ty> = None;)*
                p.list("<", ">", |p| {
                    let at = p.offset();
                    match p.identifier()? {
                        $(stringify!($field) => super::record::read_once(p, &mut $field, at),)*
                        other => Err(p.error_at(at, format!("`{}` has no field `{other}`", $mnemonic))),
                    }
                })?;
                let missing = |field| ir_attrs::Error::invalid(format!("`{}` needs `{field}`", $mnemonic));
                Ok(Self {
                    $($field: $field $(.or(Some($default)))?.ok_or_else(|| missing(stringify!($field)))?,)*
                })
            }

            fn print(&self, p: &mut ir_attrs::Printer<'_>) {
                let mut separators = std::iter::once("").chain(std::iter::repeat(", "));
                p.text("<");
                $(if [$($default)?].iter().all(|default: &$ty| *default != self.$field) {
                    p.text(separators.next().unwrap_or_default());
                    super::record::Field::write(&self.$field, p.text(concat!(stringify!($field), " = ")));
                })*
                p.text(">");
            }

            fn for_each_child(&self, visit: &mut dyn FnMut(ir_attrs::Entity)) {
                $(super::record::Field::visit(&self.$field, visit);)*
            }

            $(fn verify(&self, ctx: &ir_attrs::Context) -> ir_attrs::Result<()> {
                $verify(self, ctx)
            })?
        }
    };
}

pub(super) use record;
