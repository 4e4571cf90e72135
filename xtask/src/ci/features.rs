//! Every crate builds with no feature and with each one alone, and the light sets stay light.

use serde_json::Value;
use xshell::{Shell, cmd};

use crate::Result;

/// What a crate promises with `default-features = false`.
pub struct Light {
    pub name: &'static str,
    /// All that it may depend on directly.
    dependencies: &'static [&'static str],
    is_no_std: bool,
}

pub const LIGHT: &[Light] = &[
    Light { name: "dlti", dependencies: &["ir-attrs", "rustc-hash"], is_no_std: false },
    Light { name: "llvm-dl", dependencies: &["smallvec"], is_no_std: true },
    Light { name: "memref-utils", dependencies: &["smallvec"], is_no_std: true },
];

/// One source, kept twice so that the second crate can do without the first.
const TWINS: [&str; 2] = ["crates/dlti/src/units.rs", "crates/llvm-dl/src/base/units.rs"];

/// This does not compile if `light` brings in `std`, which has a panic handler too.
const WITHOUT_STD: &str = "#![no_std] extern crate light;
    #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }";

pub fn check() -> Result<()> {
    let shell = &crate::shell()?;
    // Cargo locks a build folder, and the other checks are using the usual one.
    shell.set_var("CARGO_TARGET_DIR", crate::target_dir().join("features"));
    shell.set_var("CARGO_INCREMENTAL", "0");
    if shell.read_file(TWINS[0])? != shell.read_file(TWINS[1])? {
        return Err(format!("{} and {} differ", TWINS[0], TWINS[1]).into());
    }
    for light in LIGHT {
        check_dependencies(shell, light)?;
        if light.is_no_std {
            check_no_std(shell, light.name)?;
        }
    }
    let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let name = package["name"].as_str().unwrap_or_default();
        for set in feature_sets(&package["features"]) {
            let flags =
                ["--quiet", "--lib", "--locked", "--no-default-features", "--features", set];
            cmd!(shell, "cargo clippy --package {name} {flags...} -- --deny warnings")
                .quiet()
                .run()?;
        }
    }
    Ok(())
}

/// No feature, and each one alone but for the defaults, which the rest of `ci` builds.
fn feature_sets(features: &Value) -> Vec<&str> {
    let Some(all) = features.as_object().filter(|all| !all.is_empty()) else { return Vec::new() };
    let is_default = |name: &str| {
        name == "default" || features["default"].as_array().is_some_and(|list| list == &[name])
    };
    [""].into_iter()
        .chain(all.keys().map(String::as_str).filter(|name| !is_default(name)))
        .collect()
}

fn check_dependencies(shell: &Shell, &Light { name, dependencies, .. }: &Light) -> Result<()> {
    let flags = ["--no-default-features", "--edges=no-dev", "--depth=1", "--prefix=none"];
    let tree = cmd!(shell, "cargo tree --package {name} {flags...}").read()?;
    let mut direct = tree.lines().skip(1).filter_map(|line| line.split(' ').next());
    match direct.find(|found| !dependencies.contains(found)) {
        Some(found) => Err(format!("{name} depends on {found} even with no features").into()),
        None => Ok(()),
    }
}

fn check_no_std(shell: &Shell, name: &str) -> Result<()> {
    let flags = ["--quiet", "--locked", "--no-default-features", "--message-format=json"];
    let messages = cmd!(shell, "cargo check --package {name} {flags...}").read()?;
    let artifact = |line: &str| {
        Some(serde_json::from_str::<Value>(line).ok()?["filenames"][0].as_str()?.to_owned())
    };
    // The crate itself is built last.
    let built = messages.lines().rev().find_map(artifact).ok_or("cargo names no artifact")?;
    let folder = std::path::Path::new(&built).parent().ok_or("the artifact has no folder")?;
    let scratch = shell.create_temp_dir()?;
    let (scratch, flags) = (scratch.path(), ["--crate-type=lib", "--emit=metadata"]);
    let compile =
        cmd!(shell, "rustc {flags...} --out-dir {scratch} --extern light={built} -L {folder} -");
    Ok(compile.stdin(WITHOUT_STD).quiet().run().map_err(|_| format!("{name} is not `no_std`"))?)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn each_feature_is_built_alone_unless_it_is_the_default() {
        let features = json!({"default": ["all"], "all": ["a", "b"], "a": [], "b": ["a"]});
        assert_eq!(super::feature_sets(&features), ["", "a", "b"]);
        assert!(super::feature_sets(&json!({})).is_empty());
    }
}
