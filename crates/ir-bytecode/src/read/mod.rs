//! From a file to a module.

mod ahead;
mod decoder;
mod lazy;
mod ops;
mod properties;
mod text;
mod use_order;

pub(crate) use decoder::Decoder;
use ir_attrs::{Context, Result, SharedBytes};
use ir_ops::Module;
pub use lazy::LazyModule;
pub(crate) use properties::{read_native, read_sizes};
pub(crate) use use_order::UseOrder;

use crate::File;

/// How to read a module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The file name in the location of an implicit module. The default is `-`.
    pub file_name: String,
    /// Whether to put a `builtin.module` around the op of the file, unless it is one. On by default.
    pub implicit_module: bool,
    /// As [`ir_ops::ParseOptions::lenient_dialects`], for what the file stores as text.
    pub lenient_dialects: &'static [&'static str],
    /// As [`ir_ops::ParseOptions::unchecked_ops`].
    pub unchecked_ops: Vec<String>,
    /// How many threads may work at once. Below 2, the default, none is started. The outcome is
    /// the same for any number.
    pub threads: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::from(&ir_ops::ParseOptions::default())
    }
}

impl From<&ir_ops::ParseOptions> for ReadOptions {
    fn from(options: &ir_ops::ParseOptions) -> Self {
        Self {
            file_name: options.file_name.clone(),
            implicit_module: options.implicit_module,
            lenient_dialects: options.lenient_dialects,
            unchecked_ops: options.unchecked_ops.clone(),
            threads: options.threads,
        }
    }
}

/// Reads a module from bytecode. [`Module::verify`] is a separate step. Large constants and blobs
/// share `bytes`, which a `Vec<u8>` becomes with no copy.
///
/// # Errors
///
/// As [`File::open`] and [`File::read`].
#[doc(alias = "readBytecodeFile")]
pub fn read<'c>(
    ctx: &'c Context,
    bytes: impl Into<SharedBytes>,
    options: &ReadOptions,
) -> Result<Module<'c>> {
    File::open(bytes)?.read(ctx, options)
}

impl File {
    /// Reads the whole module.
    ///
    /// # Errors
    ///
    /// The first fault, with its [offset](ir_attrs::Error::offset). Properties and binary encodings
    /// whose definitions `ctx` lacks, or that don't fit them, give
    /// [`ErrorKind::Unsupported`](ir_attrs::ErrorKind).
    pub fn read<'c>(&self, ctx: &'c Context, options: &ReadOptions) -> Result<Module<'c>> {
        LazyModule::new(self, ctx, options, false)?.into_module()
    }

    /// Reads all but the bodies of functions and other symbols.
    ///
    /// # Errors
    ///
    /// As [`File::read`].
    pub fn read_lazily<'f, 'c: 'f>(
        &'f self,
        ctx: &'c Context,
        options: &ReadOptions,
    ) -> Result<LazyModule<'f, 'c>> {
        LazyModule::new(self, ctx, options, true)
    }
}
