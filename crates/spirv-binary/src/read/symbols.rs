//! What the ids outside functions mean, and the ops that stand for them in the module's block.

use ir_attrs::{Attr, Error, Name, Result, Type};
use ir_ops::{OpId, OpState};
use spirv_attrs::generic::{RESULT_TYPE, SYMBOL_NAME};
use spirv_attrs::grammar;
use spirv_attrs::ops::GlobalVariableOp;
use spirv_attrs::types::PointerType;

use super::index::{Id, Meaning};
use super::module::is_type;
use super::operands::Place;
use super::{Reader, loc_of};
use crate::opcode as op;
use crate::words::{Instruction, Words};

impl<'c, 'w> Reader<'c, 'w> {
    /// What an id means, for which one outside the functions may first have to be read.
    #[inline]
    pub(super) fn meaning(&mut self, id: Id) -> Result<Meaning> {
        match self.index[id].meaning {
            Meaning::Unread | Meaning::Reading => self.declare(id),
            meaning => Ok(meaning),
        }
    }

    fn declare(&mut self, id: Id) -> Result<Meaning> {
        let (instruction, number) = (self.index.instruction(id), self.index[id].number);
        if self.index[id].is_in_function {
            return Err(Error::invalid(format!("%{number} has no value at this point")));
        }
        if matches!(self.index[id].meaning, Meaning::Reading) {
            return match instruction.opcode {
                op::TYPE_STRUCT => self.recursive_struct(id).map(Meaning::Type),
                _ => Err(Error::invalid(format!("%{number} is part of itself"))),
            };
        }
        // A cycle of types is cut at its struct, so other types are simply entered again.
        if instruction.opcode == op::TYPE_STRUCT || !is_type(instruction.opcode) {
            self.index[id].meaning = Meaning::Reading;
        }
        let meaning = self.nested(|reader| reader.read_declaration(id, instruction));
        self.index[id].meaning = meaning.map_err(|error| instruction.locate(error))?;
        Ok(self.index[id].meaning)
    }

    fn read_declaration(&mut self, id: Id, instruction: Instruction<'w>) -> Result<Meaning> {
        let mut operands = Words(&instruction.words.0[1..]);
        match instruction.opcode {
            op::STRING => Ok(Meaning::Text(self.ctx.name(operands.text()?))),
            op::EXT_INST_IMPORT => Ok(Meaning::Set(grammar::extended_set(&operands.text()?))),
            op::FUNCTION | op::GRAPH_ARM => Ok(Meaning::Symbol(Type::NONE)),
            op::DECORATION_GROUP => Err(Error::invalid("a group of decorations is no operand")),
            opcode if is_type(opcode) => self.read_type(id, instruction).map(Meaning::Type),
            op::VARIABLE => self.read_variable(id, instruction),
            _ => match self.read_constant(id, instruction)? {
                Some(meaning) => Ok(meaning),
                None => self.keep_as_symbol(id),
            },
        }
    }

    fn read_variable(&mut self, id: Id, instruction: Instruction<'w>) -> Result<Meaning> {
        let (ctx, mut words) = (self.ctx, instruction.words);
        let [ty, _, class] = words.array()?;
        let ty = self.type_numbered(ty)?;
        if ty.downcast::<PointerType>(ctx).is_none_or(|it| it.storage_class.bits() != class) {
            return self.keep_as_symbol(id);
        }
        let mut state = OpState::new(ctx, GlobalVariableOp::NAME);
        state.set_raw(ctx, GlobalVariableOp::TYPE, ctx.type_attr(ty));
        state.set_raw(ctx, GlobalVariableOp::SYM_NAME, self.symbol(id).into());
        if let Some(number) = words.optional() {
            let initializer = self.index.id(number)?;
            let name = self.symbol_with_op(initializer)?;
            state.set(ctx, GlobalVariableOp::INITIALIZER, name)?;
        }
        words.finish()?;
        self.add_symbol(id, state, Meaning::Variable(ty))
    }

    /// Adds the op for `id`, or else a generic one if the dialect refuses it.
    pub(super) fn add_symbol(
        &mut self,
        id: Id,
        mut state: OpState<'c>,
        meaning: Meaning,
    ) -> Result<Meaning> {
        let annotations = self.index[id].annotations;
        self.decorate(id, &mut state)?;
        let op = self.add_outer(state, self.index.instruction(id))?;
        if self.check.passes(self.module.op(op)) {
            self.index[id].has_symbol_op = true;
            return Ok(meaning);
        }
        self.module.erase_op(op)?;
        self.index[id].annotations = annotations;
        self.keep_as_symbol(id)
    }

    pub(super) fn add_outer(
        &mut self,
        mut state: OpState<'c>,
        at: Instruction<'_>,
    ) -> Result<OpId> {
        state.loc = loc_of(at);
        let shape = self.module.shape_op(&mut state)?;
        self.module.append_op(self.top, shape, &mut state)
    }

    /// Adds a generic op for `id`.
    pub(super) fn keep_as_symbol(&mut self, id: Id) -> Result<Meaning> {
        let instruction = self.index.instruction(id);
        self.index[id].has_symbol_op = true;
        self.add_generic_outer(instruction, Some(id))?;
        Ok(Meaning::Symbol(self.result_type(instruction)?.unwrap_or(Type::NONE)))
    }

    pub(super) fn add_generic_outer(&mut self, at: Instruction<'w>, id: Option<Id>) -> Result<()> {
        let (ctx, mut state) = (self.ctx, self.generic_state(at, Place::Outer)?);
        if let Some(ty) = self.result_type(at)? {
            state.set_property(ctx.name(RESULT_TYPE), ctx.type_attr(ty));
        }
        if let Some(id) = id {
            state.set_property(ctx.name(SYMBOL_NAME), self.symbol(id).into());
            self.decorate(id, &mut state)?;
        }
        self.add_outer(state, at).map(drop)
    }

    /// The symbol of an id outside the functions, which gets an op if it has none.
    fn symbol_with_op(&mut self, id: Id) -> Result<Name> {
        match self.meaning(id)? {
            Meaning::Type(_) | Meaning::Text(_) | Meaning::Set(_) => {
                return Err(self.index.is_no(id, "a constant or variable"));
            }
            Meaning::Local { .. } | Meaning::Block(_) => {
                return Err(self.index.is_no(id, "an id that can be named here"));
            }
            Meaning::Symbol(_) => {}
            _ if self.index[id].has_symbol_op => {}
            meaning => {
                let symbol = self.nested(|reader| reader.keep_as_symbol(id))?;
                // Two copies of an operation would be two instructions.
                if matches!(meaning, Meaning::Operation { .. }) {
                    self.index[id].meaning = symbol;
                }
            }
        }
        Ok(self.symbol(id))
    }

    /// An id as an attribute: a type, a string, a constant or a reference to a symbol.
    pub(super) fn id_attr(&mut self, id: Id) -> Result<Attr> {
        let (ctx, instruction) = (self.ctx, self.index.instruction(id));
        let may_come_later = matches!(
            instruction.opcode,
            op::VARIABLE | op::EXT_INST | op::EXT_INST_WITH_FORWARD_REFS_KHR
        );
        if may_come_later && !self.index[id].is_in_function {
            return Ok(ctx.symbol_ref_attr(self.symbol(id), &[]));
        }
        Ok(match self.meaning(id)? {
            Meaning::Type(ty) => ctx.type_attr(ty),
            Meaning::Text(text) => text.into(),
            Meaning::Set(_) => {
                self.index.spend(instruction.words.0.len())?;
                ctx.string_attr(Words(&instruction.words.0[1..]).text()?)
            }
            Meaning::Constant { value, .. } if value.as_array(ctx).is_none() => value,
            _ => ctx.symbol_ref_attr(self.symbol_with_op(id)?, &[]),
        })
    }

    /// The symbol of an id that an instruction with this opcode defines, outside the functions.
    pub(super) fn symbol_of(&mut self, id: Id, opcode: u32) -> Result<Name> {
        if self.index.instruction(id).opcode == opcode && !self.index[id].is_in_function {
            return Ok(self.symbol(id));
        }
        Err(self
            .index
            .is_no(id, if opcode == op::VARIABLE { "a global variable" } else { "a function" }))
    }

    /// The name from `OpName`, made unique, or else the one that MLIR makes up.
    pub(super) fn symbol(&mut self, id: Id) -> Name {
        if let Some(name) = self.index[id].symbol {
            return name;
        }
        let number = self.index[id].number;
        let mut text = self.debug_name(id).unwrap_or_else(|| {
            let stem = match self.index.instruction(id).opcode {
                op::VARIABLE => "spirv_var",
                op::FUNCTION => "spirv_fn",
                op::GRAPH_ARM => "spirv_graph",
                op::SPEC_CONSTANT_TRUE..=op::SPEC_CONSTANT_OP
                | op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT => "spirv_spec_const",
                _ => "spirv_id",
            };
            format!("{stem}_{number}").as_bytes().into()
        });
        let mut name = self.ctx.name(&text);
        while !self.symbols.insert(name) {
            text.extend(format!("_{number}").bytes());
            name = self.ctx.name(&text);
        }
        *self.index[id].symbol.insert(name)
    }

    pub(super) fn debug_name(&self, id: Id) -> Option<smallvec::SmallVec<[u8; 64]>> {
        let at = Some(self.index[id].name_at).filter(|&at| at != 0)?;
        let text = Words(&Instruction::at(self.binary, at).words.0[1..]).text();
        text.ok().filter(|text| !text.is_empty())
    }
}
