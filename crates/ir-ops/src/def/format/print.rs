//! Running a program to write an op.

use ir_attrs::{Attr, AttrKind, Dictionary, Name, NamedAttr};

use super::{Element, Group, Hazard, Part, PrintedArgs, Program, Step, Values, attr};
use crate::def::groups::tail_range;
use crate::def::info::Compiled;
use crate::def::{OpInfo, Traits};
use crate::{BlockId, Op, OpPrinter, Region, RegionStyle, Value};

/// An op that fits its row, seen through the parts that its format names.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a, 'm> {
    pub(super) op: Op<'m>,
    info: &'a OpInfo,
    defaults: &'a [Option<Attr>],
    placed_attrs: u64,
    has_prop_dict: bool,
}

impl Program {
    /// Gives `None` if the custom syntax cannot hold the op.
    pub(in crate::def) fn print(
        &self,
        info: &OpInfo,
        compiled: &Compiled,
        p: &mut OpPrinter<'_>,
        op: Op<'_>,
    ) -> Option<()> {
        // These types may differ in dynamic dimensions, but the syntax has room for one only.
        if info.traits().contains(Traits::SAME_TYPES) {
            let result = op.result_types().first();
            let lost = |group| self.plan.is_shared(group);
            if op.operand_types().any(|ty| Some(&ty) != result)
                && (0..info.def.operands.len()).any(lost)
            {
                return None;
            }
        }
        let subject = Subject {
            op,
            info,
            defaults: &compiled.defaults,
            placed_attrs: self.placed_attrs,
            has_prop_dict: self.has_prop_dict,
        };
        if self.hazards.iter().any(|hazard| subject.meets(hazard)) {
            return None;
        }
        subject.run(p, &self.steps)
    }
}

impl<'m> Subject<'_, 'm> {
    #[inline]
    pub(super) fn values(&self, values: Values) -> &'m [Value] {
        match values {
            Values::Group(group) => self.info.values(self.op, group),
            Values::AllOperands => self.op.operands(),
            Values::AllResults => self.op.results(),
        }
    }

    #[inline]
    pub(super) fn attr(&self, index: usize) -> Option<Attr> {
        self.op.declared(index).attr
    }

    pub(super) fn regions(
        &self,
        index: usize,
    ) -> impl ExactSizeIterator<Item = Region<'m>> + use<'m> {
        let op = self.op;
        let range = match self.info.def.regions.get(index) {
            Some(def) => tail_range(index, def.arity, op.region_count()),
            None => 0..0,
        };
        range.map(move |index| op.region(index))
    }

    pub(super) fn successors(&self, index: usize) -> &'m [BlockId] {
        let all = self.op.successors();
        &all[tail_range(index, self.info.def.successors[index].arity, all.len())]
    }

    fn run(&self, p: &mut OpPrinter<'_>, steps: &[Step]) -> Option<()> {
        for step in steps {
            p.prepared(&step.text);
            match &step.element {
                Element::Operand(group) => p.operand(self.info.value(self.op, *group)?),
                Element::Type(group) => {
                    p.ty(self.op.module().value_type(self.info.value(self.op, *group)?));
                }
                Element::Keyword(_)
                | Element::Punctuation(_)
                | Element::Space
                | Element::Flag(_) => {}
                Element::Newline => p.newline(),
                Element::Part(part) => self.part(p, *part)?,
                Element::FunctionType(inputs, results) => {
                    let types = |values| self.op.module().types_of(self.values(values));
                    p.functional_type(types(*inputs), types(*results));
                }
                Element::AttrDict { keyword } => self.attr_dict(p, *keyword),
                Element::Custom(directive, parts) => {
                    (directive.print)(p, &PrintedArgs { subject: *self, parts }).ok()?;
                }
                Element::Group(group) => self.group(p, group)?,
                Element::Clauses(clauses) => clauses.iter().try_for_each(|it| self.group(p, it))?,
                Element::PropDict => self.prop_dict(p),
                Element::QualifiedAttr(index) => {
                    _ = p.attr(self.attr(*index).or(self.defaults[*index])?)
                }
                Element::StrippedType(group, _) => {
                    p.stripped_type(self.op.module().value_type(self.info.value(self.op, *group)?));
                }
            }
        }
        Some(())
    }

    #[inline]
    fn group(&self, p: &mut OpPrinter<'_>, group: &Group) -> Option<()> {
        let is_there = self.has_any(&group.anchors) != group.is_inverted;
        let steps = if is_there { &group.then } else { &group.otherwise };
        if steps.is_empty() { Some(()) } else { self.run(p, steps) }
    }

    #[inline(never)]
    fn meets(&self, hazard: &Hazard) -> bool {
        match hazard {
            Hazard::Swallows { part, is_there, later } => {
                self.is_present(*part) == *is_there && self.has_any(later)
            }
            Hazard::TakesType { attr, colon } => {
                let is_open = |attr: Attr| {
                    matches!(attr.kind(), AttrKind::String | AttrKind::Dialect | AttrKind::Opaque)
                };
                self.attr(*attr).is_some_and(is_open) && (colon.is_empty() || self.has_any(colon))
            }
            Hazard::OtherType(group, ty) => {
                self.op.module().types_of(self.info.values(self.op, *group)).any(|it| it != *ty)
            }
            Hazard::Repeated(index) => {
                let (ctx, others) = (self.op.context(), self.op.discardable_attributes());
                others
                    .get(ctx, self.info.names(ctx)[*index])
                    .is_some_and(|it| Some(it) == self.attr(*index))
            }
            Hazard::Hidden { anchors, others } => !self.has_any(anchors) && self.has_any(others),
            Hazard::NoPlace(index) => self.is_present(Part::Attr(*index)),
        }
    }

    #[inline]
    fn has_any(&self, parts: &[Part]) -> bool {
        parts.iter().any(|&part| self.is_present(part))
    }

    /// Whether the attribute has no place of its own, and is to be written.
    #[inline]
    fn is_loose(&self, index: usize) -> bool {
        self.placed_attrs >> index & 1 == 0 && self.is_present(Part::Attr(index))
    }

    #[inline]
    fn is_present(&self, anchor: Part) -> bool {
        match anchor {
            Part::Operands(values) | Part::Types(values) => !self.values(values).is_empty(),
            Part::Attr(index) => {
                self.attr(index).is_some_and(|attr| Some(attr) != self.defaults[index])
            }
            Part::Region(index) => self.regions(index).any(|region| !region.is_empty()),
            Part::Successor(index) => !self.successors(index).is_empty(),
            Part::AllRegions => self.op.region_count() > 0,
            Part::AllSuccessors => !self.op.successors().is_empty(),
            Part::Dictionary => self.has_dictionary(),
            Part::Properties => (0..self.defaults.len()).any(|index| self.is_loose(index)),
            Part::Literal(_) => true,
        }
    }

    #[inline(never)]
    fn part(&self, p: &mut OpPrinter<'_>, part: Part) -> Option<()> {
        match part {
            Part::Operands(values) => p.operands(self.values(values)),
            Part::Types(values) => p.value_types(self.values(values)),
            Part::Attr(index) => {
                let value = self.attr(index).or(self.defaults[index])?;
                attr::print(
                    p,
                    self.op.context(),
                    self.info.def.attrs[index].constraint.form(),
                    value,
                )?;
            }
            Part::Region(index) => {
                p.separated(self.regions(index), |p, region| self.region(p, region))
            }
            Part::Successor(index) => {
                p.separated(self.successors(index), |p, &block| p.successor(block));
            }
            Part::AllRegions => p.separated(self.op.regions(), |p, region| self.region(p, region)),
            Part::AllSuccessors => {
                p.separated(self.op.successors(), |p, &block| p.successor(block))
            }
            Part::Dictionary | Part::Properties | Part::Literal(_) => {}
        }
        Some(())
    }

    fn region(&self, p: &mut OpPrinter<'_>, region: Region<'_>) {
        let is_implied = |end: Op<'_>| {
            Some(end.name()) == self.info.def.implicit_terminator
                && end.operands().is_empty()
                && end.results().is_empty()
                && end.discardable_attributes() == Dictionary::EMPTY
                && end.properties() == Dictionary::EMPTY
        };
        let mut style = RegionStyle::DEFAULT;
        style.terminators =
            !region.entry().and_then(|block| block.last_op()).is_some_and(is_implied);
        p.region(region, style);
    }

    #[inline]
    fn has_dictionary(&self) -> bool {
        self.op.discardable_attributes() != Dictionary::EMPTY
            || !self.has_prop_dict && (0..self.defaults.len()).any(|index| self.is_loose(index))
    }

    #[inline]
    fn attr_dict(&self, p: &mut OpPrinter<'_>, keyword: bool) {
        if !self.has_dictionary() {
            return;
        }
        let (op, names) = (self.op, self.info.names(self.op.context()));
        let elide = |name: Name, value: Attr| {
            let index = names.iter().position(|&known| known == name);
            let is_hidden =
                |index| index >= self.defaults.len() || self.has_prop_dict || !self.is_loose(index);
            index.is_some_and(is_hidden) && op.property(name) == Some(value)
        };
        if keyword { p.attr_dict_with_keyword(op, elide) } else { p.attr_dict(op, elide) }
    }

    fn prop_dict(&self, p: &mut OpPrinter<'_>) {
        let ctx = self.op.context();
        let names = &self.info.names(ctx)[..self.defaults.len()];
        let is_loose = |entry: &NamedAttr| {
            names.iter().position(|&name| name == entry.name).is_some_and(|at| self.is_loose(at))
        };
        p.text(" ");
        if self.is_present(Part::Properties) {
            p.text("<")
                .dictionary(self.op.properties().entries(ctx).iter().copied().filter(is_loose));
            p.text(">");
        }
    }
}
