//! A program as a tree of texts. Unlike real IR, it can hold anything that the generic form can spell.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

/// The entries of a dictionary. A unit entry has the value `unit`.
pub type Entries = Vec<(String, String)>;
pub type Region = Vec<Block>;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub ops: Vec<Op>,
    /// The type of each value, by name.
    pub types: HashMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub struct Op {
    pub name: String,
    pub results: Vec<String>,
    pub operands: Vec<String>,
    pub successors: Vec<String>,
    pub properties: Entries,
    pub regions: Vec<Region>,
    pub attributes: Entries,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub label: String,
    pub arguments: Vec<String>,
    pub ops: Vec<Op>,
}

/// Where an op is: the op, region and block of each step down, then its own position.
#[derive(Clone, Debug)]
pub struct Site {
    pub path: Vec<[usize; 3]>,
    pub index: usize,
}

impl Op {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// An op that defines `values` out of nothing. It has no dialect: Ashlar grants that an op of an
    /// unknown dialect may be pure, and so accepts it as an affine symbol where the reference does not.
    pub fn source(values: Vec<String>) -> Self {
        Self { results: values, ..Self::named("source") }
    }

    pub fn set_property(&mut self, name: &str, value: String) {
        self.properties.retain(|(key, _)| key != name);
        self.properties.push((name.to_owned(), value));
    }
}

impl Program {
    /// Names a new value, which the caller defines.
    pub fn fresh(&mut self, ty: &str) -> String {
        let name = format!("%new{}", self.types.len());
        self.types.insert(name.clone(), ty.to_owned());
        name
    }

    /// Every op's name and site.
    pub fn sites(&self) -> Vec<(&str, Site)> {
        let mut sites = Vec::new();
        let mut pending = vec![(&self.ops, Vec::new())];
        while let Some((ops, path)) = pending.pop() {
            for (index, op) in ops.iter().enumerate() {
                sites.push((op.name.as_str(), Site { path: path.clone(), index }));
                for (region, blocks) in op.regions.iter().enumerate() {
                    let step = |block| [&path[..], &[[index, region, block]]].concat();
                    pending.extend(
                        blocks.iter().enumerate().map(|(number, block)| (&block.ops, step(number))),
                    );
                }
            }
        }
        sites
    }

    /// The ops of the block at the end of `path`.
    pub fn block(&mut self, path: &[[usize; 3]]) -> &mut Vec<Op> {
        path.iter().fold(&mut self.ops, |ops, &[op, region, block]| {
            &mut ops[op].regions[region][block].ops
        })
    }

    fn write_op(&self, f: &mut Formatter<'_>, op: &Op, depth: usize) -> fmt::Result {
        let indent = "  ".repeat(depth);
        let types = |values: &[String]| {
            Vec::from_iter(values.iter().map(|value| self.types[value].as_str())).join(", ")
        };
        let entries = |entries: &Entries| {
            Vec::from_iter(entries.iter().map(|(key, value)| format!("{key} = {value}")))
        };
        let part = |f: &mut Formatter<'_>, open: &str, items: &[String], close: &str| {
            if items.is_empty() { Ok(()) } else { write!(f, "{open}{}{close}", items.join(", ")) }
        };

        f.write_str(&indent)?;
        part(f, "", &op.results, " = ")?;
        write!(f, "\"{}\"({})", op.name, op.operands.join(", "))?;
        part(f, "[", &op.successors, "]")?;
        part(f, " <{", &entries(&op.properties), "}>")?;
        for (number, region) in op.regions.iter().enumerate() {
            writeln!(f, "{}{{", if number == 0 { " (" } else { ", " })?;
            for block in region {
                let typed = |value: &String| format!("{value}: {}", self.types[value]);
                write!(f, "{indent}{}", block.label)?;
                part(f, "(", &Vec::from_iter(block.arguments.iter().map(typed)), ")")?;
                writeln!(f, ":")?;
                block.ops.iter().try_for_each(|op| self.write_op(f, op, depth + 1))?;
            }
            write!(f, "{indent}}}{}", if number + 1 == op.regions.len() { ")" } else { "" })?;
        }
        part(f, " {", &entries(&op.attributes), "}")?;
        writeln!(f, " : ({}) -> ({})", types(&op.operands), types(&op.results))
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.ops.iter().try_for_each(|op| self.write_op(f, op, 0))
    }
}
