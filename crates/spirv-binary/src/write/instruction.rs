//! The ops of a function that are one instruction, or that stand for a declaration.

use std::sync::LazyLock;

use ir_attrs::{Result, Type};
use ir_ops::def::{Arity, OpDef};
use ir_ops::{Op, Value, ValueDef};
use rustc_hash::FxHashMap;
use spirv_attrs::generic::{DECORATE, LABEL, OF, VALUE_OF};
use spirv_attrs::ops::{
    AddressOfOp, ConstantOp, EXTConstantCompositeReplicateOp, GraphConstantARMOp, LoopOp, OPS,
    ReferenceOfOp, SelectionOp, SpecConstantOperationOp, UndefOp,
};

use super::operands::{Generic, Values};
use super::{Operands, Writer, blame, no_form};
use crate::opcode as op;
use crate::rows::{Form, Row, Step, class_of};

/// What is done with an op.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Row(&'static Row),
    Constant,
    Replicate,
    Address,
    Reference,
    Operation,
    /// A row whose instruction stands among the constants.
    Global(&'static Row),
    Region,
    ValueOf,
    Generic,
    /// A branch, or an op that has no place in a function.
    Other,
}

impl Action {
    #[inline]
    pub(super) fn of(op: Op<'_>) -> Self {
        static ACTIONS: LazyLock<FxHashMap<usize, std::sync::OnceLock<Action>>> =
            LazyLock::new(|| {
                OPS.iter()
                    .map(|&def| (std::ptr::from_ref(def).addr(), Default::default()))
                    .collect()
            });
        let Some(def) = op.info().map(|info| info.def()) else {
            return if op.name() == VALUE_OF { Self::ValueOf } else { Self::Generic };
        };
        let action = ACTIONS.get(&std::ptr::from_ref(def).addr());
        action.map_or(Self::Other, |action| *action.get_or_init(|| Self::of_row(def)))
    }

    fn of_row(def: &OpDef) -> Self {
        match def.name {
            ConstantOp::NAME => Self::Constant,
            EXTConstantCompositeReplicateOp::NAME => Self::Replicate,
            AddressOfOp::NAME => Self::Address,
            ReferenceOfOp::NAME => Self::Reference,
            SpecConstantOperationOp::NAME => Self::Operation,
            SelectionOp::NAME | LoopOp::NAME => Self::Region,
            UndefOp::NAME | GraphConstantARMOp::NAME => {
                Row::of(def).map_or(Self::Other, Self::Global)
            }
            _ => Row::of(def).map_or(Self::Other, Self::Row),
        }
    }
}

impl<'m> Writer<'m> {
    #[inline]
    pub(super) fn value_id(&mut self, value: Value) -> Result<u32> {
        match self.values[value.index()] {
            0 => self.early_value_id(value),
            id => Ok(id),
        }
    }

    /// The id of a value whose definition is not yet written.
    fn early_value_id(&mut self, value: Value) -> Result<u32> {
        let mut declared = None;
        if let Some(ValueDef::Result { op, index }) = self.ir.value_def(value) {
            let op = self.ir.op(op);
            declared = self
                .nested(|writer| match Action::of(op) {
                    Action::Region => {
                        let end = op.region(0).last_block().and_then(|block| block.last_op());
                        let yielded = end.and_then(|end| end.operands().get(index));
                        writer
                            .value_id(*yielded.ok_or_else(|| no_form("it yields too few values"))?)
                            .map(Some)
                    }
                    _ => writer.write_declaring(op),
                })
                .map_err(|error| blame(op, error))?;
        }
        let id = declared.unwrap_or_else(|| self.fresh_id());
        self.values[value.index()] = id;
        Ok(id)
    }

    /// The id for a value that an instruction is about to define.
    #[inline]
    pub(super) fn result_id(&mut self, value: Value) -> u32 {
        if self.values[value.index()] == 0 {
            self.values[value.index()] = self.fresh_id();
        }
        self.values[value.index()]
    }

    /// The id that an op stands for, if it is declared outside the functions.
    pub(super) fn write_declaring(&mut self, op: Op<'m>) -> Result<Option<u32>> {
        self.declaring(op, Action::of(op))
    }

    #[inline]
    fn declaring(&mut self, op: Op<'m>, action: Action) -> Result<Option<u32>> {
        let &[ty] = op.result_types() else { return Ok(None) };
        let view = || no_form("it is malformed");
        let id = match action {
            Action::Constant => {
                self.constant_id(ConstantOp::cast(op).ok_or_else(view)?.value()?, ty)?
            }
            Action::Replicate => self.replicated_id(
                EXTConstantCompositeReplicateOp::cast(op).ok_or_else(view)?.value()?,
                ty,
            )?,
            Action::Address => {
                self.symbol_id(AddressOfOp::cast(op).ok_or_else(view)?.variable()?)?
            }
            Action::Reference => {
                self.symbol_id(ReferenceOfOp::cast(op).ok_or_else(view)?.spec_const()?)?
            }
            Action::ValueOf => self.attr_id(op.property(OF).ok_or_else(view)?)?,
            Action::Operation => {
                self.operation_id(op.region(0).ops().next().ok_or_else(view)?, ty)?
            }
            Action::Global(row) => {
                let (ty, mut words) = (self.type_id(ty)?, Operands::new());
                self.push_row(&mut words, op, row)?;
                match op.discardable_attributes().is_empty() {
                    true => self.declare_once(row.entry.number, Some(ty), &words)?,
                    false => self.declare(row.entry.number, Some(ty), &words)?,
                }
            }
            Action::Row(_) | Action::Region | Action::Generic | Action::Other => return Ok(None),
        };
        let attrs = op.discardable_attributes();
        if !attrs.is_empty() && self.decorated.insert((id, attrs)) {
            self.decorate(id, None, attrs)?;
        }
        Ok(Some(id))
    }

    fn operation_id(&mut self, wrapped: Op<'m>, ty: Type) -> Result<u32> {
        let mut words = Operands::new();
        match Action::of(wrapped) {
            Action::Row(row) if row.set.is_none() => {
                words.push(row.entry.number);
                self.push_row(&mut words, wrapped, row)?;
            }
            _ => {
                let generic = Generic::of(wrapped)?;
                words.push(generic.opcode());
                let values = &mut Values::Operands(wrapped.operands());
                self.push_generic(&mut words, generic, wrapped.properties(), values)?;
            }
        }
        let ty = self.type_id(ty)?;
        self.declare_once(op::SPEC_CONSTANT_OP, Some(ty), &words)
    }

    /// Writes an op that is neither a branch nor a region.
    #[inline]
    pub(super) fn write_instruction(&mut self, op: Op<'m>, action: Action) -> Result<()> {
        let mut words = Operands::new();
        let (opcode, result) = match action {
            Action::Row(row) => {
                let result = self.push_result(
                    &mut words,
                    op,
                    row.set.is_some() || row.entry.has_type,
                    row.set.is_some() || row.entry.has_result,
                )?;
                if let Some(set) = row.set {
                    words.extend([self.import_id(set.name.as_bytes())?, row.entry.number]);
                }
                self.push_row(&mut words, op, row)?;
                match row.entry.number {
                    _ if row.set.is_some() => (op::EXT_INST, result),
                    opcode => (opcode, result),
                }
            }
            Action::Generic if op.name() == LABEL => return Ok(()),
            Action::Generic if op.name() == DECORATE => {
                let &[value] = op.operands() else { return Err(no_form("it needs one operand")) };
                let id = self.value_id(value)?;
                return self.decorate(id, None, op.discardable_attributes());
            }
            Action::Generic => {
                let generic = Generic::of(op)?;
                let result = self.push_result(
                    &mut words,
                    op,
                    generic.entry.has_type,
                    generic.entry.has_result,
                )?;
                self.push_generic(
                    &mut words,
                    generic,
                    op.properties(),
                    &mut Values::Operands(op.operands()),
                )?;
                (generic.opcode(), result)
            }
            _ => {
                let id = self.declaring(op, action)?;
                let id = id.ok_or_else(|| no_form("it is no instruction of a function"))?;
                self.values[op.result(0).index()] = id;
                return Ok(());
            }
        };
        result.map_or(Ok(()), |id| self.decorate(id, None, op.discardable_attributes()))?;
        match opcode {
            op::VARIABLE | op::UNTYPED_VARIABLE_KHR => self.body.variables.push(opcode, &words),
            // Two types that were equal in all but their id have become one.
            op::COPY_LOGICAL if op.operand_types().eq(op.result_types().iter().copied()) => {
                self.body.code.push(op::COPY_OBJECT, &words)
            }
            _ => self.body.code.push(opcode, &words),
        }
    }

    #[inline]
    fn push_result(
        &mut self,
        words: &mut Operands,
        op: Op<'m>,
        has_type: bool,
        has_result: bool,
    ) -> Result<Option<u32>> {
        let (ty, id) = match (op.results(), has_result) {
            ([], false) => return Ok(None),
            ([], true) => (Type::NONE, self.fresh_id()),
            (&[value], true) => (op.result_types()[0], self.result_id(value)),
            _ => return Err(no_form("it has more results than its instruction")),
        };
        if has_type {
            words.push(self.type_id(ty)?);
        }
        words.push(id);
        Ok(Some(id))
    }

    #[inline]
    fn push_row(&mut self, words: &mut Operands, op: Op<'m>, row: &Row) -> Result<()> {
        let (ctx, mut values) = (self.ctx, op.operands());
        let (properties, mut skipped) = (op.properties(), 0);
        for &step in &row.steps {
            let (def, form) = match step {
                Step::Attr(def, form) => (def, form),
                Step::ResultClass => {
                    let class = op.result_types().first().and_then(|&ty| class_of(ctx, ty));
                    words.push(class.ok_or_else(|| no_form("its result is no pointer"))?);
                    continue;
                }
                Step::Operands(arity) => {
                    let count =
                        if arity == Arity::Variadic { values.len() } else { values.len().min(1) };
                    for &value in values.split_off(..count).unwrap_or_default() {
                        words.push(self.value_id(value)?);
                    }
                    continue;
                }
            };
            let attr = if properties.is_empty() { None } else { properties.get(ctx, def.name) };
            let Some(attr) = attr else {
                skipped += usize::from(matches!(form, Form::Case(_)));
                continue;
            };
            // Flags that are left out before others that are given are none.
            words.extend(std::iter::repeat_n(0, std::mem::take(&mut skipped)));
            let wrong = |writer: &Self| writer.is_no(attr, &format!("value for `{}`", def.name));
            match form {
                Form::Case(cases) => words.push(cases.read(ctx, attr).ok_or_else(|| wrong(self))?),
                Form::ConstantCase(cases) => {
                    let bits = cases.read(ctx, attr).ok_or_else(|| wrong(self))?;
                    words.push(self.word_constant(bits)?);
                }
                Form::Alignment | Form::Word => words.push(self.word(attr)?),
                Form::Words => {
                    for &item in attr.as_array(ctx).ok_or_else(|| wrong(self))? {
                        words.push(self.word(item)?);
                    }
                }
                Form::Type | Form::Function => words.push(self.attr_id(attr)?),
            }
        }
        Ok(())
    }
}
