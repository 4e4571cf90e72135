//! Links the program at a fixed address on Linux.
//!
//! The dialects' tables hold tens of thousands of pointers. In a position-independent program the
//! loader patches them all on each start, so that a file would pay for dialects that it doesn't use.

use std::env;

fn main() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let is_dynamic = !target("FEATURE").contains("crt-static");
    if target("OS") == "linux" && target("ENV") == "gnu" && is_dynamic {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
