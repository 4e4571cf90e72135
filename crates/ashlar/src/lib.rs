//! The `ashlar` command line, and the driver behind `ashlar opt`.
//!
//! With `default-features = false` the crate is the driver and the lists of dialects and passes
//! alone, with no `clap` and no I/O. They follow the command line, and make no promise of
//! stability: `ir-attrs`, `ir-ops` and the dialect crates do.
//!
//! ```
//! let mut driver = ashlar::Driver::default();
//! driver.print.local_scope = true;
//! driver.passes.push(ashlar::NamedPass::find("erase-dead-allocs").unwrap().configure("")?);
//! let printed = driver.process(b"func.func @f() { %0 = memref.alloc() : memref<f32> return }")?;
//! assert_eq!(printed, b"module {\n  func.func @f() {\n    return\n  }\n}\n");
//! # Ok::<(), ir_attrs::Error>(())
//! ```

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod commands;
mod driver;
#[cfg(feature = "cli")]
mod failure;
#[cfg(feature = "cli")]
mod io;
#[cfg(feature = "cli")]
mod opt;
#[cfg(feature = "cli")]
mod session;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use driver::{
    BoxedPass, CLASSES, Driver, LoadedDialects, NamedPass, Observer, PASSES, context,
};
