//! An instruction of a function: the dialect's op if that fits, and else a generic one.

use ir_attrs::{Attr, Result, Type};
use ir_ops::def::{Arity, Enum, Presence};
use ir_ops::{Op, OpId, OpShape, OpState};
use smallvec::SmallVec;
use spirv_attrs::enums::MemoryAccess;

use super::index::{Id, Meaning, is_annotation};
use super::module::is_type;
use super::operands::{Place, known};
use super::{Reader, loc_of};
use crate::opcode as op;
use crate::rows::{Form, Row, Step, class_of};
use crate::words::{Instruction, Words};

/// The words that give an op's attributes: for each, its count and then the words.
type Literals = SmallVec<[u32; 6]>;

/// The address of a row, its literals, and the number of a decoration that has no parameters.
pub(super) type ShapeKey = (usize, Literals, Option<u32>);

/// The flags of a memory access that bring an id with them, for which MLIR has no room.
const WITH_SCOPE: u32 =
    MemoryAccess::MAKE_POINTER_AVAILABLE.bits() | MemoryAccess::MAKE_POINTER_VISIBLE.bits();
const WITH_ALIASES: u32 = 0x3_0000;

impl<'c, 'w> Reader<'c, 'w> {
    /// Reads an instruction of a block or a graph, other than a branch, a merge or a phi.
    #[inline]
    pub(super) fn read_instruction(&mut self, at: Instruction<'w>) -> Result<()> {
        let mut words = at.words;
        match at.opcode {
            op::LINE => {
                let [file, line, column] = words.array()?;
                let file = self.index.id(file)?;
                let Meaning::Text(name) = self.meaning(file)? else {
                    return Err(self.index.is_no(file, "a string"));
                };
                self.line = Some(self.ctx.file_location(name, ir_attrs::Position { line, column }));
                return Ok(());
            }
            op::NO_LINE => {
                self.line = None;
                return Ok(());
            }
            op::UNDEF => {
                let [ty, result] = words.array()?;
                let id = self.index.id(result)?;
                if self.index[id].annotations == 0 {
                    self.index[id].meaning = Meaning::Undef(self.type_numbered(ty)?);
                    return words.finish();
                }
            }
            _ => {}
        }
        self.move_to(at);
        let op = self.add_instruction(at, |_| true)?;
        if let (Some(id), &[value]) = (self.result_of(at)?, self.module.op(op).results()) {
            self.define(id, value);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn move_to(&mut self, at: Instruction<'_>) {
        self.loc = self.line.map_or(loc_of(at), |line| loc_of(at).with_location(line));
    }

    /// Adds the op for an instruction. The dialect's op is kept only if it `suits`.
    #[inline]
    pub(super) fn add_instruction(
        &mut self,
        at: Instruction<'_>,
        suits: impl FnOnce(Op<'_>) -> bool,
    ) -> Result<OpId> {
        let (known, mut words) = (known(at.opcode)?, at.words);
        let ty = known.entry.has_type.then(|| self.type_numbered(words.word()?)).transpose()?;
        let id = known.entry.has_result.then(|| self.index.next_id(&mut words)).transpose()?;
        let row = match at.opcode {
            op::EXT_INST => {
                let (set, number) = self.extended_set(at)?;
                words = Words(&words.0[2..]);
                set.and_then(|set| Row::extended(set, number))
            }
            _ => known.row(),
        };
        if let Some(row) = row {
            let last = self.module.block(self.block).last_op().map(Op::id);
            let (escapes, annotations) =
                (self.scopes.escapes.len(), id.map(|id| self.index[id].annotations));
            if let Some(op) = self.add_row(row, words, ty, id)?
                && self.fits(at.opcode, op)
                && suits(self.module.op(op))
            {
                return Ok(op);
            }
            self.erase_after(last)?;
            self.scopes.escapes.truncate(escapes);
            id.zip(annotations).into_iter().for_each(|(id, it)| self.index[id].annotations = it);
        }
        self.add_generic(at, ty, id)
    }

    #[inline]
    fn fits(&mut self, opcode: u32, op: OpId) -> bool {
        let op = self.module.op(op);
        match opcode {
            // Most of a shader is these, whose ops take whatever SPIR-V allows.
            op::LOAD
            | op::STORE
            | op::ACCESS_CHAIN
            | op::VECTOR_SHUFFLE..=op::COMPOSITE_INSERT
            | op::F_ADD
            | op::F_SUB
            | op::F_MUL
            | op::F_DIV
            | op::VECTOR_TIMES_SCALAR
                if !self.has_rare_types =>
            {
                true
            }
            // These ask for a function around them, which is made later.
            op::FUNCTION_CALL | op::RETURN | op::RETURN_VALUE => true,
            op::UNREACHABLE => self.scopes.block != 0,
            _ => self.check.passes(op),
        }
    }

    #[cold]
    fn erase_after(&mut self, last: Option<OpId>) -> Result<()> {
        self.parts.operands.clear();
        self.scopes.pending.clear();
        let newest = |reader: &Self| reader.module.block(reader.block).last_op().map(Op::id);
        while let Some(op) = newest(self).filter(|&op| Some(op) != last) {
            self.module.erase_op(op)?;
        }
        Ok(())
    }

    fn add_generic(
        &mut self,
        at: Instruction<'_>,
        ty: Option<Type>,
        id: Option<Id>,
    ) -> Result<OpId> {
        let is_misplaced = matches!(at.opcode, op::SOURCE_CONTINUED..=op::EXT_INST_IMPORT)
            || matches!(at.opcode, op::MEMORY_MODEL..=op::FUNCTION_END | op::PHI..=op::SWITCH)
            || is_annotation(at.opcode)
            || is_type(at.opcode);
        if is_misplaced {
            return Err(ir_attrs::Error::invalid("it cannot stand here"));
        }
        let mut state = self.generic_state(at, Place::Body)?;
        id.map_or(Ok(()), |id| self.decorate(id, &mut state))?;
        // Debug information refers to instructions whose type is `void`.
        let may_be_used = match at.opcode {
            op::EXT_INST => {
                self.extended_set(at)?.0.is_none_or(|set| set.name.contains("DebugInfo"))
            }
            opcode => opcode == op::EXT_INST_WITH_FORWARD_REFS_KHR,
        };
        let ty = ty.or(id.map(|_| Type::NONE));
        self.parts.result_types.extend(ty.filter(|&ty| ty != Type::NONE || may_be_used));
        self.add_state(state)
    }

    /// `None` if the words don't follow the row.
    #[inline]
    fn add_row(
        &mut self,
        row: &'static Row,
        mut words: Words<'_>,
        ty: Option<Type>,
        id: Option<Id>,
    ) -> Result<Option<OpId>> {
        let (mut literals, mut is_aligned) = (Literals::new(), false);
        for &step in &row.steps {
            let (attr, form) = match step {
                Step::Attr(attr, form) => (attr, form),
                Step::ResultClass => match ty.and_then(|ty| class_of(self.ctx, ty)) {
                    class @ Some(_) if class == words.optional() => continue,
                    _ => return Ok(None),
                },
                Step::Operands(arity) => {
                    let count = match arity {
                        Arity::One => 1,
                        Arity::Optional => words.0.len().min(1),
                        Arity::Variadic => words.0.len(),
                    };
                    for _ in 0..count {
                        let Some(number) = words.optional() else { return Ok(None) };
                        self.push_operand(self.index.id(number)?)?;
                    }
                    continue;
                }
            };
            let given = match form {
                Form::Words => {
                    literals.push(words.0.len() as u32);
                    literals.extend_from_slice(words.rest());
                    continue;
                }
                Form::Alignment if !is_aligned => None,
                _ => words.optional(),
            };
            match (given, form) {
                (None, _) if attr.presence == Presence::Required => return Ok(None),
                (None, _) => {
                    literals.push(0);
                    is_aligned = false;
                }
                (Some(number), Form::ConstantCase(_)) => match self.case_constant(number)? {
                    Some(bits) => literals.extend_from_slice(&[1, bits]),
                    None => return Ok(None),
                },
                (Some(bits), Form::Case(cases)) if cases.name() == MemoryAccess::DEF.name() => {
                    if bits & (WITH_SCOPE | WITH_ALIASES) != 0 {
                        return Ok(None);
                    }
                    is_aligned = bits & MemoryAccess::ALIGNED.bits() != 0;
                    literals.extend_from_slice(&[1, bits]);
                }
                (Some(word), _) => literals.extend_from_slice(&[1, word]),
            }
        }
        if !words.is_empty() {
            return Ok(None);
        }
        let Some(shape) = self.row_shape(row, literals, id)? else { return Ok(None) };
        let is_call = row.set.is_none() && row.entry.number == op::FUNCTION_CALL;
        self.parts
            .result_types
            .extend(ty.filter(|&ty| ty != Type::NONE || !is_call && !row.def.results.is_empty()));
        self.add(shape).map(Some)
    }

    /// The value of a constant of 32 bits that stands for a scope, or the like.
    fn case_constant(&mut self, number: u32) -> Result<Option<u32>> {
        let value = self.count(number)?;
        let meaning = self.index[self.index.id(number)?].meaning;
        Ok(value.filter(
            |_| matches!(meaning, Meaning::Constant { ty, .. } if ty.bit_width() == Some(32)),
        ))
    }

    #[inline]
    fn row_shape(
        &mut self,
        row: &'static Row,
        literals: Literals,
        id: Option<Id>,
    ) -> Result<Option<OpShape<'c>>> {
        let decorated = id.filter(|&id| self.index[id].annotations != 0);
        let mut mark = None;
        if let Some(id) = decorated {
            let mut all = self.index.annotations_of(id);
            match (all.next().map(|it| (it.member, it.words.0)), all.next()) {
                (Some((None, &[decoration])), None) => mark = Some(decoration),
                _ => {
                    drop(all);
                    return self.new_row_shape(row, &literals, decorated);
                }
            }
        }
        let key = (std::ptr::from_ref(row).addr(), literals, mark);
        if let Some(&shape) = self.row_shapes.get(&key) {
            decorated.into_iter().for_each(|id| self.index[id].annotations = 0);
            return Ok(Some(shape));
        }
        let shape = self.new_row_shape(row, &key.1, decorated)?;
        self.row_shapes.extend(shape.map(|shape| (key, shape)));
        Ok(shape)
    }

    fn new_row_shape(
        &mut self,
        row: &Row,
        literals: &[u32],
        decorated: Option<Id>,
    ) -> Result<Option<OpShape<'c>>> {
        let (ctx, mut literals) = (self.ctx, Words(literals));
        let mut state = OpState::new(ctx, row.def.name);
        for &step in &row.steps {
            let Step::Attr(attr, form) = step else { continue };
            let count = literals.word()? as usize;
            let (words, rest) = literals.0.split_at(count);
            literals = Words(rest);
            let number = |word: &u32| Attr::i32(word.cast_signed());
            let value = match (form, words) {
                (Form::Words, _) => {
                    ctx.array_attr(&SmallVec::<[Attr; 4]>::from_iter(words.iter().map(number)))?
                }
                (_, []) => continue,
                (Form::Case(cases) | Form::ConstantCase(cases), _) => {
                    match cases.write(ctx, words[0]) {
                        Ok(value) => value,
                        Err(_) => return Ok(None),
                    }
                }
                (Form::Alignment | Form::Word, _) => number(&words[0]),
                (Form::Type, _) => ctx.type_attr(self.type_numbered(words[0])?),
                (Form::Function, _) => ctx
                    .symbol_ref_attr(self.symbol_of(self.index.id(words[0])?, op::FUNCTION)?, &[]),
            };
            state.set_property(ctx.name(attr.name), value);
        }
        for it in decorated.map(|id| self.take_decorations(id)).transpose()?.into_iter().flatten() {
            // The decoration `Alignment` is not the operand of that name.
            if row.def.attrs.iter().any(|attr| attr.name.as_bytes() == it.name.as_bytes(ctx)) {
                return Ok(None);
            }
            state.set_attribute(it.name, it.value);
        }
        self.module.shape_op(&mut state).map(Some)
    }
}
