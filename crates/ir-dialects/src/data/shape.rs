//! The `shape` dialect: computations on shapes.

use ir_attrs::{Dim, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{Namer, Op, OpParser, OpPrinter, OpState, RegionStyle};

use super::syntax::{eliding, function, implied_style, require, require_arguments, unprintable};
use super::{Extras, ops};

super::data_dialect!("shape", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("func").hooks(function::hooks),
        ops("func function_library").hooks(|it| it.default_dialect("shape")),
        ops("function_library").format("$sym_name attr-dict-with-keyword $body `mapping` $mapping"),
        ops("const_shape").format("` ` attr-dict `` custom<Extents>($shape) `:` type($result)"),
        ops("const_size").hooks(|it| it.name_results(name_size)),
        ops("assuming").hooks(|it| it.parse(parse_assuming).print(print_assuming)),
        ops("reduce").hooks(|it| it.parse(parse_reduce).print(print_reduce)),
    ],
    directives: &[Directive::new("Extents", parse_extents, print_extents)],
    ..Extras::NONE
};

fn name_size(op: Op<'_>, namer: &mut Namer) {
    if let Some(size) = op.property("value").and_then(|size| size.as_i64(op.context())) {
        namer.name_fmt(op.result(0), format_args!("c{size}"));
    }
}

/// `[1, 2]`, for a dense list of `index`.
fn parse_extents(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, mut extents) = (p.context(), Vec::<i64>::new());
    p.list("[", "]", |p| {
        let (start, extent) = (p.offset(), p.attr()?.as_i64(ctx));
        extents.push(extent.ok_or_else(|| p.error_at(start, "expected an integer"))?);
        Ok(())
    })?;
    let ty = ctx.tensor_type(&[Dim::new(extents.len() as i64)], Type::INDEX, None)?;
    args.set_attr(0, ctx.dense_elements(ty, &extents)?);
    Ok(())
}

fn print_extents(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    /// A splat may stand for more extents than memory could hold.
    const MOST: i64 = 1 << 16;
    let ctx = p.context();
    let extents = args.attr(0).filter(|it| it.as_dense_elements(ctx).is_some());
    let extents = extents.ok_or_else(unprintable)?;
    let ty = extents.ty(ctx).and_then(|ty| ty.as_tensor(ctx)).ok_or_else(unprintable)?;
    require(
        matches!(ty.shape(), Some([count]) if count.to_raw() <= MOST) && ty.encoding().is_none(),
    )?;
    let extents = extents.as_elements(ctx).ok_or_else(unprintable)?;
    p.text("[").separated(extents.values::<i64>()?, |p, extent| p.integer(extent)).text("]");
    Ok(())
}

/// `%witness -> (types) { ... }`
fn parse_assuming(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (witness, ty) = (p.operand()?, p.context().parse_type("!shape.witness")?);
    state.operands.push(p.resolve(witness, ty)?);
    p.optional_arrow_types(&mut state.result_types)?;
    let body = p.region(&[])?;
    state.regions.push(body);
    p.ensure_terminator(body, "shape.assuming_yield")?;
    p.attr_dict(state)
}

fn print_assuming(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    require_arguments(op.region(0), [])?;
    p.text(" ");
    p.operand(op.operand(0));
    if !op.results().is_empty() {
        p.text(" -> (");
        p.value_types(op.results());
        p.text(")");
    }
    p.text(" ");
    p.region(op.region(0), implied_style(op.region(0)));
    p.attr_dict(op, eliding(op, &[]));
    Ok(())
}

/// `(%shape, %first_values) : type -> types { ... }`
fn parse_reduce(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let mut operands = Vec::new();
    p.delimited_operands("(", ")", &mut operands)?;
    let mut types = vec![p.colon_type()?];
    p.optional_arrow_types(&mut state.result_types)?;
    types.extend(&state.result_types);
    p.resolve_all(&operands, &types, &mut state.operands)?;
    state.regions.push(p.region(&[])?);
    p.attr_dict(state)
}

fn print_reduce(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let results = op.result_types().iter().copied();
    require(op.operand_types().skip(1).eq(results.clone()))?;
    p.text("(");
    p.operands(op.operands());
    p.text(") : ").ty(op.operand_type(0));
    p.optional_arrow_types(results);
    p.text(" ");
    p.region(op.region(0), RegionStyle::DEFAULT);
    p.attr_dict(op, eliding(op, &[]));
    Ok(())
}
