//! Decodes a dialect's table, which `cargo xtask codegen` writes.
//!
//! A line is fields with tabs between them, and a field is words with spaces between them. The
//! first four sorts of line come first, and later ones name them by their number among their sort.
//!
//! | First field | Then |
//! |---|---|
//! | `enum` | its name; `plain`, or how a bit set is spelled and its separator; each case |
//! | `type` | a predicate; its description; optionally `built` and `stripped` |
//! | `attr` | a form; a predicate; its description |
//! | `traits` | the names of a set of traits |
//! | `kind` | its name; each `param`, with its `default` and what it `meets`; options; the `format` |
//! | `text` | the name of a kind that is kept as text |
//! | `op` | its name; its traits; a field for each part and rule; the `format` |
//! | `closed` | `all`, `types` or `none`: of which kinds the table has all. It is the last line |
//!
//! A predicate is in prefix notation, where `;` ends a list.
//!
//! Tables are compiled in, and a test decodes each, so a fault in one is a panic. What is decoded
//! lasts as long as they do, and each is decoded once.

mod kinds;
mod ops;
mod words;

use ir_attrs::{Context, Enumeration, KindTable};
use ir_ops::def::{AttrConstraint, AttrForm, OpDef, Traits, TypeConstraint};
use words::Words;

/// A table's shared lines, decoded, and the rest of its text.
pub(super) struct Table {
    shared: Shared,
    rest: &'static str,
}

#[derive(Default)]
struct Shared {
    enums: Vec<&'static Enumeration>,
    types: Vec<&'static TypeConstraint>,
    attrs: Vec<&'static AttrConstraint>,
    traits: Vec<Traits>,
}

type Fields = std::str::Split<'static, char>;

impl Table {
    pub(super) fn new(mut text: &'static str) -> Self {
        let (ctx, mut shared) = (Context::new(), Shared::default());
        while let Some((line, rest)) = text.split_once('\n') {
            let mut fields = line.split('\t');
            match next(&mut fields) {
                "enum" => shared.enums.push(keep(enumeration(fields))),
                "type" => shared.types.push(keep(type_constraint(&ctx, fields))),
                "attr" => shared.attrs.push(keep(shared.attr_constraint(&ctx, fields))),
                "traits" => {
                    let names = Words::new(next(&mut fields));
                    shared.traits.push(names.filter_map(Traits::from_name).collect());
                }
                comment if comment.starts_with("//") => {}
                _ => break,
            }
            text = rest;
        }
        Self { shared, rest: text }
    }

    pub(super) fn ops(&self) -> Vec<OpDef> {
        let ctx = Context::new();
        self.lines("op\t").map(|fields| self.shared.op(&ctx, fields)).collect()
    }

    pub(super) fn kinds(&self) -> KindTable {
        let (ctx, mut kinds) = (Context::new(), KindTable::default());
        self.lines("kind\t").for_each(|fields| kinds.define(self.shared.kind(&ctx, fields)));
        for mut fields in self.lines("text\t") {
            match next(&mut fields).split_at(1) {
                ("!", name) => kinds.define_opaque_type(name),
                (_, name) => kinds.define_opaque_attr(name),
            }
        }
        kinds
    }

    fn lines(&self, start: &'static str) -> impl Iterator<Item = Fields> {
        self.rest.lines().filter_map(move |line| Some(line.strip_prefix(start)?.split('\t')))
    }
}

fn enumeration(mut fields: Fields) -> Enumeration {
    let (name, mut sort) = (next(&mut fields), Words::new(next(&mut fields)));
    let cases = fields.map(Words::new).map(|mut case| (case.number(), case.rest()));
    let cases = cases.map(|(number, spelling)| (spelling, number));
    let made = match sort.word() {
        "plain" => Enumeration::new(name, cases),
        "every" => Enumeration::flags(name, cases, sort.rest()).map(|it| it.listing_every_match()),
        _ => Enumeration::flags(name, cases, sort.rest()),
    };
    made.expect("a table's enums are sound")
}

fn type_constraint(ctx: &Context, mut fields: Fields) -> TypeConstraint {
    let predicate = Words::new(next(&mut fields)).predicate(ctx);
    let constraint = TypeConstraint::of(next(&mut fields), predicate);
    fields.map(Words::new).fold(constraint, |constraint, mut option| match option.word() {
        "built" => constraint.built_as(option.rest()),
        _ => constraint.stripped_of(option.rest()),
    })
}

impl Shared {
    fn attr_constraint(&self, ctx: &Context, mut fields: Fields) -> AttrConstraint {
        let mut words = Words::new(next(&mut fields));
        let form = match words.word() {
            "Any" => AttrForm::Any,
            "String" => AttrForm::String,
            "SymbolName" => AttrForm::SymbolName,
            "SymbolRef" => AttrForm::SymbolRef,
            "Unit" => AttrForm::Unit,
            "UnitProperty" => AttrForm::UnitProperty,
            "Number" => AttrForm::Number(words.scalar(ctx)),
            "DenseArray" => AttrForm::DenseArray(words.scalar(ctx)),
            "Kind" => AttrForm::Kind(words.word()),
            "Case" => AttrForm::Case(words.scalar(ctx), words.pick(&self.enums), words.quoting()),
            "Array" => AttrForm::Array(words.pick(&self.attrs)),
            "List" => AttrForm::List(words.pick(&self.attrs)),
            "Maybe" => AttrForm::Maybe(words.pick(&self.attrs)),
            "Named" => AttrForm::Named(words.word(), words.pick(&self.attrs)),
            other => unknown(other),
        };
        let predicate = Words::new(next(&mut fields)).predicate(ctx);
        AttrConstraint::of(next(&mut fields), predicate).with_form(form)
    }
}

fn next(fields: &mut Fields) -> &'static str {
    fields.next().unwrap_or_default()
}

fn unknown(word: &str) -> ! {
    panic!("`{word}` has no meaning in a dialect's table")
}

pub(super) fn keep<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub(super) fn keep_all<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}
