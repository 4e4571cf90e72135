//! Branches and loops in the middle of a block.

use ir_attrs::{Result, Type};
use ir_dialects::llvm::{self, BrOp, CondBrOp, ICmpPredicate};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{BlockId, BlockPoint, InsertPoint, Value};

use super::Lowering;
use crate::lower::Values;
use crate::lower::structured::require_room;

/// A loop from 0 to a count, whose body is being written.
#[must_use]
pub(in crate::lower) struct Loop {
    header: BlockId,
    exit: BlockId,
    pub counter: Value,
    /// The values that one round passes to the next, and the last to what follows.
    pub carried: Values,
}

impl Lowering<'_, '_, '_> {
    /// Moves all after the insertion point to a new block. The point stays at the end of the old.
    pub fn split(&mut self) -> Result<BlockId> {
        let (point, head) = (self.insertion_point(), self.insertion_block()?.id());
        if let InsertPoint::Before(op) = point {
            require_room(self.op(op))?;
        }
        let rest = self.split_block(point)?;
        self.set_insertion_point(InsertPoint::End(head));
        Ok(rest)
    }

    /// Goes on at the start of a block that [`Self::split`] gave.
    pub fn resume(&mut self, block: BlockId) {
        let first = self.block(block).first_op().map(|op| op.id());
        self.set_insertion_point(first.map_or(InsertPoint::End(block), InsertPoint::Before));
    }

    pub fn block_before(&mut self, next: BlockId, types: &[Type]) -> Result<BlockId> {
        let block = self.create_block(types);
        self.insert_block(block, BlockPoint::Before(next)).map(|()| block)
    }

    pub fn jump(&mut self, to: BlockId, arguments: &[Value]) -> Result<()> {
        BrOp::build(self.ctx, arguments).successors(&[to]).create(self).map(drop)
    }

    /// `arguments` go to the second block.
    pub fn branch(
        &mut self,
        condition: Value,
        to: [BlockId; 2],
        arguments: &[Value],
    ) -> Result<()> {
        CondBrOp::build(self.ctx, condition, &[], arguments).successors(&to).create(self).map(drop)
    }

    /// Starts a loop, and moves the insertion point into its body.
    pub fn open_loop(&mut self, count: Value, first: &[Value]) -> Result<Loop> {
        let first = [&[self.int(self.value_type(count), 0)?], first].concat();
        let (types, exit) = (Vec::from_iter(self.types_of(&first)), self.split()?);
        let (header, body) = (self.block_before(exit, &types)?, self.block_before(exit, &[])?);
        self.jump(header, &first)?;

        let arguments = self.block(header).arguments();
        let (counter, carried) = (arguments[0], arguments[1..].into());
        self.resume(header);
        let goes_on = self.compare(ICmpPredicate::Ult, counter, count)?;
        self.branch(goes_on, [body, exit], &[])?;
        self.resume(body);
        Ok(Loop { header, exit, counter, carried })
    }

    /// Ends a loop's body, and moves the insertion point after it. Gives the carried values.
    pub fn close_loop(&mut self, round: Loop, next: &[Value]) -> Result<Values> {
        let one = self.int(self.value_type(round.counter), 1)?;
        let counter = self.binary(llvm::AddOp::DEF, round.counter, one)?;
        self.jump(round.header, &[&[counter], next].concat())?;
        self.resume(round.exit);
        Ok(round.carried)
    }

    /// The number of lanes of a vector type at run time, as an index.
    pub fn length(&mut self, ty: Type) -> Result<Value> {
        let (count, is_scalable) = self.lane_count(ty);
        let mut length = MixedIndex::Static(count);
        if is_scalable {
            let scale = self.emit(llvm::VscaleOp::DEF, &[], self.target().index_type())?;
            length = self.multiply(length, scale.into())?;
        }
        self.index_value(length)
    }

    /// `scalar` of `value`, or of each of its lanes. The result has the type `ty`.
    pub fn map_lanes(
        &mut self,
        value: Value,
        ty: Type,
        scalar: impl FnOnce(&mut Self, Value) -> Result<Value>,
    ) -> Result<Value> {
        if ty.as_vector(self.ctx).is_none() {
            return scalar(self, value);
        }
        let (length, empty) = (self.length(ty)?, self.poison(ty)?);
        let round = self.open_loop(length, &[empty])?;
        let lane = self.lane(value, round.counter)?;
        let lane = scalar(self, lane)?;
        let next = self.with_lane(round.carried[0], round.counter, lane)?;
        Ok(self.close_loop(round, &[next])?[0])
    }
}
