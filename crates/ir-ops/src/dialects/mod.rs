//! The dialects that most MLIR programs are built on. Each is registered on its own, so that a
//! program pays only for those that it uses. Each but `builtin` is also a feature, on by default.

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
pub mod builtin;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(any(feature = "arith", feature = "index"))]
mod integers;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "ub")]
pub mod ub;

use ir_attrs::Context;

/// Registers every dialect of this module whose feature is on.
pub fn register_all(ctx: &mut Context) {
    #[cfg(feature = "affine")]
    affine::register(ctx);
    #[cfg(feature = "arith")]
    arith::register(ctx);
    builtin::register(ctx);
    #[cfg(feature = "cf")]
    cf::register(ctx);
    #[cfg(feature = "func")]
    func::register(ctx);
    #[cfg(feature = "index")]
    index::register(ctx);
    #[cfg(feature = "math")]
    math::register(ctx);
    #[cfg(feature = "scf")]
    scf::register(ctx);
    #[cfg(feature = "ub")]
    ub::register(ctx);
}
