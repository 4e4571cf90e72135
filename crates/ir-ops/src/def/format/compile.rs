//! Compiling a format, and deciding where its spaces go.

use ir_attrs::{Error, Result};

use super::index_list::DYNAMIC_INDEX_LIST;
use super::tokens::Tokens;
use super::{Element, Part, Program, Step, Text, Values};
use crate::def::infer::{Plan, mask};
use crate::def::rule::{Relation, Slot};
use crate::def::{Arity, AttrForm, OpDef, OpInfo};

impl Program {
    pub(in crate::def) fn compile(
        info: &OpInfo,
        format: &'static str,
        relations: &[Relation],
    ) -> Result<Self> {
        let mut compiler = Compiler {
            info,
            tokens: Tokens::new(format),
            spacing: Spacing { wants_space: true, after_punctuation: false },
            placed: Vec::new(),
            has_attr_dict: false,
        };
        let steps = compiler.steps(None)?;
        compiler.tokens.expect_end()?;
        compiler.finish(tuned(info.def, steps), relations)
    }
}

/// The same steps, made quicker to run. The first keeps its literal, which a group is known by.
fn tuned(def: &OpDef, steps: Vec<Step>) -> Vec<Step> {
    let mut tuned: Vec<Step> = Vec::new();
    for mut step in steps {
        let is_single = |group| def.value(group).arity == Arity::One;
        step.element = match step.element {
            Element::Part(Part::Operands(Values::Group(group))) if is_single(group) => {
                Element::Operand(group)
            }
            Element::Part(Part::Types(Values::Group(group))) if is_single(group) => {
                Element::Type(group)
            }
            other => other,
        };
        let is_opened = tuned
            .iter()
            .rev()
            .skip(1)
            .any(|step| !matches!(step.element, Element::Space | Element::Newline));
        if let Some(last @ Step { mark: None, element: Element::Punctuation(token), .. }) =
            tuned.last()
            && let [mark @ (b',' | b':' | b'(' | b')' | b'[' | b']')] = *token.as_bytes()
            && is_opened
        {
            let mut text = Vec::new();
            last.text.append_to(&mut text);
            step.text.append_to(&mut text);
            (step.text, step.mark) = (Text::new(&text), Some(mark));
            tuned.pop();
        }
        tuned.push(step);
    }
    tuned
}

struct Compiler<'a> {
    info: &'a OpInfo,
    tokens: Tokens,
    spacing: Spacing,
    placed: Vec<Part>,
    has_attr_dict: bool,
}

/// What decides whether a space comes next. It runs through a group as if the group were there.
struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    fn literal(&mut self, literal: &str) -> String {
        let hugs = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let is_one_of = |set: &str| literal.len() == 1 && set.contains(literal);
        let space = if self.wants_space && !is_one_of(hugs) { " " } else { "" };
        *self = Self { wants_space: !is_one_of("<({["), after_punctuation: !is_keyword(literal) };
        format!("{space}{literal}")
    }

    fn value(&mut self) -> &'static str {
        let space = if self.wants_space || !self.after_punctuation { " " } else { "" };
        *self = Self { wants_space: true, after_punctuation: false };
        space
    }
}

fn is_keyword(literal: &str) -> bool {
    literal.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic())
}

impl Compiler<'_> {
    /// The steps up to a `)` or the end. Within a group, `anchor` receives the part with a `^`.
    fn steps(&mut self, mut anchor: Option<&mut Option<Part>>) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        while !self.tokens.at_end_of_list() {
            let before = (self.spacing.wants_space, self.spacing.after_punctuation);
            let mut step = self.step()?;
            if self.tokens.eat("^") {
                let (Some(anchor), Element::Part(part)) = (anchor.as_deref_mut(), &step.element)
                else {
                    return Err(Error::invalid("only a variable or type in a group takes a `^`"));
                };
                *anchor = Some(*part);
                if let Part::Attr(index) = *part
                    && !steps.is_empty()
                    && let AttrForm::Unit | AttrForm::UnitProperty =
                        self.info.def.attrs[index].constraint.form()
                {
                    step = Step::new("", Element::Flag(index));
                    (self.spacing.wants_space, self.spacing.after_punctuation) = before;
                }
            }
            steps.push(step);
        }
        Ok(steps)
    }

    fn step(&mut self) -> Result<Step> {
        if let Some(literal) = self.tokens.quoted('`')? {
            return Ok(self.literal(literal));
        }
        if self.tokens.eat("(") {
            return Ok(Step::new("", self.group()?));
        }
        for (word, keyword) in [("attr-dict", false), ("attr-dict-with-keyword", true)] {
            if self.tokens.eat_word(word) {
                (self.has_attr_dict, self.spacing.after_punctuation) = (true, false);
                return Ok(Step::new("", Element::AttrDict { keyword }));
            }
        }
        let element = if self.tokens.eat_word("custom") {
            self.custom()?
        } else if self.tokens.eat_word("functional-type") {
            self.tokens.expect("(")?;
            let inputs = self.values()?;
            self.tokens.expect(",")?;
            let results = self.values()?;
            self.tokens.expect(")")?;
            self.place(Part::Types(inputs))?;
            self.place(Part::Types(results))?;
            Element::FunctionType(inputs, results)
        } else {
            let part = self.part()?;
            Element::Part(self.place(part)?)
        };
        Ok(Step::new(self.spacing.value(), element))
    }

    fn literal(&mut self, literal: &'static str) -> Step {
        let element = match literal {
            "\\n" | "\n" => return Step::new("", Element::Newline),
            "" | " " => {
                self.spacing =
                    Spacing { wants_space: false, after_punctuation: literal.is_empty() };
                return Step::new(literal, Element::Space);
            }
            _ if is_keyword(literal) => Element::Keyword(literal),
            _ => Element::Punctuation(literal),
        };
        Step::new(&self.spacing.literal(literal), element)
    }

    fn group(&mut self) -> Result<Element> {
        let mut anchor = None;
        let then = self.steps(Some(&mut anchor))?;
        self.tokens.expect(")")?;
        let mut otherwise = Vec::new();
        if self.tokens.eat(":") {
            self.tokens.expect("(")?;
            otherwise = self.steps(None)?;
            self.tokens.expect(")")?;
        }
        self.tokens.expect("?")?;
        let first =
            then.iter().find(|step| !matches!(step.element, Element::Space | Element::Newline));
        let can_open = matches!(
            first.map(|step| &step.element),
            Some(
                Element::Keyword(_)
                    | Element::Punctuation(_)
                    | Element::Part(Part::Operands(_) | Part::Attr(_) | Part::Region(_))
            )
        );
        match anchor {
            Some(anchor) if can_open => {
                let [then, otherwise] = [then, otherwise].map(|steps| tuned(self.info.def, steps));
                Ok(Element::Group { anchor, then, otherwise })
            }
            Some(_) => {
                Err(Error::invalid("a group opens with a literal, operand, attribute or region"))
            }
            None => Err(Error::invalid("a group needs an anchor, marked with `^`")),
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

    /// Checks that the format leaves nothing out, and plans how to infer the missing types.
    fn finish(self, steps: Vec<Step>, relations: &[Relation]) -> Result<Program> {
        let (def, has) = (self.info.def, |part| self.placed.contains(&part));
        let (operands, results) = (0..def.operands.len(), def.operands.len()..def.value_count());
        let (mut known, mut placed_attrs) = (0, 0);
        for part in &self.placed {
            match *part {
                Part::Types(Values::Group(group)) => known |= 1 << group,
                Part::Types(Values::AllOperands) => known |= mask(operands.clone()),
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
        let plan = Plan::new(def, relations, known);
        let infers_by_hook = !plan.knows_all(results) && self.info.hooks.infer_types.is_some();
        let has_all_operands = has(Part::Operands(Values::AllOperands));
        let unplaced = |group| has_all_operands == has(Part::Operands(Values::Group(group)));
        let untyped = |group| !plan.knows(group) && (operands.contains(&group) || !infers_by_hook);
        let varying = def.operands.iter().filter(|operand| operand.arity != Arity::One).count();
        let fault = if !self.has_attr_dict {
            "lacks `attr-dict`".to_owned()
        } else if let Some(group) = operands.clone().find(|&group| unplaced(group)) {
            format!("must hold `{}` once", def.operands[group].name)
        } else if let Some(group) = (0..def.value_count()).find(|&group| untyped(group)) {
            format!("lacks the type of `{}`", def.value(group).name)
        } else if let Some(index) = (0..def.regions.len()).find(|&index| !has(Part::Region(index)))
        {
            format!("lacks `{}`", def.regions[index].name)
        } else if let Some(index) = (0..def.successors.len()).find(|&i| !has(Part::Successor(i))) {
            format!("lacks `{}`", def.successors[index].name)
        } else if has_all_operands && varying > 1 && self.info.has_segments() {
            "cannot tell the groups of `operands` apart".to_owned()
        } else {
            return Ok(Program {
                steps,
                plan,
                infers_by_hook,
                placed_attrs,
                lists,
                has_all_operands,
                has_all_operand_types: has(Part::Types(Values::AllOperands)),
                has_all_result_types: has(Part::Types(Values::AllResults)),
            });
        };
        Err(Error::invalid(format!("its format {fault}")))
    }
}
