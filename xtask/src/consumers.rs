//! `cargo xtask consumers`: uses each crate as a stranger would, from outside the checkout.
//!
//! Each library serves a program of xtask/consumers/ alone, and `ashlar` is installed and run. Both
//! happen twice: from the last commit by its git URL, and from the packages of the working tree.
//! A crate that has a light set serves the same program with `default-features = false` too.

use std::path::{Path, PathBuf};
use std::time::Instant;

use xshell::{Shell, cmd};

use crate::{LIBRARIES, Result};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const EXAMPLE: &str = "examples/classifier.mlir";

pub fn run() -> Result<()> {
    let shell = crate::shell()?;
    let outside = shell.create_temp_dir()?;
    let outside = outside.path();
    let unpacked = unpack_packages(&shell, outside)?;
    let url = format!("file://{}", crate::root().display());
    // The packages name each other by version, as they would on a registry.
    let patches: String = crate_names(&shell)?
        .iter()
        .filter(|name| *name != "ashlar")
        .map(|name| format!("{name} = {{ path = {:?} }}\n", unpacked(name)))
        .collect();
    let patches_file = outside.join("patches.toml");
    shell.write_file(&patches_file, format!("[patch.crates-io]\n{patches}"))?;

    shell.change_dir(outside);
    shell.set_var("CARGO_TARGET_DIR", outside.join("target"));
    cmd!(shell, "cargo fetch --quiet --manifest-path")
        .arg(crate::root().join("Cargo.toml"))
        .quiet()
        .run()?;
    for library in LIBRARIES {
        consume(&shell, library, "git", &format!("{{ git = \"{url}\" }}"), &[])?;
        consume(
            &shell,
            library,
            "package",
            &format!("\"={VERSION}\""),
            &[Path::new("--config"), &patches_file],
        )?;
    }
    for light in crate::ci::features::LIGHT {
        let requirement = format!("{{ version = \"={VERSION}\", default-features = false }}");
        let config = [Path::new("--config"), &patches_file];
        consume(&shell, light.name, "light-package", &requirement, &config)?;
    }

    let package = unpacked("ashlar");
    install(&shell, "git", &["--git".as_ref(), url.as_ref(), "ashlar".as_ref()])?;
    install(&shell, "package", &["--path".as_ref(), &package, "--config".as_ref(), &patches_file])
}

fn crate_names(shell: &Shell) -> Result<Vec<String>> {
    let folders = shell.read_dir(crate::root().join("crates"))?;
    Ok(folders.iter().filter_map(|folder| Some(folder.file_name()?.to_str()?.into())).collect())
}

/// Packages every crate, unpacks them under `folder`, and tells where each one is.
fn unpack_packages(shell: &Shell, folder: &Path) -> Result<impl Fn(&str) -> PathBuf + use<>> {
    let packages = crate_names(shell)?.into_iter().map(|name| format!("--package={name}"));
    // The consumers build every package, which is all that Cargo's own verification does.
    cmd!(shell, "cargo package --quiet {packages...} --allow-dirty --no-verify").run()?;
    let folder = shell.create_dir(folder.join("packages"))?;
    for name in crate_names(shell)? {
        let archive = crate::target_dir().join(format!("package/{name}-{VERSION}.crate"));
        cmd!(shell, "tar -xzf {archive} -C {folder}").quiet().run()?;
        for file in ["README.md", "LICENSE"] {
            if !folder.join(format!("{name}-{VERSION}/{file}")).is_file() {
                return Err(format!("the package of {name} has no {file}").into());
            }
        }
    }
    Ok(move |name: &str| folder.join(format!("{name}-{VERSION}")))
}

/// Builds and runs the program for `library`, which asserts its own results.
fn consume(
    shell: &Shell,
    library: &str,
    origin: &str,
    requirement: &str,
    config: &[&Path],
) -> Result<()> {
    let name = format!("{library}-from-{origin}");
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[dependencies]\n{library} = {requirement}\n\n[workspace]\n"
    );
    let program = shell.read_file(crate::root().join(format!("xtask/consumers/{library}.rs")))?;
    shell.write_file(format!("{name}/Cargo.toml"), manifest)?;
    shell.write_file(format!("{name}/src/main.rs"), program)?;

    let is_clean = !shell.path_exists("target");
    let start = Instant::now();
    let run = cmd!(shell, "cargo run --quiet --manifest-path {name}/Cargo.toml {config...}")
        .quiet()
        .output();
    run.map_err(|error| format!("{name}: {error}"))?;
    let time = if is_clean {
        format!(", {:.1} s from a clean start", start.elapsed().as_secs_f64())
    } else {
        String::new()
    };
    println!("{library} from {origin}: runs{time}");
    Ok(())
}

fn install(shell: &Shell, origin: &str, source: &[&Path]) -> Result<()> {
    cmd!(shell, "cargo install --quiet --debug --root {origin} {source...}").quiet().run()?;
    let (program, example) =
        (shell.current_dir().join(origin).join("bin/ashlar"), crate::root().join(EXAMPLE));
    let expected = ashlar::Driver::from_flags(&[])?.process(&shell.read_binary_file(&example)?)?;
    if cmd!(shell, "{program} opt {example}").output()?.stdout != expected {
        return Err(format!("ashlar from {origin} prints {EXAMPLE} differently").into());
    }
    println!("ashlar from {origin}: installs and runs");
    Ok(())
}
