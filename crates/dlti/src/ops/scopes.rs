//! Ops that are scopes, and the layout within them.

use ir_attrs::{Attr, Context, DialectAttr, Result};
use ir_ops::{Op, OpId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::blame;
use crate::layout::Level;
use crate::layout::leave::Outside;
use crate::{DataLayout, LayoutSpec, Scope, Spec, TargetSystemSpec};

pub(super) const MODULE: &str = "builtin.module";
const INVALID: &str = "has an invalid data layout";

#[derive(Default)]
struct Scopes(FxHashMap<&'static str, Box<dyn Scope + Send + Sync>>);

/// Makes the ops of this name scopes, whose questions `scope` answers. Such an op keeps its spec
/// in the attribute `dlti.dl_spec`. `()` is the scope that overrides nothing.
///
/// The op need not be registered. `builtin.module` and `gpu.module` are scopes from the start.
#[doc(alias = "HasDefaultDLTIDataLayout")]
pub fn register_scope(
    ctx: &mut Context,
    op: &'static str,
    scope: impl Scope + Send + Sync + 'static,
) {
    ctx.extension_mut::<Scopes>().0.insert(op, Box::new(scope));
}

pub(super) fn register_default_scope(ctx: &mut Context, op: &'static str) {
    ctx.extension_mut::<Scopes>().0.entry(op).or_insert_with(|| Box::new(()));
}

fn scope_of(op: Op<'_>) -> Option<&dyn Scope> {
    Some(&**op.context().extension::<Scopes>()?.0.get(op.name())?)
}

/// The innermost scope that is `op` or lies around it. All ops that have one share a layout.
pub fn nearest_scope(op: Op<'_>) -> Option<Op<'_>> {
    outwards(op).find(|&op| scope_of(op).is_some())
}

/// `op`, and then the ops around it.
pub(super) fn outwards(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    std::iter::successors(Some(op), |op| op.parent())
}

/// The attribute `name` as `read` gives it. As in MLIR, a module may keep it under any name.
fn carried<'m, T>(
    op: Op<'m>,
    name: &str,
    read: impl Fn(Attr, &'m Context) -> Option<T>,
) -> Option<T> {
    let ctx = op.context();
    if op.name() == MODULE {
        op.discardable_attributes().entries(ctx).iter().find_map(|named| read(named.value, ctx))
    } else {
        read(op.attribute(name)?, ctx)
    }
}

/// The spec that an op itself carries.
#[doc(alias = "getDataLayoutSpec")]
pub fn spec_of(op: Op<'_>) -> Option<&dyn Spec> {
    carried(op, LayoutSpec::NAME, Attr::interface::<dyn Spec>)
}

/// What `op` brings to the layout within it, if it is a scope.
fn level(op: Op<'_>) -> Option<Level<'_>> {
    let scope = scope_of(op)?;
    let system =
        carried(op, TargetSystemSpec::NAME, Attr::downcast).or_else(|| scope.system_spec());
    Some(Level { scope, spec: spec_of(op).or_else(|| scope.spec()), system })
}

fn require_understood(scope: Op<'_>) -> Result<()> {
    let is_text = |name| scope.attribute(name).and_then(|it| it.as_opaque(scope.context()));
    if is_text(LayoutSpec::NAME).or_else(|| is_text(TargetSystemSpec::NAME)).is_some() {
        return Err(scope.error("has a spec from another release, which is not understood"));
    }
    Ok(())
}

/// What a [`Cursor`] is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A spec that is not understood gets the benefit of the doubt.
    Verify,
    /// Such a spec is an error, as it could change any answer.
    Ask,
}

/// A layout that moves from op to op. If they come in the order of a walk, it enters each scope once.
pub(super) struct Cursor<'a> {
    layout: DataLayout<'a>,
    /// The ops from the root down to the current one. A scope has the way back out of it.
    path: Vec<(OpId, Option<Outside<'a>>)>,
    on_path: FxHashSet<OpId>,
    purpose: Purpose,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(ctx: &'a Context, purpose: Purpose) -> Self {
        Self {
            layout: DataLayout::new(ctx),
            path: Vec::new(),
            on_path: FxHashSet::default(),
            purpose,
        }
    }

    /// The layout within `op`. After a failure, the cursor is of no further use.
    pub(super) fn move_to(&mut self, op: Op<'a>) -> Result<&DataLayout<'a>> {
        let is_new = |op: &Op<'_>| !self.on_path.contains(&op.id());
        let new: Vec<Op<'a>> = outwards(op).take_while(is_new).collect();
        let shared = new.last().map_or(Some(op), |outermost| outermost.parent()).map(Op::id);
        let mut has_moved = false;
        while let Some((left, outside)) = self.path.pop_if(|last| Some(last.0) != shared) {
            self.on_path.remove(&left);
            if let Some(outside) = outside {
                self.layout.unnest(outside);
                has_moved = true;
            }
        }
        for op in new.into_iter().rev() {
            let level = level(op);
            self.on_path.insert(op.id());
            self.path.push((op.id(), level.map(|_| self.layout.outside())));
            if let Some(level) = level {
                if self.purpose == Purpose::Ask {
                    require_understood(op)?;
                }
                self.layout.nest(level).map_err(|error| blame(op, INVALID, &error))?;
                has_moved = true;
            }
        }
        if has_moved {
            self.layout.forget();
        }
        Ok(&self.layout)
    }
}

/// Checks the spec of each op that is a scope, and that it combines with those around it.
pub(super) fn verify(ops: &[Op<'_>]) -> Result<()> {
    let mut cursor = None;
    let has_spec = |op: &&Op<'_>| scope_of(**op).and(op.attribute(LayoutSpec::NAME)).is_some();
    ops.iter().filter(has_spec).try_for_each(|&op| {
        cursor
            .get_or_insert_with(|| Cursor::new(op.context(), Purpose::Verify))
            .move_to(op)
            .map(drop)
    })
}

impl<'a> DataLayout<'a> {
    /// The layout within `op` if it is a scope, or else within the nearest scope around it, from
    /// the specs of that scope and of all that enclose it. The module cannot change meanwhile.
    #[doc(alias = "closest")]
    pub fn for_op(op: Op<'a>) -> Result<Self> {
        let mut layout = Self::new(op.context());
        let levels: Vec<_> = outwards(op).filter_map(|op| Some((op, level(op)?))).collect();
        for (scope, level) in levels.into_iter().rev() {
            require_understood(scope)?;
            layout.nest(level).map_err(|error| blame(scope, INVALID, &error))?;
        }
        Ok(layout)
    }
}
