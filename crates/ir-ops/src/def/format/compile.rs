//! Compiling a format.

use ir_attrs::{Context, Error, Result, Type};

use super::index_list::DYNAMIC_INDEX_LIST;
use super::spacing::{Spacing, is_keyword};
use super::tokens::Tokens;
use super::{Element, Group, Hazard, Part, Program, Step, Values, ambiguity, complete, tune};
use crate::def::infer::{Plan, mask};
use crate::def::rule::{Relation, Slot};
use crate::def::{Arity, AttrForm, OpInfo, Predicate, Presence};

/// Far beyond any real format. They bound the work and the stack that a damaged one takes.
const MAX_STEPS: usize = 1024;
const MAX_DEPTH: usize = 16;

impl Program {
    pub(in crate::def) fn compile(
        ctx: &Context,
        info: &OpInfo,
        format: &'static str,
        relations: &[Relation],
        implied: &[Option<Type>],
    ) -> Result<Self> {
        let (def, tokens) = (info.def, Tokens::new(format));
        let mut compiler = Compiler {
            info,
            tokens,
            spacing: Spacing::START,
            placed: Vec::new(),
            hazards: Vec::new(),
            count: 0,
            depth: 0,
        };
        let mut steps = compiler.steps(None)?;
        compiler.tokens.expect_end()?;

        let (placed, has) = (&compiler.placed, |part| compiler.placed.contains(&part));
        let results = def.operands.len()..def.value_count();
        let (mut known, mut placed_attrs) = (0, 0);
        for part in placed {
            match *part {
                Part::Types(Values::Group(group)) => known |= 1 << group,
                Part::Types(Values::AllOperands) => known |= mask(0..def.operands.len()),
                Part::Types(Values::AllResults) => known |= mask(results.clone()),
                Part::Attr(index) => placed_attrs |= 1 << index,
                _ => {}
            }
        }
        let mut lists = Vec::new();
        for relation in relations {
            if let Relation::Groups { operand, sizes } = *relation {
                lists.push((operand, sizes));
                placed_attrs |= 1 << sizes;
            }
        }
        let plan = Plan::new(def, relations, implied, known);
        let infers_by_hook = !plan.knows_all(results) && info.hooks.infer_types.is_some();
        complete::check(info, placed, &plan, infers_by_hook)?;

        let mut hazards = ambiguity::resolve(ctx, def, &mut steps)?;
        hazards.append(&mut compiler.hazards);
        let allows_others = |&(group, ty): &(usize, Type)| {
            *def.value(group).constraint.predicate() != Predicate::Is(ty)
        };
        hazards.extend(
            plan.fixed_types()
                .filter(allows_others)
                .map(|(group, ty)| Hazard::OtherType(group, ty)),
        );
        let has_prop_dict = has(Part::Properties);
        let is_homeless =
            |&index: &usize| def.attrs[index].is_native && placed_attrs >> index & 1 == 0;
        let homeless = (0..def.attrs.len()).filter(|_| !has_prop_dict).filter(is_homeless);
        hazards.extend(homeless.map(Hazard::NoPlace));
        hazards.extend(
            (0..def.attrs.len()).filter(|&at| def.attrs[at].is_native).map(Hazard::Repeated),
        );
        Ok(Self {
            steps: tune::tuned(def, steps),
            plan,
            infers_by_hook,
            placed_attrs,
            lists,
            hazards,
            has_prop_dict,
            has_all_operands: has(Part::Operands(Values::AllOperands)),
            has_all_operand_types: has(Part::Types(Values::AllOperands)),
            has_all_result_types: has(Part::Types(Values::AllResults)),
        })
    }
}

struct Compiler<'a> {
    info: &'a OpInfo,
    tokens: Tokens,
    spacing: Spacing,
    placed: Vec<Part>,
    hazards: Vec<Hazard>,
    count: usize,
    depth: usize,
}

impl Compiler<'_> {
    /// The steps up to a `)`, a `|` or the end. Within a group, `anchors` receives what has a `^`.
    fn steps(&mut self, mut anchors: Option<&mut Vec<Part>>) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        while !self.tokens.at_end_of_list() {
            self.count += 1;
            if self.count > MAX_STEPS || self.depth > MAX_DEPTH {
                let limits = format!("{MAX_STEPS} elements or {MAX_DEPTH} levels");
                return Err(Error::invalid(format!("its format has more than {limits}")));
            }
            let (spacing, first_part) = (self.spacing, self.placed.len());
            let mut step = self.step()?;
            if self.tokens.eat("^") {
                let named = &self.placed[first_part..];
                let Some(anchors) = anchors.as_deref_mut().filter(|_| !named.is_empty()) else {
                    return Err(Error::invalid("only a variable or type in a group takes a `^`"));
                };
                anchors.extend(named);
                if let Some(index) = self.flag_in(&step).filter(|_| !steps.is_empty()) {
                    (step, self.spacing) = (Step::new("", Element::Flag(index)), spacing);
                }
            } else if self.depth == 0 {
                step = self.left_out_if_absent(step);
            }
            steps.push(step);
        }
        Ok(steps)
    }

    /// The attribute that a step names, if it is only ever set or not.
    fn flag_in(&self, step: &Step) -> Option<usize> {
        let Element::Part(Part::Attr(index)) = step.element else { return None };
        let form = self.info.def.attrs[index].constraint.form();
        matches!(form, AttrForm::Unit | AttrForm::UnitProperty).then_some(index)
    }

    /// Puts an optional attribute that stands in no group into one of its own.
    fn left_out_if_absent(&self, step: Step) -> Step {
        match step.element {
            Element::Part(part @ Part::Attr(index))
                if self.info.def.attrs[index].presence == Presence::Optional =>
            {
                Step::new("", Element::Group(Box::new(Group::new(vec![part], vec![step]))))
            }
            _ => step,
        }
    }

    fn step(&mut self) -> Result<Step> {
        if let Some(literal) = self.tokens.quoted('`')? {
            return Ok(self.literal(literal));
        }
        if self.tokens.eat("(") {
            return Ok(Step::new("", self.nested(Self::group)?));
        }
        if self.tokens.eat_word("oilist") {
            return Ok(Step::new("", self.nested(|it| it.in_parentheses(Self::clauses))?));
        }
        for (word, keyword) in [("attr-dict", false), ("attr-dict-with-keyword", true)] {
            if self.tokens.eat_word(word) {
                self.place(Part::Dictionary)?;
                self.spacing.dictionary();
                return Ok(Step::new("", Element::AttrDict { keyword }));
            }
        }
        if self.tokens.eat_word("prop-dict") {
            self.place(Part::Properties)?;
            self.spacing.dictionary();
            return Ok(Step::new("", Element::PropDict));
        }
        let element = self.value()?;
        Ok(Step::new(self.spacing.value(), element))
    }

    /// An element that is spaced as a value is.
    fn value(&mut self) -> Result<Element> {
        let def = self.info.def;
        if self.tokens.eat_word("custom") {
            return self.custom();
        }
        if self.tokens.eat_word("functional-type") {
            self.tokens.expect("(")?;
            let inputs = self.values()?;
            self.tokens.expect(",")?;
            let results = self.values()?;
            self.tokens.expect(")")?;
            self.place(Part::Types(inputs))?;
            self.place(Part::Types(results))?;
            return Ok(Element::FunctionType(inputs, results));
        }
        if self.tokens.eat_word("regions") {
            (0..def.regions.len())
                .try_for_each(|index| self.place(Part::Region(index)).map(drop))?;
            return Ok(Element::Part(Part::AllRegions));
        }
        if self.tokens.eat_word("successors") {
            (0..def.successors.len())
                .try_for_each(|at| self.place(Part::Successor(at)).map(drop))?;
            return Ok(Element::Part(Part::AllSuccessors));
        }
        let is_qualified = self.tokens.is_at_qualified();
        let part = self.part()?;
        Ok(match self.place(part)? {
            Part::Attr(index) if is_qualified => Element::QualifiedAttr(index),
            Part::Types(Values::Group(group)) if !is_qualified => {
                let values = def.value(group);
                let kind = values.constraint.stripped_kind().filter(|_| values.arity == Arity::One);
                kind.map_or(Element::Part(part), |kind| Element::StrippedType(group, kind))
            }
            _ => Element::Part(part),
        })
    }

    fn literal(&mut self, literal: &'static str) -> Step {
        let element = match literal {
            "\\n" | "\n" => return Step::new("", Element::Newline),
            "" | " " => {
                self.spacing.explicit(literal);
                return Step::new(literal, Element::Space);
            }
            _ if is_keyword(literal) => Element::Keyword(literal),
            _ => Element::Punctuation(literal),
        };
        Step::new(&self.spacing.literal(literal), element)
    }

    fn nested(&mut self, inner: impl FnOnce(&mut Self) -> Result<Element>) -> Result<Element> {
        self.depth += 1;
        let element = inner(self)?;
        self.depth -= 1;
        Ok(element)
    }

    fn group(&mut self) -> Result<Element> {
        let (mut anchors, first_part) = (Vec::new(), self.placed.len());
        let then = self.steps(Some(&mut anchors))?;
        self.tokens.expect(")")?;
        self.note_hidden(&anchors, first_part);
        let (is_inverted, mut otherwise) = (anchors.is_empty(), Vec::new());
        if self.tokens.eat(":") {
            self.tokens.expect("(")?;
            otherwise = self.steps(Some(&mut anchors))?;
            self.tokens.expect(")")?;
        }
        self.tokens.expect("?")?;
        let can_open = matches!(
            then.iter().find(|step| !step.is_blank()).map(|step| &step.element),
            Some(
                Element::Keyword(_)
                    | Element::Punctuation(_)
                    | Element::QualifiedAttr(_)
                    | Element::Part(Part::Operands(_) | Part::Attr(_) | Part::Region(_))
            )
        );
        if anchors.is_empty() {
            return Err(Error::invalid("a group needs an anchor, marked with `^`"));
        }
        if !can_open {
            return Err(Error::invalid(
                "a group opens with a literal, operand, attribute or region",
            ));
        }
        Ok(Element::Group(Box::new(Group { otherwise, is_inverted, ..Group::new(anchors, then) })))
    }

    /// Notes the operands and optional attributes, from `first_part` on, that a group holds beside
    /// its anchors. Only a verifier could make sure that they never come alone.
    fn note_hidden(&mut self, anchors: &[Part], first_part: usize) {
        let can_be_lost = |part: &Part| match *part {
            Part::Operands(values) => !anchors.contains(&Part::Types(values)),
            Part::Attr(index) => self.info.def.attrs[index].presence != Presence::Required,
            _ => false,
        };
        let parts = self.placed[first_part..].iter().copied();
        let others = Vec::from_iter(parts.filter(|it| !anchors.contains(it) && can_be_lost(it)));
        if !anchors.is_empty() && !others.is_empty() {
            self.hazards.push(Hazard::Hidden { anchors: anchors.to_vec(), others });
        }
    }

    /// The inside of an `oilist`.
    fn clauses(&mut self) -> Result<Element> {
        let mut clauses = Vec::new();
        loop {
            let keyword = self.tokens.quoted('`')?.filter(|literal| !literal.trim().is_empty());
            let keyword =
                keyword.ok_or_else(|| self.tokens.expected("a literal to open a clause"))?;
            let mut steps = vec![self.literal(keyword)];
            let (spacing, first_part) = (self.spacing, self.placed.len());
            steps.extend(self.steps(None)?);
            if let [_, only] = &mut steps[..]
                && let Some(index) = self.flag_in(only)
            {
                (*only, self.spacing) = (Step::new("", Element::Flag(index)), spacing);
            }
            clauses.push(Group::new(self.placed[first_part..].to_vec(), steps));
            if !self.tokens.eat("|") {
                return Ok(Element::Clauses(clauses));
            }
        }
    }

    fn custom(&mut self) -> Result<Element> {
        self.tokens.expect("<")?;
        let name = self.tokens.word()?;
        self.tokens.expect(">")?;
        self.tokens.expect("(")?;
        let mut known = self.info.dialect.directives.iter().chain([&DYNAMIC_INDEX_LIST]);
        let directive = known.find(|directive| directive.name == name);
        let directive =
            directive.ok_or_else(|| Error::invalid(format!("`custom<{name}>` is unknown")))?;
        let mut arguments = Vec::new();
        loop {
            arguments.push(if let Some(text) = self.tokens.quoted('"')? {
                Part::Literal(text)
            } else if self.tokens.eat_word("ref") {
                self.in_parentheses(Self::part)?
            } else {
                let part = self.part()?;
                self.place(part)?
            });
            if !self.tokens.eat(",") {
                self.tokens.expect(")")?;
                return Ok(Element::Custom(directive, arguments));
            }
        }
    }

    fn in_parentheses<T>(&mut self, inner: fn(&mut Self) -> Result<T>) -> Result<T> {
        self.tokens.expect("(")?;
        let inner = inner(self)?;
        self.tokens.expect(")")?;
        Ok(inner)
    }

    fn part(&mut self) -> Result<Part> {
        match self.tokens.eat_word("qualified") {
            true => self.in_parentheses(Self::unqualified_part),
            false => self.unqualified_part(),
        }
    }

    fn unqualified_part(&mut self) -> Result<Part> {
        let def = self.info.def;
        if self.tokens.eat_word("type") {
            return self.in_parentheses(Self::values).map(Part::Types);
        }
        if self.tokens.eat_word("operands") {
            return Ok(Part::Operands(Values::AllOperands));
        }
        self.tokens.expect("$")?;
        let name = self.tokens.word()?;
        if let Some(index) = def.regions.iter().position(|region| region.name == name) {
            return Ok(Part::Region(index));
        }
        if let Some(index) = def.successors.iter().position(|successor| successor.name == name) {
            return Ok(Part::Successor(index));
        }
        match Slot::named(def, name)? {
            Slot::Attr(index) => Ok(Part::Attr(index)),
            Slot::Value(index) if index < def.operands.len() => {
                Ok(Part::Operands(Values::Group(index)))
            }
            Slot::Value(_) => {
                Err(Error::invalid(format!("only the type of `{name}` can be written")))
            }
        }
    }

    fn values(&mut self) -> Result<Values> {
        if self.tokens.eat_word("operands") {
            return Ok(Values::AllOperands);
        }
        if self.tokens.eat_word("results") {
            return Ok(Values::AllResults);
        }
        self.tokens.expect("$")?;
        let name = self.tokens.word()?;
        match Slot::named(self.info.def, name)? {
            Slot::Value(index) => Ok(Values::Group(index)),
            Slot::Attr(_) => Err(Error::invalid(format!("`{name}` is not an operand or result"))),
        }
    }

    fn place(&mut self, part: Part) -> Result<Part> {
        if self.placed.contains(&part) {
            return Err(Error::invalid("its format holds the same thing twice"));
        }
        self.placed.push(part);
        Ok(part)
    }
}
