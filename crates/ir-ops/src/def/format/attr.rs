//! An attribute in a format, which leaves out whatever its definition implies.

use ir_attrs::{Attr, Context, Entity, Quoting, Result, Type};
use smallvec::SmallVec;

use crate::def::constraint::{case_number, number_type};
use crate::def::{AttrForm, EnumStorage};
use crate::{OpParser, OpPrinter};

const NONE: &str = "none";

/// Whether an attribute of this form comes next.
pub(super) fn is_next(p: &mut OpParser<'_, '_>, form: AttrForm) -> bool {
    let next = p.peek();
    match form {
        AttrForm::String => next == b'"',
        AttrForm::SymbolName | AttrForm::SymbolRef => next == b'@',
        AttrForm::Array(_) | AttrForm::DenseArray(_) | AttrForm::List(_) => next == b'[',
        AttrForm::Named(keyword, _) => p.peek_identifier() == Some(keyword),
        AttrForm::Maybe(item) => p.peek_identifier() == Some(NONE) || is_next(p, item.form()),
        AttrForm::Case(_, cases, _) => {
            next == b'"' || p.peek_identifier().and_then(|word| cases.case(word)).is_some()
        }
        AttrForm::Kind(_) if matches!(next, b'#' | b'<') => true,
        AttrForm::Kind(_) => {
            let offset = p.offset();
            let attempt = parse(p, form);
            p.seek(offset);
            attempt.is_ok()
        }
        AttrForm::Enum(def) if matches!(def.storage(), EnumStorage::Bracketed(_)) => {
            next == b'<' || next == b'#'
        }
        AttrForm::Enum(def) => {
            next == b'"' || p.peek_identifier().and_then(|word| def.case(word)).is_some()
        }
        AttrForm::Number(_) | AttrForm::Any | AttrForm::Unit | AttrForm::UnitProperty => {
            let offset = p.offset();
            let attempt = p.optional_attr(None);
            p.seek(offset);
            !matches!(attempt, Ok(None))
        }
    }
}

pub(super) fn parse(p: &mut OpParser<'_, '_>, form: AttrForm) -> Result<Attr> {
    let (ctx, offset) = (p.context(), p.offset());
    let is_in_full = p.peek() == b'#';
    let attr = match form {
        AttrForm::Number(ty) => p.attr_of_type(ty),
        AttrForm::String if !is_in_full && p.peek() != b'"' => Err(p.expected("a string")),
        AttrForm::String => p.attr_of_type(Type::NONE),
        AttrForm::SymbolName => p.symbol_name().map(Attr::from),
        AttrForm::Enum(def)
            if p.peek() == b'"' && matches!(def.storage(), EnumStorage::Bracketed(_)) =>
        {
            p.require_legacy_syntax("a quoted enum")?;
            def.write(ctx, def.parse(p)?)
        }
        AttrForm::Enum(def) if !is_in_full || matches!(def.storage(), EnumStorage::Integer(_)) => {
            def.write(ctx, def.parse_body(p)?)
        }
        AttrForm::DenseArray(Type::I32) if !is_in_full => {
            ctx.dense_array(Type::I32, &integers::<i32>(p)?)
        }
        AttrForm::DenseArray(Type::I64) if !is_in_full => {
            ctx.dense_array(Type::I64, &integers::<i64>(p)?)
        }
        AttrForm::DenseArray(ty) if !is_in_full => scalars(p, ty),
        AttrForm::Kind(name) => {
            match ctx.attr_kind(name).map(|kind| kind.parse_stripped(p)).transpose()? {
                Some(Entity::Attr(attr)) => Ok(attr),
                _ => p.attr(),
            }
        }
        AttrForm::Case(ty, cases, _) => cases
            .parse(p, Quoting::IfNeeded)
            .and_then(|bits| ctx.integer_attr(ty, bits.cast_signed())),
        AttrForm::List(item) => {
            let mut items = Vec::new();
            p.list("[", "]", |p| parse(p, item.form()).map(|attr| items.push(attr)))?;
            ctx.array_attr(&items)
        }
        AttrForm::Maybe(_) if p.eat_keyword(NONE) => ctx.array_attr(&[]),
        AttrForm::Maybe(item) => ctx.array_attr(&[parse(p, item.form())?]),
        AttrForm::Named(keyword, inner) => {
            p.expect_keyword(keyword)?;
            match inner.form() {
                kind @ AttrForm::Kind(_) => parse(p, kind),
                form => {
                    p.expect("<")?;
                    let value = parse(p, form)?;
                    p.expect(">").map(|()| value)
                }
            }
        }
        _ => p.attr(),
    };
    attr.map_err(|error| error.at(offset))
}

/// A dense array of any type, by way of an attribute for each value.
fn scalars(p: &mut OpParser<'_, '_>, ty: Type) -> Result<Attr> {
    let mut values = Vec::new();
    p.list("[", "]", |p| p.attr_of_type(ty).map(|value| values.push(value)))?;
    p.context().dense_array(ty, &values)
}

fn integers<T: TryFrom<i128>>(p: &mut OpParser<'_, '_>) -> Result<SmallVec<[T; 8]>> {
    let mut values = SmallVec::new();
    p.list("[", "]", |p| p.integer().map(|value| values.push(value)))?;
    Ok(values)
}

/// Gives `None` if the attribute does not have the form.
pub(super) fn print(
    p: &mut OpPrinter<'_>,
    ctx: &Context,
    form: AttrForm,
    attr: Attr,
) -> Option<()> {
    match form {
        AttrForm::Number(ty) if number_type(ctx, attr) != Some(ty) => return None,
        // The type of a string would be lost.
        AttrForm::String if attr.as_string(ctx).map(Attr::from) != Some(attr) => return None,
        AttrForm::Number(_) | AttrForm::String => _ = p.attr_without_type(attr),
        AttrForm::SymbolName => {
            p.symbol_name(attr.as_string(ctx).filter(|&name| attr == name.into())?);
        }
        AttrForm::Enum(def) => def.print_body(p, def.read(ctx, attr)?),
        AttrForm::DenseArray(Type::I32) => {
            print_integers(
                p,
                attr.as_dense_array_slice::<i32>(ctx)?.iter().map(|&value| value.into()),
            );
        }
        AttrForm::DenseArray(Type::I64) => {
            print_integers(p, attr.as_dense_array_slice::<i64>(ctx)?.iter().copied());
        }
        AttrForm::DenseArray(ty) => {
            let array = attr.as_dense_array(ctx).filter(|array| array.element_type() == ty)?;
            let values = array.values::<Attr>(ctx).ok()?;
            p.text("[").separated(values, |p, value| p.attr_without_type(value)).text("]");
        }
        AttrForm::Kind(name) if !Entity::from(attr).is_of_kind(ctx, name) => return None,
        AttrForm::Kind(_) => _ = p.stripped_attr(attr),
        AttrForm::Case(ty, cases, quoting) => {
            let bits = case_number(ctx, attr, ty).filter(|&bits| cases.has_value(bits))?;
            // An op, unlike an attribute, also quotes the empty set and a group of bits.
            match quoting {
                Quoting::IfSeveralBits if !bits.is_power_of_two() => {
                    _ = p.string(cases.spell(bits))
                }
                _ => cases.print(p, bits, quoting),
            }
        }
        AttrForm::List(item) => {
            p.text("[");
            for (index, &attr) in attr.as_array(ctx)?.iter().enumerate() {
                p.text(if index > 0 { ", " } else { "" });
                print(p, ctx, item.form(), attr)?;
            }
            p.text("]");
        }
        AttrForm::Maybe(item) => match *attr.as_array(ctx)? {
            [] => _ = p.text(NONE),
            [only] => print(p, ctx, item.form(), only)?,
            _ => return None,
        },
        AttrForm::Named(keyword, inner) => {
            let is_bracketed = matches!(inner.form(), AttrForm::Kind(_));
            p.text(keyword).text(if is_bracketed { "" } else { "<" });
            print(p, ctx, inner.form(), attr)?;
            p.text(if is_bracketed { "" } else { ">" });
        }
        _ => _ = p.attr(attr),
    }
    Some(())
}

fn print_integers(p: &mut OpPrinter<'_>, values: impl Iterator<Item = i64>) {
    p.text("[");
    p.separated(values, |p, value| _ = p.integer(value));
    p.text("]");
}
