//! Encodings that follow from a kind's list of parameters.

use ir_attrs::{Attr, Context, Entity, Error, Kind, Param, ParamDef, ParamKind, Result};

use super::{Reader, Writer};

/// The code of a kind whose parameters are stored in order, each as its [`ParamKind`] suggests:
///
/// | Parameter | Stored as |
/// |---|---|
/// | a boolean | a byte |
/// | an unsigned integer or an enum; a signed integer | a number; a signed number |
/// | a string | a string |
/// | an attribute or a type | its number, with a flag if the attribute is optional |
/// | a list | a count and the items |
///
/// A value that this cannot hold, such as one with an absent number, is stored as text.
#[derive(Clone, Copy, Debug)]
pub struct KindCode {
    pub(super) code: u64,
    pub(super) name: &'static str,
    fields: &'static [(&'static str, Field)],
}

/// Another way to store a parameter: see [`KindCode::fields`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// A boolean as an attribute, with a flag if it is optional.
    BoolAttr,
    /// A string attribute as a string.
    String,
    /// A list, after a byte that is 0 if it is empty and left out.
    OptionalList,
    /// As [`Field::OptionalList`], for attributes that each have a flag.
    OptionalAttrs,
    /// An optional unsigned number, with a flag.
    OptionalNumber,
    /// An optional unsigned number or enum, where 0 stands for none.
    ZeroIfAbsent,
    /// Not at all. It reads as its default, and any other value has the whole stored as text.
    Omitted,
}

impl KindCode {
    /// The kind called `dialect.mnemonic` has this code.
    pub const fn new(code: u64, name: &'static str) -> Self {
        Self { code, name, fields: &[] }
    }

    /// Has the parameters of these names stored in another way.
    pub const fn fields(self, fields: &'static [(&'static str, Field)]) -> Self {
        Self { fields, ..self }
    }

    fn field(&self, param: &ParamDef) -> Option<Field> {
        self.fields.iter().find(|(name, _)| *name == param.name()).map(|&(_, field)| field)
    }

    fn kind<'c>(&self, ctx: &'c Context, is_type: bool) -> Result<(Kind<'c>, &'c [ParamDef])> {
        let kind = if is_type { ctx.type_kind(self.name) } else { ctx.attr_kind(self.name) };
        let found = kind.and_then(|kind| Some((kind, kind.definition()?.params())));
        found.ok_or_else(|| {
            Error::invalid(format!("`{}` is not registered with a list of parameters", self.name))
        })
    }

    pub(super) fn read(&self, r: &mut Reader<'_, '_>, is_type: bool) -> Result<Entity> {
        let (kind, params) = self.kind(r.context(), is_type)?;
        let values = params.iter().map(|param| read_field(r, param, self.field(param)));
        kind.build(&values.collect::<Result<Vec<_>>>()?)
    }

    pub(super) fn write(&self, w: &mut Writer<'_, '_>, value: Entity) -> Result<bool> {
        let (_, params) = self.kind(w.context(), matches!(value, Entity::Type(_)))?;
        let values = value.parameters(w.context()).unwrap_or_default();
        let all = || params.iter().zip(&*values).map(|(param, it)| (param, self.field(param), it));
        if !all().all(|(param, field, value)| can_hold(param, field, value)) {
            return Ok(false);
        }
        w.varint(self.code);
        all().for_each(|(param, field, value)| write_field(w, param, field, value));
        Ok(true)
    }
}

fn is_optional(param: &ParamDef) -> bool {
    param.default() == Some(&Param::Absent)
}

fn is_attr(kind: &ParamKind) -> bool {
    use ParamKind::{Attr, DenseArray, Number, StrippedAttr};
    matches!(kind, Attr | Number(_) | DenseArray(_) | StrippedAttr(_))
}

fn has_plain_items(kind: &ParamKind) -> bool {
    match kind {
        ParamKind::List(item) | ParamKind::Array(item) => has_plain_items(item),
        _ => !matches!(kind, ParamKind::Custom { .. }),
    }
}

fn can_hold(param: &ParamDef, field: Option<Field>, value: &Param) -> bool {
    match field {
        Some(Field::Omitted) => param.default() == Some(value),
        Some(Field::ZeroIfAbsent) => *value != Param::Integer(0),
        Some(Field::OptionalNumber) => {
            *value == Param::Absent || value.as_integer::<i64>().is_some()
        }
        Some(Field::BoolAttr | Field::OptionalList) => true,
        Some(Field::OptionalAttrs) => {
            value.as_list().is_some_and(|all| all.iter().all(|it| it.as_attr().is_some()))
        }
        Some(Field::String) => value.as_attr().is_some(),
        None if *value == Param::Absent => is_attr(param.kind()),
        None => has_plain_items(param.kind()),
    }
}

fn read_field(r: &mut Reader<'_, '_>, param: &ParamDef, field: Option<Field>) -> Result<Param> {
    let kind = param.kind();
    let read_attr = |r: &mut Reader<'_, '_>| match is_optional(param) {
        true => r.optional_attr(),
        false => r.attr().map(Some),
    };
    Ok(match field {
        Some(Field::Omitted) => param.default().cloned().unwrap_or(Param::Absent),
        Some(Field::OptionalList | Field::OptionalAttrs) if !r.bool()? => {
            Param::List(Box::default())
        }
        Some(Field::OptionalAttrs) => {
            let count = r.cursor.count()?;
            let items = r.references(count, Reader::optional_attr)?.into_iter();
            Param::List(items.map(|item| item.map_or(Param::Absent, Param::Attr)).collect())
        }
        Some(Field::OptionalNumber) => match r.varint::<u64>()? {
            both if both & 1 == 1 => Param::Integer((both >> 1).into()),
            _ => Param::Absent,
        },
        Some(Field::ZeroIfAbsent) => match r.varint()? {
            0 => Param::Absent,
            number => Param::Integer(number),
        },
        Some(Field::BoolAttr) => match read_attr(r)? {
            Some(attr) => Param::Bool(attr.as_bool().ok_or_else(|| r.is_not(attr, "a boolean"))?),
            None => Param::Absent,
        },
        Some(Field::String) => Param::Attr(r.name()?.into()),
        None if is_attr(kind) => read_attr(r)?.map_or(Param::Absent, Param::Attr),
        None | Some(Field::OptionalList) => read_value(r, kind)?,
    })
}

fn read_value(r: &mut Reader<'_, '_>, kind: &ParamKind) -> Result<Param> {
    let is_type = |kind: &_| {
        matches!(kind, ParamKind::Type | ParamKind::StrippedType(_) | ParamKind::SelfType)
    };
    Ok(match kind {
        ParamKind::Bool => Param::Bool(r.bool()?),
        ParamKind::Signed(_) => Param::Integer(r.signed()?.into()),
        ParamKind::Unsigned(_) | ParamKind::Enum(..) => Param::Integer(r.varint()?),
        ParamKind::String => Param::String(r.string()?.into()),
        ParamKind::List(item) | ParamKind::Array(item) => Param::List(match &**item {
            item if is_attr(item) => r.attrs()?.into_iter().map(Param::Attr).collect(),
            item if is_type(item) => r.types()?.into_iter().map(Param::Type).collect(),
            item => r.list(|r| read_value(r, item))?.into(),
        }),
        kind if is_attr(kind) => Param::Attr(r.attr()?),
        kind if is_type(kind) => Param::Type(r.ty()?),
        _ => return Err(Error::invalid("a parameter with a syntax of its own needs a `Field`")),
    })
}

fn write_field(w: &mut Writer<'_, '_>, param: &ParamDef, field: Option<Field>, value: &Param) {
    let attr = match value {
        Param::Bool(flag) if field == Some(Field::BoolAttr) => Some(Attr::bool(*flag)),
        _ => value.as_attr(),
    };
    let number = value.as_integer::<u64>();
    match (field, attr) {
        (Some(Field::Omitted), _) => w,
        (Some(Field::OptionalList | Field::OptionalAttrs), _)
            if value.as_list().is_none_or(<[_]>::is_empty) =>
        {
            w.bool(false)
        }
        (Some(Field::OptionalList), _) => write_value(w.bool(true), param.kind(), value),
        (Some(Field::OptionalAttrs), _) => w
            .bool(true)
            .list(value.as_list().unwrap_or_default(), |w, it| w.optional_attr(it.as_attr())),
        (Some(Field::OptionalNumber), _) => w.varint(number.map_or(0, |number| number << 1 | 1)),
        (Some(Field::ZeroIfAbsent), _) => w.varint(number.unwrap_or(0)),
        (Some(Field::String), Some(attr)) if let Some(text) = attr.as_string(w.context()) => {
            w.name(text)
        }
        (_, Some(attr)) if !is_optional(param) => w.attr(attr),
        _ if attr.is_some() || *value == Param::Absent => w.optional_attr(attr),
        _ => write_value(w, param.kind(), value),
    };
}

fn write_value<'w, 'a, 'c>(
    w: &'w mut Writer<'a, 'c>,
    kind: &ParamKind,
    value: &Param,
) -> &'w mut Writer<'a, 'c> {
    match (value, kind) {
        (Param::Bool(flag), _) => w.bool(*flag),
        (Param::Integer(number), ParamKind::Signed(_)) => w.signed(*number as i64),
        (Param::Integer(number), _) => w.varint(*number as u64),
        (Param::String(text), _) => w.string(text),
        (Param::Attr(attr), _) => w.attr(*attr),
        (Param::Type(ty), _) => w.ty(*ty),
        (Param::List(items), ParamKind::List(item) | ParamKind::Array(item)) => {
            w.list(items, |w, value| write_value(w, item, value))
        }
        _ => w,
    }
}
