//! The `acc` dialect: OpenACC directives.

mod by_device;
mod loops;
mod operands;
mod routine;
mod variables;

use ir_ops::def::Directive;

use super::{Extras, data_dialect};

#[rustfmt::skip]
const DIRECTIVES: &[Directive] = &[
    Directive::new("AccVar", variables::parse_device_copy, variables::print_device_copy),
    Directive::new("BindName", routine::parse_bind, routine::print_bind),
    Directive::new("CombinedConstructsLoop", loops::parse_combined, loops::print_combined),
    Directive::new("DeviceTypeArrayAttr", routine::parse_level, routine::print_level),
    Directive::new("DeviceTypeOperands", operands::parse_singles, operands::print_singles),
    Directive::new("DeviceTypeOperandsWithKeywordOnly", operands::parse_optional_singles, operands::print_optional_singles),
    Directive::new("DeviceTypeOperandsWithSegment", operands::parse_groups, operands::print_groups),
    Directive::new("GangClause", loops::parse_gang, loops::print_gang),
    Directive::new("LoopControl", loops::parse_control, loops::print_control),
    Directive::new("NumGangs", operands::parse_groups, operands::print_groups),
    Directive::new("OperandWithKeywordOnly", operands::parse_or_flag, operands::print_or_flag),
    Directive::new("OperandsWithKeywordOnly", operands::parse_or_flag, operands::print_or_flag),
    Directive::new("RecipeSym", variables::parse_recipe, variables::print_recipe),
    Directive::new("RoutineGangClause", routine::parse_gang, routine::print_gang),
    Directive::new("Var", variables::parse_host, variables::print_host),
    Directive::new("VarPtrType", variables::parse_types, variables::print_types),
    Directive::new("WaitClause", operands::parse_wait, operands::print_wait),
];

data_dialect!("acc", Extras { directives: DIRECTIVES, ..Extras::NONE });
