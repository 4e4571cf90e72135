//! What a definition asks of a type or of an attribute.

use ir_attrs::{Attr, Context, Type};

use super::EnumDef;

/// A condition on a type. [`constraints`](super::constraints) has the common ones.
#[derive(Clone, Copy, Debug)]
pub struct TypeConstraint {
    description: &'static str,
    test: TypeTest,
}

#[derive(Clone, Copy, Debug)]
enum TypeTest {
    Any,
    Exactly(Type),
    With(fn(&Context, Type) -> bool),
}

impl TypeConstraint {
    pub(super) const ANY: Self = Self { description: "any type", test: TypeTest::Any };

    /// The types that pass `test`. The description completes "must be", as in "a ranked memref".
    pub const fn new(description: &'static str, test: fn(&Context, Type) -> bool) -> Self {
        Self { description, test: TypeTest::With(test) }
    }

    /// One type, which the custom syntax and the builder may then leave out.
    #[doc(alias = "BuildableType")]
    pub const fn exactly(description: &'static str, ty: Type) -> Self {
        Self { description, test: TypeTest::Exactly(ty) }
    }

    /// Whether `ty` meets the condition.
    #[inline]
    pub fn accepts(&self, ctx: &Context, ty: Type) -> bool {
        match self.test {
            TypeTest::Any => true,
            TypeTest::Exactly(only) => ty == only,
            TypeTest::With(test) => test(ctx, ty),
        }
    }

    /// The condition in words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The one type that is accepted, if the constraint was made with [`TypeConstraint::exactly`].
    pub(crate) fn only_type(&self) -> Option<Type> {
        match self.test {
            TypeTest::Exactly(ty) => Some(ty),
            _ => None,
        }
    }
}

/// How an attribute is stored, and so how a format writes it.
#[derive(Clone, Copy, Debug)]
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
    /// An `array<..>` of this integer type, written as `[1, 2]`.
    DenseArray(Type),
    /// An enum or bit set, written without its `#dialect.name`.
    Enum(&'static EnumDef),
    /// `unit` when set, and absent otherwise.
    Unit,
    /// `unit` when set, and `false` otherwise. It is never taken from the `{...}` of an op.
    #[doc(alias = "UnitProp")]
    UnitProperty,
}

/// A condition on an attribute. [`constraints`](super::constraints) has the common ones.
#[derive(Clone, Copy, Debug)]
pub struct AttrConstraint {
    description: &'static str,
    form: AttrForm,
    test: fn(&Context, Attr) -> bool,
}

impl AttrConstraint {
    /// The attributes that pass `test`. The description completes "must be", as in "a string".
    pub const fn new(description: &'static str, test: fn(&Context, Attr) -> bool) -> Self {
        Self { description, form: AttrForm::Any, test }
    }

    /// Sets the form. For numbers, arrays and enums, the form is part of the condition.
    pub const fn with_form(self, form: AttrForm) -> Self {
        Self { form, ..self }
    }

    /// The arrays whose elements all meet `element`.
    pub const fn array_of(element: &'static Self) -> Self {
        Self::new("an array", |_, _| true).with_form(AttrForm::Array(element))
    }

    /// The values of an enum or bit set.
    pub const fn of_enum(def: &'static EnumDef) -> Self {
        Self::new("a value of", |_, _| true).with_form(AttrForm::Enum(def))
    }

    /// Whether `attr` meets the condition.
    pub fn accepts(&self, ctx: &Context, attr: Attr) -> bool {
        let has_form = match self.form {
            AttrForm::Enum(def) => def.read(ctx, attr).is_some(),
            AttrForm::Number(ty) => number_type(ctx, attr) == Some(ty),
            AttrForm::DenseArray(ty) => {
                attr.as_dense_array(ctx).is_some_and(|array| array.element_type() == ty)
            }
            AttrForm::Array(element) => attr
                .as_array(ctx)
                .is_some_and(|items| items.iter().all(|&item| element.accepts(ctx, item))),
            _ => true,
        };
        has_form && (self.test)(ctx, attr)
    }

    /// The condition in words.
    pub fn description(&self) -> String {
        match self.form {
            AttrForm::Array(element) => {
                format!("{} with each element {}", self.description, element.description())
            }
            AttrForm::Enum(def) => format!("{} `{}`", self.description, def.name()),
            _ => self.description.to_owned(),
        }
    }

    /// How the attribute is stored and written.
    #[inline]
    pub fn form(&self) -> AttrForm {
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
