//! Ops that are scopes, and the layout within them.

use ir_attrs::{Attr, Context, DialectAttr, Result};
use ir_ops::Op;
use rustc_hash::FxHashMap;

use super::blame;
use crate::layout::Level;
use crate::layout::combine::{self, Combined};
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

pub(super) fn scope_of(op: Op<'_>) -> Option<&dyn Scope> {
    Some(&**op.context().extension::<Scopes>()?.0.get(op.name())?)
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

/// The scopes from the outermost down to `op`, or to the nearest one around it.
fn levels(op: Op<'_>) -> Vec<(Op<'_>, Level<'_>)> {
    let level = |op| {
        let scope = scope_of(op)?;
        let system =
            carried(op, TargetSystemSpec::NAME, Attr::downcast).or_else(|| scope.system_spec());
        Some((op, Level { scope, spec: spec_of(op).or_else(|| scope.spec()), system }))
    };
    let mut levels: Vec<_> = outwards(op).filter_map(level).collect();
    levels.reverse();
    levels
}

/// Checks the spec of `op`, if it is a scope, and that it combines with those around it.
pub(super) fn verify(op: Op<'_>) -> Result<()> {
    let Some(spec) = scope_of(op).and(spec_of(op)) else { return Ok(()) };
    let (ctx, mut combined) = (op.context(), Combined::default());
    let mut specs = levels(op).into_iter().filter_map(|(_, level)| level.spec);
    (combine::verify(ctx, spec).and_then(|()| specs.try_for_each(|spec| combined.nest(ctx, spec))))
        .map_err(|error| blame(op, INVALID, &error))
}

impl<'a> DataLayout<'a> {
    /// The layout within `op` if it is a scope, or else within the nearest scope around it, from
    /// the specs of that scope and of all that enclose it. The module cannot change meanwhile.
    #[doc(alias = "closest")]
    pub fn for_op(op: Op<'a>) -> Result<Self> {
        let mut layout = Self::new(op.context());
        for (scope, level) in levels(op) {
            let is_text = |name| scope.attribute(name).and_then(|it| it.as_opaque(op.context()));
            if is_text(LayoutSpec::NAME).or_else(|| is_text(TargetSystemSpec::NAME)).is_some() {
                return Err(scope.error("has a spec from another release, which is not understood"));
            }
            layout.nest(level).map_err(|error| blame(scope, INVALID, &error))?;
        }
        Ok(layout)
    }
}
