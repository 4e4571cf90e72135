//! TableGen's records, as `llvm-tblgen --dump-json` gives them.

use std::fmt;

use ir_attrs::{Error, ErrorKind, Result};
use serde_json::Value;

/// Every record of one `.td` file and its includes.
pub struct Records(Value);

impl Records {
    /// Reads the output of `llvm-tblgen --dump-json`.
    ///
    /// # Errors
    ///
    /// If it is not JSON, or not TableGen's.
    pub fn from_json(json: &[u8]) -> Result<Self> {
        const ADVICE: &str = "make the file with `llvm-tblgen --dump-json`";
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let value: Value = serde_json::from_slice(json).map_err(|error| {
            let fault = if error.is_eof() { "the JSON is cut short" } else { "this is not JSON" };
            let lines =
                json.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
            let offset = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
            Error::new(ErrorKind::Syntax, format!("{fault}; {ADVICE}")).at(offset).locate(json)
        })?;
        if !value["!instanceof"].is_object() {
            return Err(Error::invalid(format!("this JSON is not TableGen's; {ADVICE}")));
        }
        Ok(Self(value))
    }

    /// The records that derive from `class`.
    pub fn instances(&self, class: &str) -> impl Iterator<Item = Record<'_>> + use<'_> {
        items(&self.0["!instanceof"][class]).iter().filter_map(|name| self.named(name))
    }

    fn named(&self, name: &Value) -> Option<Record<'_>> {
        Some(Record { all: self, fields: self.0.get(name.as_str()?)? })
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}

/// One record. A field that is unset or absent reads as empty.
///
/// Nothing keeps the records of a damaged file from forming a cycle, so a walk must set a bound.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    all: &'a Records,
    fields: &'a Value,
}

impl<'a> Record<'a> {
    /// Its name, which TableGen makes up if it [has none](Record::is_anonymous).
    pub fn name(self) -> &'a str {
        self.text("!name")
    }

    /// Whether it was written in place, with no `def`.
    pub fn is_anonymous(self) -> bool {
        self.flag("!anonymous")
    }

    /// Whether it derives from `class`.
    pub fn is(self, class: &str) -> bool {
        self.texts("!superclasses").any(|name| name == class)
    }

    /// The class that it was instantiated from.
    pub fn class(self) -> &'a str {
        self.texts("!superclasses").last().unwrap_or_default()
    }

    /// A `string` or `code` field.
    pub fn text(self, field: &str) -> &'a str {
        self.fields[field].as_str().unwrap_or_default()
    }

    /// A list of strings.
    pub fn texts(self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        items(&self.fields[field]).iter().filter_map(Value::as_str)
    }

    /// An `int` field.
    ///
    /// # Errors
    ///
    /// If the field holds no number.
    pub fn number(self, field: &str) -> Result<i64> {
        self.fields[field].as_i64().ok_or_else(|| self.missing(field))
    }

    /// A `bit` field.
    pub fn flag(self, field: &str) -> bool {
        self.fields[field] == true || self.fields[field] == 1
    }

    /// The record in a field, if it holds one.
    pub fn get(self, field: &str) -> Option<Self> {
        self.all.named(&self.fields[field]["def"])
    }

    /// The record in a field.
    ///
    /// # Errors
    ///
    /// If the field holds none.
    pub fn record(self, field: &str) -> Result<Self> {
        self.get(field).ok_or_else(|| self.missing(field))
    }

    /// A list of records.
    pub fn records(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        items(&self.fields[field]).iter().filter_map(move |item| self.all.named(&item["def"]))
    }

    /// The records in a `dag` field, such as an op's `arguments`, each after its name.
    pub fn arguments(self, field: &str) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        self.dag(field).filter_map(|(name, _, record)| Some((name, record?)))
    }

    /// Each entry of a `dag` field: its name, and the string or else the record that it holds.
    pub fn dag(
        self,
        field: &str,
    ) -> impl Iterator<Item = (&'a str, &'a str, Option<Self>)> + use<'a> {
        let text = |value: &'a Value| value.as_str().unwrap_or_default();
        let entries = items(&self.fields[field]["args"]).iter();
        entries.map(move |pair| (text(&pair[1]), text(&pair[0]), self.all.named(&pair[0]["def"])))
    }

    /// The records of `class` in the same file.
    pub fn siblings(self, class: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.all.instances(class)
    }

    fn missing(self, field: &str) -> Error {
        Error::invalid(format!("the record `{}` lacks `{field}`", self.name().escape_debug()))
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Record").field(&self.name()).finish()
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
