//! `llvm-tblgen-22`, on MLIR's installed definitions or on a file that includes them.

use std::path::Path;
use std::process::Command;

use ir_tablegen::Records;

use crate::Result;

pub const INCLUDE: &str = "/usr/lib/llvm-22/include";

/// The JSON for a `.td` file, whose path is absolute or starts in LLVM's include folder.
pub fn dump_json(source: impl AsRef<Path>) -> Result<Vec<u8>> {
    let source = Path::new(INCLUDE).join(source);
    let output = Command::new("llvm-tblgen-22")
        .args(["--dump-json", "-I", INCLUDE])
        .arg("-I")
        .arg(source.with_file_name(""))
        .arg(&source)
        .output()
        .map_err(|error| format!("cannot run llvm-tblgen-22: {error}"))?;
    if !output.status.success() {
        let reason = String::from_utf8_lossy(&output.stderr);
        return Err(format!("llvm-tblgen-22 failed on {}: {reason}", source.display()).into());
    }
    Ok(output.stdout)
}

pub fn records(source: &str) -> Result<Records> {
    Ok(Records::from_json(&dump_json(source)?)?)
}

/// The records of several `.td` files, read as one.
pub fn joined_records(sources: &[&str]) -> Result<Records> {
    let includes: String = sources.iter().map(|source| format!("include {source:?}\n")).collect();
    let shell = crate::shell()?;
    let command = xshell::cmd!(shell, "llvm-tblgen-22 --dump-json -I {INCLUDE}");
    Ok(Records::from_json(command.stdin(includes).read()?.as_bytes())?)
}
