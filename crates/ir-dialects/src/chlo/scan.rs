//! `chlo.scan(%xs) inits (%start) dimension=0 {...} : (types) -> types`

use ir_attrs::{Dim, Result, Type};
use ir_ops::{Namer, OpParser, OpPrinter, OpState, Operand, Region, RegionStyle};
use smallvec::SmallVec;

use super::ScanOp;
use crate::stablehlo::rules::control::returned;
use crate::stablehlo::rules::{
    Extent, Extents, Tensor, axis, ensure, expect_compatible, expect_results,
};
use crate::stablehlo::syntax::signatures::{parse_function_type, print_function_type};

pub fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, mut operands) = (p.context(), SmallVec::<[Operand; 4]>::new());
    p.delimited_operands("(", ")", &mut operands)?;
    let inputs = operands.len();
    p.expect_keyword("inits")?;
    p.delimited_operands("(", ")", &mut operands)?;
    p.expect_keyword("dimension")?;
    p.expect("=")?;
    state.set(ctx, ScanOp::DIMENSION, p.integer()?)?;
    p.attr_dict_with_keyword(state)?;
    state.regions.push(p.region(&[])?);
    parse_function_type(p, &operands, state)?;
    let carried = operands.len() - inputs;
    let outputs = state.result_types.len().checked_sub(carried);
    let outputs = outputs.ok_or_else(|| p.op_error("needs a result for each carried value"))?;
    state.set_operand_segments(ctx, &[inputs, carried])?;
    state.set_result_segments(ctx, &[outputs, carried])
}

pub fn print(p: &mut OpPrinter<'_>, op: ScanOp<'_>) -> Result<()> {
    if op.inits().len() != op.carries().len() {
        return Err(crate::stablehlo::syntax::unfit());
    }
    p.text("(");
    p.operands(op.inputs());
    p.text(") inits (");
    p.operands(op.inits());
    p.text(") dimension=").integer(op.dimension()?).text(" ");
    p.attr_dict_with_keyword(*op, op.elide(&[ScanOp::DIMENSION.slot()]));
    p.text(" ");
    p.region(op.body(), RegionStyle::DEFAULT);
    p.text(" : ");
    print_function_type(p, *op);
    Ok(())
}

/// Its results are numbered, though they are in two groups.
pub fn name_results(_: ScanOp<'_>, _: &mut Namer) {}

pub fn name_arguments(body: Region<'_>, namer: &mut Namer) {
    let inputs = body.parent().and_then(ScanOp::cast).map_or(0, |op| op.inputs().len());
    for (index, &argument) in body.arguments().iter().enumerate() {
        namer.name(argument, if index < inputs { "input" } else { "carry" });
    }
}

pub fn verify(op: ScanOp<'_>) -> Result<()> {
    let (ctx, module, dimension) = (op.context(), op.module(), op.dimension()?);
    ensure!(op.inputs().len() + op.outputs().len() > 0, "needs an input or an output");
    let mut steps =
        Extent { size: op.scan_dim_size()?.and_then(|it| Dim::new(it).get()), bound: None };
    let mut slices = Vec::new();
    for input in Tensor::all(*op, op.inputs())? {
        let mut shape = Extents::from_iter(input.extents());
        let along = shape.remove(input.axis("dimension", dimension)?);
        ensure!(steps.matches(along), "scans both {steps} and {along} slices");
        steps.size = steps.size.or(along.size);
        slices.push(input.with_extents(&shape)?);
    }
    slices.extend(module.types_of(op.inits()));
    let arguments = ("body's arguments", module.types_of(op.body().arguments()));
    expect_compatible(ctx, arguments, ("slices and carried values", slices.into_iter()))?;

    let given = returned(op.body())?;
    ensure!(given.len() >= op.inits().len(), "needs its body to give each carried value");
    let (outputs, carried) = given.split_at(given.len() - op.inits().len());
    let stack = |slice: &Tensor<'_>| {
        let mut shape = Extents::from_iter(slice.extents());
        shape.insert(axis("dimension", dimension, slice.rank() + 1)?, steps);
        slice.with_extents(&shape)
    };
    let mut results: Vec<Type> =
        Tensor::all(*op, outputs)?.iter().map(stack).collect::<Result<_>>()?;
    results.extend(module.types_of(carried));
    // As in JAX, a carried result is held only to the shape that the body gives.
    for (inferred, &stated) in results.iter_mut().zip(op.result_types()).skip(outputs.len()) {
        if inferred.as_tensor(ctx).is_some() {
            *inferred = inferred.with_element_type(ctx, stated.element_type_or_self(ctx))?;
        }
    }
    expect_results(*op, &results)
}

pub fn carried_elements(op: ScanOp<'_>) -> Result<()> {
    let (ctx, module, given) = (op.context(), op.module(), returned(op.body())?);
    let carried = &given[given.len().saturating_sub(op.carries().len())..];
    let results = ("carried results", module.types_of(op.carries()));
    expect_compatible(ctx, results, ("values that its body gives", module.types_of(carried)))
}
