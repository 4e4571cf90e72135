//! An op's traits and interfaces, as bits and rules.

use ir_attrs::Result;
use ir_ops::def::{Arity, Aspect, Predicate, Rule, Traits, TypeConstraint};

use super::{Draft, Translator, effect, label, too_deep};
use crate::classes::op_name;
use crate::cpp::{Expr, last_part};
use crate::predicates::{self, describe};
use crate::{GapKind, Record, keep};

/// Far beyond any real op, with its lists of traits taken apart.
const MAX_TRAITS: usize = 1024;

/// By the name of the C++ trait or interface.
const BITS: &[(&str, Traits)] = &[
    ("AffineScope", Traits::AFFINE_SCOPE),
    ("AlwaysSpeculatableImplTrait", Traits::SPECULATABLE),
    ("AttrSizedOperandSegments", Traits::OPERAND_SEGMENTS),
    ("AttrSizedResultSegments", Traits::RESULT_SEGMENTS),
    ("AutomaticAllocationScope", Traits::ALLOCATION_SCOPE),
    ("BranchOpInterface", Traits::BRANCH),
    ("CallOpInterface", Traits::CALL),
    ("CastOpInterface", Traits::CAST),
    ("ConstantLike", Traits::CONSTANT_LIKE),
    ("Elementwise", Traits::ELEMENTWISE),
    ("FunctionOpInterface", Traits::FUNCTION),
    ("HasOnlyGraphRegion", Traits::GRAPH_REGIONS),
    ("HasRecursiveMemoryEffects", Traits::RECURSIVE_EFFECTS),
    ("IsCommutative", Traits::COMMUTATIVE),
    ("IsIsolatedFromAbove", Traits::ISOLATED_FROM_ABOVE),
    ("IsTerminator", Traits::TERMINATOR),
    ("LoopLikeOpInterface", Traits::LOOP_LIKE),
    ("NoRegionArguments", Traits::NO_REGION_ARGUMENTS),
    ("NoTerminator", Traits::NO_TERMINATOR),
    ("RecursivelySpeculatableImplTrait", Traits::RECURSIVELY_SPECULATABLE),
    ("RegionBranchOpInterface", Traits::REGION_BRANCH),
    ("RegionBranchTerminatorOpInterface", Traits::REGION_BRANCH_TERMINATOR),
    ("ReturnLike", Traits::RETURN_LIKE),
    ("SameOperandsAndResultElementType", Traits::SAME_ELEMENT_TYPES),
    ("SameOperandsAndResultShape", Traits::SAME_SHAPES),
    ("SameOperandsAndResultType", Traits::SAME_TYPES),
    ("SameOperandsElementType", Traits::SAME_OPERAND_ELEMENT_TYPES),
    ("SameOperandsShape", Traits::SAME_OPERAND_SHAPES),
    ("SameTypeOperands", Traits::SAME_OPERAND_TYPES),
    ("SameVariadicOperandSize", Traits::EQUAL_OPERAND_GROUPS),
    ("SameVariadicResultSize", Traits::EQUAL_RESULT_GROUPS),
    ("SingleBlock", Traits::SINGLE_BLOCK),
    ("SymbolOpInterface", Traits::SYMBOL),
    ("SymbolTable", Traits::SYMBOL_TABLE),
    ("ViewLikeOpInterface", Traits::VIEW_LIKE),
];

/// Traits that only inform transformations, so that there is nothing to check.
const UNCHECKED: &[&str] = &[
    "InferShapedTypeOpAdaptor",
    "InferTypeOpAdaptor",
    "IsIdempotent",
    "IsInvolution",
    "MemRefsNormalizable",
    "Scalarizable",
    "Tensorizable",
    "Vectorizable",
];

const ASPECTS: &[(&str, Aspect)] = &[
    ("AllShapesMatch", Aspect::Shape),
    ("AllRanksMatch", Aspect::Rank),
    ("AllElementCountsMatch", Aspect::ElementCount),
];

impl<'r> Translator<'r> {
    pub(super) fn add_traits(&self, draft: &mut Draft<'r>) -> Result<()> {
        let mut pending = Vec::from_iter(draft.record.records("traits"));
        pending.reverse();
        for _ in 0..MAX_TRAITS {
            let Some(record) = pending.pop() else { return Ok(()) };
            if record.is("TraitList") {
                let inner = Vec::from_iter(record.records("traits"));
                pending.extend(inner.into_iter().rev());
            } else if !self.add_known_trait(draft, record)? {
                draft.note(
                    GapKind::Trait,
                    if record.is("PredTrait") { label(record) } else { cpp_name(record) },
                );
                draft.done.other_traits.push(record);
            }
        }
        Err(too_deep(draft.record))
    }

    /// Tells whether the trait is understood.
    fn add_known_trait(&self, draft: &mut Draft<'r>, record: Record<'r>) -> Result<bool> {
        let name = cpp_name(record);
        if record.records("baseInterfaces").any(|base| cpp_name(base) == "SymbolOpInterface") {
            draft.add_trait(Traits::SYMBOL);
        }
        if is_about_shapes(record) && self.may_hide_its_shape(draft) {
            return Ok(false);
        }
        if record.is("MemoryEffects") {
            let effects: Option<Vec<_>> = record.records("effects").map(effect).collect();
            let Some(effects) = effects else { return Ok(false) };
            let all = draft.done.row.effects.iter().copied().chain(effects);
            draft.done.row = draft.done.row.effects(keep::list(all));
        } else if let Some(&(_, bit)) = BITS.iter().find(|row| row.0 == name) {
            draft.add_trait(bit);
        } else if name == "SingleBlockImplicitTerminator" {
            let Some(&[end]) = self.named_ops(draft, record) else { return Ok(false) };
            draft.done.row = draft.done.row.implicit_terminator(end);
        } else if let Some(rule) = self.rule(draft, record)? {
            draft.rules.push(rule);
        } else {
            let checks_nothing = record.is("InterfaceTrait") && record.text("verify").is_empty();
            return Ok(checks_nothing || UNCHECKED.contains(&name));
        }
        Ok(true)
    }

    /// Whether a value may be of a dialect's type whose shape and element type are in its C++.
    fn may_hide_its_shape(&self, draft: &Draft<'r>) -> bool {
        let mut shaped = self.classes.all().filter(|class| class.has_interface("ShapedType"));
        let groups = || draft.operands.iter().chain(&draft.results);
        shaped
            .any(|class| groups().any(|group| names_kind(group.constraint.predicate(), class.kind)))
    }

    fn rule(&self, draft: &Draft<'r>, record: Record<'r>) -> Result<Option<Rule>> {
        let groups = || draft.operands.iter().chain(&draft.results).map(|group| group.name);
        let names = || groups().chain(draft.attrs.iter().map(|attr| attr.name));
        let own = |name: &str| names().find(|&known| known == name);
        let listed = || record.texts("values").map(own).collect::<Option<Vec<_>>>().map(keep::list);
        // Lists match item by item, and the rule would ask for one type throughout.
        let is_list = |name: &&str| {
            let mut groups = draft.operands.iter().chain(&draft.results);
            groups.any(|group| group.name == *name && group.arity == Arity::Variadic)
        };
        Ok(if record.is("AllTypesMatch") {
            listed().filter(|names| !names.iter().all(is_list)).map(Rule::SameTypes)
        } else if record.is("AllElementTypesMatch") {
            listed().map(Rule::SameElementTypes)
        } else if let Some(&(_, aspect)) = ASPECTS.iter().find(|row| record.is(row.0)) {
            listed().map(|names| Rule::Same(aspect, names))
        } else if cpp_name(record) == "SameOperandsAndResultRank" {
            Some(Rule::Same(Aspect::Rank, keep::list(groups())))
        } else if cpp_name(record) == "HasParent" {
            self.named_ops(draft, record).map(Rule::Parent)
        } else if record.is("TypesMatchWith") {
            let steps = Expr::parse(record.text("transformer"))
                .and_then(|it| self.subject("$_self").path(&it));
            let ends = own(record.text("lhs")).zip(own(record.text("rhs")));
            let found = ends.zip(steps).filter(|_| !record.is("RangedTypesMatchWith"));
            found.map(|((from, to), steps)| Rule::Follows { from, to, steps: keep::list(steps) })
        } else if let Some(predicate) = record.get("predicate") {
            self.on_one_value(predicate, groups())?
        } else {
            None
        })
    }

    /// The rule for a predicate that asks only about the type of one of `names`.
    fn on_one_value(
        &self,
        predicate: Record<'_>,
        names: impl Iterator<Item = &'static str>,
    ) -> Result<Option<Rule>> {
        for name in names {
            let tree = predicates::translate_on_type_of(self.subject("$_self"), predicate, name)?;
            if tree.is_whole() {
                let predicate: Predicate = tree.simplified(true).finish();
                let constraint =
                    TypeConstraint::of(keep::text(&describe(&self.ctx, &predicate)), predicate);
                return Ok(Some(Rule::Meets(name, keep::value(constraint))));
            }
        }
        Ok(None)
    }

    /// The names of the ops in a trait such as `HasParent<ForOp, IfOp>`.
    fn named_ops(&self, draft: &Draft<'r>, record: Record<'r>) -> Option<&'static [&'static str]> {
        let classes = record.text("trait").split(['<', '>']).nth(1)?.split(',');
        let name = |class: &str| match self.classes.op(draft.record.text("cppNamespace"), class) {
            Some(op) => Some(keep::text(&op_name(op))),
            None => (crate::cpp::short_path(class) == "ModuleOp").then_some("builtin.module"),
        };
        classes.map(name).collect::<Option<Vec<_>>>().map(keep::list)
    }
}

/// The name of a trait's C++ class, with no namespace or template arguments.
pub fn cpp_name(record: Record<'_>) -> &str {
    let names = [record.text("cppInterfaceName"), record.text("trait"), record.name()];
    let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
    last_part(name.split('<').next().unwrap_or_default())
}

fn is_about_shapes(record: Record<'_>) -> bool {
    let names = [cpp_name(record), record.class(), record.text("transformer")];
    !record.is("InterfaceTrait")
        && names
            .iter()
            .any(|name| ["Element", "Shape", "Rank"].iter().any(|word| name.contains(word)))
}

fn names_kind(predicate: &Predicate, kind: &str) -> bool {
    match predicate {
        Predicate::All(parts) | Predicate::Any(parts) => {
            parts.iter().any(|it| names_kind(it, kind))
        }
        other => matches!(other, Predicate::IsKind(name) if *name == kind),
    }
}
