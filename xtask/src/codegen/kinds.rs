//! `AttrDef` and `TypeDef` records, as `define_attr!` and `define_type!` invocations.
//!
//! The generated code names what stands for C++: a method `check` for a verifier, the functions
//! `read` and `write` for a syntax, and `list` and `cases` for the kinds of lists and enums.

use std::fmt::Write;

use ir_tablegen::{Record, Records, enum_quoting, kind_name};

use super::names;
use crate::Result;

const INTEGERS: &[(&str, &str)] = &[
    ("bool", "bool"),
    ("int", "i32"),
    ("int32_t", "i32"),
    ("int64_t", "i64"),
    ("unsigned", "u32"),
    ("uint32_t", "u32"),
    ("uint64_t", "u64"),
];
const BUILTIN_CLASSES: &[(&str, &str)] = &[
    ("Attribute", "Attr"),
    ("StringAttr", "Name"),
    ("StringRef", "Box<[u8]>"),
    ("Type", "Type"),
    ("TypeAttr", "Type"),
];

/// Writes the kinds of one dialect.
pub struct Kinds<'r> {
    pub records: &'r Records,
    /// The Rust types of C++ classes, each with its `as KIND` if it needs one.
    pub classes: &'static [(&'static str, &'static str)],
    /// For a parameter whose parser has this word, all that follows the field's name.
    pub parsers: &'static [(&'static str, &'static str)],
    /// The classes that have `read` and `write` although their format needs no C++.
    pub with_syntax: &'static [&'static str],
    /// Whether values with an alias are links of a chain.
    pub has_links: bool,
}

/// A field's type, and what may follow it.
#[derive(Default)]
struct Field {
    ty: String,
    kind: Option<String>,
    default: Option<String>,
}

impl Field {
    fn of(ty: impl Into<String>) -> Self {
        Self { ty: ty.into(), ..Self::default() }
    }

    /// Reads `Type as KIND = default`.
    fn parse(text: &str) -> Self {
        let split = |text: &'_ str, at: &str| match text.split_once(at) {
            Some((head, tail)) => (head.to_owned(), Some(tail.to_owned())),
            None => (text.to_owned(), None),
        };
        let (head, default) = split(text, " = ");
        let (ty, kind) = split(&head, " as ");
        Self { ty, kind, default }
    }

    /// What it holds where the text leaves it out, if that may be.
    fn fallback(&self) -> Option<&str> {
        self.default.as_deref().or(self.ty.starts_with("Option<").then_some("None"))
    }
}

impl<'r> Kinds<'r> {
    /// The definition of one kind.
    pub fn emit(&self, kind: Record<'r>) -> Result<String> {
        let (name, class) = (kind_name(kind).unwrap_or_default(), kind.text("cppClassName"));
        let (sort, sigil) = if kind.is("TypeDef") { ("type", '!') } else { ("attr", '#') };
        let mut fields = Vec::new();
        for (param, cpp, record) in kind.dag("parameters") {
            let field = self.field(cpp, record).map_err(|it| format!("{name}: `{param}`: {it}"))?;
            fields.push((names::field(param), param, field));
        }
        let format = Vec::from_iter(kind.text("assemblyFormat").split_whitespace()).join(" ");
        let has_syntax = kind.flag("hasCustomAssemblyFormat") || format.contains("custom<");
        let format = if has_syntax { "params" } else { &format };

        let mut out = format!("ir_attrs::define_{sort}! {{\n    /// `{sigil}{name}`.\n");
        write!(out, "    pub struct {class} as {name:?}")?;
        if fields.is_empty() {
            out += ";\n";
        } else {
            writeln!(out, " = {format:?} {{")?;
            for (rust_name, param, Field { ty, kind, default }) in &fields {
                write!(out, "        /// `{param}`.\n        pub {rust_name}")?;
                out.extend((rust_name != param).then(|| format!(" {param:?}")));
                write!(out, ": {ty}")?;
                out.extend(kind.iter().map(|kind| format!(" as {kind}")));
                out.extend(default.iter().map(|default| format!(" = {default}")));
                out += ",\n";
            }
            out += "    }\n";
        }
        if has_syntax || self.with_syntax.contains(&class) {
            out += "    syntax(Self::read, Self::write)\n";
        }
        out += &self.items(kind)?;
        out += "}\n\n";
        Ok(out + &constructor(class, &fields)?)
    }

    /// The methods of the kind's trait.
    fn items(&self, kind: Record<'r>) -> Result<String> {
        let mut items = Vec::new();
        if kind.flag("genMnemonicAlias") {
            items.extend(self.has_links.then(|| "const IS_LINK: bool = true;".to_owned()));
            items.push(format!(
                "fn alias(&self) -> Option<&str> {{ Some({:?}) }}",
                kind.text("mnemonic")
            ));
        }
        if kind.flag("genVerifyDecl") {
            items.push("fn verify(&self, ctx: &Context) -> Result<()> { self.check(ctx) }".into());
        }
        let lines: String = items.iter().map(|item| format!("        {item}\n")).collect();
        Ok(if lines.is_empty() { lines } else { format!("    impl {{\n{lines}    }}\n") })
    }

    fn field(&self, cpp: &str, record: Option<Record<'r>>) -> Result<Field> {
        let text = |field| record.map_or("", |record| record.text(field));
        if let Some(row) = self.parsers.iter().find(|row| text("parser").contains(row.0)) {
            return Ok(Field::parse(row.1));
        }
        if !text("parser").is_empty() {
            return Err("its parser is C++".into());
        }
        let (cpp, default) =
            (if record.is_some() { text("cppType") } else { cpp }, text("defaultValue"));
        let is_optional = !default.is_empty();
        let is_initial = matches!(default, "" | "0" | "false" | "{}" | "std::nullopt");
        if !is_initial && default.strip_suffix("()") != Some(text("cppStorageType")) {
            return Err(format!("its default `{default}` is C++").into());
        }
        let (template, item) = match cpp.strip_suffix('>').and_then(|it| it.split_once('<')) {
            Some((template, item)) => (names::unqualified(template), item),
            None => ("", cpp),
        };
        let (item, initial) = self.class(names::unqualified(item))?;
        Ok(match (template, initial) {
            ("ArrayRef", _) => Field {
                ty: format!("Vec<{}>", item.ty),
                kind: Some(format!("(list::<{}>())", item.ty)),
                default: is_optional.then(|| "Vec::new()".to_owned()),
            },
            ("", _) if !is_optional => item,
            ("", default @ Some(_)) => Field { default, ..item },
            ("" | "optional", _) => Field { ty: format!("Option<{}>", item.ty), ..item },
            _ => return Err(format!("no Rust is known for `{cpp}`").into()),
        })
    }

    /// The field for a class, and what C++ starts one as unless that is null.
    fn class(&self, class: &str) -> Result<(Field, Option<String>)> {
        if let Some(&(_, ty)) = INTEGERS.iter().find(|row| row.0 == class) {
            return Ok((Field::of(ty), Some(if ty == "bool" { "false" } else { "0" }.to_owned())));
        }
        if let Some(row) = self.classes.iter().chain(BUILTIN_CLASSES).find(|row| row.0 == class) {
            return Ok((Field::parse(row.1), None));
        }
        if self.records.instances("AttrDef").any(|it| it.text("cppClassName") == class) {
            return Ok((Field::of(format!("AttrOf<{class}>")), None));
        }
        let info = self.records.instances("EnumInfo").find(|it| it.text("className") == class);
        let info = info.ok_or_else(|| format!("no Rust is known for `{class}`"))?;
        let zero = info.records("enumerants").find(|case| case.number("value") == Ok(0));
        let initial = match info.is("BitEnumBase") {
            true => Some(format!("{class}::default()")),
            false => zero.map(|case| format!("{class}::{}", names::variant(case.text("symbol")))),
        };
        let kind = format!("(cases::<{class}>(Quoting::{:?}))", enum_quoting(info));
        Ok((Field { kind: Some(kind), ..Field::of(class) }, initial))
    }
}

/// `new`, or `Default` if it would take nothing, for a kind with fields that may be left out.
fn constructor(class: &str, fields: &[(String, &str, Field)]) -> Result<String> {
    let (mut parameters, mut values) = (Vec::new(), Vec::new());
    for (name, _, field) in fields {
        match field.fallback() {
            Some(value) => values.push(format!("            {name}: {value},\n")),
            None => {
                parameters.push(format!("{name}: {}", field.ty));
                values.push(format!("            {name},\n"));
            }
        }
    }
    let head = match parameters.len() {
        count if count == fields.len() => return Ok(String::new()),
        0 => format!("impl Default for {class} {{\n    fn default()"),
        _ => format!(
            "impl {class} {{\n    /// The value whose other fields have their defaults.\n    pub fn new({})",
            parameters.join(", ")
        ),
    };
    Ok(format!("{head} -> Self {{\n        Self {{\n{}        }}\n    }}\n}}\n\n", values.concat()))
}
