//! The `omp` dialect: OpenMP directives.

mod bound;
mod lists;
mod loop_nest;
mod words;

use ir_ops::def::Directive;

use super::{Extras, data_dialect, ops};

#[rustfmt::skip]
const DIRECTIVES: &[Directive] = &[
    bound::IN_REDUCTION_PRIVATE,
    bound::IN_REDUCTION_PRIVATE_REDUCTION,
    bound::PRIVATE,
    bound::PRIVATE_REDUCTION,
    bound::TARGET,
    bound::TASK_REDUCTION,
    bound::USE_DEVICE,
    Directive::new("AlignedClause", lists::parse_aligned, lists::print_aligned),
    Directive::new("AllocateAndAllocator", lists::parse_allocate, lists::print_allocate),
    Directive::new("Copyprivate", lists::parse_copyprivate, lists::print_copyprivate),
    Directive::new("DependVarList", lists::parse_depend, lists::print_depend),
    Directive::new("LinearClause", lists::parse_linear, lists::print_linear),
    Directive::new("MembersIndex", lists::parse_members, lists::print_members),
    Directive::new("CaptureType", words::parse_case, words::print_case),
    Directive::new("ClauseAttr", words::parse_case, words::print_case),
    Directive::new("GrainsizeClause", words::parse_granularity, words::print_granularity),
    Directive::new("MapClause", words::parse_map, words::print_map),
    Directive::new("NumTasksClause", words::parse_granularity, words::print_granularity),
    Directive::new("OrderClause", words::parse_order, words::print_order),
    Directive::new("ScheduleClause", words::parse_schedule, words::print_schedule),
    Directive::new("SynchronizationHint", words::parse_hint, words::print_hint),
];

data_dialect!(
    "omp",
    Extras {
        ops: &[
            ops("loop_nest").hooks(|on| on.parse(loop_nest::parse).print(loop_nest::print)),
            ops("unroll_heuristic").format("`(` $applyee `)` attr-dict")
        ],
        directives: DIRECTIVES,
        ..Extras::NONE
    }
);
