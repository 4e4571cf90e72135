//! Branches and loops.

use ir_attrs::{Context, Result, Type};
use ir_ops::{Op, Region, Value};

use super::{Extents, Tensor, ensure, expect_compatible, expect_results, refuse};
use crate::stablehlo::WhileOp;

/// The values with which a region of one block ends.
pub fn returned(region: Region<'_>) -> Result<&[Value]> {
    let Some(end) = region.entry().and_then(|block| block.last_op()) else {
        refuse!("needs its region to end with `stablehlo.return`");
    };
    Ok(end.operands())
}

/// The type with what both of two compatible ones say.
fn least_specific(ctx: &Context, a: Type, b: Type) -> Result<Type> {
    match Tensor::ranked(ctx, a).zip(Tensor::ranked(ctx, b)).filter(|_| a != b) {
        Some((a, b)) => a.with_extents(&Extents::from_iter(
            a.extents().zip(b.extents()).map(|(a, b)| a.join(b)),
        )),
        None => Ok(a),
    }
}

/// `if` and `case`.
pub fn branches(op: Op<'_>) -> Result<()> {
    let (ctx, module) = (op.context(), op.module());
    let choice = Tensor::of_value(op, op.operand(0))?;
    ensure!(choice.rank() == 0, "needs a scalar to choose by, not {choice}");
    let Some(first) = op.regions().next() else { refuse!("needs at least one branch") };
    let first = module.types_of(returned(first)?);
    let mut results = Vec::from_iter(first.clone());
    for branch in op.regions().skip(1) {
        let given = module.types_of(returned(branch)?);
        let wanted = ("values of the first", first.clone());
        expect_compatible(ctx, ("values of each branch", given.clone()), wanted)?;
        for (result, ty) in results.iter_mut().zip(given) {
            *result = least_specific(ctx, *result, ty)?;
        }
    }
    expect_results(op, &results)
}

pub fn while_loop(op: WhileOp<'_>) -> Result<()> {
    let carried = [
        ("condition's arguments", op.cond().arguments()),
        ("body's arguments", op.body().arguments()),
        ("body's values", returned(op.body())?),
        ("results", op.results()),
    ];
    for (what, values) in carried {
        let found = (what, op.module().types_of(values));
        expect_compatible(op.context(), found, ("operands", op.operand_types()))?;
    }
    let &[verdict] = returned(op.cond())? else { refuse!("needs its condition to give one value") };
    let verdict = Tensor::of_value(*op, verdict)?;
    ensure!(
        verdict.rank() == 0 && verdict.element == Type::I1,
        "needs its condition to give a `tensor<i1>`, not {verdict}"
    );
    Ok(())
}
