//! The four attributes that are lists of entries.

use ir_attrs::{
    Attr, ChildMap, Context, DialectAttr, Entity, Error, Parser, Printer, Result, Type,
};
use rustc_hash::FxHashSet;

use crate::{Entry, Key, Spec};

macro_rules! list_attr {
    ($(#[$meta:meta])* $list:ident = $name:literal, parse: $parse:ident, verify: $verify:ident) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $list(Box<[Entry]>);

        impl $list {
            /// A list of these entries. They are checked when it is interned.
            pub fn new(entries: impl IntoIterator<Item = Entry>) -> Self {
                Self(entries.into_iter().collect())
            }

            /// The entries, in order.
            #[doc(alias = "getEntries")]
            pub fn entries(&self) -> &[Entry] {
                &self.0
            }

            /// The value under `key`.
            #[doc(alias = "query")]
            pub fn get(&self, key: impl Into<Key>) -> Option<Attr> {
                super::lookup::find(&self.0, key.into())
            }
        }

        impl DialectAttr for $list {
            const NAME: &'static str = $name;

            fn parse(parser: &mut Parser<'_>) -> Result<Self> {
                $parse(parser).map(Self::new)
            }

            fn print(&self, printer: &mut Printer<'_>) {
                print_entries(printer, &self.0);
            }

            fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
                self.0.iter().for_each(|entry| entry.for_each_child(visit));
            }

            fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
                self.0.iter().map(|entry| entry.map_children(map)).collect::<Result<_>>().map(Self)
            }

            fn verify(&self, ctx: &Context) -> Result<()> {
                verify_distinct(ctx, &self.0)?;
                $verify(ctx, &self.0)
            }
        }
    };
}

list_attr! {
    /// `#dlti.dl_spec<index = 32, "dlti.endianness" = "big">`: the layout of a scope.
    #[doc(alias = "DataLayoutSpecAttr")]
    LayoutSpec = "dlti.dl_spec", parse: parse_layout_entries, verify: verify_names
}

list_attr! {
    /// `#dlti.map<"cache" = #dlti.map<"L1" = 65536>>`: any facts, by string or type.
    #[doc(alias = "MapAttr")]
    Map = "dlti.map", parse: parse_entries, verify: verify_names
}

list_attr! {
    /// `#dlti.target_device_spec<"vector_width" = 128>`: the properties of one device.
    #[doc(alias = "TargetDeviceSpecAttr")]
    TargetDeviceSpec = "dlti.target_device_spec", parse: parse_entries, verify: verify_device
}

list_attr! {
    /// `#dlti.target_system_spec<"CPU" = #dlti.target_device_spec<..>>`: devices by name.
    #[doc(alias = "TargetSystemSpecAttr")]
    TargetSystemSpec = "dlti.target_system_spec", parse: parse_entries, verify: verify_system
}

impl Spec for LayoutSpec {
    fn entries(&self) -> &[Entry] {
        &self.0
    }
}

fn parse_entries(parser: &mut Parser<'_>) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    if parser.is_at("<") {
        parser.list("<", ">", |parser| parse_entry(parser).map(|entry| entries.push(entry)))?;
    }
    Ok(entries)
}

fn parse_entry(parser: &mut Parser<'_>) -> Result<Entry> {
    if let Some(key) = Key::optional(parser)? {
        parser.expect("=")?;
        return Ok(Entry { key, value: parser.attr()? });
    }
    let start = parser.offset();
    let entry =
        if parser.peek() == b'#' { parser.attr()?.downcast(parser.context()) } else { None };
    entry
        .copied()
        .ok_or_else(|| parser.error_at(start, "expected `key = value` or a `#dlti.dl_entry`"))
}

fn parse_layout_entries(parser: &mut Parser<'_>) -> Result<Vec<Entry>> {
    let mut entries = parse_entries(parser)?;
    if parser.options().legacy_syntax {
        for entry in entries.iter_mut().filter(|entry| entry.key.as_type().is_some()) {
            entry.value = widened(parser.context(), entry.value)?;
        }
        // Typed pointers that were different keys may now be one.
        let mut seen = FxHashSet::default();
        entries.retain(|&entry| entry.key.as_type().is_none() || seen.insert(entry));
    }
    Ok(entries)
}

/// Layouts used to be given as up to four `i32`.
fn widened(ctx: &Context, value: Attr) -> Result<Attr> {
    match value.as_dense_elements(ctx).and(value.as_elements(ctx)) {
        Some(old) if old.element_type() == Type::I32 && old.len() <= 4 => {
            old.map(Type::I64, |number: u32| u64::from(number))
        }
        _ => Ok(value),
    }
}

fn print_entries(printer: &mut Printer<'_>, entries: &[Entry]) {
    printer.text("<");
    for (position, entry) in entries.iter().enumerate() {
        entry.key.print(printer.text(if position == 0 { "" } else { ", " }));
        printer.text(" = ").attr(entry.value);
    }
    printer.text(">");
}

fn verify_each(
    ctx: &Context,
    entries: &[Entry],
    fault: &str,
    mut is_valid: impl FnMut(&Entry) -> bool,
) -> Result<()> {
    entries
        .iter()
        .find(|entry| !is_valid(entry))
        .map_or(Ok(()), |entry| Err(entry.error(ctx, fault)))
}

pub(crate) fn verify_distinct(ctx: &Context, entries: &[Entry]) -> Result<()> {
    let mut keys = FxHashSet::default();
    verify_each(ctx, entries, "repeats an earlier key", |entry| keys.insert(entry.key))
}

fn verify_names(ctx: &Context, entries: &[Entry]) -> Result<()> {
    let empty = Key::Name(ctx.name(""));
    verify_each(ctx, entries, "has an empty key", |entry| entry.key != empty)
}

fn verify_string_keys(ctx: &Context, entries: &[Entry]) -> Result<()> {
    if entries.is_empty() {
        return Err(Error::invalid("a device or system spec needs at least one entry"));
    }
    verify_each(ctx, entries, "needs a string as its key", |entry| entry.key.as_name().is_some())
}

fn verify_device(ctx: &Context, entries: &[Entry]) -> Result<()> {
    verify_string_keys(ctx, entries)?;
    verify_names(ctx, entries)
}

fn verify_system(ctx: &Context, entries: &[Entry]) -> Result<()> {
    verify_string_keys(ctx, entries)?;
    let is_device = |entry: &Entry| entry.value.downcast::<TargetDeviceSpec>(ctx).is_some();
    verify_each(ctx, entries, "must be a `#dlti.target_device_spec`", is_device)
}
