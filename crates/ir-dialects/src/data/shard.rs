//! The `shard` dialect: tensors that are spread over a grid of devices.

use ir_attrs::{Dim, KindDef, Param, Parser, Printer, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::{Namer, Op, OpParser, OpPrinter};

use super::syntax::kinds::{custom, items};
use super::syntax::{name_first, require};
use super::{Extras, ops};

super::data_dialect!("shard", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("all_* broadcast gather grid_shape recv reduce* scatter send shard_shape sharding shift")
            .hooks(|it| it.name_results(|op, to| name_first(op, to, &op.name()["shard.".len()..]))),
        ops("process_*").hooks(|it| it.name_results(|op, to| name_first(op, to, "proc_linear_idx"))),
        ops("shard").hooks(|it| it.name_results(|op, to| name_first(op, to, "sharding_annotated"))),
        ops("neighbors_linear_indices").hooks(|it| it.name_results(name_neighbors)),
    ],
    directives: &[Directive::new("DimensionList", parse_sizes, print_sizes)],
    kinds: || {
        let axes = custom("axes", parse_axes, print_axes);
        Ok(vec![KindDef::attr("shard.axisarray", [axes], "`[` $axes `]`")?])
    },
    ..Extras::NONE
};

fn name_neighbors(op: Op<'_>, namer: &mut Namer) {
    namer.name(op.result(0), "down_linear_idx");
    namer.name(op.result(1), "up_linear_idx");
}

/// `2x?x4`, or `[]` for no sizes.
fn parse_sizes(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let mut sizes = Vec::new();
    if p.eat("[") {
        p.expect("]")?;
    } else {
        while sizes.is_empty() || p.eat("x") {
            sizes.push(p.optional_size()?.ok_or_else(|| p.expected("a size"))?.to_raw());
        }
    }
    args.set_attr(0, p.context().dense_array(Type::I64, &sizes)?);
    Ok(())
}

fn print_sizes(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let sizes = args.attr(0).and_then(|it| it.as_dense_array_slice::<i64>(p.context()));
    let sizes = sizes.unwrap_or_default();
    require(sizes.iter().all(|&size| size >= 0 || size == Dim::DYNAMIC.to_raw()))?;
    p.text(if sizes.is_empty() { "[]" } else { "" });
    for (index, &size) in sizes.iter().enumerate() {
        p.text(if index > 0 { "x" } else { "" }).dim(Dim::new(size));
    }
    Ok(())
}

/// `[0, 1], [], [2]`
fn parse_axes(p: &mut Parser<'_>) -> Result<Param> {
    let mut lists = Vec::new();
    p.separated(|p| {
        let mut axes = Vec::new();
        p.list("[", "]", |p| {
            p.integer::<i16>().map(|axis| axes.push(Param::Integer(axis.into())))
        })?;
        lists.push(Param::List(axes.into()));
        Ok(())
    })?;
    Ok(Param::List(lists.into()))
}

fn print_axes(p: &mut Printer<'_>, lists: &Param) {
    p.separated(items(lists), |p, axes| {
        let axes = items(axes).iter().filter_map(Param::as_integer::<i16>);
        p.text("[").separated(axes, Printer::integer).text("]")
    });
}
