//! The names of `mlir-opt`'s flags and passes, so that `ashlar opt` can tell one from a typo.

use std::collections::BTreeSet;

use super::File;
use crate::Result;
use crate::reference::{MLIR_OPT, Reference};

pub fn generate() -> Result<Vec<File>> {
    let help = Reference::open()?.run(MLIR_OPT, &["--help"], "")?.text();
    // The options of a pass are indented further.
    let flags =
        help.lines().filter_map(|line| line.strip_prefix("  --").or(line.strip_prefix("      --")));
    let names = BTreeSet::from_iter(flags.filter_map(|flag| flag.split([' ', '=', '[']).next()));
    let header = super::header("The flags and passes of `mlir-opt`.", "mlir-opt --help");
    let text = header + &Vec::from_iter(names).join("\n") + "\n";
    Ok(vec![File { path: "crates/ashlar/src/opt/mlir-opt-flags.txt".into(), text }])
}
