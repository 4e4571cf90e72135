//! Loops that run once or never.

use ir_attrs::{Result, WideInt};

use super::branches::{is_bare, yielded};
use crate::dialects::scf::*;
use crate::syntax::index_list::{self, MixedIndex};
use crate::{Block, InsertPoint, Matched, Module, Op, Rewriter, Value, fold};

#[derive(Clone, Copy, PartialEq)]
enum Trips {
    None,
    One,
    Several,
}

/// What `sum` adds to `base`, if that is known not to wrap around.
#[cfg(feature = "arith")]
fn added_to(module: &Module<'_>, base: Value, sum: Value, is_unsigned: bool) -> Option<Value> {
    use crate::dialects::arith::{AddIOp, IntegerOverflowFlags as Flags};
    let add = module.defined_by::<AddIOp>(sum).filter(|add| add.lhs() == base)?;
    let flag = if is_unsigned { Flags::NUW } else { Flags::NSW };
    add.overflow_flags().ok()?.contains(flag).then(|| add.rhs())
}

#[cfg(not(feature = "arith"))]
fn added_to(_: &Module<'_>, _: Value, _: Value, _: bool) -> Option<Value> {
    None
}

fn trips(
    module: &Module<'_>,
    [lower, upper, step]: [Value; 3],
    is_unsigned: bool,
) -> Option<Trips> {
    if lower == upper {
        return Some(Trips::None);
    }
    let extend = if is_unsigned { WideInt::resize_unsigned } else { WideInt::resize_signed };
    let number =
        |value| fold::uniform::<WideInt>(module, value).map(|it| extend(&it, it.width() + 2));
    let length = match added_to(module, lower, upper, is_unsigned) {
        Some(length) => number(length)?,
        None => number(upper)?.wrapping_sub(&number(lower)?),
    };
    if length.is_zero() || length.is_negative() {
        return Some(Trips::None);
    }
    let step = number(step).filter(|step| !step.is_zero() && !step.is_negative())?;
    Some(if length.cmp_signed(&step).is_le() { Trips::One } else { Trips::Several })
}

pub(super) fn unroll_trivial_for(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ForOp>,
) -> Result<()> {
    let view = op.view(rewriter);
    let bounds = [view.lower_bound(), view.upper_bound(), view.step()];
    let Some(body) = view.region().entry().map(Block::id) else { return Ok(()) };
    match trips(rewriter, bounds, view.unsigned_cmp()?) {
        Some(Trips::None) => {
            let initial = view.init_args().to_vec();
            rewriter.replace_op(op.id(), initial)
        }
        Some(Trips::One) => {
            let arguments = [&bounds[..1], view.init_args()].concat();
            rewriter.replace_by_block(op.id(), body, &arguments)
        }
        Some(Trips::Several) => {
            // What the last trip yields is known, if it comes from outside.
            let is_outer = |value| !rewriter.value_owner(value).is_some_and(|it| view.contains(it));
            let pairs = view.results().iter().copied().zip(yielded(view.region()).iter().copied());
            let pairs =
                Vec::from_iter(pairs.filter(|&(old, new)| rewriter.has_uses(old) && is_outer(new)));
            rewriter.replace_values(&pairs);
            Ok(())
        }
        None => Ok(()),
    }
}

pub(super) fn run_while_once(rewriter: &mut Rewriter<'_, '_>, op: Matched<WhileOp>) -> Result<()> {
    let view = op.view(rewriter);
    let Some(block) = view.before().entry() else { return Ok(()) };
    let is_false =
        |test: &ConditionOp<'_>| fold::uniform(rewriter, test.condition()) == Some(false);
    let Some(test) = block.last_op().and_then(ConditionOp::cast).filter(is_false) else {
        return Ok(());
    };
    let (block, end, results, initial) =
        (block.id(), test.id(), test.args().to_vec(), view.inits().to_vec());
    rewriter.set_operands(end, &results);
    rewriter.replace_by_block(op.id(), block, &initial)
}

/// Drops the dimensions with one trip, and the loop if it has no trip or no dimension is left.
pub(super) fn unroll_trivial_parallel(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ParallelOp>,
) -> Result<()> {
    let (id, view) = (op.id(), op.view(rewriter));
    let Some(body) = view.region().entry() else { return Ok(()) };
    let bounds = |dim: usize| [view.lower_bound()[dim], view.upper_bound()[dim], view.step()[dim]];
    let counts =
        Vec::from_iter((0..view.step().len()).map(|dim| trips(rewriter, bounds(dim), false)));
    let is_single = |dim: usize| counts[dim] == Some(Trips::One);
    let (initial, starts) = (view.init_vals().to_vec(), view.lower_bound().to_vec());
    if counts.contains(&Some(Trips::None)) {
        return rewriter.replace_op(id, initial);
    } else if !counts.contains(&Some(Trips::One)) {
        return Ok(());
    }
    let (block, variables) = (body.id(), body.arguments().to_vec());
    if (0..counts.len()).all(is_single) {
        let Some(reduce) = body.last_op().and_then(ReduceOp::cast).map(|it| it.id()) else {
            return Ok(());
        };
        rewriter.inline_block(block, InsertPoint::Before(id), &starts)?;
        let mut results = Vec::new();
        for (index, initial) in initial.into_iter().enumerate() {
            let (region, part) =
                (rewriter.op(reduce).region(index), rewriter.op(reduce).operand(index));
            let Some((block, end)) =
                region.entry().and_then(|it| Some((it.id(), it.last_op()?.id())))
            else {
                continue;
            };
            rewriter.inline_block(block, InsertPoint::Before(reduce), &[initial, part])?;
            results.push(rewriter.op(end).operand(0));
            rewriter.erase_op(end)?;
        }
        rewriter.erase_op(reduce)?;
        return rewriter.replace_op(id, results);
    }
    let kept = |group: &[Value]| {
        Vec::from_iter((0..group.len()).filter(|&it| !is_single(it)).map(|it| group[it]))
    };
    let groups = [
        ("lowerBound", view.lower_bound()),
        ("upperBound", view.upper_bound()),
        ("step", view.step()),
    ];
    for (name, values) in groups.map(|(name, group)| (name, kept(group))) {
        rewriter.set_operand_group(id, name, &values)?;
    }
    for dim in (0..counts.len()).filter(|&dim| is_single(dim)) {
        rewriter.replace_all_uses(variables[dim], starts[dim]);
    }
    rewriter.erase_arguments(block, is_single)
}

/// Moves constant bounds into the attributes, and drops a loop with no trip or an idle one.
pub(super) fn make_forall_static(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<ForallOp>,
) -> Result<()> {
    let (id, view) = (op.id(), op.view(rewriter));
    let lists = [
        (view.static_lower_bound()?, view.dynamic_lower_bound()),
        (view.static_upper_bound()?, view.dynamic_upper_bound()),
        (view.static_step()?, view.dynamic_step()),
    ];
    let [lower, upper, step] =
        lists.map(|(statics, values)| index_list::settled(rewriter, statics, values));
    let is_empty =
        |ends| matches!(ends, (&MixedIndex::Static(a), &MixedIndex::Static(b)) if b <= a);
    let writes_nothing =
        view.region().ops().flat_map(Op::regions).all(|it| it.ops().next().is_none());
    if lower.iter().zip(&upper).any(is_empty) || (is_bare(view.region()) && writes_nothing) {
        let outputs = view.outputs().to_vec();
        return rewriter.replace_op(id, outputs);
    }
    let is_positive = |step: &MixedIndex| !matches!(step, MixedIndex::Static(..=0));
    let is_valid = step.iter().all(is_positive);
    let new = [lower, upper, step].map(index_list::split);
    if !is_valid || new.iter().zip(lists).all(|(new, old)| new.1.len() == old.1.len()) {
        return Ok(());
    }
    let keys = [ForallOp::STATIC_LOWER_BOUND, ForallOp::STATIC_UPPER_BOUND, ForallOp::STATIC_STEP];
    let groups = ["dynamicLowerBound", "dynamicUpperBound", "dynamicStep"];
    for (((statics, values), key), group) in new.iter().zip(keys).zip(groups) {
        rewriter.set_operand_group(id, group, values)?;
        ForallOp::edit(rewriter, id)?.set(key, statics)?;
    }
    Ok(())
}
