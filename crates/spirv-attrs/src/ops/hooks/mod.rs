//! The syntax and checks that the rows cannot state, with one file for each family of ops.

/// Returns an error at `op` unless the condition holds.
macro_rules! ensure {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.error(format_args!($($message)+)));
        }
    };
}

/// Verify hooks for ops that share the names of their accessors: the body is compiled for each.
macro_rules! checks {
    ($($($view:ident)|+ => |$op:ident| $body:expr;)*) => {
        &const { [$($(
            ir_ops::def::Hooks::on(crate::ops::$view::DEF).verify(|op| {
                crate::ops::$view::cast(op).map_or(Ok(()), |$op| $body)
            }),
        )+)*] }
    };
}

mod arithmetic;
mod atomic;
mod cast;
mod composite;
mod constant;
mod control_flow;
mod discardable;
mod function;
pub(super) mod group;
pub(super) mod image;
mod interfaces;
mod matrix;
mod memory;
mod module;
pub(super) mod scope;
mod shared;
mod spec_constant;
mod structured;
mod variable;

use ir_attrs::Context;
use ir_ops::def::{DialectDef, Hooks, add_static_hooks};
use ir_ops::syntax::switch;

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("spirv", super::OPS)
    .directives(&[image::OPERANDS, switch::CASES])
    .verify_attribute(discardable::verify_on_op)
    .verify_signature_attribute(discardable::verify_in_signature)
    .allow_unknown_ops()
    .setup(setup);

fn setup(ctx: &mut Context) {
    // As in MLIR, an op may be unknown, but a type or an attribute may not.
    ctx.close_dialect(DIALECT.name);
    crate::enums::register(ctx);
    crate::types::register(ctx);
    crate::attrs::register(ctx);
    let families: [&[Hooks]; _] = [
        arithmetic::CHECKS,
        arithmetic::HOOKS,
        atomic::CHECKS,
        atomic::HOOKS,
        cast::HOOKS,
        composite::HOOKS,
        constant::HOOKS,
        control_flow::HOOKS,
        function::HOOKS,
        group::CHECKS,
        group::HOOKS,
        image::CHECKS,
        interfaces::HOOKS,
        matrix::CHECKS,
        memory::HOOKS,
        module::HOOKS,
        spec_constant::HOOKS,
        structured::HOOKS,
        variable::HOOKS,
    ];
    for hooks in families {
        add_static_hooks(ctx, hooks);
    }
}
