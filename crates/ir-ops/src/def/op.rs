//! The table row that defines an op, and its parts.

use super::{AttrConstraint, AttrForm, Effect, Rule, Traits, TypeConstraint};

/// The definition of an op: a static row that the parser, printer and verifier interpret.
///
/// [`define_ops!`](crate::define_ops) writes rows together with their typed views. A row can also
/// be written alone:
///
/// ```
/// use ir_ops::def::prelude::*;
///
/// static NEGATE: OpDef = OpDef::new("toy.negate")
///     .operands(&[ValueGroupDef::new("input", Arity::One, &FLOAT_LIKE)])
///     .results(&[ValueGroupDef::new("output", Arity::One, &FLOAT_LIKE)])
///     .traits(&[Traits::SAME_TYPES, Traits::KNOWN_EFFECTS])
///     .format("$input attr-dict `:` type($output)");
/// assert_eq!(NEGATE.operands[0].name, "input");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpDef {
    /// The full name, such as `arith.addi`.
    pub name: &'static str,
    /// The groups of operands.
    pub operands: &'static [ValueGroupDef],
    /// The groups of results.
    pub results: &'static [ValueGroupDef],
    /// The inherent attributes.
    pub attrs: &'static [AttrDef],
    /// The regions. Only the last may be variadic.
    pub regions: &'static [RegionDef],
    /// The successors. Only the last may be variadic.
    pub successors: &'static [SuccessorDef],
    /// The traits that take no parameters.
    pub traits: Traits,
    /// The constraints that relate several parts of the op.
    pub rules: &'static [Rule],
    /// The effects on memory that belong to no one operand or result.
    pub effects: &'static [Effect],
    /// The op that ends each region, which the custom syntax leaves out where it can.
    pub implicit_terminator: Option<&'static str>,
    /// The custom syntax, in the notation of MLIR's `assemblyFormat`.
    pub format: Option<&'static str>,
    /// The number that stands for the op in its dialect's own binary form, as in SPIR-V.
    pub opcode: Option<Opcode>,
    argument_order: &'static [&'static str],
}

/// The number of an op in a binary form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opcode {
    /// An instruction of the form itself.
    Core(u32),
    /// An instruction of the extended set with this name.
    Extended(&'static str, u32),
}

/// An operand group or an attribute of a row: see [`OpDef::arguments`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArgumentDef {
    /// A group of operands.
    Operands(&'static ValueGroupDef),
    /// An inherent attribute.
    Attr(&'static AttrDef),
}

impl ArgumentDef {
    /// The name that formats and rules use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Operands(group) => group.name,
            Self::Attr(attr) => attr.name,
        }
    }
}

impl OpDef {
    /// An op with no operands, results, attributes or custom syntax.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            operands: &[],
            results: &[],
            attrs: &[],
            regions: &[],
            successors: &[],
            traits: Traits::NONE,
            rules: &[],
            effects: &[],
            implicit_terminator: None,
            format: None,
            opcode: None,
            argument_order: &[],
        }
    }

    /// Sets the operands. Several groups of varying size need [`Traits::OPERAND_SEGMENTS`] or
    /// [`Traits::EQUAL_OPERAND_GROUPS`], to tell where each ends.
    pub const fn operands(self, operands: &'static [ValueGroupDef]) -> Self {
        Self { operands, ..self }
    }

    /// Sets the results. Several groups of varying size need [`Traits::RESULT_SEGMENTS`] or
    /// [`Traits::EQUAL_RESULT_GROUPS`].
    pub const fn results(self, results: &'static [ValueGroupDef]) -> Self {
        Self { results, ..self }
    }

    /// Sets the inherent attributes.
    pub const fn attrs(self, attrs: &'static [AttrDef]) -> Self {
        Self { attrs, ..self }
    }

    /// Sets the regions.
    pub const fn regions(self, regions: &'static [RegionDef]) -> Self {
        Self { regions, ..self }
    }

    /// Sets the successors.
    pub const fn successors(self, successors: &'static [SuccessorDef]) -> Self {
        Self { successors, ..self }
    }

    /// Adds traits.
    pub const fn traits(mut self, mut traits: &[Traits]) -> Self {
        while let [first, rest @ ..] = traits {
            (self.traits, traits) = (self.traits.union(*first), rest);
        }
        self
    }

    /// Sets the rules.
    pub const fn rules(self, rules: &'static [Rule]) -> Self {
        Self { rules, ..self }
    }

    /// Sets the effects of the op as a whole, and marks its effects as known.
    pub const fn effects(self, effects: &'static [Effect]) -> Self {
        Self { effects, ..self }.traits(&[Traits::KNOWN_EFFECTS])
    }

    /// Makes each region a single block that ends with the op called `name`.
    #[doc(alias = "SingleBlockImplicitTerminator")]
    pub const fn implicit_terminator(self, name: &'static str) -> Self {
        Self { implicit_terminator: Some(name), ..self }.traits(&[Traits::SINGLE_BLOCK])
    }

    /// Sets the custom syntax. The [module's page](super#formats) lists what a format may hold.
    #[doc(alias = "assemblyFormat")]
    pub const fn format(self, format: &'static str) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets the number that stands for the op in its dialect's own binary form.
    pub const fn opcode(self, opcode: Opcode) -> Self {
        Self { opcode: Some(opcode), ..self }
    }

    /// Sets the order of [`OpDef::arguments`], by naming each once.
    pub const fn argument_order(self, argument_order: &'static [&'static str]) -> Self {
        Self { argument_order, ..self }
    }

    /// The operand groups and attributes in the order of their declaration, which binary forms
    /// follow. Unless the row sets one, the operands come first.
    pub fn arguments(&self) -> Vec<ArgumentDef> {
        let operands = self.operands.iter().map(ArgumentDef::Operands);
        let mut all: Vec<_> = operands.chain(self.attrs.iter().map(ArgumentDef::Attr)).collect();
        all.sort_by_key(|it| self.argument_order.iter().position(|&name| name == it.name()));
        all
    }

    /// Whether the order, if one is set, names each argument once.
    pub(super) fn has_whole_argument_order(&self) -> bool {
        let order = self.argument_order;
        order.is_empty() || self.arguments().iter().map(|it| it.name()).eq(order.iter().copied())
    }
}

/// How many values, regions or successors one name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

/// A named group of operands or of results.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ValueGroupDef {
    /// The name that formats and rules use.
    pub name: &'static str,
    /// How many values the group holds.
    pub arity: Arity,
    /// What the type of each must be.
    pub constraint: &'static TypeConstraint,
    /// What the op does to the memory behind each.
    pub effects: &'static [Effect],
}

impl ValueGroupDef {
    /// A group with no effects on memory.
    pub const fn new(
        name: &'static str,
        arity: Arity,
        constraint: &'static TypeConstraint,
    ) -> Self {
        Self { name, arity, constraint, effects: &[] }
    }

    /// Sets the effects. They count once the op has [`Traits::KNOWN_EFFECTS`].
    pub const fn effects(self, effects: &'static [Effect]) -> Self {
        Self { effects, ..self }
    }
}

/// Whether an op must have an attribute. Defaults are written as MLIR text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// The op is invalid without it.
    Required,
    /// It may be absent.
    Optional,
    /// An op made without it is given this value.
    #[doc(alias = "DefaultValuedAttr")]
    Stored(&'static str),
    /// It may be absent, and then reads as this value.
    #[doc(alias = "DefaultValuedOptionalAttr")]
    Implied(&'static str),
}

/// An inherent attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttrDef {
    /// The name, in the text and among the op's properties.
    pub name: &'static str,
    /// Whether it may be left out.
    pub presence: Presence,
    /// What its value must be.
    pub constraint: &'static AttrConstraint,
    /// Whether it is a native property: see [`AttrDef::native`].
    pub is_native: bool,
}

impl AttrDef {
    /// An attribute.
    pub const fn new(
        name: &'static str,
        presence: Presence,
        constraint: &'static AttrConstraint,
    ) -> Self {
        let is_native = constraint.is_native || matches!(constraint.form(), AttrForm::UnitProperty);
        Self { name, presence, constraint, is_native }
    }

    /// Makes it a native property, which is never read from an op's `{...}` nor written there. A
    /// format names it, or has `prop-dict`.
    #[doc(alias = "Property")]
    pub const fn native(self) -> Self {
        Self { is_native: true, ..self }
    }
}

/// How many blocks a region may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blocks {
    /// Any number.
    Any,
    /// Exactly one.
    One,
    /// None or one.
    AtMostOne,
}

/// A named region, or list of regions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RegionDef {
    /// The name that formats use.
    pub name: &'static str,
    /// One region, or any number.
    pub arity: Arity,
    /// How many blocks each may hold.
    pub blocks: Blocks,
}

impl RegionDef {
    /// A region, or a list of them.
    pub const fn new(name: &'static str, arity: Arity, blocks: Blocks) -> Self {
        Self { name, arity, blocks }
    }
}

/// A named successor, or list of successors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SuccessorDef {
    /// The name that formats use.
    pub name: &'static str,
    /// One successor, or any number.
    pub arity: Arity,
}

impl SuccessorDef {
    /// A successor, or a list of them.
    pub const fn new(name: &'static str, arity: Arity) -> Self {
        Self { name, arity }
    }
}
