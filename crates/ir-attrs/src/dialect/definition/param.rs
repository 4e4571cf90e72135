//! Parameters: their values, their kinds and their definitions.

use std::fmt;
use std::sync::Arc;

use crate::text::{is_identifier, quote};
use crate::{
    Attr, ChildMap, Context, Entity, Enumeration, Error, Parser, Printer, Quoting, Result, Type,
};

/// The value of one parameter of an attribute or type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Param {
    /// An optional parameter that is left out.
    Absent,
    /// `true` or `false`.
    Bool(bool),
    /// An integer, or the number of an enum's value.
    Integer(i128),
    /// The bytes of a string.
    String(Box<[u8]>),
    /// An attribute.
    Attr(Attr),
    /// A type.
    Type(Type),
    /// The items of a list or an array.
    List(Box<[Param]>),
}

impl Param {
    /// The number, if this is an integer or an enum's value and fits `T`.
    pub fn as_integer<T: TryFrom<i128>>(&self) -> Option<T> {
        if let Self::Integer(value) = *self { value.try_into().ok() } else { None }
    }

    /// The attribute, if this is one.
    pub fn as_attr(&self) -> Option<Attr> {
        if let Self::Attr(attr) = *self { Some(attr) } else { None }
    }

    /// The type, if this is one.
    pub fn as_type(&self) -> Option<Type> {
        if let Self::Type(ty) = *self { Some(ty) } else { None }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Param]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub(super) fn for_each_entity(&self, visit: &mut dyn FnMut(Entity)) {
        match self {
            Self::Attr(attr) => visit((*attr).into()),
            Self::Type(ty) => visit((*ty).into()),
            Self::List(items) => items.iter().for_each(|item| item.for_each_entity(visit)),
            _ => {}
        }
    }

    pub(super) fn mapped(&self, map: &ChildMap<'_>) -> Self {
        match self {
            Self::Attr(attr) => Self::Attr(map.attr(*attr)),
            Self::Type(ty) => Self::Type(map.ty(*ty)),
            Self::List(items) => Self::List(items.iter().map(|item| item.mapped(map)).collect()),
            other => other.clone(),
        }
    }

    pub(super) fn text_size(&self) -> usize {
        match self {
            Self::String(bytes) => bytes.len() + 2,
            Self::List(items) => items.iter().map(Self::text_size).sum(),
            Self::Integer(_) | Self::Bool(_) => 4,
            _ => 0,
        }
    }
}

impl From<Entity> for Param {
    fn from(entity: Entity) -> Self {
        match entity {
            Entity::Attr(attr) => Self::Attr(attr),
            Entity::Type(ty) => Self::Type(ty),
        }
    }
}

/// What a parameter holds, and how that is written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
// Two copies of one function only make equal definitions count as different ones.
#[allow(unpredictable_function_pointer_comparisons)]
pub enum ParamKind {
    /// A [`Param::Bool`].
    Bool,
    /// A signed [`Param::Integer`] of this many bits, at most 64.
    Signed(u32),
    /// An unsigned one. As in MLIR, a negative number in the text stands for its bits, unless
    /// the kind is [without wrapping](crate::KindDef::without_wrapping).
    Unsigned(u32),
    /// The [`Param::Integer`] of an enum or a bit set, written as its cases.
    Enum(Enumeration, Quoting),
    /// A [`Param::String`], written in quotes.
    #[doc(alias = "StringRefParameter")]
    String,
    /// Any attribute, written in full.
    Attr,
    /// Any type, written in full.
    Type,
    /// An integer or float attribute of this type, written without the type.
    Number(Type),
    /// An `array<..>` attribute of `i32` or `i64`, written as `[1, 2]`.
    DenseArray(Type),
    /// An attribute of the kind of this name, written without its `#dialect.name`.
    StrippedAttr(Box<str>),
    /// A type of the kind of this name, written without its `!dialect.name`.
    StrippedType(Box<str>),
    /// A [`Param::List`] with commas between its items. Only as a default can it be empty.
    #[doc(alias = "ArrayRefParameter")]
    List(Box<ParamKind>),
    /// A [`Param::List`] in square brackets.
    Array(Box<ParamKind>),
    /// The type that follows an attribute after a colon, or `none` if there is none.
    #[doc(alias = "AttributeSelfTypeParameter")]
    SelfType,
    /// Any value, read and written by hand.
    Custom {
        /// Reads it.
        parse: fn(&mut Parser<'_>) -> Result<Param>,
        /// Writes it.
        print: fn(&mut Printer<'_>, &Param),
    },
}

impl ParamKind {
    fn fault(&self) -> Option<&'static str> {
        match self {
            Self::Signed(bits) | Self::Unsigned(bits) if !(1..=64).contains(bits) => {
                Some("must have 1 to 64 bits")
            }
            Self::DenseArray(ty) if ![Type::I32, Type::I64].contains(ty) => {
                Some("must have elements of `i32` or `i64`")
            }
            Self::List(item) | Self::Array(item) => match **item {
                Self::List(_) => Some("has lists as items, which nothing would tell apart"),
                Self::SelfType => Some("has the self type as its items"),
                _ => item.fault(),
            },
            _ => None,
        }
    }

    /// Whether `value` is of this kind. With no context, any attribute or type passes for another.
    fn admits(&self, ctx: Option<&Context>, value: &Param) -> bool {
        let holds = |test: &dyn Fn(&Context) -> bool| ctx.is_none_or(test);
        match (self, value) {
            (Self::Signed(bits), Param::Integer(value)) => matches!(value >> (bits - 1), -1 | 0),
            (Self::Unsigned(bits), Param::Integer(value)) => value >> bits == 0,
            (Self::Enum(cases, _), _) => value.as_integer().is_some_and(|it| cases.has_value(it)),
            (Self::Number(ty), Param::Attr(attr)) => holds(&|ctx| {
                let is_number = attr.as_integer(ctx).is_some() || attr.as_float(ctx).is_some();
                is_number && attr.ty(ctx) == Some(*ty)
            }),
            (Self::DenseArray(ty), Param::Attr(attr)) => {
                holds(&|ctx| attr.as_dense_array(ctx).is_some_and(|it| it.element_type() == *ty))
            }
            (Self::StrippedAttr(name), Param::Attr(attr)) => {
                holds(&|ctx| attr.kind_name(ctx) == Some(name))
            }
            (Self::StrippedType(name), Param::Type(ty)) => {
                holds(&|ctx| ty.kind_name(ctx) == Some(name))
            }
            (Self::List(item) | Self::Array(item), Param::List(items)) => {
                items.iter().all(|value| item.admits(ctx, value))
            }
            (Self::Bool, Param::Bool(_))
            | (Self::String, Param::String(_))
            | (Self::Attr, Param::Attr(_))
            | (Self::Type | Self::SelfType, Param::Type(_))
            | (Self::Custom { .. }, _) => true,
            _ => false,
        }
    }

    /// Completes "must be" and "expected".
    pub(super) fn description(&self) -> String {
        match self {
            Self::Bool => "`true` or `false`".into(),
            Self::Signed(bits) => format!("a signed integer of {bits} bits"),
            Self::Unsigned(bits) => format!("an unsigned integer of {bits} bits"),
            Self::Enum(cases, _) => format!("a case of `{}`", cases.name()),
            Self::String => "a string".into(),
            Self::Attr => "an attribute".into(),
            Self::Type | Self::SelfType => "a type".into(),
            Self::Number(_) => "a number of its declared type".into(),
            Self::DenseArray(_) => "an array of integers".into(),
            Self::StrippedAttr(name) => format!("`#{name}`"),
            Self::StrippedType(name) => format!("`!{name}`"),
            Self::List(item) => format!("one or more items, each {}", item.description()),
            Self::Array(item) => format!("items in square brackets, each {}", item.description()),
            Self::Custom { .. } => "a valid value".into(),
        }
    }
}

/// One parameter of a [`KindDef`](crate::KindDef).
#[doc(alias = "AttrOrTypeParameter")]
#[derive(Clone, Debug, PartialEq)]
pub struct ParamDef {
    name: Box<str>,
    kind: ParamKind,
    default: Option<Param>,
    constraint: Option<Constraint>,
}

/// Two of these are equal if their descriptions are.
#[derive(Clone)]
struct Constraint {
    description: String,
    accepts: Arc<Accepts>,
}

type Accepts = dyn Fn(&Context, Entity) -> bool + Send + Sync;

impl ParamDef {
    /// A parameter that every value must give.
    pub fn new(name: &str, kind: ParamKind) -> Self {
        let default = (kind == ParamKind::SelfType).then_some(Param::Type(Type::NONE));
        Self { name: name.into(), kind, default, constraint: None }
    }

    /// Lets the text leave it out. It is then [`Param::Absent`], or empty if it is a list.
    #[doc(alias = "OptionalParameter")]
    #[must_use]
    pub fn optional(self) -> Self {
        match self.kind {
            ParamKind::List(_) => self.with_default(Param::List(Box::default())),
            ParamKind::SelfType => self,
            _ => self.with_default(Param::Absent),
        }
    }

    /// Sets the value that it has where the text leaves it out, and that is not written.
    #[doc(alias = "DefaultValuedParameter")]
    #[must_use]
    pub fn with_default(self, default: Param) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Requires `accepts` of each attribute or type that it holds, unless it has its default. The
    /// description completes "must be".
    #[must_use]
    pub fn with_constraint(
        self,
        description: impl Into<String>,
        accepts: impl Fn(&Context, Entity) -> bool + Send + Sync + 'static,
    ) -> Self {
        let constraint = Constraint { description: description.into(), accepts: Arc::new(accepts) };
        Self { constraint: Some(constraint), ..self }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn kind(&self) -> &ParamKind {
        &self.kind
    }

    /// The value that it has where the text leaves it out, if it may be.
    pub fn default(&self) -> Option<&Param> {
        self.default.as_ref()
    }

    pub(super) fn validate(&self) -> Result<()> {
        let is_bad = |value: &Param| *value != Param::Absent && !self.kind.admits(None, value);
        let fault = match self.kind.fault() {
            Some(fault) => fault,
            None if !is_identifier(self.name.as_bytes()) => "needs an identifier as its name",
            None if self.default().is_some_and(is_bad) => "has a default of another kind",
            None => return Ok(()),
        };
        Err(Error::invalid(format!("the parameter {} {fault}", quote(self.name.as_bytes()))))
    }

    /// What `value` must be and is not.
    pub(super) fn unmet_need(&self, ctx: &Context, value: &Param) -> Option<String> {
        if self.default() == Some(value) {
            return None;
        }
        if !self.kind.admits(Some(ctx), value) || !self.has_text(value) {
            return Some(self.kind.description());
        }
        let (constraint, mut accepted) = (self.constraint.as_ref()?, true);
        value.for_each_entity(&mut |entity| accepted &= (constraint.accepts)(ctx, entity));
        (!accepted).then(|| constraint.description.clone())
    }

    /// Whether writing `value` gives any text.
    pub(super) fn has_text(&self, value: &Param) -> bool {
        match (&self.kind, value) {
            (ParamKind::List(_), Param::List(items)) => !items.is_empty(),
            _ => *value != Param::Absent,
        }
    }
}

impl PartialEq for Constraint {
    fn eq(&self, other: &Self) -> bool {
        self.description == other.description
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.description.fmt(f)
    }
}
