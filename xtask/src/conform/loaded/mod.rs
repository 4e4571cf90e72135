//! Dialects that are loaded from TableGen's JSON at run time.

mod depot;
mod installed;

use std::path::{Path, PathBuf};

pub use installed::{nvvm, others};

use super::RowDef;
use crate::Result;
use crate::reference::tablegen;

pub const ROWS: &[RowDef] = &[
    RowDef { name: "loaded/depot", run: depot::as_typed },
    RowDef { name: "loaded/depot-near-misses", run: depot::near_misses },
];

/// Where the files that are made from `.td` files go.
fn folder() -> Result<PathBuf> {
    let folder = crate::target_dir().join("loaded");
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The flag that has Ashlar load a `.td` file. The reference never sees it.
fn load_flag(source: &Path) -> Result<String> {
    let json = folder()?.join(source.file_name().unwrap_or_default()).with_extension("json");
    std::fs::write(&json, tablegen::dump_json(source)?)?;
    Ok(format!("--load-dialect={}", json.display()))
}
