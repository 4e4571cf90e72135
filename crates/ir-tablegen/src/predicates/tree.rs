//! A predicate in the making, and its simplest form.

use ir_attrs::{AttrKind, TypeKind};
use ir_ops::def::{Measure, Predicate, Quality, Step};

use crate::keep;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tree {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    On(Step, Box<Self>),
    Each(Box<Self>),
    OneOf(Measure, Vec<i64>),
    Leaf(Predicate),
    /// Only C++ can tell.
    Unknown,
}

use Tree::{All, Any, Each, Leaf, Not, On, OneOf, Unknown};

impl Tree {
    pub(crate) const TRUE: Self = All(Vec::new());
    const FALSE: Self = Any(Vec::new());

    /// This, on what `path` leads to.
    pub(crate) fn at(self, path: &[Step]) -> Self {
        path.iter().rfold(self, |inner, &step| On(step, Box::new(inner)))
    }

    pub(crate) fn negated(self) -> Self {
        Not(Box::new(self))
    }

    pub(crate) fn is_whole(&self) -> bool {
        match self {
            All(parts) | Any(parts) => parts.iter().all(Self::is_whole),
            Not(inner) | On(_, inner) | Each(inner) => inner.is_whole(),
            OneOf(..) | Leaf(_) => true,
            Unknown => false,
        }
    }

    pub(crate) fn is_whole_but_for_items(&self) -> bool {
        match self {
            All(parts) => parts.iter().all(Self::is_whole_but_for_items),
            other => matches!(other, Each(_)) || other.is_whole(),
        }
    }

    /// The same condition in a normal form. What is unknown gets the value that lets most pass,
    /// which is `doubt`.
    pub(crate) fn simplified(self, doubt: bool) -> Self {
        let each =
            |parts: Vec<Self>| parts.into_iter().map(|part| part.simplified(doubt)).collect();
        match self {
            Unknown if doubt => Self::TRUE,
            Unknown => Self::FALSE,
            All(parts) => all(each(parts)),
            Any(parts) => any(each(parts)),
            Not(inner) => match inner.simplified(!doubt) {
                Not(twice) => *twice,
                inner if inner == Self::TRUE => Self::FALSE,
                inner if inner == Self::FALSE => Self::TRUE,
                inner => inner.negated(),
            },
            On(step, inner) => match inner.simplified(doubt) {
                inner if inner == Self::TRUE && step == Step::HeldType => {
                    Leaf(Predicate::IsAttr(AttrKind::Type))
                }
                // TableGen makes sure that a part is there before it asks about it.
                inner if inner == Self::TRUE && step != Step::Type => Self::TRUE,
                inner => inner.at(&[step]),
            },
            Each(inner) => Each(Box::new(inner.simplified(doubt))),
            leaf => leaf,
        }
    }

    /// The conditions that must all hold.
    pub(crate) fn into_parts(self) -> Vec<Self> {
        match self {
            All(parts) => parts,
            other => vec![other],
        }
    }

    pub(crate) fn finish(self) -> Predicate {
        let each = |parts: Vec<Self>| keep::list(parts.into_iter().map(Self::finish));
        match self {
            All(parts) => Predicate::All(each(parts)),
            Any(parts) => Predicate::Any(each(parts)),
            Not(inner) => Predicate::Not(keep::value(inner.finish())),
            On(step, inner) => Predicate::On(step, keep::value(inner.finish())),
            Each(inner) => Predicate::Each(keep::value(inner.finish())),
            OneOf(measure, values) => Predicate::OneOf(measure, keep::list(values)),
            Leaf(leaf) => leaf,
            Unknown => Predicate::TRUE,
        }
    }

    /// Cheap tests come first, and the kind of a thing before its details.
    fn order(&self) -> u8 {
        match self {
            Leaf(Predicate::Is(_)) => 0,
            Leaf(Predicate::IsType(_) | Predicate::IsAttr(_)) => 1,
            Leaf(Predicate::IsInteger(_) | Predicate::IsKind(_)) => 2,
            Leaf(Predicate::Has(_)) => 3,
            Not(_) => 4,
            Any(_) => 5,
            Leaf(_) | OneOf(..) => 6,
            All(_) => 7,
            On(..) | Each(_) | Unknown => 8,
        }
    }

    /// Whether `other` adds nothing to this. Both hold for no dialect's type, or else both may.
    fn implies(&self, other: &Self) -> bool {
        use Predicate::{Has, Is, IsAttr, IsType, Within};
        match (self, other) {
            (
                Leaf(IsType(TypeKind::Vector | TypeKind::Tensor | TypeKind::MemRef)),
                Leaf(Has(Quality::Shape)),
            ) => true,
            (
                Leaf(
                    IsType(TypeKind::Vector)
                    | Has(Quality::StaticShape | Quality::Strides)
                    | Within(Measure::Rank, ..),
                )
                | OneOf(Measure::Rank, _),
                Leaf(Has(Quality::Rank)),
            ) => true,
            (On(Step::HeldType, _), Leaf(IsAttr(AttrKind::Type))) => true,
            (Each(_), Leaf(IsAttr(AttrKind::Array))) => true,
            (Leaf(Is(ty)), Leaf(IsType(kind))) => ty.kind() == *kind,
            (Leaf(_), Any(choices)) => choices.iter().any(|it| it == self || self.implies(it)),
            _ => false,
        }
    }
}

pub(crate) fn all(parts: Vec<Tree>) -> Tree {
    let parts: Vec<_> = parts.into_iter().flat_map(Tree::into_parts).collect();
    if parts.contains(&Tree::FALSE) {
        return Tree::FALSE;
    }
    let parts = merged(parts, |first, second| match (first, second) {
        (On(step, a), On(other, b)) if step == other => {
            Some(all(vec![*a.clone(), *b.clone()]).at(&[*step]))
        }
        (&Leaf(Predicate::Within(measure, a, b)), &Leaf(Predicate::Within(other, c, d)))
            if measure == other =>
        {
            Some(Leaf(Predicate::Within(measure, a.max(c), b.min(d))))
        }
        _ => None,
    });
    let is_needed = |part: &&Tree| !parts.iter().any(|other| other.implies(part));
    joined(parts.iter().filter(is_needed).cloned().collect(), All)
}

fn any(parts: Vec<Tree>) -> Tree {
    let choices = |part| match part {
        Any(choices) => choices,
        other => vec![other],
    };
    let parts: Vec<_> = parts.into_iter().flat_map(choices).collect();
    if parts.contains(&Tree::TRUE) {
        return Tree::TRUE;
    }
    joined(merged(parts, either), Any)
}

/// One tree for two choices that differ in only one respect.
fn either(first: &Tree, second: &Tree) -> Option<Tree> {
    match (first, second) {
        (OneOf(measure, a), OneOf(other, b)) if measure == other => {
            let mut values = [&a[..], b].concat();
            values.sort_unstable();
            values.dedup();
            Some(OneOf(*measure, values))
        }
        (On(step, a), On(other, b)) if step == other => {
            Some(any(vec![*a.clone(), *b.clone()]).at(&[*step]))
        }
        (All(a), All(b)) if a.len() == b.len() => {
            let mut differing = (0..a.len()).filter(|&index| a[index] != b[index]);
            let index = differing.next().filter(|_| differing.next().is_none())?;
            let mut parts = a.clone();
            parts[index] = match (&a[index], &b[index]) {
                (Leaf(Predicate::IsType(_)), Leaf(Predicate::IsType(_))) => {
                    Any(vec![a[index].clone(), b[index].clone()])
                }
                (first, second) => either(first, second)?,
            };
            Some(All(parts))
        }
        _ => None,
    }
}

/// The parts without repeats, and with each pair that `merge` can join as one.
fn merged(parts: Vec<Tree>, merge: impl Fn(&Tree, &Tree) -> Option<Tree>) -> Vec<Tree> {
    let mut kept: Vec<Tree> = Vec::new();
    for part in parts {
        if kept.contains(&part) {
            continue;
        }
        match kept.iter().enumerate().find_map(|(index, old)| Some((index, merge(old, &part)?))) {
            Some((index, both)) => kept[index] = both,
            None => kept.push(part),
        }
    }
    kept
}

fn joined(mut parts: Vec<Tree>, join: fn(Vec<Tree>) -> Tree) -> Tree {
    parts.sort_by_key(Tree::order);
    match <[Tree; 1]>::try_from(parts) {
        Ok([only]) => only,
        Err(parts) => join(parts),
    }
}
