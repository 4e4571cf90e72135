//! `AttrDef` and `TypeDef` records as kinds, and `EnumInfo` records as enums.

mod defaults;
mod enums;
mod facts;
mod params;

use std::fmt;

use ir_attrs::{Context, Error, Kind, KindDef, Result};
use rustc_hash::{FxHashMap, FxHashSet};

pub use enums::{enum_case, enum_quoting, enumeration};
pub use facts::{KindFacts, ParamFacts};

use crate::classes::Classes;
use crate::predicates::Subject;
use crate::{Gap, GapKind, KnownClass, Record, Records};

/// The attributes and types of some dialects, ready to be added to a context.
///
/// One that needs C++ is known by name alone: its values are kept as text.
#[derive(Debug, Default)]
pub struct Kinds {
    defined: Vec<KindDef>,
    opaque: Vec<KindName>,
    gaps: Vec<Gap>,
}

/// What MLIR text calls a kind. It displays with its `#` or `!`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindName {
    /// Whether its values are types, and not attributes.
    pub is_type: bool,
    /// `dialect.mnemonic`.
    pub name: String,
}

impl KindName {
    fn of(record: Record<'_>) -> Option<Self> {
        Some(Self { is_type: record.is("TypeDef"), name: kind_name(record)? })
    }

    pub(crate) fn find<'c>(&self, ctx: &'c Context) -> Option<Kind<'c>> {
        if self.is_type { ctx.type_kind(&self.name) } else { ctx.attr_kind(&self.name) }
    }
}

impl fmt::Display for KindName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_type { '!' } else { '#' }, self.name)
    }
}

/// `dialect.mnemonic` for an `AttrDef` or `TypeDef` record that has a mnemonic.
pub fn kind_name(record: Record<'_>) -> Option<String> {
    let (dialect, mnemonic) = (dialect_of(record), record.text("mnemonic"));
    (record.is("AttrOrTypeDef") && !mnemonic.is_empty()).then(|| format!("{dialect}.{mnemonic}"))
}

pub(crate) fn dialect_of(record: Record<'_>) -> &str {
    record.get("dialect").map_or("", |dialect| dialect.text("name"))
}

/// The facts of each kind whose `dialect.mnemonic` is wanted.
pub(crate) fn facts(
    records: &Records,
    known: &[KnownClass],
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Vec<KindFacts>> {
    let (ctx, classes) = (Context::new(), Classes::new(records, known));
    let subject = Subject { ctx: &ctx, classes: &classes, variable: "$_self" };
    let (mut all, mut names) = (Vec::new(), FxHashSet::default());
    for record in records.instances("AttrOrTypeDef") {
        let Some(name) = KindName::of(record).filter(|kind| is_wanted(&kind.name)) else {
            continue;
        };
        if !names.insert(name.clone()) {
            let shown = name.to_string();
            return Err(Error::invalid(format!("`{}` is defined twice", shown.escape_debug())));
        }
        all.push(KindFacts::new(subject, record, name)?);
    }
    Ok(all)
}

impl Kinds {
    /// Translates the kinds whose `dialect.mnemonic` is wanted. One that `ctx` has as a Rust type
    /// is left to that.
    ///
    /// Each call makes constraints that last until the process ends. For many contexts, use
    /// [`Definitions`](crate::Definitions), which makes them once.
    ///
    /// # Errors
    ///
    /// If a definition is faulty, or differs from another of its name, here or in `ctx`.
    pub fn translate(
        ctx: &Context,
        records: &Records,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        Self::from_facts(ctx, facts(records, &[], is_wanted)?)
    }

    pub(crate) fn from_facts(ctx: &Context, mut all: Vec<KindFacts>) -> Result<Self> {
        let mut kinds = Self::default();
        let is_built_in =
            |facts: &mut KindFacts| facts.name.find(ctx).is_some_and(Kind::is_rust_type);
        for facts in all.extract_if(.., is_built_in) {
            kinds.gaps.push(Gap::new(GapKind::BuiltIn, &facts.name.to_string(), ""));
        }
        KindFacts::spread_opacity(&mut all, |held| {
            held.find(ctx).is_some_and(|it| !it.is_opaque())
        });
        all.into_iter().try_for_each(|facts| kinds.add(ctx, facts))?;
        Ok(kinds)
    }

    fn add(&mut self, ctx: &Context, facts: KindFacts) -> Result<()> {
        let (shown, present) = (facts.name.to_string(), facts.name.find(ctx));
        let def = if facts.needs_cpp.is_none() { Some(facts.definition()?) } else { None };
        if present.is_some_and(|old| !old.is_deferred() && old.definition() != def.as_ref()) {
            return Err(Error::invalid(format!("`{shown}` has another definition already")));
        }
        match facts.needs_cpp {
            None => {
                self.defined.extend(def);
                self.gaps.extend(facts.gaps);
            }
            Some(_) if present.is_some_and(|old| !old.is_opaque()) => {
                self.gaps.push(Gap::new(GapKind::BuiltIn, &shown, ""));
            }
            Some(reason) => {
                self.gaps.push(Gap::new(GapKind::Kind, &shown, reason));
                self.opaque.push(facts.name);
            }
        }
        Ok(())
    }

    /// What the definitions leave to C++. Each kind that stays text is here once.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// Adds the kinds to the context that they were translated for.
    ///
    /// # Errors
    ///
    /// If it has gained another definition of one since.
    pub fn define(self, ctx: &mut Context) -> Result<()> {
        self.defined.into_iter().try_for_each(|def| ctx.define_kind(def))?;
        self.opaque.iter().try_for_each(|kind| match kind.is_type {
            true => ctx.define_opaque_type(&kind.name),
            false => ctx.define_opaque_attr(&kind.name),
        })
    }
}

impl KindFacts {
    /// Keeps each kind as text that holds, without its name, one that is text or is missing.
    /// `is_known` tells which can be read besides these.
    pub fn spread_opacity(all: &mut [Self], is_known: impl Fn(&KindName) -> bool) {
        let readable = all.iter().filter(|it| it.needs_cpp.is_none()).map(|it| it.name.clone());
        let readable: FxHashSet<_> = readable.collect();
        let mut holders: FxHashMap<KindName, Vec<usize>> = FxHashMap::default();
        for (index, facts) in all.iter().enumerate() {
            for held in &facts.strips {
                holders.entry(held.clone()).or_default().push(index);
            }
        }
        let stripped = all.iter().flat_map(|facts| &facts.strips);
        let unreadable = stripped.filter(|held| !readable.contains(held) && !is_known(held));
        let mut pending: Vec<_> = unreadable.cloned().collect();
        while let Some(held) = pending.pop() {
            for index in holders.remove(&held).unwrap_or_default() {
                if all[index].needs_cpp.is_none() {
                    all[index].needs_cpp = Some(format!("it holds `{held}`, which is text"));
                    pending.push(all[index].name.clone());
                }
            }
        }
    }
}
