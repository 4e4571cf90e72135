//! From a `spirv.module` to a binary.
//!
//! Each section of the binary has a buffer. A type, a constant or a symbol is declared when it is
//! first needed, which is after all that it needs in turn.

mod constants;
mod decorations;
mod function;
mod instruction;
mod module;
mod operands;
mod symbols;
mod types;

use ir_attrs::{Attr, Context, Dictionary, Error, ErrorKind, Limit, Name, Result, Type};
use ir_ops::{Module, Op};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv_attrs::generic::Declaration;
use spirv_attrs::ops::ModuleOp;

use crate::words::LONGEST_INSTRUCTION;

/// Writes the one `spirv.module` that is the root of `module` or is inside it, in little-endian
/// bytes. The module should have passed [`Module::verify`].
///
/// # Errors
///
/// If there is no such module or there are several, if it does not say what it `requires`, or if an
/// op, a type or an attribute has no form in SPIR-V. The error is placed at the op, and names it.
pub fn serialize(module: &Module<'_>) -> Result<Vec<u8>> {
    let words = serialize_to_words(module)?;
    Ok(Vec::from_iter(words.into_iter().map(u32::to_le_bytes)).into_flattened())
}

/// As [`serialize`], in the words that a driver takes.
///
/// # Errors
///
/// As there.
pub fn serialize_to_words(module: &Module<'_>) -> Result<Vec<u32>> {
    let root = module.root();
    let mut all = root.walk_into(|op| op.name() != ModuleOp::NAME).filter_map(ModuleOp::cast);
    match (all.next(), all.next()) {
        (Some(only), None) => serialize_op(only),
        (None, _) => Err(root.error(format_args!("holds no `{}`", ModuleOp::NAME))),
        (_, Some(second)) => Err(second.error("is the second, but a binary holds one")),
    }
}

/// As [`serialize_to_words`], for one `spirv.module` of several.
///
/// # Errors
///
/// As [`serialize`].
pub fn serialize_op(module: ModuleOp<'_>) -> Result<Vec<u32>> {
    Writer::new(module).write_module().map_err(|error| blame(module.op(), error))
}

/// The words of an instruction after its first.
type Operands = SmallVec<[u32; 12]>;

/// A run of instructions.
#[derive(Default)]
struct Section(Vec<u32>);

impl Section {
    #[inline]
    fn push(&mut self, opcode: u32, operands: &[u32]) -> Result<()> {
        if operands.len() >= LONGEST_INSTRUCTION {
            return Err(too_long());
        }
        self.0.push((operands.len() as u32 + 1) << 16 | opcode);
        self.0.extend_from_slice(operands);
        Ok(())
    }
}

#[cold]
fn too_long() -> Error {
    no_form(format!("it needs an instruction of more than {LONGEST_INSTRUCTION} words"))
}

#[cold]
fn no_form(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

/// Places an error at `op`, and names that, unless it has a place.
#[cold]
fn blame(op: Op<'_>, error: Error) -> Error {
    if error.subject().is_some() {
        return error;
    }
    let (name, reason) = (op.name().escape_debug(), error.message());
    op.locate(Error::new(error.kind(), format!("`{name}` cannot be written as SPIR-V: {reason}")))
}

#[derive(Default)]
struct Sections {
    imports: Section,
    /// The memory model, and what follows it.
    settings: Section,
    entry_points: Section,
    modes: Section,
    strings: Section,
    names: Section,
    annotations: Section,
    globals: Section,
    /// The functions that have no body.
    prototypes: Section,
    functions: Section,
    graphs: Section,
}

struct Writer<'m> {
    ctx: &'m Context,
    ir: &'m Module<'m>,
    root: ModuleOp<'m>,
    out: Sections,
    /// The last id that is given out.
    last_id: u32,
    /// The id of each value, or 0.
    values: Vec<u32>,
    types: types::Types,
    constants: FxHashMap<(Attr, Type), u32>,
    /// The declarations that may be shared, by their opcode and their words other than the result.
    shared: FxHashMap<Operands, u32>,
    symbols: FxHashMap<Name, symbols::Symbol<'m>>,
    strings: FxHashMap<Name, u32>,
    imports: FxHashMap<&'m [u8], u32>,
    declarations: FxHashMap<(Option<Attr>, Type), SmallVec<[Declaration<'m>; 1]>>,
    /// The shared declarations that have been given the attributes of an op.
    decorated: FxHashSet<(u32, Dictionary)>,
    body: function::Body,
    depth: u32,
}

impl<'m> Writer<'m> {
    fn new(root: ModuleOp<'m>) -> Self {
        let ir = root.module();
        Self {
            ctx: root.context(),
            ir,
            root,
            out: Sections::default(),
            last_id: 0,
            values: vec![0; ir.value_index_bound()],
            types: types::Types::default(),
            constants: FxHashMap::default(),
            shared: FxHashMap::default(),
            symbols: FxHashMap::default(),
            strings: FxHashMap::default(),
            imports: FxHashMap::default(),
            declarations: FxHashMap::default(),
            decorated: FxHashSet::default(),
            body: function::Body::new(ir),
            depth: 0,
        }
    }

    #[inline]
    fn fresh_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// Declares a type, or with `ty` a constant, under a new id.
    fn declare(&mut self, opcode: u32, ty: Option<u32>, operands: &[u32]) -> Result<u32> {
        let id = self.fresh_id();
        let mut words = Operands::from_iter(ty.into_iter().chain([id]));
        words.extend_from_slice(operands);
        self.out.globals.push(opcode, &words).map(|()| id)
    }

    /// Like [`Writer::declare`], but gives the id of an equal declaration if there is one.
    fn declare_once(&mut self, opcode: u32, ty: Option<u32>, operands: &[u32]) -> Result<u32> {
        let mut key = Operands::from_slice(&[opcode, ty.unwrap_or(0)]);
        key.extend_from_slice(operands);
        if let Some(&id) = self.shared.get(&key) {
            return Ok(id);
        }
        let id = self.declare(opcode, ty, operands)?;
        self.shared.insert(key, id);
        Ok(id)
    }

    /// Runs a step of a recursion that the module controls.
    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        // A constant in the deepest region may have the deepest type.
        if self.depth >= self.ctx.limits().max_depth.saturating_mul(2) {
            return Err(Error::limit(Limit::Depth, self.ctx.limits()));
        }
        self.depth += 1;
        let result = write(self);
        self.depth -= 1;
        result
    }

    #[cold]
    fn is_no(&self, attr: Attr, wanted: &str) -> Error {
        no_form(format!("{} is no {wanted}", attr.display(self.ctx).brief()))
    }
}
