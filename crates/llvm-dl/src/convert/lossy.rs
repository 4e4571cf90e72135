//! What is left of a layout after MLIR's own import, which has none of the `llvm_dl.` keys.

use dlti::{Entry, Key, LayoutSpec, Spec};
use ir_attrs::{Context, Result};

use super::{export, import};
use crate::DataLayout;

fn is_own(ctx: &Context, entry: &Entry) -> bool {
    matches!(entry.key, Key::Name(name) if name.as_bytes(ctx).starts_with(b"llvm_dl."))
}

pub(crate) fn has_own_keys(ctx: &Context, spec: &dyn Spec) -> bool {
    spec.entries().iter().any(|entry| is_own(ctx, entry))
}

pub(crate) fn kept_by_mlir(ctx: &Context, layout: &DataLayout) -> Result<DataLayout> {
    let whole = import(ctx, layout)?.downcast::<LayoutSpec>(ctx).map(Spec::entries);
    let kept = whole.into_iter().flatten().filter(|entry| !is_own(ctx, entry));
    export(ctx, &LayoutSpec::new(kept.copied()))
}
