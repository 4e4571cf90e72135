//! Changing attributes, types and locations.

use ir_attrs::{Attr, Dictionary, DictionaryKey, Name, NamedAttrList, Result, Type};

use crate::ir::storage::{OpSlot, Origin};
use crate::ir::symbols::Change;
use crate::ir::{Attributes, OpName};
use crate::{Edit, Loc, Module, Op, OpId, Value};

impl<'c> Module<'c> {
    /// Sets an inherent attribute. Its value is left to the verifier.
    ///
    /// # Errors
    ///
    /// If the op is erased, or is registered and does not declare it, or a limit is exceeded.
    #[track_caller]
    pub fn set_property(&mut self, op: OpId, name: Name, value: Attr) -> Result<()> {
        let (ctx, target) = (self.context(), self.editable(op)?);
        if target.info().is_some_and(|info| info.property_index(ctx, name).is_none()) {
            let name = name.as_bytes(ctx).escape_ascii();
            return Err(target.error(format_args!("has no property `{name}`")));
        }
        let mut list = NamedAttrList::from(target.properties());
        list.set(ctx, name, value)?;
        self.replace_properties(target.live_slot(), list.into())
    }

    /// Removes an inherent attribute, and tells whether it was there. One that has a default goes
    /// back to it.
    ///
    /// # Errors
    ///
    /// If the op is erased, or a limit is exceeded.
    #[track_caller]
    pub fn remove_property(&mut self, op: OpId, name: impl DictionaryKey) -> Result<bool> {
        let target = self.editable(op)?;
        let mut list = NamedAttrList::from(target.properties());
        if list.remove(self.context(), name).is_none() {
            return Ok(false);
        }
        self.replace_properties(target.live_slot(), list.into()).map(|()| true)
    }

    pub(in crate::ir) fn replace_properties(&mut self, op: OpSlot, new: Dictionary) -> Result<()> {
        let (ctx, target) = (self.context(), self.op_at(op));
        let old = target.discardable_attributes();
        let discardable = target.info().map_or(old, |info| info.without_derived(ctx, old));
        let raw = Attributes { inherent: new, discardable };
        // An op is known again once its last unknown property is gone.
        let name = match self.name_of(&self.ops[op]) {
            OpName::Unknown(name) => OpName::lookup(ctx, name.as_bytes(ctx)),
            known => known,
        };
        let (name, attributes) = raw.normalize(ctx, name).map_err(|error| target.locate(error))?;
        let types = target.operand_types().chain(target.result_types().iter().copied());
        self.store(op, name.with_types(ctx, types), attributes);
        Ok(())
    }

    /// Sets a discardable attribute, or an inherent one if the op's definition has that name.
    ///
    /// # Errors
    ///
    /// If the op is erased, the attribute is inherent and of the wrong kind, or a limit is exceeded.
    #[track_caller]
    #[doc(alias = "setAttr")]
    pub fn set_attribute(&mut self, op: OpId, name: Name, value: Attr) -> Result<()> {
        let (ctx, target) = (self.context(), self.editable(op)?);
        let (mut inherent, mut discardable) = (
            NamedAttrList::from(target.properties()),
            NamedAttrList::from(target.discardable_attributes()),
        );
        if let Some(info) = target.info().filter(|info| info.property_index(ctx, name).is_some()) {
            inherent.remove(ctx, name);
            discardable = info.without_derived(ctx, discardable.into()).into();
        }
        discardable.set(ctx, name, value)?;
        let raw = Attributes { inherent: inherent.into(), discardable: discardable.into() };
        let slot = target.live_slot();
        let normal = raw.normalize(ctx, self.name_of(&self.ops[slot]));
        let (name, attributes) = normal.map_err(|error| target.locate(error))?;
        self.store(slot, name, attributes);
        Ok(())
    }

    /// Removes what [`Op::attribute`] finds, and tells whether there was anything.
    ///
    /// # Errors
    ///
    /// As for [`Module::remove_property`].
    #[track_caller]
    #[doc(alias = "removeAttr", alias = "removeDiscardableAttr")]
    pub fn remove_attribute(&mut self, op: OpId, name: impl DictionaryKey) -> Result<bool> {
        if self.remove_property(op, name)? {
            return Ok(true);
        }
        let target = self.op(op);
        let mut list = NamedAttrList::from(target.discardable_attributes());
        if list.remove(self.context(), name).is_none() {
            return Ok(false);
        }
        let attributes = Attributes { inherent: target.properties(), discardable: list.into() };
        let slot = target.live_slot();
        self.store(slot, self.name_of(&self.ops[slot]), attributes);
        Ok(true)
    }

    #[track_caller]
    fn editable(&self, op: OpId) -> Result<Op<'_>> {
        let op = self.op(op);
        op.check_live().map(|()| op)
    }

    pub(in crate::ir) fn store(&mut self, op: OpSlot, name: OpName<'c>, attributes: Attributes) {
        self.note_op(op, Change::Leaving);
        let old = self.ops[op];
        if attributes.inherent != self.properties_in(old.declared) || name != self.name_of(&old) {
            self.ops[op].declared = self.share_run(name, attributes.inherent);
            self.ops[op].info = name.info();
        }
        self.ops[op].attributes = attributes.discardable;
        self.note_op(op, Change::Arrived);
        self.edits.push(Edit::OpModified(self.op_at(op).id()));
    }

    /// Changes the type of a value, for its definition and all its uses.
    #[track_caller]
    #[doc(alias = "setType")]
    pub fn set_value_type(&mut self, value: Value, ty: Type) {
        self.assert_live_value(value);
        self.value_types[value.slot] = ty;
        self.edits.push(Edit::ValueRetyped(value));
    }

    /// Changes where an operation comes from.
    #[track_caller]
    pub fn set_loc(&mut self, op: OpId, loc: Loc) {
        let slot = self.op(op).live_slot();
        self.ops[slot].offset = loc.offset;
        if loc.explicit != self.op_at(slot).extra().location {
            self.extra_mut(slot).location = loc.explicit;
        }
        self.edits.push(Edit::OpModified(op));
    }

    /// Changes where a block argument, or the operation that gives a result, comes from.
    #[track_caller]
    pub fn set_value_loc(&mut self, value: Value, loc: Loc) {
        self.assert_live_value(value);
        match self.values[value.slot].origin {
            Origin::Result(op) => self.set_loc(self.op_at(op).id(), loc),
            Origin::Argument(entry) => {
                self.argument_data[entry].loc = loc;
                let block = self.block_at(self.argument_data[entry].block).id();
                self.edits.push(Edit::BlockModified(block));
            }
            Origin::Placeholder | Origin::Gone => {}
        }
    }
}
