//! Making many operations of a few kinds, as the reader of a binary form does.

use ir_attrs::{Context, Error, Result, Type};

use crate::def::SignatureMemo;
use crate::ir::storage::{NO_USE, OpData, OpSlot, Tag, UseLink, ValueData};
use crate::ir::{DeclaredRun, OpName};
use crate::{BlockId, Edit, Module, Op, OpId, OpState, Value};

/// The name and attributes of an operation, checked once for any number of ops in one module.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct OpShape<'c> {
    name: OpName<'c>,
    declared: DeclaredRun,
    attributes: ir_attrs::Dictionary,
    module: Tag,
}

impl<'c> Module<'c> {
    /// Makes room for about this many further ops, with a result and an operand or two each.
    #[doc(hidden)]
    pub fn expect_ops(&mut self, count: usize) {
        self.ops.expect(count, count);
        self.values.expect(count, count);
        self.value_types.expect(count, count);
        self.value_ids.expect(count, count);
        self.operands.targets.expect(count, count + count / 2);
        self.operands.links.expect(count, count + count / 2);
    }

    /// An empty module with the memory for `count` such ops. Getting that takes much of the time of
    /// making them, and another thread can do it meanwhile.
    #[doc(hidden)]
    pub fn with_memory_for(ctx: &'c Context, count: usize) -> Self {
        let mut module = Self::rootless(ctx, None);
        let value = Value { number: 0, tag: module.ids.tag, slot: 0 };
        let link = UseLink { owner: OpSlot::new(0), prev: NO_USE, next: NO_USE };
        module.ops.touch(count, OpData::GONE);
        module.values.touch(count * 3 / 4, ValueData::GONE);
        module.value_types.touch(count * 3 / 4, Type::NONE);
        module.value_ids.touch(count * 3 / 4, value);
        module.operands.targets.touch(count, value);
        module.operands.links.touch(count, link);
        module
    }

    /// Moves into the memory of a module from [`Module::with_memory_for`].
    #[doc(hidden)]
    pub fn take_memory(&mut self, from: Self) {
        self.ops.move_into(from.ops);
        self.values.move_into(from.values);
        self.value_types.move_into(from.value_types);
        self.value_ids.move_into(from.value_ids);
        self.operands.targets.move_into(from.operands.targets);
        self.operands.links.move_into(from.operands.links);
    }

    /// The shape of ops with the name and the attributes of `state`.
    #[doc(hidden)]
    pub fn shape_op(&mut self, state: &mut OpState<'c>) -> Result<OpShape<'c>> {
        let ctx = self.context();
        let (name, attributes) = state.intern_attributes(ctx)?.normalize(ctx, state.name)?;
        let declared = self.share_run(name, attributes.inherent);
        Ok(OpShape { name, declared, attributes: attributes.discardable, module: self.ids.tag })
    }

    /// Makes an op at the end of `block`, and takes its operands, result types and successors out
    /// of `parts`, which can then be filled again. It can have no regions.
    #[doc(hidden)]
    #[inline]
    pub fn append_op(
        &mut self,
        block: BlockId,
        shape: OpShape<'c>,
        parts: &mut OpState<'c>,
    ) -> Result<OpId> {
        if shape.module != self.ids.tag || !parts.regions.is_empty() {
            return Err(Error::invalid("an appended op has its module's shape, and no regions"));
        }
        self.block(block).check_live()?;
        self.check_live_values(&parts.operands)?;
        parts.successors.iter().try_for_each(|&it| self.block(it).check_live())?;
        parts.name = shape.name;
        let op = self.push_op(parts, shape.attributes, shape.declared);
        self.append_new(op, block);
        self.edits.push(Edit::OpCreated(op));
        self.edits.push(Edit::OpInserted(op));
        parts.operands.clear();
        parts.result_types.clear();
        parts.successors.clear();
        Ok(op)
    }
}

/// Checks single ops against their rows and hooks.
#[doc(hidden)]
#[derive(Default)]
pub struct RowCheck(SignatureMemo);

impl RowCheck {
    /// Whether `op` is valid, leaving aside its regions, its symbols and its dominance.
    #[inline]
    pub fn passes(&mut self, op: Op<'_>) -> bool {
        op.info().is_none_or(|info| info.verify(op, &mut self.0).is_ok())
    }
}

impl std::fmt::Debug for OpShape<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("OpShape").field(&self.name.info()).finish()
    }
}

impl std::fmt::Debug for RowCheck {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("RowCheck")
    }
}
