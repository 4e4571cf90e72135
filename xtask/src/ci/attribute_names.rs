//! Checks that the SPIR-V crates reach attributes through their keys, and never by a string.

use std::collections::BTreeSet;
use std::fs;

use spirv_attrs::enums::Decoration;

use crate::Result;

const FOLDERS: [&str; 3] =
    ["crates/spirv-attrs/src", "crates/spirv-binary/src", "crates/spirv-binary/examples"];

pub fn check() -> Result<()> {
    let (names, mut faults) = (names(), Vec::new());
    let mut paths: Vec<_> = FOLDERS.map(|folder| crate::root().join(folder)).into();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            for entry in fs::read_dir(path)? {
                paths.push(entry?.path());
            }
            continue;
        }
        for (line, name) in loose_names(&fs::read_to_string(&path)?, &names) {
            faults.push(format!("{}:{line}: use a generated key for \"{name}\"", path.display()));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn names() -> BTreeSet<&'static str> {
    let declared = spirv_attrs::ops::OPS.iter().flat_map(|op| op.attrs).map(|attr| attr.name);
    declared.chain(Decoration::ALL.iter().map(|decoration| decoration.attr_name())).collect()
}

/// The names that hand-written code has in quotes, with their lines.
fn loose_names<'n>(source: &str, names: &BTreeSet<&'n str>) -> Vec<(usize, &'n str)> {
    if source.contains("// @generated") {
        return Vec::new();
    }
    let code = (1..).zip(source.lines()).filter(|(_, line)| !line.trim_start().starts_with("//"));
    code.flat_map(|(number, line)| {
        line.split('"').skip(1).filter_map(move |text| Some((number, *names.get(text)?)))
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_name_in_code_but_not_in_a_comment() {
        let source = "// \"alignment\"\nop.attribute(\"memory_access\");\nf(\"an alignment\")";
        assert_eq!(loose_names(source, &names()), [(2, "memory_access")]);
    }

    #[test]
    fn the_crate_has_no_loose_names() {
        check().unwrap();
    }
}
