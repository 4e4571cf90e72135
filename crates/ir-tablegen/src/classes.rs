//! What the C++ classes of a file's dialects are called in MLIR text.

use rustc_hash::FxHashMap;

use crate::cpp::{last_part, plain, short_path};
use crate::{Record, Records, keep, kind_name};

/// A class of attribute or type.
#[derive(Clone, Copy)]
pub(crate) struct Class<'r> {
    /// `dialect.mnemonic`.
    pub(crate) kind: &'static str,
    /// Its definition, unless that is in C++.
    pub(crate) record: Option<Record<'r>>,
    /// Whether a value has text after its name, which a format then writes alone.
    pub(crate) is_stripped: bool,
}

/// A C++ class of type or attribute that a file may name without having a record for it.
#[derive(Clone, Copy, Debug)]
pub struct KnownClass {
    path: &'static str,
    kind: &'static str,
    is_stripped: bool,
}

impl KnownClass {
    /// The class at a path such as `mlir::spirv::PointerType`, which MLIR text calls `kind`, such
    /// as `spirv.ptr`.
    pub const fn new(path: &'static str, kind: &'static str) -> Self {
        Self { path, kind, is_stripped: false }
    }

    /// Says that the class prints itself, so that formats leave out the name of its kind.
    pub const fn stripped(self) -> Self {
        Self { is_stripped: true, ..self }
    }
}

/// What the name of a C++ class stands for in a parameter.
#[derive(Clone, Copy)]
pub(crate) enum Meaning<'r> {
    Kind(Record<'r>),
    Enum(Record<'r>),
    /// The integer attribute that holds a value of this enum.
    IntegerEnum(Record<'r>),
    /// An interface or a base class, of types or else of attributes.
    Family {
        of_types: bool,
    },
}

#[derive(Clone, Copy, Default)]
struct Entry<'r> {
    meaning: Option<Meaning<'r>>,
    /// It is a kind that has a name in MLIR text.
    kind: Option<Class<'r>>,
    op: Option<Record<'r>>,
}

/// Every C++ class that the records generate or name.
#[derive(Default)]
pub(crate) struct Classes<'r> {
    /// By their paths, without `mlir::`.
    entries: FxHashMap<String, Entry<'r>>,
    /// The paths of the kinds and ops that have this last part.
    paths: FxHashMap<String, Vec<String>>,
    kinds: Vec<Class<'r>>,
}

impl<'r> Classes<'r> {
    pub(crate) fn new(records: &'r Records, known: &[KnownClass]) -> Self {
        let mut classes = Self::default();
        classes.add_meanings(records);
        for record in records.instances("AttrOrTypeDef") {
            if let Some(name) = kind_name(record).filter(|name| !name.starts_with("builtin.")) {
                let is_stripped = record.flag("hasCustomAssemblyFormat")
                    || !record.text("assemblyFormat").is_empty();
                let class = Class { kind: keep::text(&name), record: Some(record), is_stripped };
                classes.add_kind(record.text("cppType"), class);
            }
        }
        for &KnownClass { path, kind, is_stripped } in known {
            if classes.get(path).is_none() {
                classes.add_kind(path, Class { kind, record: None, is_stripped });
            }
        }
        for op in records.instances("Op") {
            classes.listed(&format!("{}::{}", op.text("cppNamespace"), op_class(op))).op = Some(op);
        }
        classes
    }

    /// Where two records give one name, the later knows more.
    fn add_meanings(&mut self, records: &'r Records) {
        let mut add = |namespace: &str, name: &str, meaning| {
            let path = if name.starts_with("::") { name } else { &format!("{namespace}::{name}") };
            self.entries.entry(key(path)).or_default().meaning = Some(meaning);
        };
        for kind in records.instances("AttrOrTypeDef") {
            let family = Meaning::Family { of_types: kind.is("TypeDef") };
            add(&namespace_of(kind), kind.text("cppBaseClassName"), family);
        }
        for (class, of_types) in [("AttrInterface", false), ("TypeInterface", true)] {
            for it in records.instances(class) {
                let family = Meaning::Family { of_types };
                add(it.text("cppNamespace"), it.text("cppInterfaceName"), family);
            }
        }
        for info in records.instances("EnumInfo") {
            let namespace = info.text("cppNamespace");
            add(namespace, info.text("className"), Meaning::Enum(info));
            if info.flag("genSpecializedAttr") {
                add(namespace, info.text("specializedAttrClassName"), Meaning::IntegerEnum(info));
            }
        }
        for kind in records.instances("AttrOrTypeDef") {
            add(&namespace_of(kind), kind.text("cppClassName"), Meaning::Kind(kind));
        }
    }

    fn add_kind(&mut self, path: &str, class: Class<'r>) {
        self.listed(path).kind = Some(class);
        self.kinds.push(class);
    }

    /// The entry of a class that may also be named by the last part of its path.
    fn listed(&mut self, path: &str) -> &mut Entry<'r> {
        self.paths.entry(last_part(path).to_owned()).or_default().push(key(path));
        self.entries.entry(key(path)).or_default()
    }

    /// The kinds that have a name in MLIR text.
    pub(crate) fn all(&self) -> impl Iterator<Item = Class<'r>> {
        self.kinds.iter().copied()
    }

    /// The kind at `path`, or the only one that has it as the last part of its path.
    pub(crate) fn get(&self, path: &str) -> Option<Class<'r>> {
        self.look_up("", path, |entry| entry.kind).or_else(|| self.only(path, |entry| entry.kind))
    }

    /// Like [`Classes::get`], for an op that is named in `namespace`.
    pub(crate) fn op(&self, namespace: &str, path: &str) -> Option<Record<'r>> {
        self.look_up(namespace, path, |entry| entry.op).or_else(|| self.only(path, |it| it.op))
    }

    pub(crate) fn find(&self, namespace: &str, path: &str) -> Option<Meaning<'r>> {
        self.look_up(namespace, path, |entry| entry.meaning)
    }

    /// Looks a name up as C++ does, from a namespace outwards.
    fn look_up<T>(&self, within: &str, path: &str, pick: fn(&Entry<'r>) -> Option<T>) -> Option<T> {
        let outwards = std::iter::successors(Some(within), |it| Some(it.rsplit_once("::")?.0));
        let mut paths = outwards.map(|namespace| format!("{namespace}::{}", path.trim()));
        let at = |path: &str| self.entries.get(&key(path)).and_then(pick);
        paths.find_map(|path| at(&path)).or_else(|| at(path))
    }

    fn only<T>(&self, name: &str, pick: fn(&Entry<'r>) -> Option<T>) -> Option<T> {
        let mut found = self.paths.get(&key(name))?.iter().filter_map(|it| pick(&self.entries[it]));
        found.next().filter(|_| found.next().is_none())
    }
}

/// Dialects outside `mlir` tend to be compiled with that namespace in use.
fn key(path: &str) -> String {
    short_path(&plain(path)).to_owned()
}

pub(crate) fn namespace_of(kind: Record<'_>) -> String {
    plain(kind.get("dialect").map_or("", |dialect| dialect.text("cppNamespace")))
}

/// The name of an op's C++ class, without its namespace.
pub fn op_class(op: Record<'_>) -> &str {
    op.name().split_once('_').map_or(op.name(), |(_, name)| name)
}

/// The name of an op in MLIR text.
pub fn op_name(op: Record<'_>) -> String {
    format!(
        "{}.{}",
        op.get("opDialect").map_or("", |dialect| dialect.text("name")),
        op.text("opName")
    )
}

impl<'r> Class<'r> {
    /// The parameter that a getter such as `getElementType` reads, if the text of a value shows it.
    pub(crate) fn parameter(self, getter: &str) -> Option<&'r str> {
        let (record, wanted) = (self.record?, getter.strip_prefix("get")?);
        let format = record.text("assemblyFormat");
        let mut names = record.dag("parameters").map(|(name, ..)| name);
        let name = names.find(|name| name.replace('_', "").eq_ignore_ascii_case(wanted));
        name.filter(|_| !format.is_empty() && !format.contains("custom<"))
    }

    pub(crate) fn needs_no_parameter(self) -> bool {
        let mut parameters = self.record.into_iter().flat_map(|record| record.dag("parameters"));
        parameters
            .all(|(_, _, record)| record.is_some_and(|it| !it.text("defaultValue").is_empty()))
    }

    pub(crate) fn has_interface(self, class: &str) -> bool {
        let mut traits = self.record.into_iter().flat_map(|record| record.records("traits"));
        traits.any(|it| it.text("cppInterfaceName") == class)
    }
}
