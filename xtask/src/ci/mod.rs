//! `cargo xtask ci`: every check that needs only the Rust toolchain.

mod attribute_names;
mod dependencies;
pub mod features;
mod manual;

use xshell::{Shell, cmd};

use crate::Result;

pub fn run() -> Result<()> {
    let shell = crate::shell()?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    dependencies::check(&shell)?;
    attribute_names::check()?;
    // The feature sets are built one by one on a single core, so the rest runs beside them.
    std::thread::scope(|scope| {
        let features = scope.spawn(features::check);
        lint_test_and_document(&shell)?;
        features.join().map_err(|_| "the check of the features panicked")?
    })
}

fn lint_test_and_document(shell: &Shell) -> Result<()> {
    let everything = ["--workspace", "--all-features", "--locked"];
    cmd!(shell, "cargo check --workspace --locked").run()?;
    cmd!(shell, "cargo clippy {everything...} --all-targets -- --deny warnings").run()?;
    cmd!(shell, "cargo test {everything...} --all-targets").env("INSTA_UPDATE", "no").run()?;
    cmd!(shell, "cargo test {everything...} --doc").run()?;
    manual::test(shell)?;
    cmd!(shell, "cargo doc {everything...} --no-deps")
        .env("RUSTDOCFLAGS", "--deny warnings")
        .run()?;
    Ok(())
}
