//! The dialects and ops that a context knows.
//!
//! Registering only takes note. A dialect's ops get their [`OpInfo`] when the first is looked for.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use ir_attrs::Context;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{DialectDef, Hooks, OpDef, OpInfo};

const RECENT_SLOTS: usize = 512;

struct Registry {
    dialects: Vec<&'static DialectDef>,
    families: Vec<Family>,
    by_prefix: FxHashMap<&'static str, usize>,
    /// Each list, with how many dialects were registered when it was added.
    hooks: Vec<(usize, Cow<'static, [Hooks]>)>,
    /// By the hash of a name, where it was last found: its family in the upper half, and its place
    /// there. So a lookup hashes once, and not once for the dialect and once for the op.
    recent: [AtomicU32; RECENT_SLOTS],
}

/// The definitions that have one name.
#[derive(Default)]
struct Family {
    /// Each with its position among all registered dialects.
    parts: SmallVec<[(usize, &'static DialectDef); 1]>,
    ops: OnceLock<Ops>,
}

#[derive(Default)]
struct Ops {
    infos: Vec<OpInfo>,
    by_name: FxHashMap<&'static str, usize>,
}

impl Default for Registry {
    fn default() -> Self {
        Self {
            dialects: Vec::new(),
            families: Vec::new(),
            by_prefix: FxHashMap::default(),
            hooks: Vec::new(),
            recent: [const { AtomicU32::new(0) }; RECENT_SLOTS],
        }
    }
}

impl Registry {
    /// Tells whether the definition is new.
    fn add_dialect(&mut self, dialect: &'static DialectDef) -> bool {
        let index = *self.by_prefix.entry(prefix(dialect.name)).or_insert(self.families.len());
        if index == self.families.len() {
            self.families.push(Family::default());
        }
        let family = &mut self.families[index];
        if family.parts.iter().any(|part| std::ptr::eq(part.1, dialect)) {
            return false;
        }
        family.parts.push((self.dialects.len(), dialect));
        family.ops.take();
        self.dialects.push(dialect);
        self.add_hooks(dialect.hooks.into());
        true
    }

    fn add_hooks(&mut self, hooks: Cow<'static, [Hooks]>) {
        if !hooks.is_empty() {
            self.hooks.push((self.dialects.len(), hooks));
            self.families.iter_mut().for_each(|family| _ = family.ops.take());
        }
    }

    #[inline]
    fn op(&self, name: &str) -> Option<&OpInfo> {
        let slot = &self.recent[FxBuildHasher.hash_one(name) as usize % RECENT_SLOTS];
        let place = slot.load(Ordering::Relaxed) as usize;
        let ops = self.families.get(place >> 16).and_then(|family| family.ops.get());
        match ops.and_then(|ops| ops.infos.get(place & 0xFFFF)) {
            Some(info) if info.name() == name => Some(info),
            _ => self.search(name, slot),
        }
    }

    fn search(&self, name: &str, slot: &AtomicU32) -> Option<&OpInfo> {
        let number = *self.by_prefix.get(prefix(name))?;
        let family = &self.families[number];
        let ops = family.ops.get_or_init(|| self.gather(family));
        let index = *ops.by_name.get(name)?;
        // A place that does not fit is only a wrong guess next time.
        slot.store((number << 16 | index) as u32, Ordering::Relaxed);
        Some(&ops.infos[index])
    }

    #[cold]
    fn gather(&self, family: &Family) -> Ops {
        let (mut ops, mut owners) = (Ops::default(), Vec::new());
        let compiled = family.parts.iter().map(|&(position, part)| (position, part, false));
        let deferred = family.parts.iter().filter_map(|&(at, it)| Some((at, it.deferred?(), true)));
        for (position, part, is_deferred) in compiled.chain(deferred.clone()) {
            ops.infos.reserve(part.ops.len());
            ops.by_name.reserve(part.ops.len());
            for &op in part.ops {
                let index = *ops.by_name.entry(op.name).or_insert(ops.infos.len());
                if index == ops.infos.len() {
                    ops.infos.push_mut(OpInfo::new(op, part)).is_deferred = is_deferred;
                    owners.push(position);
                } else if !is_deferred && !std::ptr::eq(ops.infos[index].def, op) {
                    ops.infos[index].mark_as_defined_twice();
                }
            }
        }
        // Hooks for rows that lie elsewhere are skipped without a look at those rows.
        let address = |op: &OpDef| std::ptr::from_ref(op).addr();
        let addresses = ops.infos.iter().map(|info| address(info.def));
        let near = addresses.clone().min().unwrap_or(0)..=addresses.max().unwrap_or(0);
        let own = deferred.map(|(position, part, _)| (position + 1, part.hooks));
        for (known, list) in own.chain(self.hooks.iter().map(|(known, list)| (*known, &**list))) {
            for hooks in list.iter().filter(|hooks| near.contains(&address(hooks.op))) {
                let index = ops.by_name.get(hooks.op.name).filter(|&&index| owners[index] < known);
                if let Some(&index) = index {
                    ops.infos[index].add_hooks(hooks);
                }
            }
        }
        ops
    }
}

fn prefix(name: &str) -> &str {
    name.split_once('.').map_or(name, |(prefix, _)| prefix)
}

impl DialectDef {
    /// Makes the dialect, and `builtin`, known to a context. Doing so again changes nothing.
    ///
    /// Several definitions with one name are merged. If each has a row of its own for one op, every
    /// use of that op is an error that says so.
    ///
    /// This takes constant time, apart from the dialect's `setup`: its ops are listed when the first
    /// is looked for, and an op's format is compiled when it is first used.
    pub fn register(&'static self, ctx: &mut Context) {
        if !ctx.extension_mut::<Registry>().add_dialect(self) {
            return;
        }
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
    ctx.extension_mut::<Registry>().add_hooks(hooks.to_vec().into());
}

/// Like [`add_hooks`], in constant time: the list is not looked at until an op is.
pub fn add_static_hooks(ctx: &mut Context, hooks: &'static [Hooks]) {
    ctx.extension_mut::<Registry>().add_hooks(hooks.into());
}

/// The registered op with this full name.
#[inline]
pub fn lookup_op<'c>(ctx: &'c Context, name: &str) -> Option<&'c OpInfo> {
    ctx.extension::<Registry>()?.op(name)
}

/// The registered dialect with this name. Of one that was merged, the first definition that
/// does not [allow unknown ops](DialectDef::allow_unknown_ops), or else the first.
pub fn lookup_dialect(ctx: &Context, name: &str) -> Option<&'static DialectDef> {
    definitions(ctx, name).min_by_key(|dialect| dialect.allows_unknown_ops)
}

/// Every definition of the dialect with this name.
pub(crate) fn definitions<'a>(
    ctx: &'a Context,
    name: &'a str,
) -> impl Iterator<Item = &'static DialectDef> {
    let family = ctx
        .extension::<Registry>()
        .and_then(|it| it.families.get(*it.by_prefix.get(prefix(name))?));
    let parts = family.map_or(&[][..], |family| &family.parts);
    parts.iter().map(|part| part.1).filter(move |dialect| dialect.name == name)
}

/// The registered dialects, in the order of their registration.
pub fn dialects(ctx: &Context) -> &[&'static DialectDef] {
    ctx.extension::<Registry>().map_or(&[], |registry| &registry.dialects)
}
