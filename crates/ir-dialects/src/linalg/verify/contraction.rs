//! The maps and bodies that make an op a contraction or a convolution.

use ir_attrs::AffineExprView::Binary;
use ir_attrs::{AffineExpr, AffineMap, AffineOp, Context, Dictionary, Result};
use ir_ops::{Op, Value};
use smallvec::{SmallVec, smallvec};

use crate::linalg::body::is_sum_and_product;
use crate::linalg::maps::INDEXING_MAPS;
use crate::linalg::structured::{Loops, unpack_maps};
use crate::linalg::{IteratorType, Structured};

/// Whether each result is a loop, and another one.
fn picks_loops(ctx: &Context, map: AffineMap) -> bool {
    let loops: Option<SmallVec<[u32; 8]>> = map.results(ctx).iter().map(|it| it.as_dim()).collect();
    loops.is_some_and(|mut loops| {
        loops.sort_unstable();
        loops.is_sorted_by(|a, b| a < b)
    })
}

pub(super) fn verify_family(view: Structured<'_>, maps: &[AffineMap]) -> Result<()> {
    let op = view.op();
    let is_unknown = |inner: Op<'_>| inner.info().is_none() && inner.name().contains('.');
    let fault = if view.inputs().len() != 2 || view.outputs().len() != 1 {
        "two inputs and one output"
    } else if !maps.iter().all(|&map| picks_loops(op.context(), map)) {
        "maps whose results are distinct loops"
    } else if matches!(view.kind().loops, Loops::Contract)
        && !view.iterator_types()?.contains(&IteratorType::Reduction)
    {
        "a loop that is a reduction"
    } else if adds_product(view) != Some(true) && !view.body().ops().any(is_unknown) {
        "a body that adds the product of its inputs to its output"
    } else {
        return Ok(());
    };
    Err(op.error(format_args!("needs {fault}")))
}

/// Whether the body yields `out + a * b`, give or take casts.
fn adds_product(view: Structured<'_>) -> Option<bool> {
    let block = view.body().entry()?;
    let (end, &[a, b, out]) = (block.last_op()?, block.arguments()) else { return None };
    let binary = |value| {
        let op = block.module().defining_op(value)?;
        let &[lhs, rhs] = op.operands() else { return None };
        Some((op.name(), [lhs, rhs].map(|operand| before_casts(op, operand))))
    };
    let (sum, terms) = binary(before_casts(end, *end.operands().first()?))?;
    let (product, factors) = match terms {
        [term, other] | [other, term] if other == out => binary(term)?,
        _ => return None,
    };
    Some(is_sum_and_product(sum, product) && (factors == [a, b] || factors == [b, a]))
}

/// Follows an operand of `user` back through the pure ops before it that have one operand.
fn before_casts(mut user: Op<'_>, mut value: Value) -> Value {
    while let Some(op) = user.module().defining_op(value)
        && let [source] = *op.operands()
        && op.is_before(user)
        && op.effects().is_some_and(|effects| effects.is_empty())
    {
        (user, value) = (op, source);
    }
    value
}

fn unscaled(ctx: &Context, term: AffineExpr) -> AffineExpr {
    if let Binary(AffineOp::Mul, scaled, _) = term.view(ctx) { scaled } else { term }
}

/// A loop that the image does not depend on must be an output channel.
pub(super) fn verify_convolution(
    view: Structured<'_>,
    maps: &[AffineMap],
    loop_count: usize,
) -> Result<()> {
    let (op, ctx) = (view.op(), view.op().context());
    let (&[image, filter, .., output], 1) = (maps, view.outputs().len()) else {
        return Err(op.error("needs an image, a filter and one output"));
    };
    if !picks_loops(ctx, filter) || !picks_loops(ctx, output) {
        return Err(op.error("needs distinct loops as the indices of its filter and its output"));
    }
    let mut is_used: SmallVec<[bool; 16]> = smallvec![false; loop_count];
    for &index in image.results(ctx) {
        let terms = match index.view(ctx) {
            Binary(AffineOp::Add, outer, inner) => &[outer, inner].map(|it| unscaled(ctx, it))[..],
            _ => &[index],
        };
        for term in terms {
            let fault =
                || op.error("needs its image's indices to be loops, or windows with no step of 0");
            is_used[term.as_dim().ok_or_else(fault)? as usize] = true;
        }
    }
    let is_channel = |position: usize| {
        let dim = AffineExpr::dim(position as u32);
        filter.results(ctx).contains(&dim) && output.results(ctx).contains(&dim)
    };
    match (0..loop_count).find(|&position| !is_used[position] && !is_channel(position)) {
        Some(position) => {
            Err(op.error(format_args!("never moves over its image with d{position}")))
        }
        None => Ok(()),
    }
}

/// The inputs of a matmul may be transposed, or broadcast as long as they keep the summed loop.
pub(in crate::linalg) fn verify_matmul(op: Op<'_>) -> Result<()> {
    let (ctx, Some(view)) = (op.context(), Structured::cast(op)) else { return Ok(()) };
    let Loops::Default(einsum) = view.kind().loops else { return Ok(()) };
    let usual = einsum.maps(ctx, Dictionary::EMPTY)?;
    if op.property(INDEXING_MAPS).is_none_or(|maps| maps == usual) {
        return Ok(());
    }
    let (maps, usual) = (view.maps()?, unpack_maps(ctx, usual).unwrap_or_default());
    let (batch, summed) = (AffineExpr::dim(0), AffineExpr::dim(einsum.loop_count as u32 - 1));
    let is_batched = einsum.loop_count == 4;
    for (operand, (map, usual)) in maps.iter().zip(&usual).enumerate() {
        let (found, usual) = (map.results(ctx), usual.results(ctx));
        let fits = match (operand, found) {
            (2, _) => !is_batched || found == usual,
            _ if !found.iter().all(|index| usual.contains(index)) => false,
            _ if found.len() >= usual.len() => !is_batched || found[0] == batch,
            (_, &[only]) => only == summed,
            (_, &[first, second]) if first == batch => second == summed,
            _ => found == &usual[1..],
        };
        if !fits {
            let map = map.display(ctx);
            return Err(op.error(format_args!("cannot index operand {operand} by `{map}`")));
        }
    }
    Ok(())
}

/// A loop is summed over if both inputs have it and the output does not. No other may be dropped.
pub(in crate::linalg) fn verify_contract(op: Op<'_>) -> Result<()> {
    let (ctx, Some(view)) = (op.context(), Structured::cast(op)) else { return Ok(()) };
    let [lhs, rhs, output] = view.maps()?[..] else {
        return Err(op.error("needs three indexing maps"));
    };
    let [lhs, rhs, output] = [lhs, rhs, output].map(|map| {
        let mut loops: SmallVec<[_; 8]> = map.results(ctx).iter().map(|it| it.as_dim()).collect();
        loops.sort_unstable();
        loops
    });
    for (own, other) in [(&lhs, &rhs), (&rhs, &lhs)] {
        let is_lost =
            |it: &&Option<u32>| [other, &output].iter().all(|l| l.binary_search(it).is_err());
        if let Some(Some(lost)) = own.iter().find(is_lost) {
            return Err(op.error(format_args!("uses d{lost} in one input, and nowhere else")));
        }
    }
    Ok(())
}
