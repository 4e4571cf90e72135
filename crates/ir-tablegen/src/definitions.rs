//! The dialects of one file, loaded at run time.

use std::sync::{Mutex, PoisonError};

use ir_attrs::{Context, Error, ErrorKind, Result};
use ir_ops::def::{AttrForm, DialectDef, OpDef, OpInfo, Traits, lookup_op};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::classes::op_name;
use crate::kinds::{self, dialect_of};
use crate::{
    Gap, GapKind, KindFacts, Kinds, KnownClass, Record, Records, Translation, Translator, keep,
};

/// Passes take these to mean that the op's parts stand in a certain order, which only C++ can say.
const UNSURE_TRAITS: Traits = Traits::VIEW_LIKE
    .union(Traits::BRANCH)
    .union(Traits::CALL)
    .union(Traits::REGION_BRANCH)
    .union(Traits::REGION_BRANCH_TERMINATOR)
    .union(Traits::LOOP_LIKE);

/// Of those, the ones by which MLIR checks the values that flow through an op.
const FLOW_TRAITS: [(Traits, &str); 4] = [
    (Traits::BRANCH, "BranchOpInterface"),
    (Traits::REGION_BRANCH, "RegionBranchOpInterface"),
    (Traits::REGION_BRANCH_TERMINATOR, "RegionBranchTerminatorOpInterface"),
    (Traits::LOOP_LIKE, "LoopLikeOpInterface"),
];

/// The dialects that one TableGen file defines.
///
/// Those are the dialects that have ops in it or, if none has, attributes or types. Their rows last
/// until the process ends, as compiled-in ones do. So read a file once, and register it with as
/// many contexts as you like.
#[derive(Debug)]
pub struct Definitions {
    dialects: Vec<&'static DialectDef>,
    /// One for each dialect.
    closures: Vec<Closure>,
    /// Those of the dialects, and those of others that their formats leave the names out of.
    kinds: Vec<KindFacts>,
    gaps: Vec<Gap>,
    /// The dialects that have been cut down to what a context lacked.
    parts: Mutex<Vec<&'static DialectDef>>,
}

/// Which of a dialect's kinds a file lists in full, so that any other name is a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closure {
    /// C++ may add attributes and types.
    Open,
    /// It may add only attributes.
    Types,
    /// It adds neither.
    All,
}

/// The names of the ops that a context has from files.
#[derive(Default)]
struct LoadedOps(FxHashSet<&'static str>);

impl Definitions {
    /// Reads the output of `llvm-tblgen --dump-json`.
    ///
    /// # Errors
    ///
    /// If it is no such output, is damaged, or defines no dialect.
    pub fn from_json(json: &[u8]) -> Result<Self> {
        Self::from_json_with_classes(json, &[])
    }

    /// Like [`Definitions::from_json`], for a file whose constraints name types that it has no
    /// records for. Otherwise those constraints are gaps.
    pub fn from_json_with_classes(json: &[u8], classes: &[KnownClass]) -> Result<Self> {
        let records = Records::from_json(json)?;
        let mut names = dialects_of(&records, "Op", "opDialect");
        if names.is_empty() {
            names = dialects_of(&records, "AttrOrTypeDef", "dialect");
        }
        if names.is_empty() {
            return Err(Error::invalid("this file defines no op, attribute or type"));
        }
        let (mut rows, gaps) = translate_ops(&records, classes)?;
        let dialect =
            |name: &String| part_of(keep::text(name), rows.remove(name).unwrap_or_default());
        let dialects = Vec::from_iter(names.iter().map(dialect));
        let closures = names.iter().map(|name| closure(&records, name)).collect();
        let borrowed = stripped_kinds(&dialects);
        let is_wanted = |name: &str| is_of(&dialects, name) || borrowed.contains(name);
        let kinds = kinds::facts(&records, classes, is_wanted)?;
        Ok(Self { dialects, closures, kinds, gaps, parts: Mutex::default() })
    }

    /// The dialects, with their ops.
    pub fn dialects(&self) -> &[&'static DialectDef] {
        &self.dialects
    }

    /// For each of the [dialects](Definitions::dialects), which of its kinds the file lists in full.
    pub fn closures(&self) -> &[Closure] {
        &self.closures
    }

    /// The attributes and types of the dialects.
    pub fn kinds(&self) -> impl Iterator<Item = &KindFacts> {
        self.kinds.iter().filter(|kind| is_of(&self.dialects, &kind.name.name))
    }

    /// Makes the ops, attributes and types known to a context, and tells what they leave to C++.
    ///
    /// A dialect that the context has already gains what it lacks. A compiled-in definition wins
    /// over one in the file, which is a gap. One that is [deferred](DialectDef::deferred) gives
    /// way, unless the file's differs only in needing C++ for its syntax.
    ///
    /// # Errors
    ///
    /// If a definition is faulty, or another file has given a different one. Nothing changes then.
    pub fn register(&self, ctx: &mut Context) -> Result<Vec<Gap>> {
        let (mut gaps, mut taken) = (Vec::new(), FxHashSet::default());
        for op in self.dialects.iter().flat_map(|dialect| dialect.ops) {
            let stays = |old: &&OpInfo| !old.is_deferred() || !supersedes(op, old.def());
            let Some(present) = lookup_op(ctx, op.name).filter(stays) else { continue };
            if !ctx.extension::<LoadedOps>().is_some_and(|loaded| loaded.0.contains(op.name)) {
                gaps.push(Gap::new(GapKind::BuiltIn, op.name, ""));
            } else if present.def() != *op {
                return Err(Error::invalid(format!(
                    "`{}` has another definition already",
                    op.name
                )));
            }
            taken.insert(op.name);
        }
        let is_wanted =
            |it: &&KindFacts| is_of(&self.dialects, &it.name.name) || it.name.find(ctx).is_none();
        let kinds = Kinds::from_facts(ctx, self.kinds.iter().filter(is_wanted).cloned().collect())?;
        gaps.extend(self.gaps.iter().filter(|gap| !taken.contains(gap.owner.as_str())).cloned());
        gaps.extend_from_slice(kinds.gaps());
        kinds.define(ctx)?;
        for (&dialect, closure) in self.dialects.iter().zip(&self.closures) {
            let new =
                Vec::from_iter(dialect.ops.iter().copied().filter(|op| !taken.contains(op.name)));
            ctx.extension_mut::<LoadedOps>().0.extend(new.iter().map(|op| op.name));
            if new.len() == dialect.ops.len() && !new.is_empty() {
                dialect.register(ctx);
            } else if !new.is_empty() {
                self.part(dialect.name, new).register(ctx);
            }
            match closure {
                Closure::All => ctx.close_dialect(dialect.name),
                Closure::Types => ctx.close_dialect_types(dialect.name),
                Closure::Open => {}
            }
        }
        gaps.sort();
        Ok(gaps)
    }

    /// Each part is made once, however many contexts need it.
    fn part(&self, name: &'static str, ops: Vec<&'static OpDef>) -> &'static DialectDef {
        let mut parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        let names = || ops.iter().map(|op| op.name);
        let known =
            parts.iter().copied().find(|part| part.ops.iter().map(|op| op.name).eq(names()));
        known.unwrap_or_else(|| *parts.push_mut(part_of(name, ops)))
    }
}

/// Whether a file's row is to stand in place of one that a context has as data. It is likely of
/// another release, so it does, unless it would only take away syntax that was written by hand.
fn supersedes(new: &OpDef, old: &OpDef) -> bool {
    let parts = |op: &OpDef| {
        let values = op.operands.iter().chain(op.results).map(|it| (it.name, it.arity));
        (Vec::from_iter(values), Vec::from_iter(op.attrs.iter().map(|attr| attr.name)))
    };
    !new.traits.contains(Traits::NEEDS_SYNTAX_HOOKS) || parts(new) != parts(old)
}

/// The kinds, of any dialect, whose names the ops' formats leave out.
fn stripped_kinds(dialects: &[&DialectDef]) -> FxHashSet<&'static str> {
    let ops = dialects.iter().flat_map(|dialect| dialect.ops);
    let of_op = |op: &&'static OpDef| {
        let types =
            op.operands.iter().chain(op.results).filter_map(|it| it.constraint.stripped_kind());
        types.chain(op.attrs.iter().filter_map(|attr| kind_in(attr.constraint.form())))
    };
    ops.filter(|op| !op.traits.contains(Traits::NEEDS_SYNTAX_HOOKS)).flat_map(of_op).collect()
}

/// A name that a dialect lacks is a mistake only if C++ can add none.
fn closure(records: &Records, name: &str) -> Closure {
    let record = records.instances("Dialect").find(|dialect| dialect.text("name") == name);
    let lists_all = |field, class| {
        let mut own = records.instances(class).filter(|&it| dialect_of(it) == name).peekable();
        record.is_some_and(|dialect| dialect.flag(field))
            && own.peek().is_some()
            && own.all(|it| it.is("AttrOrTypeDef"))
    };
    let types = lists_all("useDefaultTypePrinterParser", "DialectType");
    match (types, lists_all("useDefaultAttributePrinterParser", "DialectAttr")) {
        (true, true) => Closure::All,
        (true, false) => Closure::Types,
        _ => Closure::Open,
    }
}

fn is_of(dialects: &[&DialectDef], kind: &str) -> bool {
    dialects.iter().any(|dialect| kind.split('.').next() == Some(dialect.name))
}

fn kind_in(form: AttrForm) -> Option<&'static str> {
    match form {
        AttrForm::Kind(name) => Some(name),
        AttrForm::Named(_, inner) => kind_in(inner.form()),
        _ => None,
    }
}

fn part_of(name: &'static str, ops: Vec<&'static OpDef>) -> &'static DialectDef {
    keep::value(DialectDef::new(name, keep::list(ops)).allow_unknown_kinds())
}

/// The dialects that the records of `class` name in `field`, but for `builtin`.
fn dialects_of(records: &Records, class: &str, field: &str) -> Vec<String> {
    let names = records.instances(class).filter_map(|record| Some(record.get(field)?.text("name")));
    let mut names: Vec<_> = names.filter(|&name| name != "builtin").map(str::to_owned).collect();
    names.sort();
    names.dedup();
    names
}

type RowsByDialect = FxHashMap<String, Vec<&'static OpDef>>;

fn translate_ops(records: &Records, classes: &[KnownClass]) -> Result<(RowsByDialect, Vec<Gap>)> {
    let (mut translator, ctx) = (Translator::new(records, classes), Context::new());
    let (mut rows, mut gaps, mut names) =
        (RowsByDialect::default(), Vec::new(), FxHashSet::default());
    for record in records.instances("Op") {
        let (name, dialect) = (op_name(record), record.record("opDialect")?.text("name"));
        let shown = name.escape_debug();
        if !name.split('.').all(is_word) || dialect.contains('.') {
            return Err(Error::invalid(format!("`{shown}` cannot be the name of an op")));
        }
        if !names.insert(name.clone()) {
            return Err(Error::invalid(format!("`{shown}` is defined twice")));
        }
        match translator.op(record).and_then(|op| usable_row(&ctx, record, op, &mut gaps)) {
            Ok(row) => rows.entry(dialect.to_owned()).or_default().push(row),
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                gaps.push(Gap::new(GapKind::Op, &name, error.message()));
            }
            Err(error) => return Err(Error::invalid(format!("in `{shown}`: {}", error.message()))),
        }
    }
    Ok((rows, gaps))
}

/// The row without what cannot work with no C++.
fn usable_row(
    ctx: &Context,
    record: Record<'_>,
    mut op: Translation<'_>,
    gaps: &mut Vec<Gap>,
) -> Result<&'static OpDef> {
    let mut row = op.row;
    let unchecked = FLOW_TRAITS.iter().filter(|(bit, _)| row.traits.contains(*bit));
    op.gaps.extend(unchecked.map(|(_, name)| Gap::new(GapKind::Trait, row.name, name)));
    row.traits.remove(UNSURE_TRAITS);
    if row.attrs.len() != 1 {
        row.traits.remove(Traits::CONSTANT_LIKE);
    }
    // C++ says which of its regions are graphs, so each that can be one may be.
    let has_one_block = row.traits.contains(Traits::SINGLE_BLOCK)
        || row.regions.iter().all(|region| region.blocks != ir_ops::def::Blocks::Any);
    if has_one_block
        && record.records("traits").any(|it| crate::cpp_name(it) == "RegionKindInterface")
    {
        row.traits |= Traits::GRAPH_REGIONS;
    }
    let lacks_terminator =
        op.other_traits.iter().any(|&it| crate::cpp_name(it) == "SingleBlockImplicitTerminator");
    let whole = keep::value(row);
    let fault = match whole.validate(ctx) {
        Ok(()) if lacks_terminator && row.format.is_some() => {
            row.format = None;
            "its implicit terminator is not in the file".to_owned()
        }
        Ok(()) => {
            gaps.extend(op.gaps);
            return Ok(whole);
        }
        Err(error) => error.message().to_owned(),
    };
    // The format stays, for whoever adds the directives and hooks that it lacks.
    let generic = keep::value(row.traits(&[Traits::NEEDS_SYNTAX_HOOKS]));
    generic.validate(ctx).map_err(|error| Error::new(ErrorKind::Unsupported, error.message()))?;
    gaps.extend(op.gaps);
    gaps.push(Gap::new(GapKind::Syntax, row.name, fault));
    Ok(generic)
}

fn is_word(part: &str) -> bool {
    !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '$')
}
