//! `AttrDef` and `TypeDef` records as kinds, and `EnumInfo` records as enums.

mod checks;
mod defaults;
mod enums;
mod params;

use ir_attrs::{Container, Context, Error, ErrorKind, Kind, KindDef, Result};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use checks::Checks;
pub use enums::{enum_case, enum_quoting, enumeration};
use params::Classes;

use crate::{Gap, GapKind, Record, Records};

/// The attributes and types of some dialects, ready to be added to a context.
///
/// One that needs C++ is known by name alone: its values are kept as text.
#[derive(Debug)]
pub struct Kinds {
    defined: Vec<KindDef>,
    opaque: Vec<KindName>,
    gaps: Vec<Gap>,
}

/// What MLIR text calls a kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct KindName {
    is_type: bool,
    /// `dialect.mnemonic`.
    name: String,
}

impl KindName {
    fn of(record: Record<'_>) -> Option<Self> {
        Some(Self { is_type: record.is("TypeDef"), name: kind_name(record)? })
    }

    fn find<'c>(&self, ctx: &'c Context) -> Option<Kind<'c>> {
        if self.is_type { ctx.type_kind(&self.name) } else { ctx.attr_kind(&self.name) }
    }

    fn with_sigil(&self) -> String {
        format!("{}{}", if self.is_type { '!' } else { '#' }, self.name)
    }
}

/// `dialect.mnemonic` for an `AttrDef` or `TypeDef` record that has a mnemonic.
pub fn kind_name(record: Record<'_>) -> Option<String> {
    let (dialect, mnemonic) = (dialect_of(record), record.text("mnemonic"));
    (record.is("AttrOrTypeDef") && !mnemonic.is_empty()).then(|| format!("{dialect}.{mnemonic}"))
}

fn dialect_of(record: Record<'_>) -> &str {
    record.get("dialect").map_or("", |dialect| dialect.text("name"))
}

/// One kind as far as its own record tells.
struct Draft {
    name: KindName,
    /// Or else why it needs C++.
    def: Result<KindDef, String>,
    /// The kinds that it writes without their names, and so must be able to read.
    strips: Vec<KindName>,
    gaps: Vec<Gap>,
}

impl Kinds {
    /// Translates the kinds whose `dialect.mnemonic` is wanted. One that `ctx` has as a Rust type is left to that.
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
        Self::with_checks(ctx, records, &Checks::new(records, &[]), is_wanted)
    }

    pub(crate) fn with_checks(
        ctx: &Context,
        records: &Records,
        checks: &Checks,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let classes = Classes::new(records);
        let (mut drafts, mut gaps, mut names) = (Vec::new(), Vec::new(), FxHashSet::default());
        for record in records.instances("AttrOrTypeDef") {
            let wanted = KindName::of(record).filter(|kind| is_wanted(&kind.name));
            let Some(name) = wanted else { continue };
            let shown = name.with_sigil();
            if !names.insert(name.clone()) {
                return Err(Error::invalid(format!("`{}` is defined twice", shown.escape_debug())));
            }
            if name.find(ctx).is_some_and(Kind::is_rust_type) {
                gaps.push(Gap::new(GapKind::BuiltIn, &shown, ""));
            } else {
                drafts.push(Draft::new(record, name, &classes, checks)?);
            }
        }
        spread_opacity(ctx, &mut drafts);
        let mut kinds = Self { defined: Vec::new(), opaque: Vec::new(), gaps };
        drafts.into_iter().try_for_each(|draft| kinds.add(ctx, draft))?;
        Ok(kinds)
    }

    fn add(&mut self, ctx: &Context, draft: Draft) -> Result<()> {
        let shown = draft.name.with_sigil();
        if draft.name.find(ctx).is_some_and(|old| old.definition() != draft.def.as_ref().ok()) {
            return Err(Error::invalid(format!("`{shown}` has another definition already")));
        }
        match draft.def {
            Ok(def) => {
                self.defined.push(def);
                self.gaps.extend(draft.gaps);
            }
            Err(reason) => {
                self.gaps.push(Gap::new(GapKind::Kind, &shown, reason));
                self.opaque.push(draft.name);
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

impl Draft {
    fn new(
        record: Record<'_>,
        name: KindName,
        classes: &Classes<'_>,
        checks: &Checks,
    ) -> Result<Self> {
        // This checks the name, whatever becomes of the rest.
        let empty = KindDef::attr(&name.name, [], "")?;
        let mut draft = Self { name, def: Ok(empty), strips: Vec::new(), gaps: Vec::new() };
        draft.def = match draft.definition(record, classes, checks) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                Err(error.message().rsplit("`: ").next().unwrap_or_default().to_owned())
            }
            def => Ok(def?),
        };
        Ok(draft)
    }

    fn definition(
        &mut self,
        record: Record<'_>,
        classes: &Classes<'_>,
        checks: &Checks,
    ) -> Result<KindDef> {
        let format = record.text("assemblyFormat");
        let has_params = record.dag("parameters").next().is_some();
        if record.flag("hasCustomAssemblyFormat") || has_params && format.is_empty() {
            return Err(needs_cpp("its syntax is written in C++"));
        }
        // Text is what the parser takes for a location or a layout that it does not know.
        if has_trait(record, "IsLocation") || has_trait(record, "MemRefLayoutAttrInterface") {
            return Err(needs_cpp("what it means as a location or a layout is written in C++"));
        }
        let params = params::translate(record, classes, checks, self)?;
        let mut def = match self.name.is_type {
            true => KindDef::ty(&self.name.name, params, format)?,
            false => KindDef::attr(&self.name.name, params, format)?,
        };
        if record.flag("genMnemonicAlias") {
            def = def.with_mnemonic_alias();
        }
        for (interface, container) in [
            ("MemRefElementTypeInterface", Container::MemRef),
            ("VectorElementTypeInterface", Container::Vector),
            ("FloatType", Container::MemRef),
            ("FloatType", Container::Vector),
            ("FloatType", Container::Complex),
        ] {
            if has_trait(record, interface) {
                def = def.as_element_of(container);
            }
        }
        if record.flag("genVerifyDecl") {
            self.note(GapKind::Verifier, "");
        }
        Ok(def)
    }

    fn note(&mut self, kind: GapKind, detail: &str) {
        self.gaps.push(Gap::new(kind, &self.name.with_sigil(), detail));
    }
}

/// Makes each kind opaque that holds an opaque or missing one in the stripped form.
fn spread_opacity(ctx: &Context, drafts: &mut [Draft]) {
    let readable = drafts.iter().filter(|draft| draft.def.is_ok()).map(|draft| draft.name.clone());
    let readable: FxHashSet<_> = readable.collect();
    let mut holders: FxHashMap<KindName, Vec<usize>> = FxHashMap::default();
    for (index, draft) in drafts.iter().enumerate() {
        draft.strips.iter().for_each(|held| holders.entry(held.clone()).or_default().push(index));
    }
    let is_unreadable =
        |held: &&KindName| !readable.contains(held) && held.find(ctx).is_none_or(Kind::is_opaque);
    let stripped = drafts.iter().flat_map(|draft| &draft.strips);
    let mut pending: Vec<_> = stripped.filter(is_unreadable).cloned().collect();
    while let Some(held) = pending.pop() {
        for index in holders.remove(&held).unwrap_or_default() {
            if drafts[index].def.is_ok() {
                drafts[index].def = Err(format!("it holds `{}`, which is text", held.with_sigil()));
                pending.push(drafts[index].name.clone());
            }
        }
    }
}

fn has_trait(record: Record<'_>, name: &str) -> bool {
    record.records("traits").any(|it| it.text("trait").trim_end_matches("::Trait") == name)
}

fn needs_cpp(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, reason)
}
