//! Conditions on types and attributes, as trees over a small set of leaves.

use ir_attrs::{Attr, AttrKind, Context, Entity, Param, ShapedType, Signedness, Type, TypeKind};

/// A condition on a type or an attribute. A leaf about types holds for no attribute, and one about
/// attributes for no type.
///
/// ```
/// use ir_attrs::{Context, Type, TypeKind};
/// use ir_ops::def::Predicate::{self, All, Is, IsType, On, OneOf};
/// use ir_ops::def::{Measure, Step};
///
/// const SHORT_VECTOR: Predicate = All(&[
///     IsType(TypeKind::Vector),
///     On(Step::Element, &Is(Type::F16)),
///     OneOf(Measure::ElementCount, &[2, 4]),
/// ]);
///
/// let ctx = Context::new();
/// assert!(SHORT_VECTOR.holds(&ctx, ctx.parse_type("vector<4xf16>")?));
/// assert!(!SHORT_VECTOR.holds(&ctx, ctx.parse_type("vector<3xf16>")?));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "Pred")]
#[non_exhaustive]
// Two copies of one function only make equal trees count as different ones.
#[allow(unpredictable_function_pointer_comparisons)]
pub enum Predicate {
    /// Each of these holds.
    #[doc(alias = "And")]
    All(&'static [Self]),
    /// One of these holds.
    #[doc(alias = "Or")]
    Any(&'static [Self]),
    /// This does not hold.
    #[doc(alias = "Neg")]
    Not(&'static Self),
    /// The step leads somewhere, and this holds there.
    #[doc(alias = "SubstLeaves")]
    On(Step, &'static Self),
    /// It is an array, and this holds for each item.
    Each(&'static Self),
    /// It is this type.
    Is(Type),
    /// It is a builtin type of this kind.
    IsType(TypeKind),
    /// It is a builtin attribute of this kind.
    IsAttr(AttrKind),
    /// It is a type or attribute of the kind called `dialect.mnemonic`, registered or not.
    IsKind(&'static str),
    /// It is an integer type of this signedness.
    IsInteger(Signedness),
    /// It has this quality.
    Has(Quality),
    /// It has this measure, which lies between the two bounds or on one.
    Within(Measure, i64, i64),
    /// It has this measure, which is one of these numbers.
    OneOf(Measure, &'static [i64]),
    /// It is a type that passes this test.
    TypeTest(fn(&Context, Type) -> bool),
    /// It is an attribute that passes this test.
    AttrTest(fn(&Context, Attr) -> bool),
}

/// A way from one type or attribute to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The element type of a shaped or complex type.
    Element,
    /// The element type of a shaped type, and otherwise the type itself.
    ElementOrSelf,
    /// This type, in the shape of the given one if it has any.
    WithElement(Type),
    /// The type of an attribute's value.
    Type,
    /// The type that a type attribute holds.
    HeldType,
    /// The type or attribute in this parameter of a dialect's kind.
    Parameter(&'static str),
}

/// What a type or an attribute either has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// A type has an element type and maybe a shape, as a tensor does.
    Shape,
    /// A shaped type has a rank.
    Rank,
    /// A shaped type has a rank and no dynamic size.
    StaticShape,
    /// A vector has a scalable dimension.
    ScalableSize,
    /// A ranked memref's layout is a list of strides and an offset.
    Strides,
    /// An attribute has elements, as a dense one does.
    Elements,
    /// A symbol reference has no `::`.
    FlatReference,
    /// An integer attribute is a power of two.
    PowerOfTwo,
}

/// A number that some types or attributes have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The bits of an integer or float type.
    Width,
    /// The dimensions of a ranked type.
    Rank,
    /// The static size of this dimension. A negative one counts from the end.
    Size(i32),
    /// The elements of a type with a static shape.
    ElementCount,
    /// The value of an integer attribute.
    Value,
    /// The items of an array or a dense array.
    Length,
    /// The integer in this parameter of a dialect's kind.
    Parameter(&'static str),
}

impl Predicate {
    /// Holds for everything.
    pub const TRUE: Self = Self::All(&[]);
    /// Holds for nothing.
    pub const FALSE: Self = Self::Any(&[]);

    /// Whether the condition holds.
    ///
    /// A dialect's type or attribute gets the benefit of the doubt where it does not show a part
    /// or a measure that is asked about, as when it is kept as text.
    #[inline]
    pub fn holds(&self, ctx: &Context, subject: impl Into<Entity>) -> bool {
        self.test(ctx, subject.into())
    }

    /// The leaves that most constraints start with are tested in place, with no call.
    #[inline(always)]
    fn test(&self, ctx: &Context, subject: Entity) -> bool {
        match (self, subject) {
            (Self::Is(only), Entity::Type(ty)) => *only == ty,
            (Self::IsType(kind), Entity::Type(ty)) => ty.kind() == *kind,
            (Self::All([]), _) => true,
            _ => self.test_tree(ctx, subject),
        }
    }

    fn test_tree(&self, ctx: &Context, subject: Entity) -> bool {
        let in_range = |measure: Measure, fits: &dyn Fn(i128) -> bool| {
            measure
                .of(ctx, subject)
                .map_or_else(|| is_a_dialects(subject) && !measure.is_of_builtin_attrs(), fits)
        };
        match (*self, subject) {
            (Self::All(parts), _) => parts.iter().all(|part| part.test(ctx, subject)),
            (Self::Any(parts), _) => parts.iter().any(|part| part.test(ctx, subject)),
            (Self::Not(inner), _) => !inner.test(ctx, subject),
            (Self::On(step, inner), _) => match step.take(ctx, subject) {
                Some(reached) => inner.test(ctx, reached),
                None => step.looks_into_dialects() && is_a_dialects(subject),
            },
            (Self::Each(inner), Entity::Attr(attr)) => attr
                .as_array(ctx)
                .is_some_and(|items| items.iter().all(|&item| inner.test(ctx, item.into()))),
            (Self::IsAttr(kind), Entity::Attr(attr)) => attr.kind() == kind,
            (Self::IsKind(name), _) => subject.is_of_kind(ctx, name),
            (Self::IsInteger(signedness), Entity::Type(ty)) => {
                ty.as_integer().is_some_and(|integer| integer.signedness() == signedness)
            }
            (Self::Has(quality), Entity::Type(ty)) => quality.is_of_type(ctx, ty),
            (Self::Has(quality), Entity::Attr(attr)) => quality.is_of_attr(ctx, attr),
            // A bound at the end of its range is none, so a wider integer passes it.
            (Self::Within(measure, low, high), _) => in_range(measure, &|value| {
                (low == i64::MIN || value >= low.into())
                    && (high == i64::MAX || value <= high.into())
            }),
            (Self::OneOf(measure, values), _) => {
                in_range(measure, &|value| values.iter().any(|&listed| value == listed.into()))
            }
            (Self::TypeTest(test), Entity::Type(ty)) => test(ctx, ty),
            (Self::AttrTest(test), Entity::Attr(attr)) => test(ctx, attr),
            _ => false,
        }
    }
}

impl Step {
    /// Where the step leads from `start`, if anywhere.
    #[inline]
    pub fn take(self, ctx: &Context, start: Entity) -> Option<Entity> {
        let reached = match (self, start) {
            (Self::Element, Entity::Type(ty)) => {
                ty.as_shaped(ctx).map(|shaped| shaped.element_type()).or_else(|| ty.as_complex(ctx))
            }
            (Self::ElementOrSelf, Entity::Type(ty)) => Some(ty.element_type_or_self(ctx)),
            (Self::WithElement(element), Entity::Type(ty)) => match ty.as_shaped(ctx) {
                Some(_) => ty.with_element_type(ctx, element).ok(),
                None => Some(element),
            },
            (Self::Type, Entity::Attr(attr)) => {
                attr.ty(ctx).or_else(|| Some(attr.as_dense_array(ctx)?.element_type()))
            }
            (Self::HeldType, Entity::Attr(attr)) => attr.as_type(ctx),
            (Self::Parameter(name), _) => match parameter(ctx, start, name)? {
                Param::Attr(attr) => return Some(attr.into()),
                other => other.as_type(),
            },
            _ => None,
        };
        reached.map(Entity::Type)
    }

    fn looks_into_dialects(self) -> bool {
        matches!(self, Self::Element | Self::Parameter(_))
    }
}

impl Quality {
    fn is_of_type(self, ctx: &Context, ty: Type) -> bool {
        let shaped = |test: fn(ShapedType<'_>) -> bool| {
            ty.as_shaped(ctx).map_or_else(|| is_a_dialects(ty.into()), test)
        };
        match self {
            Self::Shape => ty.as_shaped(ctx).is_some(),
            Self::Rank => shaped(|it| it.rank().is_some()),
            Self::StaticShape => shaped(|it| it.has_static_shape()),
            Self::ScalableSize => ty.as_vector(ctx).is_some_and(|vector| vector.is_scalable()),
            Self::Strides => ty.as_memref(ctx).is_some_and(|memref| {
                memref.shape().is_some()
                    && (memref.layout().is_none() || memref.strides_and_offset(ctx).is_ok())
            }),
            Self::Elements | Self::FlatReference | Self::PowerOfTwo => false,
        }
    }

    fn is_of_attr(self, ctx: &Context, attr: Attr) -> bool {
        match self {
            Self::Elements => attr.as_elements(ctx).is_some(),
            Self::FlatReference => attr.as_flat_symbol_ref(ctx).is_some(),
            Self::PowerOfTwo => {
                attr.as_i64(ctx).is_some_and(|value| value > 0 && value.count_ones() == 1)
            }
            _ => false,
        }
    }
}

impl Measure {
    #[inline]
    fn of(self, ctx: &Context, subject: Entity) -> Option<i128> {
        let count = |count: usize| count as i128;
        match (self, subject) {
            (Self::Width, Entity::Type(ty)) => ty.bit_width().map(i128::from),
            (Self::Rank, Entity::Type(ty)) => ty.as_shaped(ctx)?.rank().map(count),
            (Self::Size(index), Entity::Type(ty)) => {
                let (shape, distance) =
                    (ty.as_shaped(ctx)?.shape()?, index.unsigned_abs() as usize);
                let index = if index < 0 { shape.len().checked_sub(distance)? } else { distance };
                shape.get(index)?.get().map(i128::from)
            }
            (Self::ElementCount, Entity::Type(ty)) => {
                ty.as_shaped(ctx)?.element_count().ok().map(i128::from)
            }
            (Self::Value, Entity::Attr(attr)) => attr.as_integer(ctx)?.value().to_i128(),
            (Self::Length, Entity::Attr(attr)) => match attr.as_array(ctx) {
                Some(items) => Some(count(items.len())),
                None => attr.as_dense_array(ctx).map(|array| count(array.len())),
            },
            (Self::Parameter(name), _) => parameter(ctx, subject, name)?.as_integer(),
            _ => None,
        }
    }

    fn is_of_builtin_attrs(self) -> bool {
        matches!(self, Self::Value | Self::Length)
    }
}

fn parameter(ctx: &Context, subject: Entity, name: &str) -> Option<Param> {
    let kind = match subject {
        Entity::Attr(_) => ctx.attr_kind(subject.kind_name(ctx)?),
        Entity::Type(_) => ctx.type_kind(subject.kind_name(ctx)?),
    };
    let index = kind?.definition()?.params().iter().position(|param| param.name() == name)?;
    subject.parameters(ctx)?.get(index).cloned()
}

fn is_a_dialects(subject: Entity) -> bool {
    match subject {
        Entity::Attr(attr) => matches!(attr.kind(), AttrKind::Dialect | AttrKind::Opaque),
        Entity::Type(ty) => matches!(ty.kind(), TypeKind::Dialect | TypeKind::Opaque),
    }
}
