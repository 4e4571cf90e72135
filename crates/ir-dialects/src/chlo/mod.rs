//! The `chlo` dialect.

use ir_attrs::Context;

/// Makes the dialect known to `ctx`.
pub fn register(_ctx: &mut Context) {}
