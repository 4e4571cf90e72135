//! The versions, extensions and capabilities that each enum case and op of `spirv-attrs` needs.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use ir_ops::def::EnumDef;
use spirv_attrs::enums::{self, Capability, Extension, Version};

use super::grammar::{Entry, Grammar};
use crate::Result;
use crate::codegen::names;

/// Ops whose instruction has another name. The `spirv.mlir.*` ops have none.
const INSTRUCTIONS: [(&str, &str); 5] = [
    ("module", "OpMemoryModel"),
    ("func", "OpFunction"),
    ("GlobalVariable", "OpVariable"),
    ("SpecConstantOperation", "OpSpecConstantOp"),
    ("ARM.GraphOutputs", "OpGraphSetOutputARM"),
];

/// Extensions that Khronos has renamed, with the name that the dialect still uses.
const RENAMED: [(&str, Extension); 1] =
    [("SPV_INTEL_long_composites", Extension::SPV_INTEL_long_constant_composite)];

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Needs {
    min_version: Option<Version>,
    max_version: Option<Version>,
    extensions: Vec<Extension>,
    capabilities: Vec<Capability>,
}

pub fn tables(grammar: &Grammar) -> Result<String> {
    let mut out = "use ir_attrs::{Attr, Context};\n\nuse super::Availability;\n\
        use crate::enums::{Capability as C, Extension as E, Version as V, *};\n\n"
        .to_owned();
    let mut dispatch = String::new();
    for def in enums::ALL {
        let (name, mut by_needs) = (def.name(), needs_of_cases(grammar, def)?);
        let needs_nothing = by_needs.remove(&Needs::default());
        if by_needs.is_empty() {
            continue;
        }
        let (doc, visit) = match def.separator() {
            Some(_) => (
                "one flag needs. Ask each flag of a set",
                "it.iter().map(|flag| flag.availability()).for_each(visit)",
            ),
            None => ("the case needs", "visit(it.availability())"),
        };
        writeln!(out, "impl {name} {{\n    /// What {doc}.")?;
        writeln!(out, "    pub const fn availability(self) -> Availability {{")?;
        writeln!(out, "        match self {{")?;
        for (needs, cases) in by_needs {
            writeln!(out, "            {} => {needs},", alternation(&cases, "            "))?;
        }
        if needs_nothing.is_some() || def.separator().is_some() {
            writeln!(out, "            _ => Availability::ALWAYS,")?;
        }
        writeln!(out, "        }}\n    }}\n}}\n")?;
        writeln!(dispatch, "    if let Some(it) = attr.downcast::<{name}>(ctx) {{")?;
        writeln!(dispatch, "        return {visit};\n    }}")?;
    }
    writeln!(out, "#[allow(clippy::needless_return)]")?;
    write!(out, "pub(super) fn of_attr(ctx: &Context, attr: Attr, ")?;
    writeln!(out, "mut visit: impl FnMut(Availability)) {{\n{dispatch}}}\n")?;
    Ok(out + &implications(grammar)? + &op_table(grammar)?)
}

/// The patterns of an enum's cases, grouped by what they need.
fn needs_of_cases(grammar: &Grammar, def: &EnumDef) -> Result<BTreeMap<Needs, Vec<String>>> {
    let (kind, mut by_needs) = (def.name(), BTreeMap::<_, Vec<_>>::new());
    // Some enums, such as the vendors, are MLIR's own.
    if grammar.cases(kind).next().is_none() {
        return Ok(by_needs);
    }
    for &(spelling, number) in def.cases() {
        let entry = case(grammar, kind, number)?;
        let capabilities =
            if kind == "Capability" { Vec::new() } else { capabilities(grammar, entry) };
        let needs = needs(grammar, entry, capabilities)
            .map_err(|error| format!("{kind} {spelling}: {error}"))?;
        let name = def.separator().map_or(spelling.to_owned(), |_| names::constant(spelling));
        by_needs.entry(needs).or_default().push(format!("Self::{name}"));
    }
    Ok(by_needs)
}

fn case<'g>(grammar: &'g Grammar, kind: &str, number: u32) -> Result<Entry<'g>> {
    let entry = grammar.cases(kind).find(|entry| entry.number() == Some(number));
    entry.ok_or_else(|| format!("the grammar has no {kind} {number}").into())
}

fn implications(grammar: &Grammar) -> Result<String> {
    let mut by_implied = BTreeMap::<_, Vec<_>>::new();
    for capability in Capability::ALL {
        let implied = capabilities(grammar, case(grammar, "Capability", capability.bits())?);
        by_implied.entry(implied).or_default().push(format!("C::{capability}"));
    }
    let mut out = "impl Capability {\n    \
        /// The capabilities that this one implies directly.\n    \
        #[doc(alias = \"getDirectImpliedCapabilities\")]\n    \
        pub const fn directly_implies(self) -> &'static [Self] {\n        match self {\n"
        .to_owned();
    for (implied, cases) in by_implied.iter().filter(|(implied, _)| !implied.is_empty()) {
        let (cases, implied) = (alternation(cases, "            "), list("C", implied));
        writeln!(out, "            {cases} => {implied},")?;
    }
    Ok(out + "            _ => &[],\n        }\n    }\n}\n\n")
}

fn op_table(grammar: &Grammar) -> Result<String> {
    let mut by_needs = BTreeMap::<_, Vec<_>>::new();
    for op in spirv_attrs::ops::OPS {
        let mut needs = needs_of_op(grammar, &op.name["spirv.".len()..])
            .map_err(|error| format!("{}: {error}", op.name))?;
        needs.min_version = needs.min_version.or(Version::ALL.first().copied());
        needs.max_version = needs.max_version.or(Version::ALL.last().copied());
        by_needs.entry(needs).or_default().push(format!("{:?}", op.name));
    }
    let mut out = "pub(super) fn of_op(name: &str) -> Option<Availability> {\n".to_owned();
    out += "    Some(match name {\n";
    for (needs, names) in by_needs {
        writeln!(out, "        {} => {needs},", alternation(&names, "        "))?;
    }
    Ok(out + "        _ => return None,\n    })\n}\n")
}

fn needs_of_op(grammar: &Grammar, name: &str) -> Result<Needs> {
    let only = |capability| Ok(Needs { capabilities: vec![capability], ..Needs::default() });
    let renamed = INSTRUCTIONS.iter().find(|&&(op, _)| op == name);
    let instruction = match (renamed, name.split_once('.')) {
        (Some(&(_, instruction)), _) => instruction.to_owned(),
        (_, Some(("mlir", _))) => return Ok(Needs::default()),
        (_, Some(("GL", _))) => return only(Capability::Shader),
        (_, Some(("CL", _))) => return only(Capability::Kernel),
        (_, Some((vendor, rest))) => format!("Op{rest}{vendor}"),
        (_, None) => format!("Op{name}"),
    };
    let entry = grammar.instructions().find(|entry| entry.is_named(&instruction));
    let entry = entry.ok_or_else(|| format!("the grammar has no {instruction}"))?;
    needs(grammar, entry, capabilities(grammar, entry))
}

fn needs(grammar: &Grammar, entry: Entry<'_>, capabilities: Vec<Capability>) -> Result<Needs> {
    let core = entry.core_version().map(version).transpose()?;
    let max_version = entry.last_version().map(version).transpose()?;
    let extensions = extensions(entry);
    let mut needs = Needs { max_version, capabilities, ..Needs::default() };
    if extensions.is_empty() && entry.extensions().next().is_some() {
        return Err("the dialect has none of its extensions".into());
    }
    if extensions.is_empty() {
        needs.extensions = extensions_behind(grammar, &needs.capabilities);
        needs.min_version = core.filter(|_| needs.extensions.is_empty());
    } else if extensions.iter().filter_map(|it| it.core_version()).min() == core {
        needs.extensions = extensions;
    } else if core != Some(Version::V1_0) && needs.capabilities.is_empty() {
        // Otherwise it is always there, or its capabilities bring their versions and extensions.
        return Err("it enters the core in another version than its extensions do".into());
    }
    let extensible = needs.extensions.iter().map(|it| it.min_version()).min();
    needs.min_version = needs.min_version.max(extensible).filter(|&first| first > Version::V1_0);
    Ok(needs)
}

/// The extensions that provide the capabilities, and so all that those enable. There are none if
/// one of the capabilities needs none.
fn extensions_behind(grammar: &Grammar, capabilities: &[Capability]) -> Vec<Extension> {
    let mut all = Vec::new();
    for capability in capabilities {
        let entry = case(grammar, "Capability", capability.bits()).ok();
        let entry = entry.filter(|it| it.core_version() != Some("1.0"));
        let own = entry.map(extensions).unwrap_or_default();
        if own.is_empty() {
            return own;
        }
        all.extend(Vec::from_iter(own.into_iter().filter(|it| !all.contains(it))));
    }
    all
}

/// Those of an entry's capabilities that the dialect has, the most portable first.
fn capabilities(grammar: &Grammar, entry: Entry<'_>) -> Vec<Capability> {
    let named = |name| grammar.cases("Capability").find(|entry| entry.is_named(name));
    let mut known = Vec::from_iter(
        entry.capabilities().filter_map(|name| Capability::from_bits(named(name)?.number()?)),
    );
    known.sort_by_key(|capability| capability.as_str().ends_with("NV"));
    known
}

/// Those of an entry's extensions that the dialect has, the most portable first.
fn extensions(entry: Entry<'_>) -> Vec<Extension> {
    let renamed = |name| RENAMED.iter().find(|&&(new, _)| new == name).map(|&(_, old)| old);
    let mut known =
        Vec::from_iter(entry.extensions().filter_map(|name| name.parse().ok().or(renamed(name))));
    known.sort_by_key(|it| ["SPV_KHR", "SPV_EXT"].map(|owner| !it.as_str().starts_with(owner)));
    known
}

fn version(number: &str) -> Result<Version> {
    Ok(format!("v{number}").parse()?)
}

fn alternation(patterns: &[String], indent: &str) -> String {
    wrapped(patterns, " | ", &format!("\n{indent}| "))
}

/// The items joined by `separator`, or by `line_break` to keep lines to about 100 columns.
fn wrapped(items: &[String], separator: &str, line_break: &str) -> String {
    let (mut out, mut column) = (String::new(), line_break.len());
    for item in items {
        if !out.is_empty() && column + item.len() > 100 {
            out += line_break;
            column = line_break.len();
        } else if !out.is_empty() {
            out += separator;
        }
        out += item;
        column += item.len() + separator.len();
    }
    out
}

fn list(prefix: &str, cases: &[impl fmt::Display]) -> String {
    format!("&[{}]", Vec::from_iter(cases.iter().map(|it| format!("{prefix}::{it}"))).join(", "))
}

/// An expression of type `Availability`.
impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [min, max] = [self.min_version, self.max_version]
            .map(|version| version.map_or("None".to_owned(), |it| format!("Some(V::{it:?})")));
        let (extensions, capabilities) =
            (list("E", &self.extensions), list("C", &self.capabilities));
        write!(f, "Availability::new({min}, {max}, {extensions}, {capabilities})")
    }
}
