//! The `loc(...)` after an operation or an argument, whose alias may be defined further on.

use ir_attrs::{Location, Result, TrailingLocation};
use smallvec::SmallVec;

use super::OpParser;
use super::scopes::name_after;
use crate::ir::Shift;
use crate::{Loc, OpId, RegionId, Value};

/// A location as it stands in the text.
#[derive(Clone, Copy, Debug)]
pub(super) enum Written {
    Known(Location),
    /// The offset of an alias, which is looked up when the whole text is read.
    Alias(usize),
}

/// What a location belongs to.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Op(OpId),
    Argument(Value),
    Nothing,
}

pub(super) struct Deferred {
    target: Target,
    offset: usize,
}

impl Deferred {
    /// The same, once its module has been absorbed into another.
    pub(super) fn shifted(&self, shift: Shift) -> Self {
        let target = match self.target {
            Target::Op(op) => Target::Op(shift.op(op)),
            Target::Argument(value) => Target::Argument(shift.value(value)),
            Target::Nothing => Target::Nothing,
        };
        Self { target, offset: self.offset }
    }
}

impl OpParser<'_, '_> {
    #[inline]
    pub(super) fn optional_location(&mut self) -> Result<Option<Written>> {
        if self.peek() != b'l' {
            return Ok(None);
        }
        Ok(self.optional_trailing_location()?.map(|location| match location {
            TrailingLocation::Known(location) => Written::Known(location),
            TrailingLocation::Deferred { offset, .. } => Written::Alias(offset),
        }))
    }

    /// Reads a `loc(...)` that belongs to nothing, if one comes next.
    pub(crate) fn skip_location(&mut self) -> Result<()> {
        if let Some(written) = self.optional_location()? {
            self.apply_location(Target::Nothing, written);
        }
        Ok(())
    }

    /// The place of the next token.
    pub fn here(&self) -> Loc {
        Loc::at(self.offset())
    }

    /// Gives the arguments and ops of `region`, which the op's syntax only implies, the location of
    /// the op at `place`. Call it last: the `loc(...)` that may come next is left for the op.
    pub fn share_location(&mut self, region: RegionId, place: Loc) -> Result<()> {
        let end = self.previous_end();
        let written = self.optional_location()?;
        self.seek(end);
        let region = self.module.region(region);
        let arguments = region.arguments().iter().map(|&value| Target::Argument(value));
        let targets = arguments.chain(region.ops().map(|op| Target::Op(op.id())));
        for target in SmallVec::<[Target; 8]>::from_iter(targets) {
            match target {
                Target::Op(op) => self.module.set_loc(op, place),
                Target::Argument(value) => self.module.set_value_loc(value, place),
                Target::Nothing => {}
            }
            if let Some(written) = written {
                self.apply_location(target, written);
            }
        }
        Ok(())
    }

    pub(super) fn apply_location(&mut self, target: Target, written: Written) {
        let module = &mut self.module;
        match (target, written) {
            (_, Written::Alias(offset)) => {
                self.deferred_locations.push(Deferred { target, offset })
            }
            (Target::Op(op), Written::Known(location)) => {
                module.set_loc(op, module.op(op).loc().with_location(location));
            }
            (Target::Argument(value), Written::Known(location)) => {
                module.set_value_loc(value, module.value_loc(value).with_location(location));
            }
            (Target::Nothing, _) => {}
        }
    }

    pub(super) fn resolve_deferred_locations(&mut self) -> Result<()> {
        for Deferred { target, offset } in std::mem::take(&mut self.deferred_locations) {
            let alias = String::from_utf8_lossy(name_after(self.source(), offset));
            let location = self.location_alias(&alias, offset)?;
            self.apply_location(target, Written::Known(location));
        }
        Ok(())
    }
}
