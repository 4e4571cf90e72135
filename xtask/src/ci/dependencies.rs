//! Dependencies point down, and libraries stay free of what only a program needs.

use serde_json::Value;
use xshell::{Shell, cmd};

use crate::Result;

/// From the bottom up. A crate may depend only on crates of a lower layer.
const LAYERS: &[&[&str]] = &[
    &["ir-attrs"],
    &["ir-ops"],
    &["dlti", "ir-bytecode", "ir-tablegen"],
    &["llvm-dl", "memref-utils", "spirv-attrs"],
    &["ir-dialects", "spirv-binary"],
    &["llvm-lower"],
    &["ashlar"],
    &["timed", "wasm-probe"],
    &["xtask"],
];

/// Command-line crates, and the one that stands for needing a C compiler.
const NOT_FOR_LIBRARIES: &[&str] =
    &["anstream", "cc", "clap", "clap_complete", "serde_json", "tempfile"];

/// The one exception: JSON is this library's input.
const READS_JSON: (&str, &str) = ("ir-tablegen", "serde_json");

pub fn check(shell: &Shell) -> Result<()> {
    let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
    let mut faults = against_the_layers(&serde_json::from_str(&metadata)?);
    for library in crate::LIBRARIES {
        let tree = cmd!(
            shell,
            "cargo tree --package {library} --all-features --edges no-dev --prefix none"
        )
        .read()?;
        let pulled = tree.lines().filter_map(|line| line.split(' ').next());
        faults.extend(
            pulled
                .filter(|name| NOT_FOR_LIBRARIES.contains(name) && (*library, *name) != READS_JSON)
                .map(|name| format!("{library} pulls in {name}")),
        );
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n       ").into()) }
}

fn against_the_layers(metadata: &Value) -> Vec<String> {
    fn named(list: &Value) -> impl Iterator<Item = (&str, &Value)> {
        list.as_array()
            .into_iter()
            .flatten()
            .map(|item| (item["name"].as_str().unwrap_or_default(), item))
    }
    let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    let mut faults = Vec::new();
    for (name, package) in named(&metadata["packages"]) {
        if layer(name).is_none() {
            faults.push(format!("{name} has no layer"));
            continue;
        }
        let upward = named(&package["dependencies"])
            .filter(|(dependency, _)| layer(dependency) >= layer(name));
        faults.extend(upward.map(|(dependency, _)| {
            format!("{name} depends on {dependency}, which is not below it")
        }));
    }
    faults
}

#[cfg(test)]
mod tests {
    #[test]
    fn upward_sideways_and_unplaced_crates_are_faults() {
        let metadata = serde_json::json!({"packages": [
            {"name": "ir-ops", "dependencies": [{"name": "ir-attrs"}, {"name": "memchr"}, {"name": "dlti", "kind": "dev"}]},
            {"name": "llvm-dl", "dependencies": [{"name": "dlti"}, {"name": "spirv-attrs"}]},
            {"name": "newcomer", "dependencies": []},
        ]});
        let expected = [
            "ir-ops depends on dlti, which is not below it",
            "llvm-dl depends on spirv-attrs, which is not below it",
            "newcomer has no layer",
        ];
        assert_eq!(super::against_the_layers(&metadata), expected);
    }
}
