//! Where an op may stand. An unknown op around it may be a function, a graph or a module.

use ir_attrs::Result;
use ir_ops::Op;
use ir_ops::def::Traits;

use crate::ops::GraphARMOp;

pub fn in_module(op: Op<'_>) -> Result<()> {
    let fits = op.parent().is_some_and(|parent| parent.might_have_trait(Traits::SYMBOL_TABLE));
    ensure!(op, fits, "must stand directly in a module");
    Ok(())
}

pub fn in_function(op: Op<'_>) -> Result<()> {
    ensure!(op, is_inside(op, |it| it.has_trait(Traits::FUNCTION)), "must be inside a function");
    Ok(())
}

pub fn in_graph(op: Op<'_>) -> Result<()> {
    ensure!(op, is_inside(op, |it| GraphARMOp::cast(it).is_some()), "must be inside a graph");
    Ok(())
}

/// Whether such an op is around `op`, with no module in between.
fn is_inside(op: Op<'_>, is_wanted: impl Fn(Op<'_>) -> bool) -> bool {
    std::iter::successors(op.parent(), |it| it.parent())
        .take_while(|it| !it.has_trait(Traits::SYMBOL_TABLE))
        .any(|it| it.info().is_none() || is_wanted(it))
}
