//! The `rocdl` dialect: LLVM's intrinsics for AMD GPUs.

use ir_attrs::{Context, Dim, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{OpParser, OpPrinter};

use super::clauses::require;
use super::{Extras, data_dialect, ops};

const LOAD: &str = "$rsrc `,` $offset `,` $soffset `,` $aux `` \
    custom<BufferTypes>(type($rsrc), type($offset), type($soffset), type($aux)) attr-dict `:` type($res)";
const STORE: &str = "$vdata `,` $rsrc `,` $offset `,` $soffset `,` $aux `` \
    custom<BufferTypes>(type($rsrc), type($offset), type($soffset), type($aux)) attr-dict `:` type($vdata)";
const WRITERS: &str = "raw.buffer.store raw.buffer.atomic.fadd raw.buffer.atomic.fmax \
    raw.buffer.atomic.smax raw.buffer.atomic.umin";

data_dialect!(
    "rocdl",
    Extras {
        ops: &[ops("raw.buffer.load").format(LOAD), ops(WRITERS).format(STORE)],
        directives: &[Directive::new("BufferTypes", imply_types, check_types)],
        setup: crate::llvm::register,
        ..Extras::NONE
    }
);

/// The types of a buffer's descriptor and of the numbers after it, which are not written.
fn buffer_types(ctx: &Context) -> Result<[Type; 4]> {
    Ok([ctx.vector_type(&[Dim::new(4)], Type::I32)?, Type::I32, Type::I32, Type::I32])
}

fn imply_types(p: &mut OpParser<'_, '_>, to: &mut ParsedArgs<'_>) -> Result<()> {
    buffer_types(p.context())?.into_iter().enumerate().for_each(|(at, ty)| to.push_type(at, ty));
    Ok(())
}

/// MLIR's syntax has no room for attributes either.
fn check_types(_: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = args.op();
    let types = (0..4).flat_map(|at| op.module().types_of(args.values(at)));
    require(types.eq(buffer_types(op.context())?) && op.discardable_attributes().is_empty())
}
