//! What stands in the rows for the C++ that `ir-tablegen` cannot translate.
//!
//! A constraint is looked up by its name or, if it has none, by its summary. The right-hand sides
//! are Rust expressions over what the generated file imports.

use ir_ops::def::Opcode;
use ir_tablegen::{Record, cpp_name, label};

use crate::Result;

/// What a trait becomes in a row.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// A path to a constant of type `Traits`.
    Trait(&'static str),
    /// An expression of type `Rule`.
    Rule(&'static str),
    /// For `TypesMatchWith`: the case of `Rule`, and the function.
    Derivation(&'static str, &'static str),
    /// The dialect's hooks check it, where there is anything to check.
    Ignored,
}

type Table<T> = &'static [(&'static str, T)];

pub struct Vocabulary {
    /// Hand-written constraints, which win over translated ones.
    pub constraints: Table<&'static str>,
    /// The Rust types of attributes whose accessors give more than their form tells.
    pub value_types: Table<&'static str>,
    /// The text of defaults that C++ makes, by the function that does or by the constraint.
    pub defaults: Table<&'static str>,
    /// By their C++ name, their summary, their class, or a word in their transformer.
    pub traits: Table<Meaning>,
    pub opcode: fn(Record<'_>) -> Option<Opcode>,
}

impl Vocabulary {
    pub const EMPTY: Self =
        Self { constraints: &[], value_types: &[], defaults: &[], traits: &[], opcode: |_| None };

    pub fn constraint(&self, key: &str) -> Option<&'static str> {
        find(self.constraints, key)
    }

    pub fn value_type(&self, key: &str) -> Option<&'static str> {
        find(self.value_types, key)
    }

    pub fn default(&self, key: &str) -> Result<&'static str> {
        Ok(find(self.defaults, key).ok_or_else(|| format!("unknown default of `{key}`"))?)
    }

    pub fn meaning(&self, record: Record<'_>) -> Result<Meaning> {
        let (keys, transformer) =
            ([cpp_name(record), label(record), record.class()], record.text("transformer"));
        let row =
            self.traits.iter().find(|row| keys.contains(&row.0) || transformer.contains(row.0));
        Ok(row.ok_or_else(|| format!("unknown trait {keys:?} {transformer}"))?.1)
    }
}

fn find<T: Copy>(table: Table<T>, key: &str) -> Option<T> {
    table.iter().find(|row| row.0 == key).map(|row| row.1)
}
