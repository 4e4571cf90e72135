//! The `llvm` dialect as LLVM IR text.
//!
//! A first walk folds constants and numbers values, since text may name what comes later. A second
//! writes the module, and queues the metadata that it mentions.

mod attributes;
mod constant;
mod function;
mod globals;
mod metadata;
mod module;
mod opcode;
mod text;
mod threads;
mod types;
mod values;

use ir_attrs::{Context, Error, Result};
use ir_ops::{Module, Op};
use llvm_dl::DataLayout;

use self::constant::Folder;
use self::function::{Blocks, Declarations};
use self::metadata::Metadata;
use self::opcode::Opcodes;
use self::types::Types;
use self::values::Values;

/// Writes a module of the `llvm` dialect as the text of LLVM 22, for `clang` or `llc`.
///
/// The module should have been [verified](Module::verify). As in MLIR, an instruction whose operands
/// are all constant is folded.
///
/// # Errors
///
/// At the first op that LLVM IR has no form for, such as one of another dialect or a constant whose
/// blob is missing.
#[doc(alias("translateModuleToLLVMIR", "mlir-to-llvmir"))]
pub fn export(module: &Module<'_>) -> Result<String> {
    export_with(module, &ExportOptions::default())
}

/// How to write LLVM IR.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// How many threads may work at once. Below 2, the default, none is started. The text is the
    /// same for any number.
    pub threads: usize,
}

/// As [`export`], with options.
///
/// # Errors
///
/// As there.
pub fn export_with(module: &Module<'_>, options: &ExportOptions) -> Result<String> {
    let layout = module::stated_layout(module.root())?;
    if let Some(text) = threads::export(module, &layout, options.threads) {
        return Ok(text);
    }
    let mut writer = Writer::new(module, layout);
    writer.module()?;
    Ok(writer.out)
}

/// The state of one export. Each file of this folder adds the methods for its part of the text.
struct Writer<'m> {
    ctx: &'m Context,
    module: &'m Module<'m>,
    out: String,
    /// What the first piece of text that could not be written has left for [`Writer::checked`].
    fault: Option<Error>,
    opcodes: Opcodes,
    types: Types,
    folder: Folder<'m>,
    values: Values,
    blocks: Blocks,
    declarations: Declarations,
    metadata: Metadata,
}

impl<'m> Writer<'m> {
    fn new(module: &'m Module<'m>, layout: Option<DataLayout>) -> Self {
        Self {
            ctx: module.context(),
            module,
            out: String::new(),
            fault: None,
            opcodes: Opcodes::default(),
            types: Types::default(),
            folder: Folder::new(module.root(), layout),
            values: Values::new(module),
            blocks: Blocks::new(module),
            declarations: Declarations::default(),
            metadata: Metadata::default(),
        }
    }

    /// Records why something cannot be written. `complaint` follows the name of the op.
    #[cold]
    fn fail(&mut self, complaint: impl ToString) {
        self.fault.get_or_insert_with(|| Error::invalid(complaint.to_string()));
    }

    /// Fails at `op` if a piece of its text could not be written.
    #[inline]
    fn checked(&mut self, op: Op<'_>) -> Result<()> {
        match self.fault.take() {
            Some(fault) => Err(blame(op, &fault)),
            None => Ok(()),
        }
    }
}

/// `fault`, whose message follows the name of an op, as an error at `op`.
#[cold]
fn blame(op: Op<'_>, fault: &Error) -> Error {
    op.locate(Error::new(fault.kind(), op.error(fault.message()).message()))
}

#[cold]
fn unwritable(op: Op<'_>) -> Error {
    op.error(match op.dialect() {
        _ if op.is_unrecognized() => "is from another release of MLIR, and cannot be written",
        "llvm" => "cannot be written as LLVM IR in this place",
        "builtin" => "cannot be written as LLVM IR: only the `llvm` dialect can",
        "nvvm" | "rocdl" => "cannot be written as LLVM IR: use `llvm.call_intrinsic` in its place",
        _ => "cannot be written as LLVM IR: lower it first, with `ashlar opt --convert-to-llvm`",
    })
}

/// The typed view of an op whose opcode is known.
#[inline]
fn view<'m, V>(op: Op<'m>, cast: impl FnOnce(Op<'m>) -> Option<V>) -> Result<V> {
    cast(op).ok_or_else(|| op.error("has the wrong number of operands, results or regions"))
}
