//! The `amdgpu` dialect: AMD GPUs' own operations.

use ir_attrs::{Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::clauses::unfit;
use super::{Extras, data_dialect};

data_dialect!(
    "amdgpu",
    Extras {
        directives: &[Directive::new("MNKDimensionList", parse_sizes, print_sizes)],
        ..Extras::NONE
    }
);

/// `16x16x128`
fn parse_sizes(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    for at in 0..3 {
        if at > 0 {
            if p.peek() != b'x' {
                return Err(p.expected("`x`, as in MxNxK"));
            }
            p.advance(1);
        }
        let offset = p.offset();
        let size = p.optional_size()?.and_then(|size| size.get());
        let size = size.ok_or_else(|| p.error_at(offset, "expected a size, as in MxNxK"))?;
        to.set_attr(at, p.context().integer_attr(Type::I32, size).map_err(|it| it.at(offset))?);
    }
    Ok(())
}

fn print_sizes(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    for (at, before) in ["", "x", "x"].into_iter().enumerate() {
        let size = args.attr(at).and_then(|size| size.as_i64(args.op().context()));
        p.text(before).integer(size.filter(|&size| size >= 0).ok_or_else(unfit)?);
    }
    Ok(())
}
