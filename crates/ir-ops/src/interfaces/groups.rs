//! Groups of operands by the names that their rows give them.

use ir_attrs::{Attr, Context, Error, Result, Type};

use crate::def::{AttrValue, OpInfo, Traits};
use crate::{Module, Op, OpId, Value};

fn position(info: &OpInfo, name: &str) -> Option<usize> {
    info.def().operands.iter().position(|group| group.name == name)
}

impl<'m> Op<'m> {
    /// The operands that the op's row calls `name`. `None` if it has no such group, or the op is
    /// unknown or has the wrong number of operands.
    #[doc(alias = "getODSOperands")]
    pub fn operand_group(self, name: &str) -> Option<&'m [Value]> {
        self.info().filter(|info| info.fits(self)).and_then(|_| self.fitting_group(name))
    }

    /// [`Op::operand_group`] of an op that is known to fit its row.
    pub(super) fn fitting_group(self, name: &str) -> Option<&'m [Value]> {
        let info = self.info()?;
        Some(info.values(self, position(info, name)?))
    }

    /// The numbers in the property `name`, if it is an `array<i32>`.
    pub(super) fn sizes(self, name: &str) -> Option<&'m [i32]> {
        AttrValue::from_attr(self.context(), self.property(name)?)
    }
}

pub(super) fn sizes_attr(ctx: &Context, sizes: impl Iterator<Item = usize>) -> Result<Attr> {
    let sizes: Result<Vec<_>, _> = sizes.map(i32::try_from).collect();
    ctx.dense_array(Type::I32, &sizes.map_err(|_| Error::invalid("too many operands in a group"))?)
}

impl Module<'_> {
    /// Replaces the operands that the row of `op` calls `name`, and keeps `operandSegmentSizes`
    /// in step.
    ///
    /// # Errors
    ///
    /// If [`Op::operand_group`] finds no such group, or it cannot hold that many values. Nothing
    /// changes then.
    #[track_caller]
    #[doc(alias = "MutableOperandRange")]
    pub fn set_operand_group(&mut self, op: OpId, name: &str, values: &[Value]) -> Result<()> {
        let (ctx, target) = (self.context(), self.op(op));
        let found = target.info().filter(|info| info.fits(target));
        let Some((info, changed)) = found.and_then(|info| Some((info, position(info, name)?)))
        else {
            return Err(target.error(format_args!("has no operands called `{name}`")));
        };
        let mut groups: Vec<_> =
            (0..info.def().operands.len()).map(|group| info.values(target, group)).collect();
        groups[changed] = values;
        let sizes = groups.iter().map(|group| group.len());
        if !info.allows_operand_sizes(sizes.clone()) {
            let count = values.len();
            return Err(target.error(format_args!("cannot have {count} operands as `{name}`")));
        }
        let operands = groups.concat();
        if info.traits().contains(Traits::OPERAND_SEGMENTS) {
            let sizes = sizes_attr(ctx, sizes)?;
            self.set_property(op, ctx.name("operandSegmentSizes"), sizes)?;
        }
        self.set_operands(op, &operands);
        Ok(())
    }
}
