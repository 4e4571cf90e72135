//! A predicate in words.

use ir_attrs::{AttrKind, Context, Signedness, TypeKind};
use ir_ops::def::{Measure, Predicate, Quality, Step};

/// Words for `predicate` that complete "must be", such as "a vector of `f16`, with 2 or 4 elements".
pub(crate) fn describe(ctx: &Context, predicate: &Predicate) -> String {
    match *predicate {
        Predicate::All([]) => "anything".to_owned(),
        Predicate::Any([]) => "nothing".to_owned(),
        Predicate::Any(choices) => {
            choice(choices.iter().map(|choice| describe(ctx, choice)).collect())
        }
        Predicate::All(parts) => conjunction(ctx, parts),
        Predicate::Not(inner) if is_noun(inner) => format!("anything but {}", describe(ctx, inner)),
        Predicate::Is(ty) => format!("`{}`", ty.display(ctx)),
        Predicate::IsType(kind) => type_noun(kind).to_owned(),
        Predicate::IsAttr(kind) => attr_noun(kind).to_owned(),
        Predicate::IsKind(name) => format!("a `{name}`"),
        Predicate::IsInteger(Signedness::Signless) => "a signless integer".to_owned(),
        Predicate::IsInteger(Signedness::Signed) => "a signed integer".to_owned(),
        Predicate::IsInteger(Signedness::Unsigned) => "an unsigned integer".to_owned(),
        _ => conjunction(ctx, std::slice::from_ref(predicate)),
    }
}

fn is_noun(predicate: &Predicate) -> bool {
    use Predicate::{All, Any, Is, IsAttr, IsInteger, IsKind, IsType};
    match predicate {
        Is(_) | IsType(_) | IsAttr(_) | IsKind(_) | IsInteger(_) => true,
        Any(choices) => choices.iter().all(is_noun),
        All(parts) => parts.iter().any(is_noun),
        _ => false,
    }
}

/// The nouns, and then what is said of them.
fn conjunction(ctx: &Context, parts: &[Predicate]) -> String {
    let (nouns, mut details): (Vec<&Predicate>, Vec<&Predicate>) =
        parts.iter().partition(|part| is_noun(part));
    details.sort_by_key(|it| !matches!(it, Predicate::On(Step::Element, _)));
    let nouns: Vec<_> = nouns.into_iter().map(|noun| describe(ctx, noun)).collect();
    let noun =
        if nouns.is_empty() { vague_noun(parts).to_owned() } else { nouns.join(" that is ") };
    let details: Vec<_> = details.into_iter().map(|it| detail(ctx, it)).collect();
    format!("{noun} {}", details.join(" and ")).trim_end().to_owned()
}

fn vague_noun(parts: &[Predicate]) -> &'static str {
    match parts.first() {
        Some(Predicate::On(Step::HeldType, _)) => "a type attribute",
        Some(Predicate::Within(Measure::Value, ..) | Predicate::OneOf(Measure::Value, _)) => {
            "an integer"
        }
        _ => "something",
    }
}

fn detail(ctx: &Context, predicate: &Predicate) -> String {
    let enclosed = |inner: &Predicate| match inner {
        Predicate::Any([_, _, ..]) => format!("({})", describe(ctx, inner)),
        _ => describe(ctx, inner),
    };
    match *predicate {
        Predicate::On(Step::Element | Step::ElementOrSelf, inner) => {
            format!("of {}", enclosed(inner))
        }
        Predicate::On(Step::Type, inner) => format!("whose type is {}", enclosed(inner)),
        Predicate::On(Step::Parameter(name), inner) => {
            format!("whose `{name}` is {}", enclosed(inner))
        }
        Predicate::On(Step::HeldType, inner) => format!("that names {}", enclosed(inner)),
        Predicate::On(_, inner) => format!("that stands for {}", enclosed(inner)),
        Predicate::Each(inner) => format!("with each item {}", enclosed(inner)),
        Predicate::Has(quality) => format!("with {}", quality_noun(quality)),
        Predicate::Not(&Predicate::Has(quality)) => format!("without {}", quality_noun(quality)),
        Predicate::Not(inner) => format!("that is not {}", enclosed(inner)),
        Predicate::OneOf(measure, values) => {
            measured(measure, &choice(values.iter().map(i64::to_string).collect()))
        }
        Predicate::Within(measure, low, i64::MAX) => measured(measure, &format!("at least {low}")),
        Predicate::Within(measure, i64::MIN, high) => measured(measure, &format!("at most {high}")),
        Predicate::Within(measure, low, high) => measured(measure, &format!("{low} to {high}")),
        Predicate::Any(choices) => {
            format!("({})", choice(choices.iter().map(|it| detail(ctx, it)).collect()))
        }
        Predicate::All(parts) => {
            parts.iter().map(|it| detail(ctx, it)).collect::<Vec<_>>().join(" and ")
        }
        Predicate::TypeTest(_) | Predicate::AttrTest(_) => "that passes a test".to_owned(),
        _ if is_noun(predicate) => format!("that is {}", describe(ctx, predicate)),
        _ => String::new(),
    }
}

fn measured(measure: Measure, amount: &str) -> String {
    match measure {
        Measure::Width => format!("of {amount} bits"),
        Measure::Rank => format!("of rank {amount}"),
        Measure::Size(index) => format!("with size {amount} in dimension {index}"),
        Measure::ElementCount => format!("with {amount} elements"),
        Measure::Length => format!("with {amount} items"),
        Measure::Parameter(name) => format!("whose `{name}` is {amount}"),
        _ => format!("whose value is {amount}"),
    }
}

fn choice(mut options: Vec<String>) -> String {
    let last = options.pop().unwrap_or_default();
    let is_wordy = options.iter().any(|option| option.contains(" or "));
    match options.join(if is_wordy { "; " } else { ", " }) {
        others if others.is_empty() => last,
        others => format!("{others}{} or {last}", if is_wordy { ";" } else { "" }),
    }
}

fn quality_noun(quality: Quality) -> &'static str {
    match quality {
        Quality::Shape => "a shape",
        Quality::Rank => "a rank",
        Quality::StaticShape => "a static shape",
        Quality::ScalableSize => "a scalable size",
        Quality::Strides => "strides",
        Quality::Elements => "elements",
        Quality::FlatReference => "a symbol's plain name",
        _ => "a power of two as its value",
    }
}

fn type_noun(kind: TypeKind) -> &'static str {
    match kind {
        TypeKind::Integer => "an integer",
        TypeKind::Float => "a float",
        TypeKind::Complex => "a complex type",
        TypeKind::Tuple => "a tuple",
        TypeKind::Function => "a function type",
        TypeKind::Vector => "a vector",
        TypeKind::Tensor => "a tensor",
        TypeKind::MemRef => "a memref",
        _ => "a type",
    }
}

fn attr_noun(kind: AttrKind) -> &'static str {
    match kind {
        AttrKind::Unit => "`unit`",
        AttrKind::Integer => "an integer",
        AttrKind::Float => "a float",
        AttrKind::String => "a string",
        AttrKind::Type => "a type",
        AttrKind::Array => "an array",
        AttrKind::DenseArray => "an `array<..>`",
        AttrKind::Dictionary => "a dictionary",
        AttrKind::SymbolRef => "a symbol reference",
        AttrKind::AffineMap => "an affine map",
        AttrKind::IntegerSet => "an integer set",
        AttrKind::Strided => "a strided layout",
        AttrKind::Dense => "a dense constant",
        AttrKind::Sparse => "a sparse constant",
        AttrKind::Resource => "a resource",
        AttrKind::Location => "a location",
        _ => "an attribute",
    }
}
