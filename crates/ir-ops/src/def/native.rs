//! Native properties, which MLIR keeps as C++ values and so reads more loosely than attributes.

use ir_attrs::{Attr, Context, ParamKind, Result, Type};

use super::{AttrDef, AttrForm, EnumDef, Presence};

/// What an op keeps when it is given `value`. What cannot be converted is left to the verifier.
pub(super) fn stored(ctx: &Context, def: &AttrDef, value: Option<Attr>) -> Result<Option<Attr>> {
    let form = match def.constraint.form() {
        AttrForm::Named(_, inner) => inner.form(),
        form => form,
    };
    match value {
        Some(value) => Ok(Some(converted(ctx, form, value).unwrap_or(value))),
        None if def.presence == Presence::Required => zero(ctx, form),
        None => Ok(None),
    }
}

/// An integer of any type stands for a number that has room for it.
fn converted(ctx: &Context, form: AttrForm, value: Attr) -> Option<Attr> {
    match form {
        AttrForm::UnitProperty => (value == Attr::TRUE).then_some(Attr::UNIT),
        AttrForm::Number(ty) | AttrForm::Case(ty, ..)
            if ty != Type::I1 && ty.as_integer().is_some() =>
        {
            ctx.integer_attr(ty, value.as_i64(ctx)?).ok()
        }
        AttrForm::Enum(def) => def.write(ctx, case_in(ctx, def, value)?).ok(),
        _ => None,
    }
}

/// The number in an integer, or in a dialect's attribute that holds just a value of this enum.
fn case_in(ctx: &Context, def: &EnumDef, value: Attr) -> Option<u32> {
    let Some(kind) = value.kind_name(ctx) else { return value.as_i64(ctx)?.try_into().ok() };
    let [param] = ctx.attr_kind(kind)?.definition()?.params() else { return None };
    match param.kind() {
        ParamKind::Enum(cases, _) if cases.name() == def.name() => {
            value.parameters(ctx)?.first()?.as_integer()
        }
        _ => None,
    }
}

/// What a C++ value holds before anything is stored in it.
fn zero(ctx: &Context, form: AttrForm) -> Result<Option<Attr>> {
    Ok(Some(match form {
        AttrForm::Number(ty) | AttrForm::Case(ty, ..) if ty.as_integer().is_some() => {
            ctx.integer_attr(ty, 0)?
        }
        AttrForm::String => ctx.name("").into(),
        AttrForm::List(_) | AttrForm::Maybe(_) => ctx.array_attr(&[])?,
        AttrForm::DenseArray(ty) => ctx.dense_array::<Attr>(ty, &[])?,
        _ => return Ok(None),
    }))
}
