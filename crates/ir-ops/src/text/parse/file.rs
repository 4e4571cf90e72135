//! A whole text: aliases, operations and resources, and the module around them.

use std::sync::Arc;

use ir_attrs::{Context, Error, ErrorKind, Location, Name, Parser, Position, Result};

use super::{Current, OpParser};
use crate::dialects::builtin::ModuleOp;
use crate::ir::SourceMap;
use crate::text::TOP_LEVEL_DIALECT;
use crate::{BlockId, Loc, Module, parallel};

const BYTECODE_MAGIC: &[u8] = b"ML\xEFR";
const FILE_START: Position = Position { line: 1, column: 1 };

/// How to read a module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParseOptions {
    /// The file name in the locations of ops that state none. The default is `-`.
    pub file_name: String,
    /// Where the text starts, if it is a part of that file.
    pub start: Position,
    /// Whether to put a `builtin.module` around the ops, unless they are one. If not, the text
    /// must hold exactly one op, which becomes the root. On by default.
    pub implicit_module: bool,
    /// Whether to read spellings of older MLIR too, such as the dictionary `{a: 1}`.
    pub legacy_syntax: bool,
    /// The dialects whose faulty attributes and types are kept as text, and whose ops are kept as
    /// [unrecognized](crate::Op::is_unrecognized) if their properties have another layout. Each
    /// such fault is a warning of [`Module::verify`]. None by default.
    pub lenient_dialects: &'static [&'static str],
    /// The names of ops to keep as they are written, as [unrecognized](crate::Op::is_unrecognized)
    /// ones. With any, the text is read on one thread.
    pub unchecked_ops: Vec<String>,
    /// How many threads may work at once. Below 2, the default, none is started. The outcome is
    /// the same for any number.
    pub threads: usize,
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self {
            file_name: "-".into(),
            start: FILE_START,
            implicit_module: true,
            legacy_syntax: false,
            lenient_dialects: &[],
            unchecked_ops: Vec::new(),
            threads: 0,
        }
    }
}

/// Reads a module from text, in which generic and custom syntax may mix. [`Module::verify`] is a
/// separate step.
///
/// ```
/// use ir_attrs::Context;
/// use ir_ops::ParseOptions;
///
/// let ctx = Context::new();
/// let error = ir_ops::parse(&ctx, r#""demo.use"(%x) : (i32) -> ()"#, &ParseOptions::default());
/// assert_eq!(error.unwrap_err().to_string(), "1:12: `%x` is not defined, or not visible here");
/// ```
///
/// # Errors
///
/// The first fault, with its position. Bytecode, and the custom syntax of a dialect that is not
/// registered, give [`ErrorKind::Unsupported`].
#[doc(alias = "parseSourceString")]
pub fn parse<'c>(
    ctx: &'c Context,
    source: impl AsRef<[u8]>,
    options: &ParseOptions,
) -> Result<Module<'c>> {
    parse_bytes(ctx, source.as_ref(), options)
}

fn parse_bytes<'c>(ctx: &'c Context, source: &[u8], options: &ParseOptions) -> Result<Module<'c>> {
    let refusal = match source {
        _ if source.len() >= u32::MAX as usize => Some("a text must be shorter than 4 GiB"),
        _ if source.starts_with(BYTECODE_MAGIC) => Some(
            "this is MLIR bytecode, not text; convert it with `mlir-opt --mlir-print-op-generic`",
        ),
        _ => None,
    };
    if let Some(message) = refusal {
        return Err(Error::new(ErrorKind::Unsupported, message).at(0).with_position(options.start));
    }
    let file = ctx.name(&options.file_name);
    let map = Arc::new(SourceMap::new(file, options.start));
    let module = Module::rootless(ctx, Some(map.clone()));
    let is_long = source.len() >= ctx.thresholds().choose(1 << 20, 64);
    let read = || parse_into(module, source, file, options);
    parallel::join(options.threads > 1 && is_long, || map.find_lines(source), read).1
}

fn parse_into<'c>(
    module: Module<'c>,
    source: &[u8],
    file: Name,
    options: &ParseOptions,
) -> Result<Module<'c>> {
    let ctx = module.context();
    let mut attr_options = ir_attrs::ParseOptions::default();
    attr_options.keep_unknown_names = true;
    attr_options.legacy_syntax = options.legacy_syntax;
    attr_options.lenient_dialects = options.lenient_dialects;
    let outside = Current { name: "", offset: 0, default_dialect: TOP_LEVEL_DIALECT };
    let threads = if options.unchecked_ops.is_empty() { options.threads } else { 1 };
    let mut p = OpParser::new(Parser::new(ctx, source, attr_options), module, outside, threads);
    p.unchecked_ops = &options.unchecked_ops;
    let origin = match options.start {
        FILE_START => Position { line: 0, column: 0 },
        start => start,
    };
    let wrapper = options.implicit_module.then(|| ctx.file_location(file, origin));
    match p.top_level().and_then(|body| p.choose_root(body, wrapper)) {
        Ok(()) => Ok(p.module),
        Err(error) => Err(p.module.locate(error, Loc::at(p.offset().min(source.len())))),
    }
}

impl OpParser<'_, '_> {
    fn top_level(&mut self) -> Result<BlockId> {
        let (body, mut since) = (self.module.create_block(&[]), 0);
        while !self.at_end() {
            if self.eat_alias_definition()? || self.eat_resource_section()? {
                continue;
            }
            if let sigil @ (b'#' | b'!') = self.peek() {
                self.sigil_name(sigil, "an alias")?;
                return Err(self.expected("`=`, to define the alias"));
            }
            self.operations(body, &mut since)?;
        }
        self.check_all_defined()?;
        self.resolve_deferred_locations()?;
        self.check_labels()?;
        self.module.resources = self.parser.take_resources();
        Ok(body)
    }

    /// `wrapper` is the location for an implicit module, if one is allowed.
    fn choose_root(&mut self, body: BlockId, wrapper: Option<Location>) -> Result<()> {
        let mut ops = self.module.block(body).ops();
        let (first, second) = (ops.next(), ops.next());
        let only = first.filter(|_| second.is_none());
        let root = only.filter(|op| wrapper.is_none() || op.name() == ModuleOp::NAME);
        let second = second.and_then(|op| op.loc().offset());
        drop(ops);
        match (root.map(|root| root.id()), wrapper) {
            (Some(root), _) => self.module.set_root(root),
            (None, Some(location)) => {
                self.module.wrap_as_root(body, Loc::at(0).with_location(location))
            }
            (None, None) => {
                let message =
                    "with no implicit module, the text must hold exactly one top-level op";
                return Err(self.error_at(second.unwrap_or(0), message));
            }
        }
        Ok(())
    }
}
