//! Finding the places where a format would print what it cannot read.
//!
//! The parser never backs up. So whatever may be left out, and whatever takes all the items that it
//! finds, must not be followed by something that starts in the same way. If that must follow, the
//! format is refused. If it only may, the ops that have it are printed in generic form.

use ir_attrs::{Context, Dictionary, Error, Result};

use super::{Element, Group, Hazard, Part, Start, Step, Values};
use crate::def::{Arity, AttrForm, OpDef, ValueGroupDef};

/// Something that may come next.
#[derive(Clone)]
struct Follower {
    /// Its literals, and then the first thing that is none.
    opening: Vec<Start>,
    /// It is there only if one of these is. If there are none, it always is.
    anchors: Vec<Part>,
}

struct Analysis<'a> {
    ctx: &'a Context,
    def: &'static OpDef,
    hazards: Vec<Hazard>,
}

/// Sets how far each group must look ahead, and gives the ops that the format cannot hold.
pub(super) fn resolve(
    ctx: &Context,
    def: &'static OpDef,
    steps: &mut [Step],
) -> Result<Vec<Hazard>> {
    let mut analysis = Analysis { ctx, def, hazards: Vec::new() };
    analysis.sequence(steps, Vec::new())?;
    Ok(analysis.hazards)
}

impl Analysis<'_> {
    /// Works from the last step to the first, with `follow` as all that may come after the step.
    fn sequence(&mut self, steps: &mut [Step], mut follow: Vec<Follower>) -> Result<()> {
        for index in (0..steps.len()).rev() {
            let opening = self.opening(&steps[index..]);
            match &mut steps[index].element {
                Element::Space | Element::Newline | Element::Flag(_) => {}
                Element::Group(group) => self.group(group, &mut follow)?,
                Element::Clauses(clauses) => self.clauses(clauses, &mut follow)?,
                element => {
                    self.check(element, &opening, &follow)?;
                    let anchors = Vec::from_iter(self.presence(element));
                    if anchors.is_empty() {
                        follow.clear();
                    }
                    follow.push(Follower { opening, anchors });
                }
            }
        }
        Ok(())
    }

    fn group(&mut self, group: &mut Group, follow: &mut Vec<Follower>) -> Result<()> {
        let (opening, otherwise) = (self.opening(&group.then), self.opening(&group.otherwise));
        let anchor = group.anchors[0];
        self.sequence(&mut group.then, follow.clone())?;
        self.sequence(&mut group.otherwise, follow.clone())?;
        if !otherwise.is_empty() {
            *follow = vec![Follower { opening: otherwise, anchors: Vec::new() }];
        }
        let mut telling = 1;
        for follower in follow.iter() {
            match self.first_difference(&opening, &follower.opening) {
                Some(position) => telling = telling.max(position + 1),
                None => self.clash(follower, anchor, group.is_inverted, "an optional group")?,
            }
        }
        group.opening = opening.iter().copied().take(telling).collect();
        let anchors = if group.is_inverted { Vec::new() } else { group.anchors.clone() };
        follow.push(Follower { opening, anchors });
        Ok(())
    }

    fn clauses(&mut self, clauses: &mut [Group], follow: &mut Vec<Follower>) -> Result<()> {
        for clause in clauses.iter_mut() {
            clause.opening = self.opening(&clause.then).into_iter().take(1).collect();
        }
        // They are printed in order, so only a later clause can follow one.
        for clause in clauses.iter_mut().rev() {
            let taken = |it: &Follower| it.opening.first() == clause.opening.first();
            if follow.iter().any(taken) {
                return Err(unreadable("a clause of an `oilist` opens as what follows it does"));
            }
            self.sequence(&mut clause.then, follow.clone())?;
            follow.push(Follower {
                opening: self.opening(&clause.then),
                anchors: clause.anchors.clone(),
            });
        }
        Ok(())
    }

    /// Checks one element that is no group.
    fn check(&mut self, element: &Element, opening: &[Start], follow: &[Follower]) -> Result<()> {
        let is_at = |it: &&Follower, literal| it.opening.first() == Some(&Start::Literal(literal));
        if let Some(part) = self.presence(element) {
            let alike =
                follow.iter().filter(|it| self.first_difference(opening, &it.opening).is_none());
            for follower in alike.collect::<Vec<_>>() {
                self.clash(follower, part, false, self.subject(part))?;
            }
        }
        match *element {
            Element::Part(Part::Attr(index)) | Element::QualifiedAttr(index) => {
                let Some(colon) = follow.iter().find(|it| is_at(it, ":")) else { return Ok(()) };
                let is_qualified = matches!(element, Element::QualifiedAttr(_));
                if colon.anchors.is_empty() && self.may_take_type(index, is_qualified) {
                    let name = self.def.attrs[index].name;
                    return Err(unreadable(&format!(
                        "`${name}` would take the `:` after it for its own type"
                    )));
                }
                if is_qualified || self.def.attrs[index].constraint.form() == AttrForm::Any {
                    self.hazards
                        .push(Hazard::TakesType { attr: index, colon: colon.anchors.clone() });
                }
            }
            Element::Part(part) if self.arity(part) == Arity::Variadic => {
                for follower in follow.iter().filter(|it| is_at(it, ",")) {
                    self.clash(follower, part, true, "a list")?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `follower` is taken for a part of what precedes it, if `part` is there or not as given.
    fn clash(&mut self, follower: &Follower, part: Part, is_there: bool, what: &str) -> Result<()> {
        if follower.anchors.is_empty() {
            return Err(unreadable(&format!("{what} cannot be told from what follows it")));
        }
        self.hazards.push(Hazard::Swallows { part, is_there, later: follower.anchors.clone() });
        Ok(())
    }

    fn subject(&self, part: Part) -> &'static str {
        match part {
            Part::Dictionary | Part::Properties => "a dictionary with no keyword",
            _ => "a part that may be empty",
        }
    }

    /// What must be present for the element to print anything, unless it always does.
    fn presence(&self, element: &Element) -> Option<Part> {
        match *element {
            Element::Part(part) if self.arity(part) != Arity::One => Some(part),
            Element::AttrDict { .. } => Some(Part::Dictionary),
            Element::PropDict => Some(Part::Properties),
            _ => None,
        }
    }

    /// How many items a part prints. All of a row's operands are one, if they cannot be none.
    fn arity(&self, part: Part) -> Arity {
        let def = self.def;
        let of_all = |groups: &[ValueGroupDef]| {
            let has = |arity| groups.iter().any(|group| group.arity == arity);
            if has(Arity::Variadic) || has(Arity::Optional) || groups.is_empty() {
                Arity::Variadic
            } else {
                Arity::One
            }
        };
        match part {
            Part::Operands(values) | Part::Types(values) => match values {
                Values::Group(group) => def.value(group).arity,
                Values::AllOperands => of_all(def.operands),
                Values::AllResults => of_all(def.results),
            },
            Part::Region(index) => def.regions[index].arity,
            Part::Successor(index) => def.successors[index].arity,
            _ => Arity::One,
        }
    }

    /// The literals that open `steps`, and then the first value if it must be there.
    fn opening(&self, steps: &[Step]) -> Vec<Start> {
        let mut opening = Vec::new();
        for step in steps.iter().filter(|step| !step.is_blank()) {
            let last = match step.element {
                Element::Keyword(text) | Element::Punctuation(text) => {
                    opening.push(Start::Literal(text));
                    continue;
                }
                Element::Part(part) => self.start(part),
                Element::QualifiedAttr(_) => Start::Literal("#"),
                Element::StrippedType(..) => Start::Literal("<"),
                Element::FunctionType(..) => Start::Literal("("),
                Element::AttrDict { keyword: true } => Start::Literal("attributes"),
                Element::AttrDict { keyword: false } => Start::Literal("{"),
                Element::PropDict => Start::Literal("<"),
                _ => Start::Unknown,
            };
            opening.push(last);
            break;
        }
        opening
    }

    fn start(&self, part: Part) -> Start {
        match part {
            Part::Operands(_) => Start::Operand,
            Part::Types(_) => Start::Type,
            Part::Attr(index) => Start::Attr(index),
            Part::Region(_) | Part::AllRegions => Start::Literal("{"),
            Part::Successor(_) | Part::AllSuccessors => Start::Literal("^"),
            _ => Start::Unknown,
        }
    }

    /// Where two openings first tell their owners apart. `None` if they may not.
    fn first_difference(&self, own: &[Start], other: &[Start]) -> Option<usize> {
        let differ = |(&own, &other): (&Start, &Start)| {
            !self.overlap(own, other) && !self.overlap(other, own)
        };
        let differs_at = own.iter().zip(other).position(differ);
        differs_at.or_else(|| (own.len() > other.len()).then_some(other.len()))
    }

    /// Whether text that starts as `first` may also be read as `second`.
    fn overlap(&self, first: Start, second: Start) -> bool {
        let form = |index: usize| self.def.attrs[index].constraint.form();
        match (first, second) {
            // A directive may print anything, so it gets the benefit of the doubt.
            (Start::Unknown, _) | (_, Start::Unknown) => false,
            (Start::Type, Start::Literal("(")) => true,
            (Start::Attr(own), Start::Attr(other)) => match (form(own), form(other)) {
                (AttrForm::Any, AttrForm::Enum(_) | AttrForm::Case(..) | AttrForm::Kind(_)) => {
                    false
                }
                (AttrForm::Any, _) | (AttrForm::Number(_), AttrForm::Number(_)) => true,
                (own, other) => own == other,
            },
            (Start::Attr(index), Start::Literal(literal)) => match form(index) {
                AttrForm::Any => literal == "{" && self.accepts(index, Dictionary::EMPTY),
                AttrForm::Array(_) | AttrForm::DenseArray(_) | AttrForm::List(_) => literal == "[",
                _ => false,
            },
            _ => first == second,
        }
    }

    fn accepts(&self, index: usize, attr: impl Into<ir_attrs::Attr>) -> bool {
        self.def.attrs[index].constraint.accepts(self.ctx, attr.into())
    }

    /// Whether the attribute may be a string or a dialect's, after which a `:` gives its type.
    fn may_take_type(&self, index: usize, is_qualified: bool) -> bool {
        match self.def.attrs[index].constraint.form() {
            AttrForm::Any => self.accepts(index, self.ctx.name("")),
            AttrForm::Kind(_) | AttrForm::Enum(_) => is_qualified,
            _ => false,
        }
    }
}

fn unreadable(reason: &str) -> Error {
    Error::invalid(format!("its format would print what it cannot read: {reason}"))
}
