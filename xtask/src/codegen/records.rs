//! TableGen's records, as `llvm-tblgen-22 --dump-json` gives them.

use std::process::Command;

use serde_json::Value;

use crate::Result;

const INCLUDE: &str = "/usr/lib/llvm-22/include";

/// Every record of one `.td` file and its includes.
pub struct Records(Value);

impl Records {
    /// Loads a file, named from LLVM's include folder.
    pub fn load(source: &str) -> Result<Self> {
        let output = Command::new("llvm-tblgen-22")
            .args(["--dump-json", "-I", INCLUDE, &format!("{INCLUDE}/{source}")])
            .output()
            .map_err(|error| format!("cannot run llvm-tblgen-22: {error}"))?;
        if !output.status.success() {
            let reason = String::from_utf8_lossy(&output.stderr);
            return Err(format!("llvm-tblgen-22 failed on {source}: {reason}").into());
        }
        Ok(Self(serde_json::from_slice(&output.stdout)?))
    }

    /// The records that derive from `class`.
    pub fn instances(&self, class: &str) -> impl Iterator<Item = Record<'_>> {
        items(&self.0["!instanceof"][class]).iter().filter_map(|name| self.named(name))
    }

    fn named(&self, name: &Value) -> Option<Record<'_>> {
        Some(Record { all: self, fields: self.0.get(name.as_str()?)? })
    }
}

/// One record. A field that is unset or absent reads as empty.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    all: &'a Records,
    fields: &'a Value,
}

impl<'a> Record<'a> {
    pub fn name(self) -> &'a str {
        self.text("!name")
    }

    /// What a vocabulary calls a constraint: its name or, if it has none, its summary.
    pub fn key(self) -> &'a str {
        if self.flag("!anonymous") { self.text("summary") } else { self.name() }
    }

    pub fn is(self, class: &str) -> bool {
        self.texts("!superclasses").any(|name| name == class)
    }

    /// The class that the record was instantiated from.
    pub fn class(self) -> &'a str {
        self.texts("!superclasses").last().unwrap_or_default()
    }

    pub fn text(self, field: &str) -> &'a str {
        self.fields[field].as_str().unwrap_or_default()
    }

    pub fn texts(self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        items(&self.fields[field]).iter().filter_map(Value::as_str)
    }

    pub fn number(self, field: &str) -> Result<i64> {
        self.fields[field].as_i64().ok_or_else(|| self.missing(field).into())
    }

    pub fn flag(self, field: &str) -> bool {
        self.fields[field] == true || self.fields[field] == 1
    }

    pub fn record(self, field: &str) -> Result<Self> {
        self.all.named(&self.fields[field]["def"]).ok_or_else(|| self.missing(field).into())
    }

    pub fn records(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        items(&self.fields[field]).iter().filter_map(move |item| self.all.named(&item["def"]))
    }

    /// The named arguments of a DAG field, such as an op's `arguments`.
    pub fn arguments(self, field: &str) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        items(&self.fields[field]["args"]).iter().filter_map(move |pair| {
            Some((pair[1].as_str().unwrap_or_default(), self.all.named(&pair[0]["def"])?))
        })
    }

    /// The other records of `class` in the same file.
    pub fn siblings(self, class: &'static str) -> impl Iterator<Item = Self> {
        self.all.instances(class)
    }

    fn missing(self, field: &str) -> String {
        format!("record `{}` has no field `{field}`", self.name())
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
