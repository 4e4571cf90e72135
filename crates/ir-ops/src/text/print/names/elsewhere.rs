//! Naming a value that invalid IR takes from another function, whose names have been put off.

use super::{Local, Spelling};
use crate::Value;
use crate::text::print::OpPrinter;

impl OpPrinter<'_> {
    /// Prints the name that `value` has where it is defined, and gives its place in its group.
    #[cold]
    pub(in crate::text::print) fn spell_from_elsewhere(&mut self, value: Value) -> Option<u32> {
        // The search for aliases numbers nothing, and its text is thrown away.
        if self.is_collecting() {
            return None;
        }
        let block = self.module.value_block(value)?;
        let owner = block.parent()?;
        let deferred = std::iter::once(owner).chain(owner.ancestors()).filter_map(|op| {
            let region = op.parent_region()?.id();
            Some((op, region, self.names.deferred.get(&region)?))
        });
        let (op, region, scope) = deferred.last()?;
        let local = self.elsewhere.get_or_insert_with(|| Local::new(self.module));
        if local.table().value(value).spelling == Spelling::Missing {
            // Keeping the earlier names lets each function be numbered once at most.
            local.keep_names();
            local.number(op, region, scope, self.names);
        }
        local.table().spell_to(&mut self.printer, value)
    }
}
