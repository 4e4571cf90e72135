//! Passes that know no dialect, and so serve every one. Run them with
//! [`Module::run_pass`](crate::Module::run_pass).
//!
//! ```
//! use ir_ops::passes::{Canonicalize, Cse};
//!
//! let mut ctx = ir_attrs::Context::new();
//! ir_ops::dialects::register_all(&mut ctx);
//! let text = "func.func @f(%x: i32, %y: i32) -> i32 {
//!     %a = arith.muli %x, %y : i32
//!     %b = arith.muli %y, %x : i32
//!     %difference = arith.subi %a, %b : i32
//!     return %difference : i32
//! }";
//! let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
//! module.run_pass(&Cse, &Default::default())?;
//! module.run_pass(&Canonicalize, &Default::default())?;
//! assert!(module.to_string().contains("return %c0_i32"));
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod cse;
mod equivalence;
mod symbol_dce;

pub use cse::Cse;
use ir_attrs::{Location, Result};
pub use symbol_dce::SymbolDce;

use crate::dialects::builtin::UnrealizedConversionCastOp;
use crate::rewrite::casts;
use crate::{Block, Module, Op, Pass, Patterns, Region};

/// Applies every dialect's folds and [canonical patterns](Patterns::canonical), and erases dead ops
/// and blocks. The result computes the same, but need not be the text that MLIR gives.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "createCanonicalizerPass")]
pub struct Canonicalize;

impl Pass for Canonicalize {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        Patterns::canonical().run(module)
    }
}

/// Removes each chain of `builtin.unrealized_conversion_cast` that leads back to the types which it
/// started from, and the casts that nothing uses.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReconcileUnrealizedCasts;

impl Pass for ReconcileUnrealizedCasts {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let all = module.root().walk().skip(1).filter_map(UnrealizedConversionCastOp::cast);
        let all = all.map(|cast| cast.id()).collect();
        casts::reconcile(module, all).map(drop)
    }
}

/// Gives every op and block argument the unknown location. Errors still point into the text.
#[derive(Clone, Copy, Debug, Default)]
pub struct StripDebugInfo;

impl Pass for StripDebugInfo {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let ops = module.root().walk();
        let blocks = ops.clone().flat_map(Op::regions).flat_map(Region::blocks);
        let arguments = Vec::from_iter(blocks.flat_map(Block::arguments).copied());
        for (op, loc) in Vec::from_iter(ops.map(|op| (op.id(), op.loc()))) {
            module.set_loc(op, loc.with_location(Location::UNKNOWN));
        }
        for argument in arguments {
            module.set_value_loc(
                argument,
                module.value_loc(argument).with_location(Location::UNKNOWN),
            );
        }
        Ok(())
    }
}
