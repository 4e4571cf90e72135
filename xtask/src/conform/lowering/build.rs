//! From MLIR text to what the program prints.

use ir_attrs::Limits;

use crate::Result;
use crate::conform::{Harness, ours};
use crate::reference::process;

pub const LEVELS: [&str; 2] = ["-O0", "-O2"];
pub const HOST: &str = "x86_64-unknown-linux-gnu";
pub const X86_32: &str = "i686-unknown-linux-gnu";

/// The part of the C library that 32-bit programs need, so that none has to be installed.
const RUNTIME_32: &str = include_str!("runtime32.c");

/// The LLVM IR of `text`. With no target, the module states none.
pub fn to_llvm_ir(text: &str, target: Option<&str>) -> Result<String> {
    let option = target.map_or(String::new(), |triple| format!("=target={triple}"));
    let driver = ours::driver(&[&format!("--convert-to-llvm{option}")])?;
    let ctx = ashlar::context(Limits::default());
    let lower = || {
        llvm_lower::export(&driver.transform(&ctx, text.as_bytes(), driver.parse.start, |_| {})?)
    };
    Ok(ours::guard(lower)??)
}

/// An object file. `language` is `ir` or `c`.
pub fn compile(harness: &Harness, language: &str, flags: &[&str], text: &str) -> Result<Vec<u8>> {
    let flags = [&["-x", language, "-w", "-c", "-o-", "-"], flags].concat();
    harness.reference.run("clang-22", &flags, text)?.into_result()
}

/// What the objects print, once they are linked with `flags`.
pub fn link_and_run(objects: &[Vec<u8>], flags: &[&str]) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    let (program, mut files) = (path("program"), Vec::new());
    for (number, object) in objects.iter().enumerate() {
        files.push(path(&format!("{number}.o")));
        std::fs::write(&files[number], object)?;
    }
    let files = Vec::from_iter(files.iter().map(String::as_str));
    process::run("clang-22", &[&files, flags, &["-o", &program]].concat(), &[])?.into_result()?;
    let output = process::run(&program, &[], &[])?;
    let failure = format!("it fails after printing `{:.200}`", output.text());
    Ok(String::from_utf8(output.into_result().map_err(|_| failure)?)?)
}

/// What a module with a `@main` prints, with nothing but the C library.
pub fn run(harness: &Harness, ir: &str, level: &str) -> Result<String> {
    link_and_run(&[compile(harness, "ir", &[level], ir)?], &["-lm"])
}

pub fn run_32_bit(harness: &Harness, ir: &str, level: &str) -> Result<String> {
    // With SSE, floats have no excess precision, and few ops call the library.
    let flags = ["-m32", "-msse4.1", "-fno-pic", "-ffreestanding", level];
    let objects = [compile(harness, "ir", &flags, ir)?, compile(harness, "c", &flags, RUNTIME_32)?];
    link_and_run(&objects, &["-m32", "-nostdlib", "-static"])
}

/// A `@main` that does `body`.
pub fn main_of(body: &str) -> String {
    format!(
        "func.func @main() -> i32 {{\n{body}%status = arith.constant 0 : i32\nreturn %status : i32\n}}\n"
    )
}
