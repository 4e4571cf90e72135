//! The `scf` dialect: loops and conditionals that hold their bodies as regions.

mod branches;
mod build;
#[rustfmt::skip]
mod generated;
mod loops;
mod parallel;
mod simplify;

pub use generated::*;
use ir_attrs::{Context, Result};

use crate::def::{DialectDef, Directive};
use crate::interfaces::{RegionBranchInterface, RegionPoint, RegionTerminatorInterface};
use crate::{Op, Region};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("scf", OPS)
    .hooks(crate::hooks! {
        ForOp { parse: loops::parse_for, print: loops::print_for, verify: loops::verify_for,
            verify_regions: loops::verify_for_body }
        WhileOp { parse: loops::parse_while, print: loops::print_while,
            verify: loops::verify_while, verify_regions: loops::verify_while_flow }
        IfOp { parse: branches::parse_if, print: branches::print_if, verify: branches::verify_if,
            verify_regions: branches::verify_yields }
        ExecuteRegionOp { parse: branches::parse_execute, print: branches::print_execute,
            verify: branches::verify_execute, verify_regions: branches::verify_yields }
        IndexSwitchOp { verify: branches::verify_switch, warn: branches::warn_switch }
        ForallOp { parse: parallel::parse_forall, print: parallel::print_forall,
            verify: parallel::verify_forall }
        InParallelOp { parse: parallel::parse_in_parallel, print: parallel::print_in_parallel,
            verify: parallel::verify_in_parallel }
        ParallelOp { parse: parallel::parse_parallel, print: parallel::print_parallel,
            verify: parallel::verify_parallel, warn: parallel::warn_parallel }
        ReduceOp { verify_regions: parallel::verify_reduce }
        ReduceReturnOp { verify: parallel::verify_reduce_return }

        ForOp { interface: &COUNTED_LOOP }
        WhileOp { interface: &WHILE_LOOP }
        ConditionOp { interface: &CONDITION }
        ForallOp | ParallelOp { interface: &RegionBranchInterface::LOOP }
        IfOp | IndexSwitchOp | ExecuteRegionOp { interface: &RegionBranchInterface::CHOICE }

        ForOp { interface: &build::FOR }
        WhileOp { interface: &build::WHILE }
        IfOp | ExecuteRegionOp { interface: &build::YIELDING }
        IndexSwitchOp { interface: &build::SWITCH }
        ForallOp { interface: &build::FORALL }
        InParallelOp { interface: &build::IN_PARALLEL }
        ParallelOp { interface: &build::PARALLEL }
        ReduceOp { interface: &build::REDUCE }
    })
    .setup(setup)
    .directives(&[Directive::new("SwitchCases", branches::parse_cases, branches::print_cases)]);

static COUNTED_LOOP: RegionBranchInterface = RegionBranchInterface::counted_loop("initArgs");
static WHILE_LOOP: RegionBranchInterface = RegionBranchInterface::new(|_, from| match from {
    RegionPoint::Region(0) => vec![RegionPoint::Region(1), RegionPoint::Parent],
    _ => vec![RegionPoint::Region(0)],
})
.entry_operands("inits");
static CONDITION: RegionTerminatorInterface = RegionTerminatorInterface::new("args");

/// Makes the dialect's operations known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    crate::def::add_static_hooks(ctx, simplify::HOOKS);
    #[cfg(feature = "arith")]
    crate::def::add_static_hooks(ctx, simplify::ARITH_HOOKS);
}

/// The last op of `region`, a region of `owner`, which must be called `name`.
fn terminator<'m>(owner: Op<'m>, region: Region<'m>, name: &str) -> Result<Op<'m>> {
    let last = region.entry().and_then(|block| block.last_op());
    last.filter(|last| last.name() == name)
        .ok_or_else(|| owner.error(format_args!("must end region {} in `{name}`", region.index())))
}
