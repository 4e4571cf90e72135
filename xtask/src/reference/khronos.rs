//! Where Khronos's SPIR-V tools and grammar are installed. Debian's are too old for real shaders.

use std::path::PathBuf;

use crate::Result;

/// The `spirv-val` program.
pub fn validator() -> Result<String> {
    tool("spirv-val")
}

/// A program of SPIRV-Tools.
pub fn tool(name: &str) -> Result<String> {
    Ok(installed(&format!("bin/{name}"))?.to_string_lossy().into_owned())
}

/// One of the grammars, such as `spirv.core` or `extinst.glsl.std.450`.
pub fn grammar(name: &str) -> Result<PathBuf> {
    installed(&format!("include/spirv/unified1/{name}.grammar.json"))
}

fn installed(file: &str) -> Result<PathBuf> {
    let prefix = std::env::var_os("ASHLAR_SPIRV")
        .map_or_else(|| crate::target_dir().join("spirv"), PathBuf::from);
    let path = prefix.join(file);
    if path.exists() {
        return Ok(path);
    }
    Err(format!(
        "{} is missing: let .ci/run install conda-forge's spirv-tools and spirv-headers, \
         or set ASHLAR_SPIRV to the folder that has them",
        path.display()
    )
    .into())
}
