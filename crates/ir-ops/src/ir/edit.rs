//! Changing and erasing operations.

use ir_attrs::{Attr, Dictionary, DictionaryKey, Name, NamedAttrList, Result, Type};

use super::storage::Origin;
use super::symbols::Change;
use super::{Attributes, BlockId, Loc, Module, Op, OpId, OpName, RegionId, Value};

impl<'c> Module<'c> {
    /// Sets an inherent attribute. Its value is left to the verifier.
    ///
    /// # Errors
    ///
    /// If the op is registered and does not declare it, or a limit is exceeded.
    pub fn set_property(&mut self, op: OpId, name: Name, value: Attr) -> Result<()> {
        let (ctx, target) = (self.context(), self.op(op));
        if target.info().is_some_and(|info| info.property_index(ctx, name).is_none()) {
            let name = name.as_bytes(ctx).escape_ascii();
            return Err(target.error(format_args!("has no property `{name}`")));
        }
        let mut list = NamedAttrList::from(target.properties());
        list.set(ctx, name, value)?;
        self.replace_properties(op, list.into())
    }

    /// Removes an inherent attribute, and tells whether it was there. One that has a default goes
    /// back to it.
    ///
    /// # Errors
    ///
    /// If a limit is exceeded.
    pub fn remove_property(&mut self, op: OpId, name: impl DictionaryKey) -> Result<bool> {
        let mut list = NamedAttrList::from(self.op(op).properties());
        if list.remove(self.context(), name).is_none() {
            return Ok(false);
        }
        self.replace_properties(op, list.into()).map(|()| true)
    }

    fn replace_properties(&mut self, op: OpId, inherent: Dictionary) -> Result<()> {
        let target = self.op(op);
        let raw = Attributes { inherent, discardable: target.discardable_attributes() };
        // An op is known again once its last unknown property is gone.
        let name = match target.op_name() {
            OpName::Unknown(name) => OpName::lookup(self.context(), name.as_bytes(self.context())),
            OpName::Known(_) => self.name_of(&self.ops[op.index()]),
        };
        let normal = raw.normalize(self.context(), name);
        let (name, attributes) = normal.map_err(|error| target.locate(error))?;
        let types = target.operand_types().chain(target.result_types().iter().copied());
        let name = name.with_types(self.context(), types);
        self.opaque_properties.remove(&op);
        self.store(op, name, attributes);
        Ok(())
    }

    /// Sets a discardable attribute, or an inherent one if the op's definition has that name.
    ///
    /// # Errors
    ///
    /// If the attribute is inherent and of the wrong kind, or a limit is exceeded.
    #[doc(alias = "setAttr")]
    pub fn set_attribute(&mut self, op: OpId, name: Name, value: Attr) -> Result<()> {
        let (ctx, target) = (self.context(), self.op(op));
        let (mut inherent, mut discardable) = (
            NamedAttrList::from(target.properties()),
            NamedAttrList::from(target.discardable_attributes()),
        );
        if target.info().is_some() {
            inherent.remove(ctx, name);
        }
        discardable.set(ctx, name, value)?;
        let raw = Attributes { inherent: inherent.into(), discardable: discardable.into() };
        let (name, attributes) = raw.normalize(ctx, self.name_of(&self.ops[op.index()]))?;
        self.store(op, name, attributes);
        Ok(())
    }

    /// Removes what [`Op::attribute`] finds, and tells whether there was anything.
    ///
    /// # Errors
    ///
    /// As for [`Module::remove_property`].
    #[doc(alias = "removeAttr", alias = "removeDiscardableAttr")]
    pub fn remove_attribute(&mut self, op: OpId, name: impl DictionaryKey) -> Result<bool> {
        if self.remove_property(op, name)? {
            return Ok(true);
        }
        let target = self.op(op);
        let mut list = NamedAttrList::from(target.discardable_attributes());
        let removed = list.remove(self.context(), name).is_some();
        let attributes = Attributes { inherent: target.properties(), discardable: list.into() };
        self.store(op, self.name_of(&self.ops[op.index()]), attributes);
        Ok(removed)
    }

    fn store(&mut self, op: OpId, name: OpName<'c>, attributes: Attributes) {
        self.note_op(op, Change::Leaving);
        let old = self.ops[op.index()];
        if attributes.inherent != self.properties_in(old.declared) || name != self.name_of(&old) {
            self.ops[op.index()].declared = self.declare(name, attributes.inherent);
            self.ops[op.index()].info = name.info();
        }
        self.ops[op.index()].attributes = attributes.discardable;
        self.note_op(op, Change::Arrived);
    }

    /// Changes the type of a value, for its definition and all its uses.
    #[doc(alias = "setType")]
    pub fn set_value_type(&mut self, value: Value, ty: Type) {
        self.value_types[value.index()] = ty;
    }

    /// Makes `block` the successor at `index` of `op`.
    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) {
        let successors = self.op(op).extra().successors;
        self.successor_lists[successors.range()][index] = block;
    }

    /// Changes where an operation comes from.
    pub fn set_loc(&mut self, op: OpId, loc: Loc) {
        self.ops[op.index()].offset = loc.offset;
        if loc.explicit != self.op(op).extra().location {
            self.extra_mut(op).location = loc.explicit;
        }
    }

    /// Changes where a block argument, or the operation that gives a result, comes from.
    pub fn set_value_loc(&mut self, value: Value, loc: Loc) {
        match self.values[value.index()].origin {
            Origin::Result(op) => self.set_loc(op, loc),
            Origin::Argument(block, index) => {
                let span = self.blocks[block.index()].arguments;
                self.argument_locs[span.range()][index as usize] = loc;
            }
            Origin::Placeholder => {}
        }
    }

    /// Moves all blocks of `from` to the end of `to`.
    ///
    /// # Errors
    ///
    /// If `to` lies inside `from`. Nothing changes then.
    #[doc(alias = "takeBody", alias = "inlineRegionBefore")]
    pub fn move_blocks(&mut self, from: RegionId, to: RegionId) -> Result<()> {
        self.check_not_inside(to, |holder| holder.region().is_some_and(|r| r.id() == from))?;
        while let Some(block) = self.regions[from.index()].first.filter(|_| from != to) {
            self.link_block(to, block);
        }
        Ok(())
    }

    /// Erases an operation and all inside it. Their ids stay valid, for [`Op::is_erased`].
    ///
    /// # Errors
    ///
    /// If it is the root, or an operation that stays still uses one of its values. Nothing
    /// changes then.
    #[doc(alias = "erase")]
    pub fn erase_op(&mut self, op: OpId) -> Result<()> {
        let doomed = self.op(op);
        if self.is_root(op) {
            return Err(doomed.error("is the root, which cannot be erased"));
        }
        let inside: smallvec::SmallVec<[OpId; 4]> = doomed.walk().map(Op::id).collect();
        let values = inside.iter().map(|&id| self.op(id)).flat_map(|op| {
            let arguments = op.regions().flat_map(|r| r.blocks()).flat_map(|b| b.arguments());
            op.results().iter().chain(arguments)
        });
        let mut users = values.flat_map(|&value| self.users(value));
        if let Some(user) = users.find(|&user| !doomed.contains(user)) {
            let name = user.name();
            return Err(doomed.error(format_args!("cannot be erased while `{name}` uses it")));
        }
        drop(users);
        self.detach_op(op);
        for id in inside {
            self.drop_operands(id);
            self.extra_mut(id).erased = true;
        }
        Ok(())
    }
}
