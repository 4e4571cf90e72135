//! The `xegpu` dialect: Intel Xe GPUs' operations on tiles.

mod kinds;

use ir_attrs::Result;
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::Extras;
use super::syntax::{lists, require};

super::data_dialect!("xegpu", EXTRAS);

const EXTRAS: Extras = Extras {
    directives: &[Directive::new("OptionalDynamicIndexList", parse_offsets, print_offsets)],
    kinds: kinds::all,
    ..Extras::NONE
};

fn parse_offsets(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if p.is_at("[") { lists::parse_indices(p, args, 0) } else { Ok(()) }
}

fn print_offsets(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    match args.attr(1).and_then(|offsets| offsets.as_dense_array(p.context())) {
        // MLIR cannot read an empty list here.
        Some(offsets) => {
            require(!offsets.is_empty()).and_then(|()| lists::print_indices(p, args, 0))
        }
        None => require(args.values(0).is_empty()),
    }
}
