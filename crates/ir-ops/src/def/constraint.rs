//! What a definition asks of a type or of an attribute.

use ir_attrs::{Attr, Context, Entity, Enumeration, Quoting, Result, Type};

use super::{EnumDef, Predicate};

/// A condition on a type. [`constraints`](super::constraints) has the common ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypeConstraint {
    description: &'static str,
    predicate: Predicate,
    built_as: Option<&'static str>,
    stripped_kind: Option<&'static str>,
}

impl TypeConstraint {
    /// The types for which `predicate` holds. The description completes "must be", as in "a ranked
    /// memref".
    pub const fn of(description: &'static str, predicate: Predicate) -> Self {
        Self { description, predicate, built_as: None, stripped_kind: None }
    }

    /// The types that pass `test`.
    pub const fn new(description: &'static str, test: fn(&Context, Type) -> bool) -> Self {
        Self::of(description, Predicate::TypeTest(test))
    }

    /// One type, which the custom syntax and the builder may then leave out.
    #[doc(alias = "BuildableType")]
    pub const fn exactly(description: &'static str, ty: Type) -> Self {
        Self::of(description, Predicate::Is(ty))
    }

    /// Sets the text of the type to take where the custom syntax or the builder leaves it out.
    #[doc(alias = "builderCall")]
    pub const fn built_as(self, text: &'static str) -> Self {
        Self { built_as: Some(text), ..self }
    }

    /// Has a format write a single type of the kind `dialect.mnemonic` without that name, unless
    /// it says `qualified`.
    pub const fn stripped_of(self, kind: &'static str) -> Self {
        Self { stripped_kind: Some(kind), ..self }
    }

    /// Whether `ty` meets the condition.
    #[inline]
    pub fn accepts(&self, ctx: &Context, ty: Type) -> bool {
        self.predicate.holds(ctx, ty)
    }

    /// The condition in words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The condition as a tree.
    pub const fn predicate(&self) -> &Predicate {
        &self.predicate
    }

    /// The text that [`TypeConstraint::built_as`] has set.
    pub fn built_text(&self) -> Option<&'static str> {
        self.built_as
    }

    /// The kind that [`TypeConstraint::stripped_of`] has set.
    pub fn stripped_kind(&self) -> Option<&'static str> {
        self.stripped_kind
    }

    /// The type to take where none is given, if there is one.
    pub(super) fn implied_type(&self, ctx: &Context) -> Result<Option<Type>> {
        match (self.predicate, self.built_as) {
            (Predicate::Is(ty), _) => Ok(Some(ty)),
            (_, text) => text.map(|text| ctx.parse_type(text)).transpose(),
        }
    }
}

/// How an attribute is stored, and so how a format writes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AttrForm {
    /// Any attribute, written in full.
    Any,
    /// An integer or float of this type, written without the type.
    Number(Type),
    /// A string, written in quotes.
    String,
    /// A string, written as `@name`.
    SymbolName,
    /// A reference to a symbol.
    SymbolRef,
    /// An array, whose elements meet the given constraint.
    Array(&'static AttrConstraint),
    /// An `array<..>` of this type, written as `[1, 2]`.
    DenseArray(Type),
    /// An enum or bit set, written without its `#dialect.name`.
    Enum(&'static EnumDef),
    /// `unit` when set, and absent otherwise.
    Unit,
    /// `unit` when set, and `false` otherwise. It is never taken from the `{...}` of an op.
    #[doc(alias = "UnitProp")]
    UnitProperty,
    /// An attribute of the kind `dialect.mnemonic`, written without that name.
    Kind(&'static str),
    /// An integer of this type, written as a case of an enum that has no Rust type.
    Case(Type, &'static Enumeration, Quoting),
    /// An array whose elements are each written in the form of the given constraint.
    #[doc(alias = "ArrayProp")]
    List(&'static AttrConstraint),
    /// An array of no element, written `none`, or of one, written alone.
    #[doc(alias = "OptionalProp")]
    Maybe(&'static AttrConstraint),
    /// What the given constraint accepts, written as `keyword<value>`.
    #[doc(alias = "NamedEnumProp")]
    Named(&'static str, &'static AttrConstraint),
}

/// A condition on an attribute. [`constraints`](super::constraints) has the common ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttrConstraint {
    description: &'static str,
    form: AttrForm,
    predicate: Predicate,
    pub(super) is_native: bool,
}

impl AttrConstraint {
    /// The attributes for which `predicate` holds. The description completes "must be", as in "a
    /// string".
    pub const fn of(description: &'static str, predicate: Predicate) -> Self {
        Self { description, form: AttrForm::Any, predicate, is_native: false }
    }

    /// The attributes that pass `test`.
    pub const fn new(description: &'static str, test: fn(&Context, Attr) -> bool) -> Self {
        Self::of(description, Predicate::AttrTest(test))
    }

    /// Sets the form. For numbers, arrays, enums and kinds, the form is part of the condition.
    pub const fn with_form(self, form: AttrForm) -> Self {
        Self { form, ..self }
    }

    /// Makes each attribute that has this constraint a [native](super::AttrDef::native) property.
    pub const fn native(self) -> Self {
        Self { is_native: true, ..self }
    }

    /// The arrays whose elements all meet `element`.
    pub const fn array_of(element: &'static Self) -> Self {
        Self::of("an array", Predicate::TRUE).with_form(AttrForm::Array(element))
    }

    /// The values of an enum or bit set.
    pub const fn of_enum(def: &'static EnumDef) -> Self {
        Self::of("a value of", Predicate::TRUE).with_form(AttrForm::Enum(def))
    }

    /// Whether `attr` meets the condition.
    pub fn accepts(&self, ctx: &Context, attr: Attr) -> bool {
        let are_items = |element: &Self, most: usize| {
            attr.as_array(ctx).is_some_and(|items| {
                items.len() <= most && items.iter().all(|&item| element.accepts(ctx, item))
            })
        };
        let has_form = match self.form {
            AttrForm::Enum(def) => def.read(ctx, attr).is_some(),
            AttrForm::Number(ty) => number_type(ctx, attr) == Some(ty),
            AttrForm::DenseArray(ty) => {
                attr.as_dense_array(ctx).is_some_and(|array| array.element_type() == ty)
            }
            AttrForm::Array(element) | AttrForm::List(element) => are_items(element, usize::MAX),
            AttrForm::Maybe(element) => are_items(element, 1),
            AttrForm::Kind(name) => Entity::from(attr).is_of_kind(ctx, name),
            AttrForm::Case(ty, cases, _) => {
                case_number(ctx, attr, ty).is_some_and(|bits| cases.has_value(bits))
            }
            AttrForm::Named(_, inner) => inner.accepts(ctx, attr),
            _ => true,
        };
        has_form && self.predicate.holds(ctx, attr)
    }

    /// The condition in words.
    pub fn description(&self) -> String {
        match self.form {
            AttrForm::Array(element) if element.form != AttrForm::Any || element.has_test() => {
                format!("{} with each element {}", self.description, element.description())
            }
            AttrForm::Enum(def) => format!("{} `{}`", self.description, def.name()),
            _ => self.description.to_owned(),
        }
    }

    fn has_test(&self) -> bool {
        self.predicate != Predicate::TRUE
    }

    /// What it asks beyond its form, as a tree.
    pub const fn predicate(&self) -> &Predicate {
        &self.predicate
    }

    /// How the attribute is stored and written.
    #[inline]
    pub const fn form(&self) -> AttrForm {
        self.form
    }

    /// The enum or bit set that the attribute holds.
    pub fn enumeration(&self) -> Option<&'static EnumDef> {
        match self.form {
            AttrForm::Enum(def) => Some(def),
            _ => None,
        }
    }
}

/// The type of an integer or float.
#[inline]
pub(super) fn number_type(ctx: &Context, attr: Attr) -> Option<Type> {
    match attr.as_integer(ctx) {
        Some(integer) => Some(integer.ty()),
        None => attr.as_float(ctx).map(|float| float.format().into()),
    }
}

/// The bits of an integer of the type `ty`.
pub(super) fn case_number(ctx: &Context, attr: Attr, ty: Type) -> Option<u64> {
    let integer = attr.as_integer(ctx).filter(|integer| integer.ty() == ty)?;
    let unused = u64::BITS.checked_sub(ty.bit_width()?)?;
    Some(integer.to_i64()?.cast_unsigned() & u64::MAX.checked_shr(unused)?)
}
