//! An attribute in a format, which leaves out whatever its definition implies.

use ir_attrs::{Attr, Context, Result, Type};
use smallvec::SmallVec;

use crate::def::constraint::number_type;
use crate::def::{AttrForm, EnumStorage};
use crate::{OpParser, OpPrinter};

/// Whether an attribute of this form comes next.
pub(super) fn is_next(p: &mut OpParser<'_, '_>, form: AttrForm) -> bool {
    let next = p.peek();
    match form {
        AttrForm::String => next == b'"',
        AttrForm::SymbolName | AttrForm::SymbolRef => next == b'@',
        AttrForm::Array(_) | AttrForm::DenseArray(_) => next == b'[',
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
        _ => p.attr(),
    };
    attr.map_err(|error| error.at(offset))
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
        _ => _ = p.attr(attr),
    }
    Some(())
}

fn print_integers(p: &mut OpPrinter<'_>, values: impl Iterator<Item = i64>) {
    p.text("[");
    p.separated(values, |p, value| _ = p.integer(value));
    p.text("]");
}
