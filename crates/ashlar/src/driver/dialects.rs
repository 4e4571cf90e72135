//! The dialects that `ashlar` knows.

use ir_attrs::{Context, Limits};

const DIALECTS: &[fn(&mut Context)] = &[
    ir_ops::dialects::register_all,
    llvm_dl::register,
    memref_utils::register,
    spirv_attrs::register,
];

/// A context that knows every dialect that `ashlar` does.
pub fn context(limits: Limits) -> Context {
    let mut context = Context::with_limits(limits);
    DIALECTS.iter().for_each(|register| register(&mut context));
    context
}
