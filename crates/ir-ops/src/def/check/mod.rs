//! The one checker of all rows: counts, constraints, traits and rules, and then the op's hooks.

mod memo;
mod shapes;

use ir_attrs::{Context, Error, Result, Type, TypeKind};

use memo::Signature;
pub(crate) use memo::SignatureMemo;
pub use shapes::compatible_shapes;
pub(crate) use shapes::compatible_type_shapes;

use super::groups::{Layout, Split, tail_range};
use super::info::Compiled;
use super::rule::{Derivation, Relation, Slot};
use super::segments::{OPERAND_SEGMENT_SIZES, RESULT_SEGMENT_SIZES};
use super::view::AttrValue;
use super::{Arity, AttrDef, Blocks, OpInfo, Presence, Traits, TypeConstraint, ValueGroupDef};
use crate::{Op, Region, Value, Warning};

impl OpInfo {
    /// Checks all that does not depend on the ops in the op's regions.
    #[inline]
    pub(crate) fn verify(&self, op: Op<'_>, memo: &mut SignatureMemo) -> Result<()> {
        let compiled = self.compiled(op.context()).map_err(|error| op.locate(error))?;
        let signature = Signature::of(self, op);
        let Some(entry) = signature.as_ref().and_then(|signature| memo.entry(op, signature)) else {
            return self.verify_in_full(op, compiled);
        };
        if *entry != signature {
            return self.verify_in_full(op, compiled).map(|()| *entry = signature);
        }
        cov_mark::hit!(signature_recalled);
        if !self.def.regions.is_empty() {
            self.check_regions(op)?;
        }
        if compiled.looks_around {
            for relation in compiled.relations.iter().filter(|relation| relation.looks_around()) {
                self.check_relation(op, relation)?;
            }
        }
        self.hooks.verify.map_or(Ok(()), |verify| verify(op))
    }

    fn verify_in_full(&self, op: Op<'_>, compiled: &Compiled) -> Result<()> {
        let def = self.def;
        let (Some(operands), Some(results)) = (self.operand_split(op), self.result_split(op))
        else {
            return Err(self.wrong_count(op));
        };
        if !self.fits_regions(op) || !self.fits_successors(op) {
            return Err(self.wrong_count(op));
        }
        if !def.attrs.is_empty() {
            self.check_attrs(op)?;
        }
        let type_of = |&value: &Value| op.module().value_type(value);
        let mut passed = None;
        check_types(op, def.operands, operands, op.operands(), type_of, &mut passed)?;
        check_types(op, def.results, results, op.result_types(), |&ty| ty, &mut passed)?;
        if !def.regions.is_empty() {
            self.check_regions(op)?;
        }
        shapes::check(op, def)?;
        for relation in &compiled.relations {
            self.check_relation(op, relation)?;
        }
        if let Some(verify) = self.hooks.verify {
            verify(op)?;
        }
        self.check_inferred(op)
    }

    /// Whether [`OpInfo::verify_regions`] or [`OpInfo::warn`] has anything to do.
    #[inline]
    pub(crate) fn has_late_checks(&self) -> bool {
        self.def.implicit_terminator.is_some()
            | self.hooks.verify_regions.is_some()
            | self.hooks.warn.is_some()
            | self.has_segments()
    }

    /// Checks the op once the ops in its regions are known to be valid.
    pub(crate) fn verify_regions(&self, op: Op<'_>) -> Result<()> {
        if let Some(name) = self.def.implicit_terminator {
            let mut ends = op.regions().filter_map(|region| region.entry()?.last_op());
            if let Some(end) = ends.find(|end| end.name() != name) {
                let found = end.name().escape_debug();
                return Err(
                    op.error(format!("needs its regions to end with `{name}`, not `{found}`"))
                );
            }
        }
        self.hooks.verify_regions.map_or(Ok(()), |verify| verify(op))
    }

    #[inline]
    pub(crate) fn warn(&self, op: Op<'_>, warnings: &mut Vec<Warning>) {
        if let Some(group) = self.overfull_group(op) {
            warnings.push(op.warning(format!("has more than one operand for `{}`", group.name)));
        }
        if let Some(warn) = self.hooks.warn {
            warn(op, warnings);
        }
    }

    #[inline]
    pub(crate) fn has_symbol_uses(&self) -> bool {
        self.hooks.verify_symbol_uses.is_some()
    }

    pub(crate) fn verify_symbol_uses(&self, op: Op<'_>) -> Result<()> {
        self.hooks.verify_symbol_uses.filter(|_| self.fits(op)).map_or(Ok(()), |verify| verify(op))
    }

    #[cold]
    fn wrong_count(&self, op: Op<'_>) -> Error {
        let def = self.def;
        let arities = |values: &[ValueGroupDef]| values.iter().map(|value| value.arity).collect();
        let (what, arities, count): (_, Vec<_>, _) = if self.operand_split(op).is_none() {
            let count = op.operands().len();
            if self.has_segments() {
                return wrong_segments(op, OPERAND_SEGMENT_SIZES, count, "operands");
            }
            ("operand", arities(def.operands), count)
        } else if self.result_split(op).is_none() {
            if self.result_layout == Layout::Segments {
                return wrong_segments(op, RESULT_SEGMENT_SIZES, op.results().len(), "results");
            }
            ("result", arities(def.results), op.results().len())
        } else if !self.fits_regions(op) {
            ("region", def.regions.iter().map(|region| region.arity).collect(), op.region_count())
        } else {
            ("successor", def.successors.iter().map(|to| to.arity).collect(), op.successors().len())
        };
        op.error(count_message(what, &arities, count))
    }

    fn check_attrs(&self, op: Op<'_>) -> Result<()> {
        let ctx = op.context();
        for (index, attr) in self.def.attrs.iter().enumerate() {
            let value = op.declared(index).attr;
            match value {
                Some(value) if attr.constraint.accepts(ctx, value) => {}
                None if attr.presence != Presence::Required => {}
                _ => return Err(op.error(wrong_attr(ctx, attr, value))),
            }
        }
        Ok(())
    }

    fn check_regions(&self, op: Op<'_>) -> Result<()> {
        for (index, def) in self.def.regions.iter().enumerate() {
            for position in tail_range(index, def.arity, op.region_count()) {
                if let Some(need) = self.unmet_need(op.region(position), def.blocks) {
                    return Err(op.error(format!("needs its region `{}` to have {need}", def.name)));
                }
            }
        }
        Ok(())
    }

    fn unmet_need(&self, region: Region<'_>, blocks: Blocks) -> Option<&'static str> {
        let has = |traits| self.traits().contains(traits);
        let Some(entry) = region.entry() else {
            return (blocks == Blocks::One).then_some("one block");
        };
        if !region.has_one_block() && (blocks != Blocks::Any || has(Traits::SINGLE_BLOCK)) {
            Some("no more than one block")
        } else if entry.is_empty() && has(Traits::SINGLE_BLOCK) && !has(Traits::NO_TERMINATOR) {
            Some("a terminator")
        } else if has(Traits::NO_REGION_ARGUMENTS) && !entry.arguments().is_empty() {
            Some("no arguments")
        } else {
            None
        }
    }

    /// The type of an attribute, or of the first value of a group.
    #[inline(always)]
    fn slot_type(&self, op: Op<'_>, slot: Slot) -> Option<Type> {
        let ctx = op.context();
        match slot {
            Slot::Value(index) => Some(op.module().value_type(self.value(op, index)?)),
            Slot::Attr(index) => op.declared(index).attr?.ty(ctx),
        }
    }

    fn check_relation(&self, op: Op<'_>, relation: &Relation) -> Result<()> {
        let (ctx, def) = (op.context(), self.def);
        match *relation {
            Relation::Types { from, to, by } => self.check_derived(op, from, to, by),
            Relation::Elements(first, second) => {
                let element =
                    |slot| self.slot_type(op, slot).map(|ty| ty.element_type_or_self(ctx));
                if element(first).zip(element(second)).is_none_or(|(a, b)| a == b) {
                    return Ok(());
                }
                let types = [first, second].into_iter().filter_map(|slot| self.slot_type(op, slot));
                let (first, second) = (first.name(def), second.name(def));
                Err(op.type_error(
                    types,
                    format!("needs `{first}` and `{second}` to have one element type"),
                ))
            }
            Relation::Same(aspect, first, second) => {
                let types = self.slot_type(op, first).zip(self.slot_type(op, second));
                if types.is_none_or(|(a, b)| aspect.agrees(ctx, a, b)) {
                    return Ok(());
                }
                let (first, second, aspect) = (first.name(def), second.name(def), aspect.noun());
                Err(op.error(format!("needs `{first}` and `{second}` to have one {aspect}")))
            }
            Relation::Meets(slot, constraint) => match self.slot_type(op, slot) {
                Some(ty) if !constraint.accepts(ctx, ty) => {
                    let group = ValueGroupDef::new(slot.name(def), Arity::One, constraint);
                    Err(op.error(wrong_type(ctx, &group, ty)))
                }
                _ => Ok(()),
            },
            Relation::Groups { operand, sizes } => {
                let attr = op.declared(sizes).attr;
                let list = attr.and_then(|attr| <&[i32]>::from_attr(ctx, attr)).unwrap_or_default();
                let count = self.values(op, operand).len();
                let take = |left: usize, &size| left.checked_sub(usize::try_from(size).ok()?);
                if list.iter().try_fold(count, take) == Some(0) {
                    return Ok(());
                }
                let (sizes, operand) = (def.attrs[sizes].name, def.operands[operand].name);
                Err(op.error(format!(
                    "needs `{sizes}` to add up to the {count} values of `{operand}`"
                )))
            }
            Relation::Parent(names) => match op.parent() {
                Some(parent) if names.contains(&parent.name()) => Ok(()),
                _ => Err(op.error(format!("must be directly inside `{}`", names.join("` or `")))),
            },
            Relation::Check(check) => check(op),
        }
    }

    #[inline]
    fn check_derived(&self, op: Op<'_>, from: Slot, to: Slot, by: Derivation) -> Result<()> {
        let (ctx, def) = (op.context(), self.def);
        let Some(source) = self.slot_type(op, from) else { return Ok(()) };
        let one = by.single(ctx, source);
        if let Slot::Value(group) = to
            && one.is_some()
            && def.value(group).arity == Arity::One
            && one == self.slot_type(op, to)
        {
            return Ok(());
        }
        // Steps cannot look into a dialect's type that is kept as text.
        if one.is_none() && matches!(by, Derivation::Steps(_)) && source.kind() == TypeKind::Opaque
        {
            return Ok(());
        }
        let wanted = match by {
            Derivation::List(derive) => derive(ctx, source),
            _ => one.as_ref().map(std::slice::from_ref),
        };
        let agrees = wanted.is_some_and(|wanted| match (to, by) {
            (Slot::Value(to), Derivation::List(_)) => {
                op.module().types_of(self.values(op, to)).eq(wanted.iter().copied())
            }
            (Slot::Value(to), _) => {
                op.module().types_of(self.values(op, to)).all(|ty| wanted == [ty])
            }
            (Slot::Attr(_), _) => self.slot_type(op, to).is_none_or(|ty| wanted == [ty]),
        });
        if agrees {
            return Ok(());
        }
        let types = self.slot_type(op, to).into_iter().chain(wanted.unwrap_or(&[source]).to_vec());
        let (from, to, source) = (from.name(def), to.name(def), source.display(ctx));
        Err(op.type_error(
            types,
            match wanted {
                Some(wanted) => {
                    format!(
                        "needs `{to}` to be {}, since `{from}` is `{source}`",
                        listed(ctx, wanted)
                    )
                }
                None => format!("has no type for `{to}` when `{from}` is `{source}`"),
            },
        ))
    }

    #[inline]
    fn check_inferred(&self, op: Op<'_>) -> Result<()> {
        let Some(infer) = self.hooks.infer_types else { return Ok(()) };
        let (ctx, mut inferred) = (op.context(), Vec::new());
        let operands: Vec<_> = op.operand_types().collect();
        infer(ctx, &operands, op.properties(), &mut inferred).map_err(|error| op.locate(error))?;
        let fits = |(&wanted, &found): (&Type, &Type)| {
            wanted == found || self.hooks.compatible_types.is_some_and(|it| it(ctx, wanted, found))
        };
        let results = op.result_types();
        if inferred.len() == results.len() && inferred.iter().zip(results).all(fits) {
            return Ok(());
        }
        let (wanted, found) = (listed(ctx, &inferred), listed(ctx, op.result_types()));
        let types = op.result_types().iter().copied().chain(inferred);
        Err(op.type_error(types, format!("needs its results to be {wanted}, not {found}")))
    }
}

/// Checks the types of operands or results. `passed` is the last test that held, which neighbours
/// often repeat.
#[inline(always)]
fn check_types<T>(
    op: Op<'_>,
    groups: &'static [ValueGroupDef],
    split: Split<'_>,
    mut items: &[T],
    type_of: impl Fn(&T) -> Type,
    passed: &mut Option<(&'static TypeConstraint, Type)>,
) -> Result<()> {
    let ctx = op.context();
    for (index, group) in groups.iter().enumerate() {
        for item in items.split_off(..split.size(groups, index)).unwrap_or_default() {
            let ty = type_of(item);
            if passed.is_some_and(|(test, last)| last == ty && std::ptr::eq(test, group.constraint))
            {
                continue;
            }
            if !group.constraint.accepts(ctx, ty) {
                return Err(op.type_error([ty], wrong_type(ctx, group, ty)));
            }
            *passed = Some((group.constraint, ty));
        }
    }
    Ok(())
}

fn wrong_segments(op: Op<'_>, property: &str, count: usize, what: &str) -> Error {
    op.error(format!("has `{property}` that do not fit its {count} {what}"))
}

#[cold]
pub(super) fn wrong_type(ctx: &Context, group: &ValueGroupDef, ty: Type) -> String {
    let wanted = group.constraint.description();
    format!("needs `{}` to be {wanted}, not `{}`", group.name, ty.display(ctx))
}

#[cold]
pub(super) fn wrong_attr(ctx: &Context, def: &AttrDef, found: Option<ir_attrs::Attr>) -> String {
    let (name, wanted) = (def.name, def.constraint.description());
    let Some(found) = found else { return format!("needs the attribute `{name}`, {wanted}") };
    let text = found.display(ctx).brief();
    format!("needs the attribute `{name}` to be {wanted}, not `{text}`")
}

#[cold]
pub(super) fn count_message(what: &str, arities: &[Arity], count: usize) -> String {
    let number = |arity| arities.iter().filter(|&&each| each == arity).count();
    let (least, optional) = (number(Arity::One), number(Arity::Optional));
    let (wanted, last) = match number(Arity::Variadic) {
        0 if optional == 0 => (least.to_string(), least),
        0 => (format!("{least} or {}", least + optional), least + optional),
        1 => (format!("at least {least}"), least),
        groups => (format!("{least} plus a multiple of {groups}"), groups),
    };
    format!("needs {wanted} {what}{}, not {count}", if last == 1 { "" } else { "s" })
}

fn listed(ctx: &Context, types: &[Type]) -> String {
    let texts: Vec<_> = types.iter().map(|ty| ty.display(ctx).to_string()).collect();
    if texts.is_empty() { "empty".to_owned() } else { format!("`{}`", texts.join(", ")) }
}
