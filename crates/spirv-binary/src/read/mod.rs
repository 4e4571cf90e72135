//! From a binary to a `spirv.module`.
//!
//! [`index`] finds each id's instruction. Types and constants are then read when first needed, and
//! everything else in the order of the file.

mod constants;
mod decorations;
mod function;
mod graph;
mod index;
mod instruction;
mod module;
mod operands;
mod structure;
mod symbols;
mod types;
mod values;

use ir_attrs::{Attr, Context, Dictionary, Error, Limit, Location, Name, Result, Type};
use ir_ops::{BlockId, Loc, Module, OpShape, OpState, RowCheck};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv_attrs::ops::ModuleOp;

use crate::words::{self, Instruction};
use index::{Id, Index, Meaning};

/// About how much of a real shader gives one op.
const WORDS_PER_OP: usize = 4;
/// Below this size a second thread costs more than it saves.
const SHARED_WORDS: usize = 64 << 10;

/// Reads a binary in either byte order. The root of the result is its `spirv.module`.
///
/// `ctx` needs [`spirv_attrs::register`]. Struct names are shared by all modules of one context, so
/// a struct gets a suffix if an earlier module gave its name to another body.
///
/// The offset in each op's [`Loc`] is that of its instruction, in bytes. This is no validator: call
/// [`Module::verify`] before relying on a module from a file that may be invalid.
///
/// # Errors
///
/// If the binary is malformed, passes a limit or has an instruction that the grammar lacks. The
/// message starts with the offset of the word, and [`Error::offset`] gives that in bytes.
pub fn deserialize<'c>(ctx: &'c Context, bytes: &[u8]) -> Result<Module<'c>> {
    deserialize_with(ctx, bytes, &ReadOptions::default())
}

/// How to read a binary.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// How many threads may work at once. Below 2, the default, none is started. The outcome is
    /// the same for any number.
    pub threads: usize,
}

/// As [`deserialize`], with options.
///
/// # Errors
///
/// As there.
pub fn deserialize_with<'c>(
    ctx: &'c Context,
    bytes: &[u8],
    options: &ReadOptions,
) -> Result<Module<'c>> {
    read(ctx, &words::decode(bytes)?, options.threads).map(|reader| reader.module)
}

/// Reads the words that a compiler gives, as [`deserialize`] reads their bytes.
///
/// # Errors
///
/// As [`deserialize`].
pub fn deserialize_words<'c>(ctx: &'c Context, words: &[u32]) -> Result<Module<'c>> {
    read(ctx, &words::in_own_order(words)?, 1).map(|reader| reader.module)
}

/// Like [`deserialize`], and also gives the names of struct members, for which MLIR has no room.
pub(crate) fn deserialize_with_names<'c>(
    ctx: &'c Context,
    bytes: &[u8],
) -> Result<(Module<'c>, MemberNames)> {
    let binary = words::decode(bytes)?;
    let (reader, mut names) = (read(ctx, &binary, 1)?, MemberNames::default());
    for &at in &reader.index.member_names {
        let instruction = Instruction::at(&binary, at);
        names.add(&reader, instruction).map_err(|error| instruction.locate(error))?;
    }
    Ok((reader.module, names))
}

fn read<'c, 'w>(ctx: &'c Context, binary: &'w [u32], threads: usize) -> Result<Reader<'c, 'w>> {
    let is_shared = threads > 1 && binary.len() >= ctx.thresholds().choose(SHARED_WORDS, 0);
    let memory = || is_shared.then(|| Module::with_memory_for(ctx, binary.len() / WORDS_PER_OP));
    let (memory, started) = ir_ops::parallel::join(is_shared, memory, || {
        let mut reader = Reader::new(ctx, binary)?;
        reader.read_declarations().map(|rest| (reader, rest))
    });
    let (mut reader, rest) = started?;
    memory.into_iter().for_each(|memory| reader.module.take_memory(memory));
    reader.read_functions(rest).map(|()| reader)
}

/// What the `OpMemberName` instructions of a binary say.
#[derive(Default)]
pub(crate) struct MemberNames(FxHashMap<(Type, u32), Name>);

impl MemberNames {
    /// The name of a struct's member.
    pub(crate) fn get(&self, ty: Type, member: usize) -> Option<Name> {
        self.0.get(&(ty, member.try_into().ok()?)).copied()
    }

    fn add(&mut self, reader: &Reader<'_, '_>, instruction: Instruction<'_>) -> Result<()> {
        let mut words = instruction.words;
        let (id, member) = (reader.index.next_id(&mut words)?, words.word()?);
        if let Meaning::Type(ty) = reader.index[id].meaning {
            self.0.entry((ty, member)).or_insert(reader.ctx.name(words.text()?));
        }
        Ok(())
    }
}

struct Reader<'c, 'w> {
    ctx: &'c Context,
    binary: &'w [u32],
    index: Index<'w>,
    module: Module<'c>,
    /// The block of the `spirv.module`.
    top: BlockId,
    /// The block that ops are added to.
    block: BlockId,
    loc: Loc,
    /// The operands, result types and successors of the op in the making.
    parts: OpState<'c>,
    /// The same for an op that stands for one of those operands.
    use_parts: OpState<'c>,
    /// What the last `OpLine` said.
    line: Option<Location>,
    /// The shape of a `spirv.Branch`.
    jump: Option<OpShape<'c>>,
    /// The graphs that are entry points.
    entry_points: FxHashSet<Id>,
    /// Whether a type has been met for which the commonest ops may refuse a valid instruction.
    has_rare_types: bool,
    check: RowCheck,
    row_shapes: FxHashMap<instruction::ShapeKey, OpShape<'c>>,
    use_shapes: Vec<OpShape<'c>>,
    symbols: FxHashSet<Name>,
    /// The structs and decorated types met so far, with the decorations that they have no room for.
    types: FxHashMap<Type, Dictionary>,
    /// The names given to structs that were met while they were being read.
    recursive: FxHashMap<Id, Name>,
    declarations: Vec<Attr>,
    scopes: values::Scopes,
    depth: u32,
}

impl<'c, 'w> Reader<'c, 'w> {
    fn new(ctx: &'c Context, binary: &'w [u32]) -> Result<Self> {
        let parts = OpState::new(ctx, ModuleOp::NAME);
        if parts.info().is_none() {
            return Err(Error::invalid("the context lacks `spirv_attrs::register`"));
        }
        let (index, mut module) = (Index::of(binary)?, Module::new(ctx));
        module.expect_ops(binary.len() / WORDS_PER_OP);
        let top = module.create_block(&[]);
        Ok(Self {
            ctx,
            binary,
            index,
            module,
            top,
            block: top,
            loc: Loc::UNKNOWN,
            use_parts: parts.clone(),
            parts,
            line: None,
            jump: None,
            entry_points: FxHashSet::default(),
            has_rare_types: false,
            check: RowCheck::default(),
            row_shapes: FxHashMap::with_capacity_and_hasher(28, Default::default()),
            use_shapes: Vec::with_capacity(32),
            symbols: FxHashSet::with_capacity_and_hasher(14, Default::default()),
            types: FxHashMap::default(),
            recursive: FxHashMap::default(),
            declarations: Vec::new(),
            scopes: values::Scopes::default(),
            depth: 0,
        })
    }

    /// Runs a step of a recursion that the file controls.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= self.ctx.limits().max_depth {
            return Err(Error::limit(Limit::Depth, self.ctx.limits()));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }
}

fn loc_of(instruction: Instruction<'_>) -> Loc {
    Loc::at(instruction.at as usize * 4)
}
