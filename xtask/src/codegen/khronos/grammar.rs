//! Reads a grammar of SPIRV-Headers: the core's, or that of an extended instruction set.

use serde_json::Value;

use crate::Result;
use crate::reference::khronos;

pub struct Grammar(Value);

/// An instruction, or a case of an enum or bit set.
#[derive(Clone, Copy)]
pub struct Entry<'g>(&'g Value);

impl Grammar {
    pub fn load(name: &str) -> Result<Self> {
        Ok(Self(serde_json::from_slice(&std::fs::read(khronos::grammar(name)?)?)?))
    }

    pub fn instructions(&self) -> impl Iterator<Item = Entry<'_>> {
        items(&self.0["instructions"]).map(Entry)
    }

    /// The name of each enum and bit set, and whether it is a bit set.
    pub fn enums(&self) -> impl Iterator<Item = (&str, bool)> {
        let kinds = items(&self.0["operand_kinds"]).filter(|it| it["enumerants"].is_array());
        kinds.filter_map(|kind| Some((kind["kind"].as_str()?, kind["category"] == "BitEnum")))
    }

    /// The cases of a kind of operand, such as `StorageClass`. An unknown kind has none.
    pub fn cases(&self, kind: &str) -> impl Iterator<Item = Entry<'_>> {
        let kind = items(&self.0["operand_kinds"]).find(|it| it["kind"] == kind);
        kind.into_iter().flat_map(|kind| items(&kind["enumerants"])).map(Entry)
    }
}

impl<'g> Entry<'g> {
    pub fn name(self) -> &'g str {
        self.0["opname"].as_str().or(self.0["enumerant"].as_str()).unwrap_or_default()
    }

    /// The present name, and then the earlier ones.
    pub fn names(self) -> impl Iterator<Item = &'g str> {
        [self.name()].into_iter().chain(self.texts("aliases"))
    }

    pub fn is_instruction(self) -> bool {
        self.0["class"].is_string()
    }

    /// The name, kind and quantifier of each operand of an instruction, or parameter of a case.
    pub fn operands(self) -> impl Iterator<Item = (&'g str, &'g str, &'g str)> {
        items(&self.0["operands"]).chain(items(&self.0["parameters"])).map(|operand| {
            let field = |name| operand[name].as_str().unwrap_or_default();
            (field("name"), field("kind"), field("quantifier"))
        })
    }

    /// Whether it has this name now, or had it before its extension was adopted more widely.
    pub fn is_named(self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// The opcode, or the case's value, which a bit set gives in hexadecimal.
    pub fn number(self) -> Option<u32> {
        match self.0.get("opcode").or(self.0.get("value"))? {
            Value::String(hex) => u32::from_str_radix(hex.strip_prefix("0x")?, 16).ok(),
            number => number.as_u64()?.try_into().ok(),
        }
    }

    /// The first version that has it with no extension, such as `1.3`.
    pub fn core_version(self) -> Option<&'g str> {
        self.0["version"].as_str().filter(|&version| version != "None")
    }

    pub fn last_version(self) -> Option<&'g str> {
        self.0["lastVersion"].as_str()
    }

    /// Any one of these enables it. For a capability, they are instead those that it implies.
    pub fn capabilities(self) -> impl Iterator<Item = &'g str> {
        self.texts("capabilities")
    }

    /// Any one of these provides it before its core version.
    pub fn extensions(self) -> impl Iterator<Item = &'g str> {
        self.texts("extensions")
    }

    fn texts(self, field: &str) -> impl Iterator<Item = &'g str> + use<'g> {
        items(&self.0[field]).filter_map(Value::as_str)
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
