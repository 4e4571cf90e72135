//! A registered op: its row and hooks, and what is worked out from them once for each context.

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::OnceLock;

use ir_attrs::{Attr, Context, Error, ErrorKind, Name, Result};

use super::dialect::{CanonicalPattern, Fold};
use super::effects::PlainEffect;
use super::format::Program;
use super::groups::{Counts, Layout};
use super::infer::{MAX_GROUPS, Plan};
use super::rule::{self, Relation};
use super::{Arity, DialectDef, Hooks, OpDef, Presence, Traits, ValueGroupDef};
use crate::{Namer, Op, OpParser, OpPrinter, OpState, Region};

/// A program has one bit for each attribute.
const MAX_ATTRS: usize = u64::BITS as usize;

/// An op as one context knows it.
#[doc(alias = "RegisteredOperationName")]
pub struct OpInfo {
    pub(super) def: &'static OpDef,
    pub(super) dialect: &'static DialectDef,
    pub(super) hooks: Hooks,
    pub(super) interfaces: Vec<(TypeId, &'static (dyn Any + Send + Sync))>,
    patterns: Vec<CanonicalPattern>,
    pub(super) operand_layout: Layout,
    pub(super) result_layout: Layout,
    pub(super) counts: Option<Counts>,
    /// How many groups of operands, from the first, are one value at a fixed place.
    pub(super) leading_operands: usize,
    pub(super) is_deferred: bool,
    pub(super) plain_effect: Option<PlainEffect>,
    /// Whether a symbol's name is among its properties.
    pub(crate) declares_name: bool,
    is_defined_twice: bool,
    names: OnceLock<Box<[Name]>>,
    compiled: OnceLock<Result<Box<Compiled>>>,
}

/// The parts of a definition that are read from text or looked up by name.
pub(super) struct Compiled {
    /// The default of each attribute.
    pub(super) defaults: Vec<Option<Attr>>,
    pub(super) relations: Vec<Relation>,
    /// Whether one of those looks beyond the op's types and properties.
    pub(super) looks_around: bool,
    /// How a builder gets result types from operands and attributes, if rules are enough.
    pub(super) result_plan: Option<Plan>,
    pub(super) program: Option<Program>,
    /// Why the format has no program, in a row that is marked as needing hooks for its syntax.
    format_fault: Option<Error>,
}

impl OpDef {
    /// Checks a row that has no hooks and no directives of its own, before it is registered.
    ///
    /// # Errors
    ///
    /// If its groups, its format, a rule or a default is faulty. The message is only the reason.
    pub fn validate(&'static self, ctx: &Context) -> Result<()> {
        static NO_DIALECT: DialectDef = DialectDef::new("", &[]);
        OpInfo::new(self, &NO_DIALECT).compile(ctx).map(drop)
    }

    /// A group of operands or, counting on, of results.
    #[inline]
    pub(super) fn value(&self, index: usize) -> &'static ValueGroupDef {
        self.operands.get(index).unwrap_or_else(|| &self.results[index - self.operands.len()])
    }

    pub(super) fn value_count(&self) -> usize {
        self.operands.len() + self.results.len()
    }
}

impl OpInfo {
    pub(super) fn new(def: &'static OpDef, dialect: &'static DialectDef) -> Self {
        let has_segments = def.traits.contains(Traits::OPERAND_SEGMENTS);
        Self {
            def,
            dialect,
            hooks: Hooks::on(def),
            interfaces: Vec::new(),
            patterns: Vec::new(),
            operand_layout: if has_segments { Layout::Segments } else { Layout::of(def.operands) },
            result_layout: match def.traits.contains(Traits::RESULT_SEGMENTS) {
                true => Layout::Segments,
                false => Layout::of(def.results),
            },
            counts: Counts::of(def),
            leading_operands: def
                .operands
                .iter()
                .take_while(|group| group.arity == Arity::One && !has_segments)
                .count(),
            is_deferred: false,
            plain_effect: PlainEffect::of(def),
            declares_name: def.attrs.iter().any(|attr| attr.name == Op::SYMBOL_NAME),
            is_defined_twice: false,
            names: OnceLock::new(),
            compiled: OnceLock::new(),
        }
    }

    pub(super) fn add_hooks(&mut self, hooks: &Hooks) {
        // Hooks may assume the layout of the row that they were written for.
        if std::ptr::eq(hooks.op, self.def) {
            self.hooks.merge(hooks);
            self.interfaces.extend(hooks.interface.map(|value| ((*value).type_id(), value)));
            self.patterns.extend(hooks.canonicalize);
        }
    }

    /// The op's row.
    #[inline]
    pub fn def(&self) -> &'static OpDef {
        self.def
    }

    /// The op's full name.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.def.name
    }

    #[inline]
    pub(crate) fn dialect_name(&self) -> &'static str {
        self.dialect.name
    }

    pub(crate) fn dialect(&self) -> &'static DialectDef {
        self.dialect
    }

    pub(crate) fn fold_hook(&self) -> Option<Fold> {
        self.hooks.fold
    }

    pub(crate) fn canonical_patterns(&self) -> &[CanonicalPattern] {
        &self.patterns
    }

    pub(crate) fn has_interfaces(&self) -> bool {
        !self.interfaces.is_empty()
    }

    /// Whether its row is a [deferred](DialectDef::deferred) one, which another would replace.
    pub fn is_deferred(&self) -> bool {
        self.is_deferred
    }

    /// The op's traits.
    #[inline]
    pub fn traits(&self) -> Traits {
        self.def.traits
    }

    /// Whether the op has a syntax besides the generic one.
    #[inline]
    pub(crate) fn has_custom_syntax(&self) -> bool {
        self.def.format.is_some() || self.hooks.parse.is_some()
    }

    /// Whether no hook or directive has a part in reading the op.
    pub(crate) fn is_read_by_format_alone(&self) -> bool {
        self.hooks.parse.is_none() && self.def.format.is_some_and(|it| !it.contains("custom"))
    }

    /// Checks the definition itself. Call it in a dialect's tests.
    ///
    /// # Errors
    ///
    /// If the format, a rule or a default is faulty, or a hook that the row needs is missing.
    pub fn validate(&self, ctx: &Context) -> Result<()> {
        let compiled = self.compiled(ctx)?;
        let Hooks { parse, print, verify, verify_regions, .. } = self.hooks;
        let needs_syntax =
            self.traits().contains(Traits::NEEDS_SYNTAX_HOOKS) && compiled.program.is_none();
        let needs_verify = self.traits().contains(Traits::NEEDS_VERIFY_HOOK);
        if needs_syntax && (parse.is_none() || print.is_none()) {
            let fault = compiled.format_fault.as_ref().map(Error::message);
            return Err(self.faulty(fault.unwrap_or("it lacks a hook to parse or print it")));
        }
        if needs_verify && verify.or(verify_regions).is_none() {
            return Err(self.faulty("it lacks a hook to verify it"));
        }
        Ok(())
    }

    /// The names of the attributes and then, if the op has them, of the segment sizes.
    #[inline]
    pub(crate) fn names(&self, ctx: &Context) -> &[Name] {
        self.names.get_or_init(|| {
            let segments = self.segments().map(|segments| segments.name);
            let names = self.def.attrs.iter().map(|attr| attr.name).chain(segments);
            names.map(|name| ctx.name(name)).collect()
        })
    }

    #[inline]
    pub(super) fn has_segments(&self) -> bool {
        self.operand_layout == Layout::Segments
    }

    #[inline]
    pub(super) fn compiled(&self, ctx: &Context) -> Result<&Compiled> {
        match self.compiled.get_or_init(|| self.compile(ctx).map(Box::new)) {
            Ok(compiled) => Ok(compiled),
            Err(error) => Err(self.faulty(error.message())),
        }
    }

    #[cold]
    fn compile(&self, ctx: &Context) -> Result<Compiled> {
        let def = self.def;
        if self.is_defined_twice {
            return Err(Error::invalid("two different ones are registered"));
        }
        if def.value_count() > MAX_GROUPS || def.attrs.len() > MAX_ATTRS {
            let limits = format!("{MAX_GROUPS} groups of values or {MAX_ATTRS} attributes");
            return Err(Error::invalid(format!("it has more than {limits}")));
        }
        let regions = def.regions.iter().rev().skip(1).map(|region| region.arity);
        let successors = def.successors.iter().rev().skip(1).map(|successor| successor.arity);
        if regions.chain(successors).any(|arity| arity != Arity::One) {
            return Err(Error::invalid("only the last region or successor can be variadic"));
        }
        self.check_groups()?;
        if !def.has_whole_argument_order() {
            return Err(Error::invalid("its order of arguments does not name each once"));
        }
        let default = |presence| match presence {
            Presence::Stored(text) | Presence::Implied(text) => ctx.parse_attr(text).map(Some),
            Presence::Required | Presence::Optional => Ok(None),
        };
        let defaults =
            def.attrs.iter().map(|attr| default(attr.presence)).collect::<Result<_>>()?;
        let relations = rule::relations(def)?;
        let implied =
            (0..def.value_count()).map(|group| def.value(group).constraint.implied_type(ctx));
        let implied: Vec<_> = implied.collect::<Result<_>>()?;
        let result_plan = Plan::for_results(def, &relations, &implied);
        let program =
            def.format.map(|text| Program::compile(ctx, self, text, &relations, &implied));
        let (program, format_fault) = match program.transpose() {
            Err(fault) if def.traits.contains(Traits::NEEDS_SYNTAX_HOOKS) => (None, Some(fault)),
            program => (program?, None),
        };
        let looks_around = relations.iter().any(Relation::looks_around);
        Ok(Compiled { defaults, relations, looks_around, result_plan, program, format_fault })
    }

    /// Nothing in an op says where one varying group ends and the next begins, so its row must.
    fn check_groups(&self) -> Result<()> {
        for (layout, equal, side) in [
            (self.operand_layout, Traits::EQUAL_OPERAND_GROUPS, "OPERAND"),
            (self.result_layout, Traits::EQUAL_RESULT_GROUPS, "RESULT"),
        ] {
            if layout == Layout::Even && !self.traits().contains(equal) {
                return Err(Error::invalid(format!(
                    "several groups of its {}s vary in size, so it needs `Traits::{side}_SEGMENTS` \
                     or `Traits::EQUAL_{side}_GROUPS`",
                    side.to_lowercase()
                )));
            }
        }
        Ok(())
    }

    /// Makes every use of the op an error, as another definition has its name.
    pub(super) fn mark_as_defined_twice(&mut self) {
        self.is_defined_twice = true;
    }

    #[cold]
    fn faulty(&self, reason: &str) -> Error {
        Error::invalid(format!("the definition of `{}` is faulty: {reason}", self.name()))
    }

    #[inline]
    pub(crate) fn default_dialect(&self) -> &'static str {
        self.hooks.default_dialect.unwrap_or_default()
    }

    pub(crate) fn parse<'c>(
        &self,
        p: &mut OpParser<'_, 'c>,
        state: &mut OpState<'c>,
    ) -> Result<()> {
        match self.hooks.parse {
            Some(parse) => parse(p, state),
            None => self.parse_format(p, state),
        }
    }

    /// Reads the op by its row's format. A parse hook that adds a second syntax falls back on this.
    ///
    /// # Errors
    ///
    /// If the text does not follow the format, or the row has none.
    pub fn parse_format(&self, p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
        let compiled = self.compiled(p.module().context()).map_err(|e| e.at(p.op_offset()))?;
        match &compiled.program {
            Some(program) => program.parse(self, p, state),
            None if self.traits().contains(Traits::NEEDS_SYNTAX_HOOKS) => {
                let message = format!(
                    "the custom syntax of `{}` needs C++, so it cannot be read; have its own tool \
                     print it with `--mlir-print-op-generic`",
                    self.name()
                );
                Err(Error::new(ErrorKind::Unsupported, message).at(p.op_offset()))
            }
            None => Err(p.op_error("has no custom syntax")),
        }
    }

    pub(crate) fn print(&self, p: &mut OpPrinter<'_>, op: Op<'_>) {
        let printed = self.fits(op)
            && self.overfull_group(op).is_none()
            && !self.has_unknown_terminator(op)
            && match (self.hooks.print, self.compiled(op.context())) {
                (Some(print), _) => print(p, op).is_ok(),
                (None, Ok(compiled @ Compiled { program: Some(program), .. })) => {
                    program.print(self, compiled, p, op).is_some()
                }
                _ => false,
            };
        if !printed {
            p.fall_back_to_generic();
        }
    }

    /// Custom syntax would leave out such a terminator, or add another when it is read back.
    #[inline]
    fn has_unknown_terminator(&self, op: Op<'_>) -> bool {
        self.def.implicit_terminator.is_some()
            && op.regions().filter_map(|region| region.entry()?.last_op()).any(Op::is_unrecognized)
    }

    #[inline]
    pub(crate) fn name_results(&self, op: Op<'_>, namer: &mut Namer) {
        let def = self.def;
        if (self.hooks.name_results.is_none() && def.results.len() < 2) || !self.fits(op) {
            return;
        }
        if let Some(name) = self.hooks.name_results {
            return name(op, namer);
        }
        for (index, group) in (def.operands.len()..).zip(def.results) {
            self.values(op, index).iter().take(1).for_each(|&first| namer.name(first, group.name));
        }
    }

    #[inline]
    pub(crate) fn name_arguments(&self, region: Region<'_>, namer: &mut Namer) {
        if let Some(name) = self.hooks.name_arguments {
            name(region, namer);
        }
    }
}

impl fmt::Debug for OpInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OpInfo").field(&self.name()).finish()
    }
}
