//! Regions and ops that an op's custom syntax implies, and that so have no text.

use ir_attrs::{Result, Type};

use super::OpParser;
use crate::ir::OpName;
use crate::{BlockId, Loc, OpId, OpState, RegionId};

impl<'c> OpParser<'_, 'c> {
    /// Makes a region with one empty block, whose arguments have these types and lie at `loc`.
    pub fn implied_region(&mut self, types: &[Type], loc: Loc) -> (RegionId, BlockId) {
        let region = self.module.create_region();
        let block = self.ensure_block(region);
        for &ty in types {
            self.module.add_argument_at(block, ty, loc);
        }
        (region, block)
    }

    /// Ends `block` in a new op called `name`, whose parts and location `fill` gives.
    ///
    /// # Errors
    ///
    /// If a property is of the wrong kind.
    pub fn implied_op(
        &mut self,
        block: BlockId,
        name: &str,
        fill: impl FnOnce(&mut OpState<'c>),
    ) -> Result<OpId> {
        let ctx = self.context();
        let mut state = self.take_state(OpName::lookup(ctx, name.as_bytes()), self.op_offset());
        fill(&mut state);
        let attributes = state.intern_attributes(ctx)?;
        let op = self.finish(state, attributes)?;
        self.module.append_new(op, block);
        Ok(op)
    }
}
