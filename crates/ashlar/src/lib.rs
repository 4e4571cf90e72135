//! The `ashlar` command line: arguments, files and terminal output.
//!
//! This library exists so that the project's conformance runs and fuzzers can drive `ashlar opt`
//! without starting a process. It makes no promise of stability. Programs use `ir-attrs`, `ir-ops`
//! and the dialect crates instead.
//!
//! ```
//! let driver = ashlar::Driver::from_flags(&["--mlir-print-local-scope"])?;
//! let printed = driver.process(br#""my.op"() {b, a = 1} : () -> ()"#)?;
//! assert_eq!(printed, b"module {\n  \"my.op\"() {a = 1 : i64, b} : () -> ()\n}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cli;
mod commands;
mod failure;
mod io;
mod opt;
mod session;

#[doc(hidden)]
pub use cli::main;
#[doc(hidden)]
pub use opt::Driver;
#[doc(hidden)]
pub use session::context;
