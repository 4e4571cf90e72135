//! The dialects and ops that a context knows.

use ir_attrs::Context;
use rustc_hash::FxHashMap;

use super::{DialectDef, Hooks, OpInfo};

#[derive(Default)]
struct Registry {
    dialects: Vec<&'static DialectDef>,
    ops: FxHashMap<&'static str, Box<OpInfo>>,
}

impl DialectDef {
    /// Makes the dialect, and `builtin`, known to a context. Doing so again changes nothing.
    ///
    /// Several definitions with one name are merged. If each has a row of its own for one op, every
    /// use of that op is an error that says so.
    ///
    /// This is cheap: an op's names are interned and its format compiled when it is first used.
    pub fn register(&'static self, ctx: &mut Context) {
        let registry = ctx.extension_mut::<Registry>();
        if registry.dialects.iter().any(|&known| std::ptr::eq(known, self)) {
            return;
        }
        registry.dialects.push(self);
        registry.ops.reserve(self.ops.len());
        for &op in self.ops {
            let info =
                registry.ops.entry(op.name).or_insert_with(|| Box::new(OpInfo::new(op, self)));
            if !std::ptr::eq(info.def, op) {
                info.mark_as_defined_twice();
            }
        }
        add_hooks(ctx, self.hooks);
        if !self.allows_unknown_kinds {
            ctx.close_dialect(self.name);
        }
        crate::dialects::builtin::DIALECT.register(ctx);
        if let Some(setup) = self.setup {
            setup(ctx);
        }
    }
}

/// Adds hooks to ops that are already registered, and skips those of other ops.
///
/// This is how a crate implements its interface for the ops of a dialect that it does not own.
#[doc(alias = "attachInterface")]
pub fn add_hooks(ctx: &mut Context, hooks: &[Hooks]) {
    let registry = ctx.extension_mut::<Registry>();
    for hooks in hooks {
        if let Some(info) = registry.ops.get_mut(hooks.op.name) {
            info.add_hooks(hooks);
        }
    }
}

/// The registered op with this full name.
#[inline]
pub fn lookup_op<'c>(ctx: &'c Context, name: &str) -> Option<&'c OpInfo> {
    ctx.extension::<Registry>()?.ops.get(name).map(Box::as_ref)
}

/// The registered dialect with this name. Of one that was merged, the first definition.
pub fn lookup_dialect(ctx: &Context, name: &str) -> Option<&'static DialectDef> {
    dialects(ctx).iter().copied().find(|dialect| dialect.name == name)
}

/// The registered dialects, in the order of their registration.
pub fn dialects(ctx: &Context) -> &[&'static DialectDef] {
    ctx.extension::<Registry>().map_or(&[], |registry| &registry.dialects)
}
