//! Dictionaries and lists of named attributes, against a `BTreeMap`.

use std::collections::BTreeMap;

use ir_attrs::{Attr, Context, NamedAttr, NamedAttrList};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

fn key() -> impl Strategy<Value = Vec<u8>> {
    vec(prop::sample::select(&b"\x00Aab\xFF"[..]), 1..4)
}

#[test]
fn any_order_is_one_handle() {
    let ctx = Context::new();
    let dictionary = ctx.parse_attr("{fn = @f, bar = false, bool = true}").unwrap();
    assert_eq!(Ok(dictionary), ctx.parse_attr("{bool = true, fn = @f, bar = false}"));
    assert_eq!(dictionary.display(&ctx).to_string(), "{bar = false, bool = true, fn = @f}");
}

#[test]
fn a_repeated_name_is_named_even_beside_a_present_dictionary() {
    let ctx = Context::new();
    let [a, b] = ["a", "b"].map(|name| NamedAttr::new(ctx.name(name), Attr::UNIT));
    ctx.dictionary(&[a, b]).unwrap();
    assert!(ctx.dictionary(&[b, b]).unwrap_err().message().contains("`b`"));
}

#[test]
fn a_long_list_is_built_one_entry_at_a_time() {
    // A dictionary for each step would take 80 GB.
    let (ctx, mut list) = (Context::new(), NamedAttrList::new());
    for number in 0..100_000 {
        list.set(&ctx, &format!("key{number}"), Attr::i32(number)).unwrap();
    }
    let before = list.clone();
    assert_eq!(list.remove(&ctx, "key7"), Some(Attr::i32(7)));
    assert_eq!((before.entries(&ctx).len(), list.entries(&ctx).len()), (100_000, 99_999));
    assert_eq!(before.dictionary().get(&ctx, "key7"), Some(Attr::i32(7)));
}

#[test]
fn a_list_refuses_what_its_dictionary_would() {
    let mut limits = ir_attrs::Limits::default();
    (limits.max_depth, limits.max_expanded_size) = (3, 150);
    let (ctx, mut list) = (Context::with_limits(limits), NamedAttrList::new());
    let long = ctx.string_attr("x".repeat(100));
    for key in ["a", "b", "a", "b"] {
        list.set(&ctx, key, long).unwrap();
    }
    let before = list.dictionary();
    for (key, value) in [("c", long), ("", Attr::UNIT), ("a", ctx.parse_attr("[[[1]]]").unwrap())] {
        assert!(list.set(&ctx, key, value).is_err());
        assert_eq!(list.dictionary(), before);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn entries_are_sorted_bytewise(
        shuffled in btree_map(key(), any::<i32>(), 0..40)
            .prop_flat_map(|map| Just(Vec::from_iter(map)).prop_shuffle()),
        probe in key(),
    ) {
        let ctx = Context::new();
        let entry = |(name, value): (&Vec<u8>, &i32)| NamedAttr::new(ctx.name(name), Attr::i32(*value));
        let model = BTreeMap::from_iter(shuffled.clone());
        let given = Vec::from_iter(shuffled.iter().map(|(name, value)| entry((name, value))));
        let sorted = Vec::from_iter(model.iter().map(entry));

        let dictionary = ctx.dictionary(&given)?;
        prop_assert_eq!(dictionary.entries(&ctx), &sorted);
        prop_assert_eq!(ctx.dictionary(&sorted)?, dictionary);
        prop_assert_eq!(ctx.dictionary(&given)?, dictionary);
        for name in model.keys().chain([&probe]) {
            let expected = model.get(name).copied().map(Attr::i32);
            prop_assert_eq!(dictionary.get(&ctx, name), expected);
            prop_assert_eq!(dictionary.get(&ctx, ctx.name(name)), expected);
        }
    }

    #[test]
    fn a_list_changes_as_a_map_does(changes in vec((key(), any::<Option<i32>>()), 0..60)) {
        let ctx = Context::new();
        let (mut list, mut model) = (NamedAttrList::new(), BTreeMap::new());
        for (name, value) in changes {
            match value.map(Attr::i32) {
                Some(value) => prop_assert_eq!(list.set(&ctx, &name, value)?, model.insert(name, value)),
                None => prop_assert_eq!(list.remove(&ctx, &name), model.remove(&name)),
            }
        }
        let expected = model.iter().map(|(name, &value)| NamedAttr::new(ctx.name(name), value));
        prop_assert_eq!(list.entries(&ctx), Vec::from_iter(expected));
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// Two letters make names that share their starts, ends and lengths.
    #[test]
    fn names_that_look_alike_are_sorted_and_found(
        keys in prop::collection::btree_set("(aaaaaaa)?[a\\x00]{1,4}", 0..20),
        sought in prop::collection::vec("(aaaaaaa)?[a\\x00]{0,4}", 30),
    ) {
        let ctx = Context::new();
        let entry = |key: &String| NamedAttr::new(ctx.name(key), ctx.string_attr(key));
        let dictionary = ctx.dictionary(&Vec::from_iter(keys.iter().rev().map(entry))).unwrap();
        prop_assert_eq!(dictionary.entries(&ctx), Vec::from_iter(keys.iter().map(entry)));
        for key in &sought {
            prop_assert_eq!(dictionary.get(&ctx, key), keys.get(key).map(|key| entry(key).value));
        }
    }
}
