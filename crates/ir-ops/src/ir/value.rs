//! What a module knows of a value: its type, its definition and its uses.

use ir_attrs::Type;

use super::ids::panic_erased;
use super::storage::{NO_USE, Origin, ValueData};
use super::{Block, BlockId, Id, Loc, Module, Op, OpId, Value};

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueDef {
    /// An operation does.
    Result {
        /// The operation.
        op: OpId,
        /// The position among its results.
        index: usize,
    },
    /// A block does.
    Argument {
        /// The block.
        block: BlockId,
        /// The position among its arguments.
        index: usize,
    },
}

/// One use of a value, or one branch to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "OpOperand", alias = "BlockOperand")]
pub struct Use {
    /// The operation that uses it.
    pub op: OpId,
    /// The position among that operation's operands, or successors.
    pub index: usize,
}

impl Module<'_> {
    /// Whether the slot of `value` still holds it.
    #[inline]
    #[track_caller]
    fn holds(&self, value: Value) -> bool {
        let is_there =
            || self.value_ids.get(value.slot()).is_some_and(|it| it.number == value.number);
        (value.tag == self.ids.tag && (!self.may_reuse_slots || is_there()))
            || self.holds_checked(value)
    }

    #[inline(never)]
    #[track_caller]
    fn holds_checked(&self, value: Value) -> bool {
        self.ids.check(value);
        self.value_ids.get(value.slot()) == Some(&value)
    }

    #[inline]
    #[track_caller]
    pub(super) fn value_data(&self, value: Value) -> ValueData {
        if self.holds(value) { self.values[value.slot] } else { ValueData::GONE }
    }

    /// Whether a value has been erased, on its own or with what defines it.
    #[track_caller]
    pub fn is_value_erased(&self, value: Value) -> bool {
        match self.value_data(value).origin {
            Origin::Result(op) => self.ops[op].is_erased,
            Origin::Argument(entry) => self.blocks[self.argument_data[entry].block].is_erased,
            Origin::Placeholder => false,
            Origin::Gone => true,
        }
    }

    #[track_caller]
    pub(super) fn assert_live_value(&self, value: Value) {
        if self.is_value_erased(value) {
            panic_erased(value);
        }
    }

    /// The type of a value.
    ///
    /// # Panics
    ///
    /// If the value was erased so long ago that its room has been reused.
    #[inline]
    #[track_caller]
    #[doc(alias = "getType")]
    pub fn value_type(&self, value: Value) -> Type {
        if !self.holds(value) {
            panic_erased(value);
        }
        self.value_types[value.slot]
    }

    /// The type of each of `values`.
    #[inline]
    #[track_caller]
    pub fn types_of<'m>(
        &'m self,
        values: &'m [Value],
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone + 'm {
        for &value in values {
            if !self.holds(value) {
                panic_erased(value);
            }
        }
        self.types_of_own(values)
    }

    /// [`Module::types_of`] for values that come from this module's own records.
    #[inline]
    pub(crate) fn types_of_own<'m>(
        &'m self,
        values: &'m [Value],
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone + 'm {
        let types = &*self.value_types;
        values.iter().map(move |value| types[value.slot()])
    }

    /// What defines a value. `None` for one that is erased and whose definition is no longer
    /// kept, and while parsing, for a name that is defined further on.
    #[inline]
    #[track_caller]
    pub fn value_def(&self, value: Value) -> Option<ValueDef> {
        match self.value_data(value).origin {
            Origin::Result(op) => {
                let index = (value.slot - self.ops[op].results.start) as usize;
                Some(ValueDef::Result { op: self.op_at(op).id(), index })
            }
            Origin::Argument(entry) => {
                let block = self.argument_data[entry].block;
                let index = (entry - self.blocks[block].arguments.start) as usize;
                Some(ValueDef::Argument { block: self.block_at(block).id(), index })
            }
            Origin::Placeholder | Origin::Gone => None,
        }
    }

    /// The operation that has `value` as a result.
    #[inline]
    #[track_caller]
    #[doc(alias = "getDefiningOp")]
    pub fn defining_op(&self, value: Value) -> Option<Op<'_>> {
        match self.value_data(value).origin {
            Origin::Result(op) => Some(self.op_at(op)),
            _ => None,
        }
    }

    /// The block in which a value is defined.
    #[inline]
    #[track_caller]
    #[doc(alias = "getParentBlock")]
    pub fn value_block(&self, value: Value) -> Option<Block<'_>> {
        match self.value_data(value).origin {
            Origin::Result(op) => self.op_at(op).block(),
            Origin::Argument(entry) => Some(self.block_at(self.argument_data[entry].block)),
            Origin::Placeholder | Origin::Gone => None,
        }
    }

    /// The operation that has `value` as a result, or as an argument of one of its blocks.
    #[track_caller]
    pub(crate) fn value_owner(&self, value: Value) -> Option<Op<'_>> {
        self.defining_op(value).or_else(|| self.value_block(value)?.parent())
    }

    /// Where a value comes from in the source.
    #[track_caller]
    pub fn value_loc(&self, value: Value) -> Loc {
        match self.value_data(value).origin {
            Origin::Result(op) => self.op_at(op).loc(),
            Origin::Argument(entry) => self.argument_data[entry].loc,
            Origin::Placeholder | Origin::Gone => Loc::UNKNOWN,
        }
    }

    /// The uses of a value, the latest first.
    #[track_caller]
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> + Clone {
        self.operands.list(self.value_data(value).first_use).map(|slot| self.use_at(slot))
    }

    pub(super) fn use_at(&self, slot: u32) -> Use {
        let op = self.operands.links[slot].owner;
        Use { op: self.op_at(op).id(), index: (slot - self.ops[op].operands.start) as usize }
    }

    /// The operation of each use of a value; one that uses it twice comes twice.
    #[track_caller]
    pub fn users(&self, value: Value) -> impl Iterator<Item = Op<'_>> + Clone {
        let slots = self.operands.list(self.value_data(value).first_use);
        slots.map(|slot| self.op_at(self.operands.links[slot].owner))
    }

    /// Whether any operation uses a value.
    #[track_caller]
    pub fn has_uses(&self, value: Value) -> bool {
        self.value_data(value).first_use != NO_USE
    }
}
