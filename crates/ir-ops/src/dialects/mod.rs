//! The dialects that most MLIR programs are built on. Each is registered on its own, so that a
//! program pays only for those that it uses.

pub mod affine;
pub mod arith;
pub mod builtin;
pub mod cf;
pub mod func;
pub mod index;
pub mod math;
pub mod scf;
pub mod ub;

use ir_attrs::Context;

/// Registers every dialect of this module.
pub fn register_all(ctx: &mut Context) {
    affine::register(ctx);
    arith::register(ctx);
    builtin::register(ctx);
    cf::register(ctx);
    func::register(ctx);
    index::register(ctx);
    math::register(ctx);
    scf::register(ctx);
    ub::register(ctx);
}
