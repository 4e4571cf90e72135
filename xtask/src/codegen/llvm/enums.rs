//! The dialect's enums from TableGen, and DWARF's from LLVM's headers.

use std::fmt::Write;
use std::path::Path;

use ir_tablegen::{Record, Records};

use crate::Result;
use crate::codegen::names;
use crate::reference::tablegen::INCLUDE;

/// The enums that are attributes themselves, each with its mnemonic.
pub const AS_ATTRS: &[(&str, &str)] = &[
    ("CConv", "cconv"),
    ("FastmathFlags", "fastmath"),
    ("Linkage", "linkage"),
    ("TailCallKind", "tailcallkind"),
    ("UWTableKind", "uwtableKind"),
];

pub const DWARF_SOURCES: [&str; 2] = ["llvm/BinaryFormat/Dwarf.def", "llvm/BinaryFormat/Dwarf.h"];
const DWARF_ENUMS: &[(&str, &str, &str)] = &[
    ("TAG", "DwarfTag", "What a node of debug information describes."),
    ("ATE", "DwarfEncoding", "How the bits of a basic type are read."),
    ("LANG", "DwarfLanguage", "The language of a compile unit."),
    ("CC", "DwarfConvention", "The calling convention of a subroutine."),
    ("OP", "DwarfOperation", "A step of an expression that finds a variable."),
];

struct Case {
    name: String,
    number: u32,
    spelling: String,
}

pub fn of_dialect(records: &Records) -> Result<String> {
    let mut infos = Vec::from_iter(records.instances("EnumInfo"));
    infos.retain(|info| info.text("cppNamespace").contains("LLVM"));
    infos.sort_by_key(|info| info.text("className"));
    let mut out = String::new();
    for info in infos {
        let name = info.text("className");
        let (storage, doc) = match AS_ATTRS.iter().find(|row| row.0 == name) {
            Some((_, mnemonic)) => (
                format!("Bracketed(\"llvm.{mnemonic}\")"),
                format!("The value of a `#llvm.{mnemonic}` attribute."),
            ),
            None => {
                let width = info.number("bitwidth")?;
                (
                    format!("I{width}"),
                    format!("The `{name}` of the `llvm` dialect, an `i{width}` in an op."),
                )
            }
        };
        let separator = info.is("BitEnumBase").then(|| info.text("separator"));
        out += &define(&format!("{name} as {storage}"), &doc, separator, &cases(info)?)?;
    }
    Ok(out)
}

/// Of several cases with one number, the first is printed.
fn cases(info: Record<'_>) -> Result<Vec<Case>> {
    let (is_bit_set, mut cases) = (info.is("BitEnumBase"), Vec::new());
    for case in info.records("enumerants") {
        // No op takes `RoundingMode::Invalid`, the only negative one.
        let Ok(number) = u32::try_from(case.number("value")?) else { continue };
        let symbol = case.text("symbol").trim_start_matches("AD_");
        let name = if is_bit_set { names::constant(symbol) } else { names::variant(symbol) };
        cases.push(Case { name, number, spelling: case.text("str").to_owned() });
    }
    // MLIR reads `Bit0`, but writes the name that the bit has besides.
    cases.sort_by_key(|case| matches!(&*case.spelling, "Bit0" | "Bit1"));
    // These share one bit, and MLIR writes them all for it.
    let is_shared = |case: &Case| case.spelling.ends_with("Inheritance");
    if let Some(first) = cases.iter().position(is_shared) {
        let spellings =
            Vec::from_iter(cases.iter().filter(|it| is_shared(it)).map(|it| &*it.spelling));
        let (number, spelling) = (cases[first].number, spellings.join("|"));
        cases.insert(first, Case { name: "ANY_INHERITANCE".to_owned(), number, spelling });
    }
    Ok(cases)
}

pub fn of_dwarf() -> Result<String> {
    let [table, header] =
        DWARF_SOURCES.map(|path| std::fs::read_to_string(Path::new(INCLUDE).join(path)));
    let (table, header, mut out) = (table?, header?, String::new());
    for (family, name, doc) in DWARF_ENUMS {
        let (row_start, prefix) = (format!("HANDLE_DW_{family}("), format!("DW_{family}_"));
        let listed = table.lines().filter_map(|line| {
            let mut fields = line.strip_prefix(&row_start)?.split([',', ')']).map(str::trim);
            fields.next().zip(fields.next())
        });
        // LLVM's own operations never reach an object file, and are only in the header.
        let own = header.lines().filter(|_| *family == "OP").filter_map(|line| {
            let (name, rest) = line.trim().strip_prefix(&prefix)?.split_once(" = ")?;
            Some((rest.split(',').next()?, name)).filter(|_| name.starts_with("LLVM_"))
        });
        let case = |(number, word): (&str, &str)| -> Result<Case> {
            let number = u32::from_str_radix(number.trim_start_matches("0x"), 16)?;
            Ok(Case { name: names::variant(word), number, spelling: format!("{prefix}{word}") })
        };
        let cases = listed.chain(own).map(case).collect::<Result<Vec<_>>>()?;
        out += &define(&format!("{name} as I32"), doc, None, &cases)?;
    }
    Ok(out)
}

fn define(head: &str, doc: &str, separator: Option<&str>, cases: &[Case]) -> Result<String> {
    let mut out = match separator {
        Some(separator) => format!(
            "ir_ops::define_flags! {{\n    /// {doc}\n    pub struct {head}, separated by {separator:?} {{\n"
        ),
        None => format!(
            "ir_ops::define_enum! {{\n    /// {doc}\n    #[non_exhaustive]\n    pub enum {head} {{\n"
        ),
    };
    for Case { name, number, spelling } in cases {
        writeln!(out, "        {name} = {number} => {spelling:?},")?;
    }
    Ok(out + "    }\n}\n\n")
}
