//! The forms in which a module can be saved, which their first bytes tell apart.

use ir_attrs::{Context, Result, SharedBytes};
use ir_ops::{InsertPoint, Module, OpState, ParseOptions};

/// How an input is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Bytecode,
    Spirv,
}

/// Whether an input starts as one of this format does.
type Recognizer = fn(&[u8]) -> bool;

/// Whatever none of these recognizes is text.
const BINARY_FORMATS: &[(Format, Recognizer)] =
    &[(Format::Bytecode, ir_bytecode::is_bytecode), (Format::Spirv, spirv_binary::is_binary)];

impl Format {
    pub(crate) fn of(input: &[u8]) -> Self {
        let found = BINARY_FORMATS.iter().find(|(_, recognizes)| recognizes(input));
        found.map_or(Self::Text, |&(format, _)| format)
    }

    /// The unit in which places in a binary are given, and its bytes. Text has lines instead.
    #[cfg(feature = "cli")]
    pub(crate) fn unit(self) -> Option<(&'static str, usize)> {
        match self {
            Self::Text => None,
            Self::Bytecode => Some(("byte", 1)),
            Self::Spirv => Some(("word", 4)),
        }
    }
}

/// Reads an input of any format. Large constants share `buffer`, if `input` is all of that.
pub(crate) fn read<'c>(
    ctx: &'c Context,
    input: &[u8],
    buffer: Option<&SharedBytes>,
    options: &ParseOptions,
) -> Result<Module<'c>> {
    match Format::of(input) {
        Format::Text => ir_ops::parse(ctx, input, options),
        Format::Bytecode => {
            let shared = buffer.filter(|buffer| std::ptr::eq(&***buffer, input)).cloned();
            ir_bytecode::read(ctx, shared.unwrap_or_else(|| input.into()), &options.into())
        }
        Format::Spirv => {
            let mut own = spirv_binary::ReadOptions::default();
            own.threads = options.threads;
            let module = spirv_binary::deserialize_with(ctx, input, &own)?;
            if options.implicit_module { in_module(module) } else { Ok(module) }
        }
    }
}

/// Puts a `builtin.module` around the root, as reading its text would.
fn in_module(mut module: Module<'_>) -> Result<Module<'_>> {
    let (inner, region, block) =
        (module.root().id(), module.create_region(), module.create_block(&[]));
    module.append_block(region, block)?;
    let mut state = OpState::new(module.context(), ir_ops::dialects::builtin::ModuleOp::NAME);
    state.regions.push(region);
    let outer = module.create_op(state)?;
    module.set_root(outer);
    module.insert_op(inner, InsertPoint::End(block))?;
    Ok(module)
}
