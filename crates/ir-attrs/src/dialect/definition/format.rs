//! Compiles a format into steps, with every space decided.

use rustc_hash::FxHashMap;

use super::{ParamDef, ParamKind};
use crate::text::{identifier_length, is_identifier, quote};
use crate::{Error, ErrorKind, Result};

const PUNCTUATION: [&str; 17] =
    [":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "*", "-", "|", "->"];
const DEEPEST_GROUP: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Format {
    pub(super) steps: Vec<Step>,
    /// The parameters, in the order of the text.
    pub(super) order: Vec<usize>,
    /// Its literal words, which an optional value never starts with.
    pub(super) keywords: Vec<Box<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    /// Written, and not read.
    Space(&'static str),
    Punctuation(&'static str),
    Keyword(Box<str>),
    /// Here and below, the space before it is written only if a value is.
    Param {
        slot: Slot,
        spaced: bool,
        /// Its part of a group is not written without it.
        is_anchor: bool,
    },
    /// Values with commas between them.
    Params {
        slots: Vec<Slot>,
        spaced: bool,
    },
    /// `name = value` with commas between them.
    Struct {
        slots: Vec<Slot>,
        spaced: bool,
    },
    Group(Group),
    /// Ends the first part of a group, and passes over this many steps: the other part.
    Skip(usize),
}

/// A parameter at its place in the format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot {
    pub(super) index: usize,
    pub(super) qualified: bool,
}

/// The start of a group. Its parts follow in the same list, so that nesting takes no stack.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Group {
    /// How many spaces lie before the step that tells the parser which part is there.
    pub(super) leading_spaces: usize,
    /// How many steps lie before the other part.
    pub(super) then_length: usize,
    /// The part that has the anchor is written if one of these, its parameters, differs from its
    /// default. MLIR asks the anchor alone, and so loses the values of the others.
    pub(super) anchored: Vec<usize>,
    pub(super) anchor_is_in_then: bool,
}

/// What the last element was, as far as the space after it goes.
#[derive(Clone, Copy)]
struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    const AFTER_WORD: Self = Self { wants_space: true, after_punctuation: false };

    fn before_literal(self, literal: &str) -> bool {
        let clings = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        self.wants_space && !(literal.len() == 1 && clings.contains(literal))
    }

    fn before_value(self) -> bool {
        self.wants_space || !self.after_punctuation
    }
}

struct Compiler<'a> {
    rest: &'a str,
    params: &'a [ParamDef],
    /// Those that the format has not named yet.
    unbound: FxHashMap<&'a str, usize>,
    order: Vec<usize>,
    keywords: Vec<Box<str>>,
    spacing: Spacing,
    /// For each open group, whether its anchor has been met.
    groups: Vec<bool>,
}

impl Format {
    pub(super) fn compile(text: &str, params: &[ParamDef]) -> Result<Self> {
        let mut unbound = FxHashMap::default();
        for (index, param) in params.iter().enumerate() {
            if unbound.insert(param.name(), index).is_some() {
                return Err(Error::invalid(format!(
                    "two parameters are called `{}`",
                    param.name()
                )));
            }
        }
        let mut compiler = Compiler {
            rest: text.trim_start(),
            params,
            unbound,
            order: Vec::new(),
            keywords: Vec::new(),
            spacing: Spacing::AFTER_WORD,
            groups: Vec::new(),
        };
        let steps = compiler.steps()?;
        if !compiler.rest.is_empty() {
            return Err(compiler.expected("an element"));
        }
        let Compiler { unbound, order, keywords, .. } = compiler;
        let mut needed = params.iter().filter(|param| *param.kind() != ParamKind::SelfType);
        match needed.find(|param| unbound.contains_key(param.name())) {
            Some(left) => Err(Error::invalid(format!("the format leaves out `${}`", left.name()))),
            None => Ok(Self { steps, order, keywords }),
        }
    }
}

impl<'a> Compiler<'a> {
    /// Reads up to a `)` or the end.
    fn steps(&mut self) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with(')') {
            if self.rest.starts_with('`') {
                self.literal(&mut steps)?;
            } else if self.eat("(") {
                steps.extend(self.group()?);
            } else {
                self.values(&mut steps)?;
            }
        }
        Ok(steps)
    }

    fn literal(&mut self, steps: &mut Vec<Step>) -> Result<()> {
        let Some((literal, rest)) = self.rest[1..].split_once('`') else {
            return Err(Error::invalid("a literal of the format has no closing backtick"));
        };
        self.rest = rest.trim_start();
        let mark = PUNCTUATION.iter().chain(&["..."]).find(|&&mark| mark == literal);
        let step = match (literal, mark) {
            ("", _) => {
                self.spacing = Spacing { wants_space: false, after_punctuation: true };
                return Ok(());
            }
            (" " | "\\n", _) => {
                steps.push(Step::Space(if literal == " " { " " } else { "\n" }));
                self.spacing.wants_space = false;
                self.spacing.after_punctuation = true;
                return Ok(());
            }
            (_, Some(mark)) => Step::Punctuation(mark),
            _ if is_identifier(literal.as_bytes()) => {
                self.keywords.push(literal.into());
                Step::Keyword(literal.into())
            }
            _ => {
                let shown = quote(literal.as_bytes());
                return Err(Error::invalid(format!("{shown} is no keyword and no punctuation")));
            }
        };
        if self.spacing.before_literal(literal) {
            steps.push(Step::Space(" "));
        }
        steps.push(step);
        let opens = matches!(literal, "<" | "(" | "{" | "[");
        self.spacing = Spacing { wants_space: !opens, after_punctuation: mark.is_some() };
        Ok(())
    }

    /// Reads `$name`, `qualified(..)`, `params` or `struct(..)`, and the `^` after it.
    fn values(&mut self, steps: &mut Vec<Step>) -> Result<()> {
        let spaced = self.spacing.before_value();
        let step = if self.eat_word("struct") {
            self.expect("(")?;
            let slots = self.slots(true)?;
            self.expect(")")?;
            Step::Struct { slots, spaced }
        } else if self.rest.starts_with('$') || self.is_at_qualified_variable() {
            Step::Param { slot: self.slot()?, spaced, is_anchor: self.rest.starts_with('^') }
        } else {
            Step::Params { slots: self.slots(false)?, spaced }
        };
        steps.push(step);
        self.spacing = Spacing::AFTER_WORD;
        if self.eat("^") {
            match self.groups.last_mut() {
                Some(has_anchor @ false) => *has_anchor = true,
                Some(_) => return Err(Error::invalid("a group has only one anchor")),
                None => return Err(Error::invalid("an anchor must be in a group")),
            }
        }
        Ok(())
    }

    fn is_at_qualified_variable(&self) -> bool {
        let inside = self.rest.strip_prefix("qualified").map(str::trim_start);
        inside
            .and_then(|it| it.strip_prefix('('))
            .is_some_and(|it| it.trim_start().starts_with('$'))
    }

    /// Reads `params`, `qualified(params)` or, if `listed`, variables with commas between them.
    fn slots(&mut self, listed: bool) -> Result<Vec<Slot>> {
        let qualified = !self.is_at_qualified_variable() && self.eat_word("qualified");
        if qualified {
            self.expect("(")?;
        }
        if self.eat_word("params") {
            if qualified {
                self.expect(")")?;
            }
            let all = self.params.iter().filter(|param| *param.kind() != ParamKind::SelfType);
            return all.map(|param| self.bind(param.name(), qualified)).collect();
        }
        if qualified || !listed {
            return Err(self.expected("a literal, a `$parameter`, a directive or a group"));
        }
        let mut slots = vec![self.slot()?];
        while self.eat(",") {
            slots.push(self.slot()?);
        }
        Ok(slots)
    }

    /// Reads `$name` or `qualified($name)`.
    fn slot(&mut self) -> Result<Slot> {
        let qualified = self.eat_word("qualified");
        if qualified {
            self.expect("(")?;
        }
        self.expect("$")?;
        let (name, rest) = self.rest.split_at(identifier_length(self.rest.as_bytes()));
        self.rest = rest.trim_start();
        if qualified {
            self.expect(")")?;
        }
        self.bind(name, qualified)
    }

    fn bind(&mut self, name: &str, qualified: bool) -> Result<Slot> {
        let fault = match self.unbound.remove(name) {
            Some(index) if self.groups.is_empty() || self.params[index].default().is_some() => {
                self.order.push(index);
                return Ok(Slot { index, qualified });
            }
            Some(_) => "is in an optional group, and so needs a default",
            None if self.params.iter().any(|param| param.name() == name) => "is written twice",
            None => "is not a parameter",
        };
        Err(Error::invalid(format!("`${name}` {fault}")))
    }

    /// Reads what follows the `(`.
    fn group(&mut self) -> Result<Vec<Step>> {
        if self.groups.len() == DEEPEST_GROUP {
            return Err(Error::invalid(format!("groups nest more than {DEEPEST_GROUP} deep")));
        }
        self.groups.push(false);
        let (before, first) = (self.spacing, self.order.len());
        let then = self.steps()?;
        self.expect(")")?;
        let (anchor_is_in_then, middle) = (self.groups.last() == Some(&true), self.order.len());
        let mut otherwise = Vec::new();
        self.spacing = before;
        if self.eat(":") {
            self.expect("(")?;
            otherwise = self.steps()?;
            self.expect(")")?;
        }
        self.expect("?")?;
        if self.groups.pop() != Some(true) {
            return Err(Error::invalid("a group needs an anchor, marked `^`"));
        }
        let anchored = self.order
            [if anchor_is_in_then { first..middle } else { middle..self.order.len() }]
        .into();
        let leading_spaces = then.iter().take_while(|step| matches!(step, Step::Space(_))).count();
        if matches!(then.get(leading_spaces), None | Some(Step::Group(_))) {
            return Err(Error::invalid("a group must start with a literal or a parameter"));
        }
        let group =
            Group { leading_spaces, then_length: then.len() + 1, anchored, anchor_is_in_then };
        Ok([vec![Step::Group(group)], then, vec![Step::Skip(otherwise.len())], otherwise].concat())
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn eat_word(&mut self, word: &str) -> bool {
        identifier_length(self.rest.as_bytes()) == word.len() && self.eat(word)
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> Error {
        let next = self.rest.split_whitespace().next();
        if let Some(directive) = self.rest.strip_prefix("custom") {
            let directive = directive.trim_start_matches([' ', '<']);
            let name = &directive[..identifier_length(directive.as_bytes())];
            let message = format!("the format has `custom<{name}>`, which needs code");
            return Error::new(ErrorKind::Unsupported, message);
        }
        let found = next.map_or("its end".into(), |next| quote(next.as_bytes()));
        Error::invalid(format!("expected {what} in the format, found {found}"))
    }
}
