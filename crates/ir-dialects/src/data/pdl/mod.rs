//! The `pdl` dialect: rewrite patterns.

pub(super) mod ranges;

use ir_attrs::Result;
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::syntax::{lists, require};
use super::{Extras, ops};

super::data_dialect!("pdl", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("pattern rewrite").hooks(|it| it.default_dialect("pdl")),
        ops("operands").constrain(&[("valueType", &ranges::TYPES), ("value", &ranges::VALUES)]),
        ops("types").constrain(&[("result", &ranges::TYPES)]),
    ],
    directives: &[
        Directive::new("OperationOpAttributes", lists::parse_named, |p, args| {
            lists::print_named(p, args, " {")
        }),
        Directive::new("ResultsValueType", parse_results_type, print_results_type),
        ranges::RANGE_TYPE,
    ],
    kinds: ranges::kinds,
    ..Extras::NONE
};

/// `-> type` after an index. All results together are a range of values.
fn parse_results_type(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let ty = match args.attr(0) {
        Some(_) => p.expect("->").and_then(|()| p.ty())?,
        None => p.context().parse_type(ranges::OF_VALUES)?,
    };
    args.push_type(1, ty);
    Ok(())
}

fn print_results_type(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let ty = args.op().result_types()[0];
    if args.attr(0).is_none() {
        return require(ranges::VALUES.accepts(p.context(), ty));
    }
    p.text(" -> ").ty(ty);
    Ok(())
}
