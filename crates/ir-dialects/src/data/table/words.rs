//! The words of one field, and the small values that they spell.

use std::str::FromStr;

use ir_attrs::{AttrKind, Container, Context, Quoting, Signedness, Type, TypeKind};
use ir_ops::def::{Arity, Aspect, Blocks, Effect, Measure, Predicate, Quality, Step};

use super::{keep, keep_all, unknown};

pub(super) struct Words(&'static str);

impl Iterator for Words {
    type Item = &'static str;

    fn next(&mut self) -> Option<&'static str> {
        (!self.0.is_empty()).then(|| self.word())
    }
}

/// Methods that read a variant of an enum by its name.
macro_rules! variants {
    ($($method:ident -> $type:ident { $($variant:ident)* })*) => {$(
        pub(super) fn $method(&mut self) -> $type {
            match self.word() {
                $(stringify!($variant) => $type::$variant,)*
                other => unknown(other),
            }
        }
    )*};
}

impl Words {
    pub(super) fn new(field: &'static str) -> Self {
        Self(field)
    }

    pub(super) fn word(&mut self) -> &'static str {
        let word;
        (word, self.0) = self.0.split_once(' ').unwrap_or((self.0, ""));
        word
    }

    /// What is left, with its spaces.
    pub(super) fn rest(self) -> &'static str {
        self.0
    }

    pub(super) fn number<T: FromStr>(&mut self) -> T {
        let word = self.word();
        word.parse().unwrap_or_else(|_| unknown(word))
    }

    /// The shared line whose number is next.
    pub(super) fn pick<T: Copy>(&mut self, shared: &[T]) -> T {
        shared[self.number::<usize>()]
    }

    /// A type that needs no particular context.
    pub(super) fn scalar(&mut self, ctx: &Context) -> Type {
        let word = self.word();
        ctx.parse_type(word).unwrap_or_else(|_| unknown(word))
    }

    /// A name, with a `?` or `*` after it if it is not of exactly one.
    pub(super) fn counted(&mut self) -> (&'static str, Arity) {
        let word = self.word();
        match word.split_at(word.len() - 1) {
            (name, "?") => (name, Arity::Optional),
            (name, "*") => (name, Arity::Variadic),
            _ => (word, Arity::One),
        }
    }

    /// Items up to a `;` or the end of the field.
    pub(super) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> &'static [T] {
        let mut items = Vec::new();
        while !self.0.is_empty() && !self.0.starts_with(';') {
            items.push(item(self));
        }
        self.word();
        keep_all(items)
    }

    variants! {
        aspect -> Aspect { Shape Rank ElementCount }
        blocks -> Blocks { Any One AtMostOne }
        container -> Container { Vector MemRef Complex }
        effect -> Effect { Allocate Free Read Write }
        quoting -> Quoting { Never IfNeeded IfSeveralBits }
        signedness -> Signedness { Signless Signed Unsigned }
        quality -> Quality {
            Shape Rank StaticShape ScalableSize Strides Elements FlatReference PowerOfTwo
        }
        type_kind -> TypeKind { Integer Float Complex Tuple Function Vector Tensor MemRef }
        attr_kind -> AttrKind {
            Unit Integer Float String Type Array DenseArray Dictionary SymbolRef AffineMap
            IntegerSet Strided Dense Sparse Resource Distinct Location
        }
    }

    pub(super) fn predicate(&mut self, ctx: &Context) -> Predicate {
        match self.word() {
            "All" => Predicate::All(self.list(|words| words.predicate(ctx))),
            "Any" => Predicate::Any(self.list(|words| words.predicate(ctx))),
            "Not" => Predicate::Not(keep(self.predicate(ctx))),
            "On" => Predicate::On(self.step(ctx), keep(self.predicate(ctx))),
            "Each" => Predicate::Each(keep(self.predicate(ctx))),
            "Is" => Predicate::Is(self.scalar(ctx)),
            "IsType" => Predicate::IsType(self.type_kind()),
            "IsAttr" => Predicate::IsAttr(self.attr_kind()),
            "IsKind" => Predicate::IsKind(self.word()),
            "IsInteger" => Predicate::IsInteger(self.signedness()),
            "Has" => Predicate::Has(self.quality()),
            "Within" => Predicate::Within(self.measure(), self.number(), self.number()),
            "OneOf" => Predicate::OneOf(self.measure(), self.list(Self::number)),
            other => unknown(other),
        }
    }

    pub(super) fn step(&mut self, ctx: &Context) -> Step {
        match self.word() {
            "Element" => Step::Element,
            "ElementOrSelf" => Step::ElementOrSelf,
            "WithElement" => Step::WithElement(self.scalar(ctx)),
            "Type" => Step::Type,
            "HeldType" => Step::HeldType,
            "Parameter" => Step::Parameter(self.word()),
            other => unknown(other),
        }
    }

    fn measure(&mut self) -> Measure {
        match self.word() {
            "Width" => Measure::Width,
            "Rank" => Measure::Rank,
            "Size" => Measure::Size(self.number()),
            "ElementCount" => Measure::ElementCount,
            "Value" => Measure::Value,
            "Length" => Measure::Length,
            "Parameter" => Measure::Parameter(self.word()),
            other => unknown(other),
        }
    }
}
