//! The operands of any instruction, by the grammar alone.

use ir_attrs::{Attr, Error, ErrorKind, NamedAttr, Result};
use ir_ops::OpState;
use smallvec::SmallVec;
use spirv_attrs::generic::WRAPPED;
use spirv_attrs::grammar::{Count, Entry, Kind, Operand, Table};

use super::Reader;
use super::constants::scalar;
use super::index::Meaning;
use crate::opcode as op;
use crate::rows::{Known, generic_name};
use crate::words::{Instruction, Words};

pub(super) type NamedAttrs = SmallVec<[NamedAttr; 4]>;

/// Where an instruction stands, which decides what becomes of the ids that it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// Outside the functions, each is an attribute.
    Outer,
    /// In a function, each value is an operand.
    Body,
}

impl<'c> Reader<'c, '_> {
    /// The name and properties of the generic op for an instruction.
    pub(super) fn generic_state(
        &mut self,
        at: Instruction<'_>,
        place: Place,
    ) -> Result<OpState<'c>> {
        let (ctx, known) = (self.ctx, known(at.opcode)?);
        let skipped = usize::from(known.entry.has_type) + usize::from(known.entry.has_result);
        let (mut words, mut named) = (Words(&at.words.0[skipped..]), NamedAttrs::new());
        let operands = known.entry.operands();
        let mut state = None;
        let ty = if at.opcode == op::CONSTANT { self.result_type(at)? } else { None };
        if let Some(value) = ty.and_then(|ty| scalar(ctx, at.opcode, ty, words.0)) {
            named.push(NamedAttr::new(ctx.name(operands[0].name), value));
        } else if at.opcode == op::SPEC_CONSTANT_OP {
            let (wrapped, mut inner) = (self::known(words.word()?)?.entry, NamedAttrs::new());
            self.read_operands(wrapped.operands(), words, Place::Outer, &mut inner)?;
            named.push(NamedAttr::new(ctx.name(operands[0].name), ctx.name(wrapped.name)));
            named.push(NamedAttr::new(ctx.name(WRAPPED), ctx.dictionary(&inner)?));
        } else if let Some((set, entry)) = self.extended_instruction(at)? {
            self.read_operands(entry.operands(), Words(&words.0[2..]), place, &mut named)?;
            state = Some(OpState::new(ctx, &generic_name(set, entry)));
        } else {
            self.read_operands(operands, words, place, &mut named)?;
        }
        let mut state = state.unwrap_or_else(|| OpState::new(ctx, known.generic_name()));
        named.iter().for_each(|it| state.set_property(it.name, it.value));
        Ok(state)
    }

    /// The set and the number of an `OpExtInst`. The set is `None` if the grammar lacks it.
    pub(super) fn extended_set(
        &mut self,
        at: Instruction<'_>,
    ) -> Result<(Option<&'static Table>, u32)> {
        let [_, _, set, number] = { at.words }.array()?;
        let set = self.index.id(set)?;
        match self.meaning(set)? {
            Meaning::Set(table) => Ok((table, number)),
            _ => Err(self.index.is_no(set, "a set of instructions")),
        }
    }

    /// `None` also for one with more or fewer operands than the grammar's version of its set has.
    fn extended_instruction(
        &mut self,
        at: Instruction<'_>,
    ) -> Result<Option<(&'static Table, &'static Entry)>> {
        if !matches!(at.opcode, op::EXT_INST | op::EXT_INST_WITH_FORWARD_REFS_KHR) {
            return Ok(None);
        }
        let (set, number) = self.extended_set(at)?;
        let given = at.words.0.len() - 4;
        let fits = |entry: &&Entry| {
            let counted = |count| entry.operands().iter().filter(|it| it.count == count).count();
            let has_room = given <= entry.operands().len() || counted(Count::Many) > 0;
            at.opcode == op::EXT_INST && given >= counted(Count::One) && has_room
        };
        Ok(set.and_then(|set| Some((set, set.get(number).filter(fits)?))))
    }

    /// Reads all of `words`. Values go to the op in the making, and all else to `out`.
    pub(super) fn read_operands(
        &mut self,
        operands: &[Operand],
        mut words: Words<'_>,
        place: Place,
        out: &mut NamedAttrs,
    ) -> Result<()> {
        for operand in operands {
            let value = match (operand.count, operand.kind) {
                (Count::Optional | Count::Many, _) if words.is_empty() => continue,
                (Count::Many, kind) => {
                    let mut items = SmallVec::<[Attr; 4]>::new();
                    while !words.is_empty() {
                        items.extend(self.read_operand(kind, &mut words, place)?);
                    }
                    (!items.is_empty()).then(|| self.ctx.array_attr(&items)).transpose()?
                }
                (_, Kind::Id) if !self.is_value(self.index.next_id(&mut { words })?) => {
                    self.read_operand(Kind::Id, &mut words, Place::Outer)?
                }
                (_, kind) => self.read_operand(kind, &mut words, place)?,
            };
            out.extend(value.map(|value| NamedAttr { name: self.ctx.name(operand.name), value }));
        }
        words.finish()
    }

    /// `None` for a value.
    fn read_operand(
        &mut self,
        kind: Kind,
        words: &mut Words<'_>,
        place: Place,
    ) -> Result<Option<Attr>> {
        Ok(Some(match kind {
            Kind::Id => {
                let id = self.index.next_id(words)?;
                match place {
                    Place::Outer => self.id_attr(id)?,
                    Place::Body => return self.push_operand(id).map(|()| None),
                }
            }
            Kind::Word => Attr::i32(words.word()?.cast_signed()),
            Kind::Text => self.ctx.string_attr(words.text()?),
            Kind::Enum(table) => self.nested(|reader| reader.read_cases(table, words, place))?,
            Kind::Pair => return Err(Error::invalid("it cannot stand here")),
        }))
    }

    /// `"Bias|Lod"`, or `["Aligned", 4 : i32]` with parameters.
    fn read_cases(
        &mut self,
        table: &'static Table,
        words: &mut Words<'_>,
        place: Place,
    ) -> Result<Attr> {
        let (number, mut spelling, mut items) = (words.word()?, String::new(), SmallVec::new());
        for case in table.cases(number) {
            let case = case.ok_or_else(|| {
                Error::new(ErrorKind::Unsupported, format!("{number} is no known `{}`", table.name))
            })?;
            spelling.extend([if spelling.is_empty() { "" } else { "|" }, case.name]);
            self.read_parameters(case, words, place, &mut items)?;
        }
        items.insert(0, self.ctx.string_attr(spelling));
        if items.len() == 1 { Ok(items[0]) } else { self.ctx.array_attr(&items) }
    }

    pub(super) fn read_parameters(
        &mut self,
        case: &Entry,
        words: &mut Words<'_>,
        place: Place,
        out: &mut SmallVec<[Attr; 4]>,
    ) -> Result<()> {
        for parameter in case.operands() {
            if parameter.count == Count::One || !words.is_empty() {
                out.extend(self.read_operand(parameter.kind, words, place)?);
            }
            while parameter.count == Count::Many && !words.is_empty() {
                out.extend(self.read_operand(parameter.kind, words, place)?);
            }
        }
        Ok(())
    }
}

pub(super) fn known(opcode: u32) -> Result<&'static Known> {
    Known::of(opcode).ok_or_else(|| {
        Error::new(ErrorKind::Unsupported, format!("no known instruction has the opcode {opcode}"))
    })
}
