//! A user's own spec, scope and type, and how often their hooks run.

use std::cell::RefCell;
use std::collections::BTreeMap;

use dlti::{Alignment, DataLayout, Entry, LayoutType, Property, Scope, Spec, TypeSize, defaults};
use ir_attrs::{Attr, Context, DialectType, ErrorKind, Parser, Printer, Result, Type};

thread_local! {
    static CALLS: RefCell<BTreeMap<String, u32>> = RefCell::default();
}

fn count(hook: impl ToString) {
    CALLS.with_borrow_mut(|calls| *calls.entry(hook.to_string()).or_default() += 1);
}

struct MySpec(Vec<Entry>);

impl Spec for MySpec {
    fn entries(&self) -> &[Entry] {
        &self.0
    }

    fn key(&self, property: Property) -> &str {
        if property == Property::AllocaMemorySpace {
            "mine.alloca_memory_space"
        } else {
            property.key()
        }
    }
}

/// Floats take twice their bits, and globals live where allocas do not.
struct MyScope(Option<MySpec>);

impl Scope for MyScope {
    fn spec(&self) -> Option<&dyn Spec> {
        self.0.as_ref().map(|spec| spec as _)
    }

    fn size_in_bits(
        &self,
        layout: &DataLayout<'_>,
        ty: Type,
        entries: &[Entry],
    ) -> Result<TypeSize> {
        count(format!("scope: bits of {}", ty.display(layout.context())));
        let bits = defaults::size_in_bits(layout, ty, entries)?;
        Ok(bits.checked_mul(if ty.as_float().is_some() { 2 } else { 1 }).unwrap())
    }

    fn alloca_memory_space(&self, _: &Context, entry: Option<Attr>) -> Option<Attr> {
        count("scope: alloca");
        entry
    }

    fn global_memory_space(&self, ctx: &Context, entry: Option<Attr>) -> Option<Attr> {
        count("scope: global");
        entry.or(Some(ctx.i64_attr(1)))
    }

    fn device_property(
        &self,
        ctx: &Context,
        device: &str,
        _: &str,
        _: Option<Attr>,
    ) -> Option<Attr> {
        count("scope: device");
        Some(ctx.string_attr(device))
    }
}

/// `!mine.word`, whose entry is its width. An inner scope may only make it narrower.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Word;

impl DialectType for Word {
    const NAME: &'static str = "mine.word";

    fn parse(_: &mut Parser<'_>) -> Result<Self> {
        Ok(Self)
    }

    fn print(&self, _: &mut Printer<'_>) {}

    fn for_each_child(&self, _: &mut dyn FnMut(ir_attrs::Entity)) {}
}

fn width(ctx: &Context, entries: &[Entry]) -> Option<u64> {
    entries.first().map_or(Some(16), |entry| entry.value.as_u64(ctx))
}

impl LayoutType for Word {
    fn size_in_bits(&self, layout: &DataLayout<'_>, entries: &[Entry]) -> Result<TypeSize> {
        count("type: bits");
        Ok(TypeSize::fixed(width(layout.context(), entries).unwrap()))
    }

    fn abi_alignment(&self, layout: &DataLayout<'_>, _: &[Entry]) -> Result<Alignment> {
        count("type: abi");
        layout.abi_alignment(Type::F32)
    }

    fn verify_entries(&self, ctx: &Context, entries: &[Entry]) -> Result<()> {
        width(ctx, entries).map(drop).ok_or_else(|| entries[0].error(ctx, "must be a width"))
    }

    fn are_compatible(&self, ctx: &Context, outer: &[Entry], inner: &[Entry]) -> bool {
        width(ctx, inner) <= width(ctx, outer)
    }
}

fn context() -> (Context, Type) {
    let mut ctx = Context::new();
    ctx.register_interface::<Word, dyn LayoutType>(|word| word);
    let word = ctx.intern_type(Word).unwrap();
    (ctx, word)
}

#[test]
fn overrides_answer_and_each_hook_runs_once() {
    let (ctx, word) = context();
    let named = |key, value| Entry::new(ctx.name(key), ctx.i64_attr(value));
    let filled = vec![
        Entry::new(word, ctx.i64_attr(36)),
        named("dlti.alloca_memory_space", 9),
        named("mine.alloca_memory_space", 5),
        named("dlti.global_memory_space", 3),
    ];
    let cases = [
        (None, [2, 16], None, 1),
        (Some(vec![]), [2, 16], None, 1),
        (Some(filled), [5, 36], Some(5), 3),
    ];
    for (entries, [size, bits], alloca, global) in cases {
        let scope = MyScope(entries.map(MySpec));
        let layout = DataLayout::from_scopes(&ctx, &[&scope]).unwrap();
        for _ in 0..3 {
            assert_eq!(layout.size(word).unwrap(), size);
            assert_eq!(layout.size_in_bits(word).unwrap(), bits);
            assert_eq!(
                (layout.abi_alignment(word), layout.preferred_alignment(word)),
                (Ok(Alignment::from_bytes(8)), Ok(Alignment::from_bytes(8)))
            );
            assert_eq!(layout.size(Type::F32).unwrap(), 8);
            assert_eq!(layout.size(Type::NONE).unwrap_err().kind(), ErrorKind::Unsupported);
            assert_eq!(layout.alloca_memory_space(), alloca.map(|space| ctx.i64_attr(space)));
            assert_eq!(layout.global_memory_space(), Some(ctx.i64_attr(global)));
            assert_eq!(layout.device_property("GPU", "name"), Some(ctx.string_attr("GPU")));
        }
        let hooks = [
            "scope: alloca",
            "scope: bits of !mine.word",
            "scope: bits of f32",
            "scope: bits of none",
            "scope: device",
            "scope: global",
            "type: abi",
            "type: bits",
        ];
        assert_eq!(CALLS.take(), hooks.map(|hook| (hook.to_owned(), 1)).into());
    }
}

#[test]
fn a_type_checks_its_entries_and_judges_nested_ones() {
    let (ctx, word) = context();
    let scope = |value| MyScope(Some(MySpec(vec![Entry::new(word, value)])));
    let [wide, narrow, bad] = [ctx.i64_attr(64), ctx.i64_attr(8), Attr::UNIT].map(scope);
    let bits = |scopes: &[&dyn Scope]| {
        let bits =
            DataLayout::from_scopes(&ctx, scopes).and_then(|layout| layout.size_in_bits(word));
        bits.map(TypeSize::minimum).map_err(|error| error.to_string())
    };
    assert_eq!(bits(&[&wide, &narrow]), Ok(8));
    assert_eq!(bits(&[&wide, &()]), Ok(64));
    assert!(bits(&[&narrow, &wide]).unwrap_err().contains("do not combine"));
    assert_eq!(bits(&[&bad]).unwrap_err(), "the entry for `!mine.word` must be a width");
}

#[test]
fn only_the_innermost_scope_answers() {
    let (ctx, _) = context();
    let size = |scopes: &[&dyn Scope]| {
        DataLayout::from_scopes(&ctx, scopes).unwrap().size(Type::F32).unwrap()
    };
    assert_eq!(size(&[&(), &MyScope(None)]), 8);
    assert_eq!(size(&[&MyScope(None), &()]), 4);
}

#[test]
fn a_hook_that_asks_its_own_question_gets_an_error() {
    struct Circular;
    impl Scope for Circular {
        fn size_in_bits(&self, layout: &DataLayout<'_>, ty: Type, _: &[Entry]) -> Result<TypeSize> {
            layout.size(ty)
        }
    }
    let ctx = Context::new();
    let error = DataLayout::from_scopes(&ctx, &[&Circular]).unwrap().size(Type::I8).unwrap_err();
    assert_eq!(error.to_string(), "`i8` contains itself, so it has no layout");
}
