//! A module whose functions are read on demand.

use std::collections::BTreeMap;
use std::fmt;

use ir_attrs::{Context, Error, Position, Result};
use ir_ops::assemble::Assembler;
use ir_ops::def::Traits;
use ir_ops::dialects::builtin::ModuleOp;
use ir_ops::{Module, Op, OpId, Visibility};

use super::ahead::Ahead;
use super::ops::{Body, OpReader};
use super::{Decoder, ReadOptions};
use crate::File;

/// A module in which functions and other symbols have empty regions until they are loaded. The
/// constants inside them are not decoded either. Files of versions 0 and 1 are read whole.
///
/// ```
/// # let mut ctx = ir_attrs::Context::new();
/// # ir_ops::dialects::register_all(&mut ctx);
/// # let text = "func.func @small() { return }  func.func @large() { return }";
/// # let bytes = ir_bytecode::write(&ir_ops::parse(&ctx, text, &Default::default())?, &Default::default())?;
/// let file = ir_bytecode::File::open(bytes)?;
/// let mut lazy = file.read_lazily(&ctx, &Default::default())?;
/// assert_eq!(lazy.unloaded().count(), 2);
///
/// let small = lazy.module().root().symbol(ctx.name("small")).unwrap().id();
/// lazy.load(small)?;
/// let text = lazy.into_module()?.to_string();
/// assert!(text.contains("func.func @small() {") && text.contains("func.func private @large()\n"));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
pub struct LazyModule<'f, 'c> {
    reader: OpReader<'f, 'c>,
    unloaded: BTreeMap<OpId, Body<'f>>,
    /// A body that failed is only partly there.
    failure: Option<Error>,
}

impl<'f, 'c: 'f> LazyModule<'f, 'c> {
    pub(super) fn new(
        file: &'f File,
        ctx: &'c Context,
        options: &ReadOptions,
        is_lazy: bool,
    ) -> Result<Self> {
        let mut decoder = Decoder::new(file, ctx, options.lenient_dialects);
        let resources = decoder.load_resources()?;
        let mut reader = OpReader::new(decoder, Assembler::new(ctx));
        reader.skipped = is_lazy.then(Vec::new);
        reader.unchecked_ops.clone_from(&options.unchecked_ops);
        if !is_lazy {
            reader.ahead = Ahead::on(options.threads, file.version);
        }
        let body = reader.top_level()?;

        let block = reader.assembler.module.block(body);
        let only = block.first_op().filter(|op| op.next().is_none());
        let root = only.filter(|op| !options.implicit_module || op.name() == ModuleOp::NAME);
        if root.is_none() && !options.implicit_module {
            let message = "with no implicit module, the file must hold exactly one top-level op";
            return Err(Error::invalid(message).at(file.ops.cursor().offset()));
        }
        let start =
            ctx.file_location(ctx.name(&options.file_name), Position { line: 0, column: 0 });
        let root = root.map(Op::id);
        reader.assembler.finish(root, body, start.into(), resources);
        let unloaded = reader.skipped.take().into_iter().flatten().collect();
        Ok(Self { reader, unloaded, failure: None })
    }

    /// What has been read so far. No dialect has [upgraded](crate::Codec::upgrade) it yet.
    pub fn module(&self) -> &Module<'c> {
        &self.reader.assembler.module
    }

    /// The symbols whose regions have not been read, in the order of the file.
    pub fn unloaded(&self) -> impl Iterator<Item = Op<'_>> {
        self.unloaded.keys().map(|&op| self.module().op(op))
    }

    /// Reads the regions of `op`, unless they have been read.
    ///
    /// # Errors
    ///
    /// As [`File::read`]. [`LazyModule::into_module`] then fails too.
    #[doc(alias = "materialize")]
    pub fn load(&mut self, op: OpId) -> Result<()> {
        let outcome = self.unloaded.remove(&op).map_or(Ok(()), |body| self.reader.body(op, body));
        outcome.inspect_err(|error| self.failure = Some(error.clone()))
    }

    /// The module, in which each function that was not loaded is a private declaration.
    ///
    /// # Errors
    ///
    /// If loading has failed, or a dialect cannot upgrade its ops.
    pub fn into_module(self) -> Result<Module<'c>> {
        let OpReader { decoder, assembler: Assembler { mut module, .. }, .. } = self.reader;
        self.failure.map_or(Ok(()), Err)?;
        let ctx = module.context();
        for op in self.unloaded.into_keys() {
            let function = module.op(op);
            let mut attrs = function.info().into_iter().flat_map(|info| info.def().attrs);
            if function.has_trait(Traits::FUNCTION)
                && function.visibility() == Some(Visibility::Public)
                && attrs.any(|attr| attr.name == Op::SYMBOL_VISIBILITY)
            {
                let private = ctx.string_attr(Visibility::Private.as_str());
                module.set_property(op, ctx.name(Op::SYMBOL_VISIBILITY), private)?;
            }
        }
        let mut done = Vec::new();
        for &codec in decoder.codecs.iter().flatten() {
            // A file may list a dialect twice.
            if let Some(upgrade) =
                codec.upgrade.filter(|_| !done.contains(&std::ptr::from_ref(codec)))
            {
                done.push(std::ptr::from_ref(codec));
                upgrade(&mut module, decoder.file)?;
            }
        }
        Ok(module)
    }
}

impl fmt::Debug for LazyModule<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LazyModule").field("unloaded", &self.unloaded.len()).finish_non_exhaustive()
    }
}
