//! What the C++ classes of a file's dialects are called in MLIR text.

use rustc_hash::FxHashMap;

use crate::cpp::{last_part, short_path};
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

/// Classes by their path, and by its last part where no other class has that.
pub(crate) struct Index<T> {
    by_path: FxHashMap<String, Option<T>>,
    all: Vec<T>,
}

impl<T: Copy> Index<T> {
    fn new() -> Self {
        Self { by_path: FxHashMap::default(), all: Vec::new() }
    }

    pub(crate) fn insert(&mut self, path: &str, class: T) {
        self.by_path
            .entry(last_part(path).to_owned())
            .and_modify(|other| *other = None)
            .or_insert(Some(class));
        self.by_path.insert(short_path(path).to_owned(), Some(class));
        self.all.push(class);
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = T> {
        self.all.iter().copied()
    }

    /// The class at `path`, which may start in the namespace `within`.
    pub(crate) fn get_within(&self, within: &str, path: &str) -> Option<T> {
        self.get(&format!("{within}::{}", path.trim())).or_else(|| self.get(path))
    }

    pub(crate) fn get(&self, path: &str) -> Option<T> {
        *self.by_path.get(short_path(path))?
    }
}

/// The attributes and types that have a name in MLIR text.
pub(crate) fn kinds<'r>(records: &'r Records, known: &[KnownClass]) -> Index<Class<'r>> {
    let mut index = Index::new();
    for record in records.instances("AttrOrTypeDef") {
        if let Some(name) = kind_name(record).filter(|name| !name.starts_with("builtin.")) {
            let is_stripped =
                record.flag("hasCustomAssemblyFormat") || !record.text("assemblyFormat").is_empty();
            index.insert(
                record.text("cppType"),
                Class { kind: keep::text(&name), record: Some(record), is_stripped },
            );
        }
    }
    for &KnownClass { path, kind, is_stripped } in known {
        if index.get(path).is_none() {
            index.insert(path, Class { kind, record: None, is_stripped });
        }
    }
    index
}

pub(crate) fn ops(records: &Records) -> Index<Record<'_>> {
    let mut index = Index::new();
    for op in records.instances("Op") {
        index.insert(&format!("{}::{}", op.text("cppNamespace"), op_class(op)), op);
    }
    index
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
