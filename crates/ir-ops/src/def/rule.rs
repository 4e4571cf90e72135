//! Constraints that relate several parts of an op.

use ir_attrs::{Context, Error, Result, Type};

use super::OpDef;
use crate::Op;

/// A constraint on an op as a whole. Operands, results and attributes are named as in its format.
///
/// The rules on types also let the custom syntax and the builder leave those types out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Rule {
    /// These operands, results or typed attributes have one type.
    #[doc(alias = "AllTypesMatch")]
    SameTypes(&'static [&'static str]),
    /// These have one element type.
    #[doc(alias = "AllElementTypesMatch")]
    SameElementTypes(&'static [&'static str]),
    /// The type of `to` follows from that of `from`.
    #[doc(alias = "TypesMatchWith")]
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
    List(fn(&Context, Type) -> Option<&[Type]>),
}

/// A rule with its names looked up.
#[derive(Clone, Copy, Debug)]
pub(super) enum Relation {
    Types { from: Slot, to: Slot, by: Derivation },
    Elements(Slot, Slot),
    Groups { operand: usize, sizes: usize },
    Parent(&'static [&'static str]),
    Check(fn(Op<'_>) -> Result<()>),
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
