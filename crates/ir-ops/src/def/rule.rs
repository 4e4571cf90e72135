//! Constraints that relate several parts of an op.

use ir_attrs::{Context, Entity, Error, Result, Type};

use super::{OpDef, Step, TypeConstraint};
use crate::Op;

/// A constraint on an op as a whole. Operands, results and attributes are named as in its format.
///
/// The rules on types also let the custom syntax and the builder leave those types out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
// Two copies of one function only make equal rules count as different ones.
#[allow(unpredictable_function_pointer_comparisons)]
pub enum Rule {
    /// These operands, results or typed attributes have one type.
    #[doc(alias = "AllTypesMatch")]
    SameTypes(&'static [&'static str]),
    /// These have one element type.
    #[doc(alias = "AllElementTypesMatch")]
    SameElementTypes(&'static [&'static str]),
    /// These agree in one aspect, wherever they have it.
    #[doc(alias = "AllShapesMatch", alias = "AllRanksMatch", alias = "AllElementCountsMatch")]
    Same(Aspect, &'static [&'static str]),
    /// The type of this operand, result or typed attribute meets one more constraint.
    #[doc(alias = "TypeIs", alias = "ElementTypeIs")]
    Meets(&'static str, &'static TypeConstraint),
    /// The type of `to` is where some steps lead from that of `from`.
    #[doc(alias = "TypesMatchWith")]
    Follows {
        /// The source.
        from: &'static str,
        /// The operand or result that it decides.
        to: &'static str,
        /// The way from one type to the other.
        steps: &'static [Step],
    },
    /// The type of `to` follows from that of `from`, by a function.
    DerivedType {
        /// The source.
        from: &'static str,
        /// The operand or result that it decides.
        to: &'static str,
        /// The type of `to`, or `None` if `from` has the wrong kind of type.
        derive: fn(&Context, Type) -> Option<Type>,
    },
    /// The number and types of the variadic `to` follow from the type of `from`.
    #[doc(alias = "RangedTypesMatchWith")]
    DerivedTypes {
        /// The source.
        from: &'static str,
        /// The operands or results that it decides.
        to: &'static str,
        /// The types of `to`, or `None` if `from` has the wrong kind of type.
        derive: fn(&Context, Type) -> Option<&[Type]>,
    },
    /// A variadic operand is a list of lists.
    #[doc(alias = "VariadicOfVariadic")]
    Groups {
        /// The operand.
        operand: &'static str,
        /// The `array<i32>` attribute with the length of each list.
        sizes: &'static str,
    },
    /// The op stands directly inside one of these.
    #[doc(alias = "HasParent", alias = "ParentOneOf")]
    Parent(&'static [&'static str]),
    /// Any other condition. It is tested once counts, types and attributes are known to be right.
    #[doc(alias = "PredOpTrait")]
    Check(fn(Op<'_>) -> Result<()>),
}

/// What several shaped types may have to agree in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aspect {
    /// The sizes, where a dynamic one equals only another.
    Shape,
    /// The number of dimensions.
    Rank,
    /// The number of elements.
    ElementCount,
}

impl Aspect {
    /// Whether two types agree, or one lacks the aspect.
    pub(super) fn agrees(self, ctx: &Context, first: Type, second: Type) -> bool {
        fn equal<T: PartialEq>(first: Option<T>, second: Option<T>) -> bool {
            first.zip(second).is_none_or(|(first, second)| first == second)
        }
        let Some((first, second)) = first.as_shaped(ctx).zip(second.as_shaped(ctx)) else {
            return true;
        };
        match self {
            Self::Shape => equal(first.shape(), second.shape()),
            Self::Rank => equal(first.rank(), second.rank()),
            Self::ElementCount => equal(first.element_count().ok(), second.element_count().ok()),
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Shape => "shape",
            Self::Rank => "rank",
            Self::ElementCount => "number of elements",
        }
    }
}

/// A part of an op that has a type, by its position in the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// A group of operands or, counting on, of results.
    Value(usize),
    Attr(usize),
}

impl Slot {
    pub(super) fn named(def: &OpDef, name: &str) -> Result<Self> {
        let value = def.operands.iter().chain(def.results).position(|value| value.name == name);
        let attr = || def.attrs.iter().position(|attr| attr.name == name).map(Self::Attr);
        let missing =
            || Error::invalid(format!("there is no operand, result or attribute `{name}`"));
        value.map(Self::Value).or_else(attr).ok_or_else(missing)
    }

    pub(super) fn name(self, def: &OpDef) -> &'static str {
        match self {
            Self::Value(index) => def.value(index).name,
            Self::Attr(index) => def.attrs[index].name,
        }
    }
}

/// How one type follows from another.
#[derive(Clone, Copy, Debug)]
pub(super) enum Derivation {
    Same,
    One(fn(&Context, Type) -> Option<Type>),
    Steps(&'static [Step]),
    List(fn(&Context, Type) -> Option<&[Type]>),
}

impl Derivation {
    /// The one type that follows from `source`. A list has none.
    #[inline]
    pub(super) fn single(self, ctx: &Context, source: Type) -> Option<Type> {
        match self {
            Self::Same => Some(source),
            Self::One(derive) => derive(ctx, source),
            Self::Steps(steps) => {
                match steps.iter().try_fold(source.into(), |at, step| step.take(ctx, at))? {
                    Entity::Type(ty) => Some(ty),
                    Entity::Attr(_) => None,
                }
            }
            Self::List(_) => None,
        }
    }
}

/// A rule with its names looked up.
#[derive(Clone, Copy, Debug)]
pub(super) enum Relation {
    Types { from: Slot, to: Slot, by: Derivation },
    Elements(Slot, Slot),
    Same(Aspect, Slot, Slot),
    Meets(Slot, &'static TypeConstraint),
    Groups { operand: usize, sizes: usize },
    Parent(&'static [&'static str]),
    Check(fn(Op<'_>) -> Result<()>),
}

impl Relation {
    /// Whether it may depend on more than the op's own types and properties.
    #[inline]
    pub(super) fn looks_around(&self) -> bool {
        matches!(self, Self::Parent(_) | Self::Check(_))
    }
}

pub(super) fn relations(def: &OpDef) -> Result<Vec<Relation>> {
    let slot = |name| Slot::named(def, name);
    let types =
        |from, to, by| Ok::<_, Error>(Relation::Types { from: slot(from)?, to: slot(to)?, by });
    let mut relations = Vec::new();
    for rule in def.rules {
        match *rule {
            Rule::SameTypes(names) => {
                for pair in names.windows(2) {
                    relations.push(types(pair[0], pair[1], Derivation::Same)?);
                }
            }
            Rule::SameElementTypes(names) => {
                for pair in names.windows(2) {
                    relations.push(Relation::Elements(slot(pair[0])?, slot(pair[1])?));
                }
            }
            Rule::Same(aspect, names) => {
                // Every pair, since one that lacks the aspect would break a chain.
                for (index, &first) in names.iter().enumerate() {
                    for &second in &names[index + 1..] {
                        relations.push(Relation::Same(aspect, slot(first)?, slot(second)?));
                    }
                }
            }
            Rule::Meets(name, constraint) => {
                relations.push(Relation::Meets(slot(name)?, constraint))
            }
            Rule::Follows { from, to, steps } => {
                relations.push(types(from, to, Derivation::Steps(steps))?);
            }
            Rule::DerivedType { from, to, derive } => {
                relations.push(types(from, to, Derivation::One(derive))?);
            }
            Rule::DerivedTypes { from, to, derive } => {
                relations.push(types(from, to, Derivation::List(derive))?);
            }
            Rule::Groups { operand, sizes } => match (slot(operand)?, slot(sizes)?) {
                (Slot::Value(operand), Slot::Attr(sizes)) if operand < def.operands.len() => {
                    relations.push(Relation::Groups { operand, sizes });
                }
                _ => {
                    return Err(Error::invalid("`Rule::Groups` takes an operand and an attribute"));
                }
            },
            Rule::Parent(names) => relations.push(Relation::Parent(names)),
            Rule::Check(check) => relations.push(Relation::Check(check)),
        }
    }
    Ok(relations)
}
