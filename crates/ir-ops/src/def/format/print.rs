//! Running a program to write an op.

use ir_attrs::{Attr, Dictionary, Name};

use super::{Element, Part, PrintedArgs, Program, Step, Values, attr};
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
        let subject =
            Subject { op, info, defaults: &compiled.defaults, placed_attrs: self.placed_attrs };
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
            step.text.append_to(p.buffer());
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
                Element::Group { anchor, then, otherwise } => {
                    let steps = if self.is_present(*anchor) { then } else { otherwise };
                    if !steps.is_empty() {
                        self.run(p, steps)?;
                    }
                }
            }
        }
        Some(())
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
            Part::Literal(_) => {}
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
    fn attr_dict(&self, p: &mut OpPrinter<'_>, keyword: bool) {
        let (op, ctx) = (self.op, self.op.context());
        let is_unplaced = |index: usize| self.placed_attrs >> index & 1 == 0;
        let shows = |index| is_unplaced(index) && self.is_present(Part::Attr(index));
        if op.discardable_attributes() == Dictionary::EMPTY && !(0..self.defaults.len()).any(shows)
        {
            return;
        }
        let names = self.info.names(ctx);
        let elide = |name: Name, value: Attr| {
            let index = names.iter().position(|&known| known == name);
            let is_hidden = |index| index == self.defaults.len() || !shows(index);
            index.is_some_and(is_hidden) && op.property(name) == Some(value)
        };
        if keyword { p.attr_dict_with_keyword(op, elide) } else { p.attr_dict(op, elide) }
    }
}
