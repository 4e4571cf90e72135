//! Whether room on the stack may still be in use when a loop comes round to it again.

use ir_attrs::{Context, Type};
use ir_ops::def::Traits;
use ir_ops::dialects::builtin::ModuleOp;
use ir_ops::dialects::{arith, func};
use ir_ops::{Op, Value};
use memref_utils::ops as memref;

use super::Lowering;

/// How many uses are followed.
const MAX_USES: usize = 4096;

impl Lowering<'_, '_, '_> {
    /// Whether the room for `owner`, a memref that is not yet lowered, is done with by the next
    /// round. It holds the elements of a ranked memref, or the descriptor of an unranked one.
    pub(super) fn stays_put(&self, owner: Value) -> bool {
        let is_unranked = |value: Value| {
            self.value_type(value).as_memref(self.ctx).map(|memref| memref.shape().is_none())
        };
        let is_descriptor = is_unranked(owner) == Some(true);
        let (mut pending, mut budget) = (vec![owner], MAX_USES);
        while let Some(view) = pending.pop() {
            for user in self.users(view) {
                let Some(left) = budget.checked_sub(1) else { return false };
                budget = left;
                if is_descriptor && self.copies_descriptor(user) {
                    continue;
                } else if !only_looks_at(user, view) {
                    return false;
                }
                // A view with a rank shares the elements, but not the descriptor.
                let shares = |it: &&Value| is_unranked(**it).is_some_and(|it| it || !is_descriptor);
                pending.extend(user.results().iter().filter(shares));
            }
        }
        true
    }

    /// A descriptor is returned as a copy, so a callee could keep one only in a memref of memrefs.
    fn copies_descriptor(&self, user: Op<'_>) -> bool {
        let is_call =
            func::CallOp::cast(user).is_some() || func::CallIndirectOp::cast(user).is_some();
        let mut types = user.operand_types().chain(user.result_types().iter().copied());
        func::ReturnOp::cast(user).is_some()
            || is_call
                && !self.state.has_memrefs_in_globals
                && !types.any(|ty| may_hold_memrefs(self.ctx, ty))
    }
}

/// Whether `user` passes `view` on only through its results.
fn only_looks_at(user: Op<'_>, view: Value) -> bool {
    let stores_it = memref::StoreOp::cast(user).is_some_and(|it| it.value() == view);
    let is_known = matches!(user.dialect(), "memref" | "vector") && user.info().is_some();
    (is_known || arith::SelectOp::cast(user).is_some())
        && user.name() != memref::ExtractAlignedPointerAsIndexOp::NAME
        && !user.has_trait(Traits::TERMINATOR)
        && !stores_it
}

fn may_hold_memrefs(ctx: &Context, ty: Type) -> bool {
    let held = ty.as_memref(ctx).map_or(ty, |memref| memref.element_type());
    let is_plain = held.element_type_or_self(ctx).is_number() && held.as_memref(ctx).is_none();
    !is_plain && held.as_complex(ctx).is_none() && held.as_function(ctx).is_none()
}

/// Whether any function could keep a memref that it is given.
pub(in crate::lower) fn has_memrefs_in_globals(root: Op<'_>) -> bool {
    let mut globals =
        root.walk_into(|op| ModuleOp::cast(op).is_some()).filter_map(memref::GlobalOp::cast);
    globals.any(|global| global.type_().is_ok_and(|ty| may_hold_memrefs(root.context(), ty)))
}
