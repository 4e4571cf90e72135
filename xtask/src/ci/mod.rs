//! `cargo xtask ci`: every check that needs only the Rust toolchain.

mod attribute_names;
mod dependencies;
pub mod features;
mod manual;

use xshell::cmd;

use crate::Result;

pub fn run() -> Result<()> {
    let shell = crate::shell()?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    dependencies::check(&shell)?;
    attribute_names::check()?;
    let everything = ["--workspace", "--all-features", "--locked"];
    cmd!(shell, "cargo check --workspace --locked").run()?;
    features::check(&shell)?;
    cmd!(shell, "cargo clippy {everything...} --all-targets -- --deny warnings").run()?;
    cmd!(shell, "cargo test {everything...} --all-targets").env("INSTA_UPDATE", "no").run()?;
    cmd!(shell, "cargo test {everything...} --doc").run()?;
    manual::test(&shell)?;
    cmd!(shell, "cargo doc {everything...} --no-deps")
        .env("RUSTDOCFLAGS", "--deny warnings")
        .run()?;
    Ok(())
}
