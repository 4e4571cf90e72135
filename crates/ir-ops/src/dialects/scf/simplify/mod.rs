//! The dialect's canonical patterns.

mod branches;
mod loops;
#[cfg(feature = "arith")]
mod selects;

use super::*;
use crate::def::Hooks;
use crate::simplify_passed_values;

#[rustfmt::skip]
pub(super) static HOOKS: &[Hooks] = crate::hooks! {
    IfOp { canonicalize: branches::decide_if }
    IndexSwitchOp { canonicalize: branches::decide_switch }
    ExecuteRegionOp { canonicalize: branches::inline_region }
    ForOp { canonicalize: loops::unroll_trivial_for }
    WhileOp { canonicalize: loops::run_while_once }
    ParallelOp { canonicalize: loops::unroll_trivial_parallel }
    ForallOp { canonicalize: loops::make_forall_static }
    ForOp | WhileOp | IfOp | IndexSwitchOp | ExecuteRegionOp { canonicalize: simplify_passed_values }
    IfOp { canonicalize: branches::drop_empty_else }
    IfOp { canonicalize: branches::join_with_previous }
};

/// Those that make `arith` ops, where that dialect is registered.
#[cfg(feature = "arith")]
#[rustfmt::skip]
pub(super) static ARITH_HOOKS: &[Hooks] = crate::hooks! {
    IfOp { canonicalize: selects::propagate_condition }
    IfOp { canonicalize: selects::select_results }
    IfOp { canonicalize: selects::drop_negation }
    IfOp { canonicalize: selects::join_nested }
    WhileOp { canonicalize: selects::propagate_loop_condition }
};
