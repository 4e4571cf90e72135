//! The module op, and the walk over the instructions outside functions.

use ir_attrs::{Attr, Error, ErrorKind, Result};
use ir_ops::OpState;
use rustc_hash::FxHashSet;
use spirv_attrs::attrs::Vce;
use spirv_attrs::enums::{
    AddressingModel, Capability, ExecutionMode, ExecutionModel, MemoryModel, Version,
};
use spirv_attrs::generic::{DECLARATIONS, ENTRY_POINT_NAME, OTHER_CAPABILITIES, OTHER_EXTENSIONS};
use spirv_attrs::grammar;
use spirv_attrs::ops::{EntryPointOp, ExecutionModeOp, ModuleOp, SymbolList};

use super::index::{Id, Meaning};
use super::{Reader, loc_of};
use crate::opcode as op;
use crate::rows::{Known, takes_ids};
use crate::words::{BOUND_WORD, Instruction, Words, error_at};

const VERSION_WORD: usize = 1;

/// What the module op says.
struct Head {
    vce: Vce,
    other_capabilities: Vec<Attr>,
    other_extensions: Vec<Attr>,
    models: Option<(AddressingModel, MemoryModel, u32)>,
    seen: FxHashSet<Attr>,
}

impl<'w> Reader<'_, 'w> {
    /// Reads what comes before the first function, and tells where in [`Index::outer`] that is.
    ///
    /// [`Index::outer`]: super::index::Index::outer
    pub(super) fn read_declarations(&mut self) -> Result<usize> {
        let (binary, offsets) = (self.binary, std::mem::take(&mut self.index.outer));
        let outer = offsets.iter().map(|&at| Instruction::at(binary, at));
        let count = outer.clone().take_while(|it| it.opcode != op::FUNCTION).count();
        self.create_root(outer.clone())?;
        self.read_in_place(outer.take(count))?;
        self.index.outer = offsets;
        Ok(count)
    }

    fn read_in_place(&mut self, outer: impl Iterator<Item = Instruction<'w>>) -> Result<()> {
        let mut outer = outer.filter(|it| !is_at_end(it.opcode));
        outer.try_for_each(|it| self.read_outer(it).map_err(|error| it.locate(error)))
    }

    /// Reads the rest, from where [`Self::read_declarations`] has stopped.
    pub(super) fn read_functions(&mut self, start: usize) -> Result<()> {
        let (binary, offsets) = (self.binary, std::mem::take(&mut self.index.outer));
        let (outer, root) =
            (offsets.iter().map(|&at| Instruction::at(binary, at)), self.module.root().id());
        self.read_in_place(outer.clone().skip(start))?;
        for instruction in outer.filter(|it| is_at_end(it.opcode)) {
            self.read_entry(instruction).map_err(|error| instruction.locate(error))?;
        }
        self.read_unused()?;
        if !self.declarations.is_empty() {
            let mut seen = FxHashSet::default();
            self.declarations.retain(|&declaration| seen.insert(declaration));
            let list = self.ctx.array_attr(&self.declarations)?;
            self.module.set_attribute(root, self.ctx.name(DECLARATIONS), list)?;
        }
        Ok(())
    }

    fn create_root(&mut self, outer: impl Iterator<Item = Instruction<'w>>) -> Result<()> {
        let (ctx, [_, major, minor, _]) = (self.ctx, self.binary[VERSION_WORD].to_be_bytes());
        let version = Version::from_bits(minor.into()).filter(|_| major == 1).ok_or_else(|| {
            let message = format!("the version {major}.{minor} is not known");
            error_at(ErrorKind::Unsupported, VERSION_WORD, message)
        })?;
        let mut head = Head {
            vce: Vce { version, capabilities: Vec::new(), extensions: Vec::new() },
            other_capabilities: Vec::new(),
            other_extensions: Vec::new(),
            models: None,
            seen: FxHashSet::default(),
        };
        for instruction in outer {
            self.read_head(&mut head, instruction).map_err(|error| instruction.locate(error))?;
        }
        let (addressing, memory, at) = head.models.ok_or_else(|| {
            error_at(ErrorKind::Invalid, self.binary.len(), "the file ends with no `OpMemoryModel`")
        })?;
        // Any later cut leaves an id without its definition.
        let is_last = Instruction::at(self.binary, at).end() as usize == self.binary.len();
        if is_last && self.binary[BOUND_WORD] as usize > self.index.definitions.len() + 1 {
            let message = "the file is cut: it ends before the ids that its header announces";
            return Err(error_at(ErrorKind::Syntax, self.binary.len(), message));
        }
        let mut state = OpState::new(ctx, ModuleOp::NAME);
        state.set(ctx, ModuleOp::ADDRESSING_MODEL, addressing)?;
        state.set(ctx, ModuleOp::MEMORY_MODEL, memory)?;
        state.set_raw(ctx, ModuleOp::VCE_TRIPLE, ctx.intern_attr(head.vce)?);
        let lists = [
            (OTHER_CAPABILITIES, head.other_capabilities),
            (OTHER_EXTENSIONS, head.other_extensions),
        ];
        for (name, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            state.set_attribute(ctx.name(name), ctx.array_attr(list)?);
        }
        let body = self.module.create_region();
        self.module.append_block(body, self.top)?;
        state.regions.push(body);
        state.loc = loc_of(Instruction::at(self.binary, at));
        let root = self.module.create_op(state)?;
        self.module.set_root(root);
        Ok(())
    }

    fn read_head(&mut self, head: &mut Head, instruction: Instruction<'w>) -> Result<()> {
        let (ctx, mut words) = (self.ctx, instruction.words);
        let unknown = |what: &str, number: u32| {
            Error::new(ErrorKind::Unsupported, format!("{number} is no known {what}"))
        };
        match instruction.opcode {
            op::CAPABILITY => {
                let number = words.word()?;
                if let Some(capability) = Capability::from_bits(number) {
                    let list = &mut head.vce.capabilities;
                    list.extend((!list.contains(&capability)).then_some(capability));
                } else {
                    let entry = grammar::capabilities().get(number);
                    let name =
                        ctx.string_attr(entry.ok_or_else(|| unknown("capability", number))?.name);
                    head.other_capabilities.extend(head.seen.insert(name).then_some(name));
                }
            }
            op::EXTENSION => {
                let text = words.text()?;
                if let Some(extension) = str::from_utf8(&text).ok().and_then(|it| it.parse().ok()) {
                    let list = &mut head.vce.extensions;
                    list.extend((!list.contains(&extension)).then_some(extension));
                } else {
                    let name = ctx.string_attr(text);
                    head.other_extensions.extend(head.seen.insert(name).then_some(name));
                }
            }
            op::MEMORY_MODEL if head.models.is_some() => {
                return Err(Error::invalid("the module has one already"));
            }
            op::MEMORY_MODEL => {
                let [addressing, memory] = words.array()?;
                head.models = Some((
                    AddressingModel::from_bits(addressing)
                        .ok_or_else(|| unknown("addressing model", addressing))?,
                    MemoryModel::from_bits(memory)
                        .ok_or_else(|| unknown("memory model", memory))?,
                    instruction.at,
                ));
            }
            op::ENTRY_POINT => {
                return self.name_entry_point(Words(words.0.get(1..).unwrap_or(&[])));
            }
            op::GRAPH_ENTRY_POINT_ARM => {
                self.entry_points.insert(self.index.next_id(&mut { words })?);
                return self.name_entry_point(words);
            }
            _ => return Ok(()),
        }
        words.finish()
    }

    /// MLIR takes the name of an entry point from its function.
    fn name_entry_point(&mut self, mut words: Words<'w>) -> Result<()> {
        let (function, text) = (self.index.next_id(&mut words)?, words.text()?);
        let name = self.ctx.name(&text);
        if self.index[function].symbol.is_none() && !text.is_empty() && self.symbols.insert(name) {
            self.index[function].symbol = Some(name);
        }
        Ok(())
    }

    fn read_outer(&mut self, instruction: Instruction<'w>) -> Result<()> {
        match instruction.opcode {
            op::CAPABILITY | op::EXTENSION | op::MEMORY_MODEL | op::TYPE_FORWARD_POINTER => Ok(()),
            op::SOURCE | op::SOURCE_CONTINUED | op::SOURCE_EXTENSION | op::MODULE_PROCESSED => {
                Ok(())
            }
            op::NOP | op::LINE | op::NO_LINE | op::STRING | op::EXT_INST_IMPORT => Ok(()),
            op::FUNCTION => self.read_function(instruction),
            op::GRAPH_ARM => self.read_graph(instruction),
            op::GRAPH_ENTRY_POINT_ARM => self.read_graph_entry(instruction),
            op::FUNCTION_PARAMETER | op::FUNCTION_END | op::LABEL | op::GRAPH_END_ARM => {
                Err(Error::invalid("it stands outside any function"))
            }
            opcode => match self.result_of(instruction)? {
                Some(id) if opcode == op::DECORATION_GROUP => {
                    self.index[id].annotations = 0;
                    Ok(())
                }
                Some(_) if is_type(opcode) => Ok(()),
                Some(id) if is_plain_constant(opcode) && self.index[id].annotations == 0 => Ok(()),
                Some(id) => self.meaning(id).map(drop),
                None if opcode == op::SAMPLER_IMAGE_ADDRESSING_MODE_NV => {
                    self.add_generic_outer(instruction, None)
                }
                // These depend on their place, as one that continues a long constant does.
                None => {
                    Err(Error::new(ErrorKind::Unsupported, "it cannot be kept outside a function"))
                }
            },
        }
    }

    pub(super) fn result_of(&self, instruction: Instruction<'_>) -> Result<Option<Id>> {
        let entry = Known::of(instruction.opcode).map(|known| known.entry);
        let position = entry.filter(|it| it.has_result).map(|it| usize::from(it.has_type));
        position.map(|at| self.index.id(instruction.words.0[at])).transpose()
    }

    /// Reads an entry point or an execution mode.
    fn read_entry(&mut self, instruction: Instruction<'w>) -> Result<()> {
        let (ctx, mut words) = (self.ctx, instruction.words);
        let mut state;
        if instruction.opcode == op::ENTRY_POINT {
            let Some(model) = ExecutionModel::from_bits(words.word()?) else {
                return self.add_generic_outer(instruction, None);
            };
            state = OpState::new(ctx, EntryPointOp::NAME);
            let (function, interface) = self.read_interface(&mut state, words, op::FUNCTION)?;
            state.set(ctx, EntryPointOp::EXECUTION_MODEL, model)?;
            state.set(ctx, EntryPointOp::FN, function)?;
            state.set(ctx, EntryPointOp::INTERFACE, interface)?;
        } else {
            let function = self.index.next_id(&mut words)?;
            let mode = ExecutionMode::from_bits(words.word()?);
            let has_literals = |&it: &_| instruction.opcode == op::EXECUTION_MODE && !takes_ids(it);
            let Some(mode) = mode.filter(has_literals) else {
                return self.add_generic_outer(instruction, None);
            };
            state = OpState::new(ctx, ExecutionModeOp::NAME);
            state.set(ctx, ExecutionModeOp::FN, self.symbol_of(function, op::FUNCTION)?)?;
            state.set(ctx, ExecutionModeOp::EXECUTION_MODE, mode)?;
            let values = words.0.iter().map(|word| word.cast_signed()).collect();
            state.set(ctx, ExecutionModeOp::VALUES, values)?;
        }
        self.add_outer(state, instruction).map(drop)
    }

    /// The function or graph of an entry point, and its variables.
    pub(super) fn read_interface(
        &mut self,
        state: &mut OpState<'_>,
        mut words: Words<'w>,
        opcode: u32,
    ) -> Result<(ir_attrs::Name, SymbolList)> {
        let function = self.index.next_id(&mut words)?;
        let (symbol, name) = (self.symbol_of(function, opcode)?, self.ctx.name(words.text()?));
        if name != symbol {
            state.set_attribute(self.ctx.name(ENTRY_POINT_NAME), name.into());
        }
        let variable = |&number: &u32| {
            let id = self.index.id(number)?;
            match self.index.instruction(id).opcode {
                op::UNTYPED_VARIABLE_KHR => self.symbol_of(id, op::UNTYPED_VARIABLE_KHR),
                _ => self.symbol_of(id, op::VARIABLE),
            }
        };
        Ok((symbol, words.0.iter().map(variable).collect::<Result<_>>()?))
    }

    /// Keeps the decorated types that nothing uses, and checks all else that is left.
    fn read_unused(&mut self) -> Result<()> {
        let ids = (0..self.index.definitions.len() as u32).map(Id);
        // A type comes after its parts, which need no entry of their own.
        for id in ids.clone().rev() {
            let definition = &self.index[id];
            if definition.annotations != 0 && is_type(self.index.instruction(id).opcode) {
                let ty = self.type_of(id)?;
                self.keep_type(ty)?;
            }
        }
        for id in ids {
            let definition = &self.index[id];
            if !definition.is_in_function && matches!(definition.meaning, Meaning::Unread) {
                let opcode = self.index.instruction(id).opcode;
                if is_type(opcode) || is_plain_constant(opcode) {
                    self.meaning(id)?;
                }
            }
            if let Some(left) = self.index.annotations_of(id).next() {
                let message = format!("%{} cannot have a decoration", self.index[id].number);
                return Err(Instruction::at(self.binary, left.at).error(message));
            }
        }
        Ok(())
    }
}

/// MLIR lists these after the functions.
fn is_at_end(opcode: u32) -> bool {
    matches!(opcode, op::ENTRY_POINT | op::EXECUTION_MODE | op::EXECUTION_MODE_ID)
}

pub(super) fn is_type(opcode: u32) -> bool {
    let entry = Known::of(opcode).map(|known| known.entry);
    entry.is_some_and(|entry| entry.has_result && entry.name.starts_with("Type"))
}

fn is_plain_constant(opcode: u32) -> bool {
    matches!(opcode, op::UNDEF | op::CONSTANT_TRUE..=op::CONSTANT_COMPOSITE | op::CONSTANT_NULL)
}
