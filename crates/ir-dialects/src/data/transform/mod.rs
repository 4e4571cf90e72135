//! The `transform` dialect: scripts of transformations, with the ops that extensions add.

mod directives;
mod options;

use ir_attrs::{Attr, Dim, Result, Type};
use ir_ops::{Namer, Op, OpParser, OpPrinter, OpState};

use super::syntax::{eliding, function, property, require, set, unprintable};
use super::{Extras, ops};

super::data_dialect!("transform", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("named_sequence").hooks(function::hooks),
        ops("sequence with_pdl_patterns").hooks(|it| it.default_dialect("transform")),
        ops("apply_registered_pass").default("options", "{}"),
        ops("foreach_match").hooks(|it| it.name_results(name_matched)),
        ops("replicate").format(
            "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` \
             custom<SameTypes>(type($handles), type($replicated))",
        ),
        ops("smt.constrain_params")
            .format("`(` $params `)` attr-dict `:` functional-type(operands, results) $body")
            .row(|row| row.implicit_terminator("smt.yield")),
        ops("tune.alternatives").row(|row| row.implicit_terminator("transform.yield")),
        ops("structured.pad")
            .default("copy_back_op", "\"bufferization.materialize_in_destination\""),
        ops("structured.split").hooks(|it| it.parse(parse_split).print(print_split)),
    ],
    directives: directives::ALL,
    setup: crate::smt::register,
    ..Extras::NONE
};

fn name_matched(op: Op<'_>, namer: &mut Namer) {
    for (index, &result) in op.results().iter().enumerate() {
        namer.name(result, if index == 0 { "updated_root" } else { "yielded" });
    }
}

const CHUNK_SIZES: &str = "static_chunk_sizes";

/// `%target after 4 {...} : type`, where the size may be an operand, with a type of its own.
fn parse_split(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, target) = (p.context(), p.operand()?);
    p.expect_keyword("after")?;
    let dynamic = p.optional_operand()?;
    let size = if dynamic.is_some() { Dim::DYNAMIC.to_raw() } else { p.integer()? };
    p.attr_dict(state)?;
    set(ctx, state, CHUNK_SIZES, ctx.integer_attr(Type::I64, size)?);
    let ty = p.colon_type()?;
    state.operands.push(p.resolve(target, ty)?);
    state.result_types.push(ty);
    if let Some(dynamic) = dynamic {
        p.expect(",")?;
        let ty = p.ty()?;
        state.operands.push(p.resolve(dynamic, ty)?);
    }
    Ok(())
}

fn print_split(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let size: Attr = property(op, CHUNK_SIZES)?;
    let size = size.as_i64(op.context()).ok_or_else(unprintable)?;
    let dynamic = op.operands().get(1);
    require(dynamic.is_some() == (size == Dim::DYNAMIC.to_raw()))?;
    require(op.result_types() == [op.operand_type(0)])?;
    p.text(" ");
    p.operand(op.operand(0));
    p.text(" after ");
    match dynamic {
        Some(&dynamic) => p.operand(dynamic),
        None => _ = p.integer(size),
    }
    p.text(" ");
    p.attr_dict(op, eliding(op, &[CHUNK_SIZES]));
    p.text(" : ");
    p.value_types(op.operands());
    Ok(())
}
