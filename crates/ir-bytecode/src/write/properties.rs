//! An op's properties: in the order of its definition, or in old versions among its attributes.

use ir_attrs::{Attr, Context, Dictionary, Error, ErrorKind, NamedAttr, Result, Type};
use ir_ops::Op;
use ir_ops::def::{AttrConstraint, AttrDef, AttrForm, Presence};

use crate::Writer;
use crate::format::{Layout, Put, Slot, Stored, since};

#[cold]
fn refusal(op: Op<'_>, reason: std::fmt::Arguments<'_>) -> Error {
    op.locate(Error::new(ErrorKind::Unsupported, op.error(reason).message()))
}

#[cold]
pub(super) fn no_definition(op: Op<'_>) -> Error {
    refusal(
        op,
        format_args!(
            "has properties, which bytecode stores in the order of a definition that is not known here; \
         load its dialect, or have a tool that knows it convert the text"
        ),
    )
}

/// Fails if the op has a property that `layout` has no place for.
fn check_names(op: Op<'_>, layout: &Layout) -> Result<()> {
    let (ctx, properties) = (op.context(), op.raw_properties());
    let Some(properties) = properties.map_or(Some(Dictionary::EMPTY), Attr::as_dictionary) else {
        return Err(refusal(op, format_args!("has properties that are no dictionary")));
    };
    let has_place = |entry: &&NamedAttr| layout.slots.iter().any(|slot| slot.name == entry.name);
    let Some(unknown) = properties.entries(ctx).iter().find(|it| !has_place(it)) else {
        return Ok(());
    };
    let name = unknown.name.as_bytes(ctx).escape_ascii();
    Err(refusal(
        op,
        format_args!(
            "has the unknown property `{name}`; bytecode stores properties without their names, so \
         only text can hold it"
        ),
    ))
}

/// The one dictionary that a version without properties has for the op.
pub(super) fn merged(op: Op<'_>, layout: Option<&Layout>, version: u32) -> Result<Dictionary> {
    let (ctx, attributes) = (op.context(), op.discardable_attributes());
    if op.raw_properties().is_none() {
        return Ok(attributes);
    }
    let too_old = |what: String| {
        let first = since::PROPERTIES;
        refusal(
            op,
            format_args!(
                "has {what}, which version {version} of bytecode cannot hold; {first} and later can"
            ),
        )
    };
    let layout = layout.ok_or_else(|| too_old("properties but no known definition".into()))?;
    check_names(op, layout)?;
    let mut entries = attributes.entries(ctx).to_vec();
    for &Slot { name, stored } in &layout.slots {
        match (op.property(name), stored) {
            (None, _) => {}
            (Some(value), Stored::Native(def)) if Some(value) == default_of(ctx, def) => {}
            (Some(_), Stored::Native(def)) => {
                return Err(too_old(format!("the property `{}`", def.name)));
            }
            (Some(value), _) => entries.push(NamedAttr { name, value }),
        }
    }
    ctx.dictionary(&entries).map_err(|error| op.locate(error))
}

fn default_of(ctx: &Context, def: &AttrDef) -> Option<Attr> {
    match def.presence {
        Presence::Stored(text) | Presence::Implied(text) => ctx.parse_attr(text).ok(),
        _ => None,
    }
}

pub(super) fn write(w: &mut Writer<'_, '_>, op: Op<'_>, layout: &Layout) -> Result<()> {
    check_names(op, layout)?;
    for &Slot { name, stored } in &layout.slots {
        let value = op.property(name);
        // A reader could not tell a faulty value from that of another property.
        let is_faulty = value.is_some_and(|value| !stored.accepts(op.context(), value));
        if is_faulty || write_slot(w, stored, value).is_none() {
            let name = name.to_string_lossy(w.context());
            return Err(op.error(format_args!("needs a valid `{name}` to be written as bytecode")));
        }
    }
    Ok(())
}

fn write_slot(w: &mut Writer<'_, '_>, stored: Stored, value: Option<Attr>) -> Option<()> {
    let ctx = w.context();
    match stored {
        Stored::Required(_) | Stored::SizesAttr(_) => _ = w.attr(value?),
        Stored::Optional(_) => _ = w.optional_attr(value),
        Stored::Native(def) => {
            write_native(w, def.constraint, value.or_else(|| default_of(ctx, def))?)?
        }
        Stored::Sizes(count) => {
            let sizes = value?.as_dense_array_slice::<i32>(ctx).filter(|it| it.len() == count)?;
            w.out.own.put_flagged(count, false);
            for &size in sizes {
                w.varint(u32::try_from(size).ok()?);
            }
        }
    }
    Some(())
}

fn write_native(w: &mut Writer<'_, '_>, constraint: &AttrConstraint, value: Attr) -> Option<()> {
    let ctx = w.context();
    match constraint.form() {
        AttrForm::UnitProperty => w.bool(value == Attr::UNIT || value.as_bool()?),
        AttrForm::Number(Type::I1) => w.bool(value.as_bool()?),
        AttrForm::Number(_) => w.varint(value.as_i64(ctx)?.cast_unsigned()),
        AttrForm::Case(..) => w.varint(value.as_integer(ctx)?.value().to_u64()?),
        AttrForm::String => w.name(value.as_string(ctx)?),
        AttrForm::Enum(def) => w.varint(def.read(ctx, value)?),
        AttrForm::Named(_, inner) => return write_native(w, inner, value),
        AttrForm::Kind(_) => w.varint(value.parameters(ctx)?.first()?.as_integer::<u64>()?),
        AttrForm::List(item) => {
            let items = value.as_array(ctx)?;
            w.size(items.len());
            return items.iter().try_for_each(|&value| write_native(w, item, value));
        }
        AttrForm::DenseArray(_) => {
            let items = value.as_dense_array(ctx)?.values::<Attr>(ctx).ok()?;
            let numbers: Vec<i64> = items.map(|item| item.as_i64(ctx)).collect::<Option<_>>()?;
            w.list(&numbers, |w, number| w.varint(number.cast_unsigned()))
        }
        AttrForm::Maybe(item) => match *value.as_array(ctx)? {
            [] => w.bool(false),
            [value] => return write_native(w.bool(true), item, value),
            _ => return None,
        },
        _ => w.attr(value),
    };
    Some(())
}
