//! Ids as the values of a function. As in MLIR, one from outside gets an op at each use.

use ir_attrs::{Error, Result, Type};
use ir_ops::{InsertPoint, OpId, OpShape, OpState, Value};
use spirv_attrs::generic::{OF, VALUE_OF};
use spirv_attrs::ops::{
    AddressOfOp, ConstantOp, EXTConstantCompositeReplicateOp, GraphConstantARMOp, ReferenceOfOp,
    SpecConstantOperationOp, UndefOp, YieldOp, is_usable_in_spec_constant,
};

use super::Reader;
use super::index::{Id, Meaning};
use super::module::is_type;
use crate::opcode as op;
use crate::words::{Instruction, Words};

/// The scope of a function's own region. Each construct that is a region has another.
pub(super) const FUNCTION_SCOPE: u32 = 0;

/// Where in a function the reader is.
#[derive(Default)]
pub(super) struct Scopes {
    /// Where the function starts.
    pub start: u32,
    pub block: u32,
    pub scope: u32,
    /// For each scope, the one around it and how many are.
    pub parents: Vec<(u32, u32)>,
    /// The uses of values outside the regions that define them.
    pub escapes: Vec<Escape>,
    /// Those among the operands of the op in the making, by position.
    pub pending: Vec<(usize, Id)>,
}

pub(super) struct Escape {
    pub user: OpId,
    pub operand: usize,
    pub id: Id,
    /// The scope that is around both the definition and the use.
    pub common: u32,
}

impl Scopes {
    fn common(&self, mut a: u32, mut b: u32) -> u32 {
        while a != b {
            let ((above_a, depth_a), (above_b, depth_b)) =
                (self.parents[a as usize], self.parents[b as usize]);
            if depth_a > depth_b {
                a = above_a
            } else {
                b = above_b
            }
            debug_assert!(depth_a.max(depth_b) > 0);
        }
        a
    }
}

impl<'c, 'w> Reader<'c, 'w> {
    /// Whether `id` is something that an op can take as an operand.
    pub(super) fn is_value(&self, id: Id) -> bool {
        let opcode = self.index.instruction(id).opcode;
        !matches!(opcode, op::STRING | op::EXT_INST_IMPORT | op::FUNCTION) && !is_type(opcode)
    }

    #[inline]
    pub(super) fn define(&mut self, id: Id, value: Value) {
        let Scopes { block, scope, .. } = self.scopes;
        self.index[id].meaning = Meaning::Local { value, block, scope };
    }

    #[inline]
    pub(super) fn push_operand(&mut self, id: Id) -> Result<()> {
        let value = self.value(id)?;
        self.push_value(id, value);
        Ok(())
    }

    #[inline]
    pub(super) fn push_value(&mut self, id: Id, value: Value) {
        if let Meaning::Local { scope, .. } = self.index[id].meaning
            && scope != self.scopes.scope
            && scope != FUNCTION_SCOPE
        {
            self.scopes.pending.push((self.parts.operands.len(), id));
        }
        self.parts.operands.push(value);
    }

    #[inline]
    pub(super) fn value(&mut self, id: Id) -> Result<Value> {
        let definition = &self.index[id];
        match definition.meaning {
            Meaning::Local { value, .. } if definition.at > self.scopes.start => Ok(value),
            _ => self.materialize(id),
        }
    }

    /// Adds an op with the operands that have been pushed.
    #[inline]
    pub(super) fn add(&mut self, shape: OpShape<'c>) -> Result<OpId> {
        self.parts.loc = self.loc;
        let user = self.module.append_op(self.block, shape, &mut self.parts)?;
        while let Some((operand, id)) = self.scopes.pending.pop() {
            let Meaning::Local { scope, .. } = self.index[id].meaning else { continue };
            let common = self.scopes.common(scope, self.scopes.scope);
            if common != scope {
                self.scopes.escapes.push(Escape { user, operand, id, common });
            }
        }
        Ok(user)
    }

    pub(super) fn add_state(&mut self, mut state: OpState<'c>) -> Result<OpId> {
        let shape = self.module.shape_op(&mut state)?;
        self.add(shape)
    }

    fn materialize(&mut self, id: Id) -> Result<Value> {
        let meaning = self.meaning(id)?;
        let ty = match meaning {
            Meaning::Constant { ty, size, .. } | Meaning::Replicated { ty, size, .. } => {
                // Whoever prints or verifies the module goes through the whole value at each use.
                self.index.spend(size as usize / 64)?;
                ty
            }
            Meaning::Undef(ty) | Meaning::Variable(ty) => ty,
            Meaning::SpecConstant(ty) | Meaning::Symbol(ty) => ty,
            Meaning::GraphConstant => self.type_numbered(self.index.instruction(id).words.0[0])?,
            Meaning::Type(_) | Meaning::Text(_) => Type::NONE,
            Meaning::Operation { size } => {
                self.index.spend(size as usize)?;
                return self.aside(|reader| reader.add_operation(reader.index.instruction(id)));
            }
            Meaning::Local { .. } => return Err(self.index.is_no(id, "a value of this function")),
            _ => return Err(self.index.is_no(id, "a value")),
        };
        if self.index[id].shape == 0 {
            let mut state = self.use_state(id, meaning)?;
            self.use_shapes.push(self.module.shape_op(&mut state)?);
            self.index[id].shape = self.use_shapes.len() as u32;
        }
        let shape = self.use_shapes[self.index[id].shape as usize - 1];
        self.use_parts.result_types.push(ty);
        self.use_parts.loc = self.loc;
        let op = self.module.append_op(self.block, shape, &mut self.use_parts)?;
        Ok(self.module.op(op).result(0))
    }

    fn use_state(&mut self, id: Id, meaning: Meaning) -> Result<OpState<'c>> {
        let ctx = self.ctx;
        let (name, property) = match meaning {
            Meaning::Constant { value, .. } => {
                (ConstantOp::NAME, Some((ConstantOp::VALUE.as_str(), value)))
            }
            Meaning::Replicated { value, .. } => (
                EXTConstantCompositeReplicateOp::NAME,
                Some((EXTConstantCompositeReplicateOp::VALUE.as_str(), value)),
            ),
            Meaning::Undef(_) => (UndefOp::NAME, None),
            Meaning::Variable(_) => {
                (AddressOfOp::NAME, Some((AddressOfOp::VARIABLE.as_str(), self.id_attr(id)?)))
            }
            Meaning::SpecConstant(_) => {
                (ReferenceOfOp::NAME, Some((ReferenceOfOp::SPEC_CONST.as_str(), self.id_attr(id)?)))
            }
            Meaning::GraphConstant => {
                let number =
                    ir_attrs::Attr::i32(self.index.instruction(id).words.0[2].cast_signed());
                (
                    GraphConstantARMOp::NAME,
                    Some((GraphConstantARMOp::GRAPH_CONSTANT_ID.as_str(), number)),
                )
            }
            _ => (VALUE_OF, Some((OF, self.id_attr(id)?))),
        };
        let mut state = OpState::new(ctx, name);
        property.into_iter().for_each(|(name, value)| state.set_property(ctx.name(name), value));
        Ok(state)
    }

    /// Makes other ops in the middle of gathering the operands of one.
    fn aside<T>(&mut self, make: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let operands = std::mem::take(&mut self.parts.operands);
        let pending = std::mem::take(&mut self.scopes.pending);
        let made = self.nested(make);
        (self.parts.operands, self.scopes.pending) = (operands, pending);
        made
    }

    /// Adds a `spirv.SpecConstantOperation`, after the ops for its operands.
    fn add_operation(&mut self, at: Instruction<'w>) -> Result<Value> {
        let mut words = at.words;
        let [ty, result, opcode] = words.array()?;
        let unwrapped = Vec::from_iter([ty, result].into_iter().chain(words.0.iter().copied()));
        let inner = Instruction { at: at.at, opcode, words: Words(&unwrapped) };
        let wrapped = self.add_instruction(inner, is_usable_in_spec_constant)?;
        let &[value] = self.module.op(wrapped).results() else {
            return Err(at.locate(Error::invalid("its operation has no value")));
        };
        let (body, block) = (self.module.create_region(), self.module.create_block(&[]));
        self.module.append_block(body, block)?;
        self.module.insert_op(wrapped, InsertPoint::End(block))?;
        let (mut end, mut outer) = (
            OpState::new(self.ctx, YieldOp::NAME),
            OpState::new(self.ctx, SpecConstantOperationOp::NAME),
        );
        (end.operands, end.loc) = (vec![value], self.loc);
        (outer.regions, outer.loc) = (vec![body], self.loc);
        outer.result_types.push(self.module.value_type(value));
        let (end, outer) = (self.module.create_op(end)?, self.module.create_op(outer)?);
        self.module.insert_op(end, InsertPoint::End(block))?;
        self.module.insert_op(outer, InsertPoint::End(self.block))?;
        Ok(self.module.op(outer).result(0))
    }
}
