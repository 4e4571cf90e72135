//! The integer folds and patterns that `index` has no counterpart of.

use ir_attrs::{Attr, Result, WideInt};

use crate::dialects::arith::*;
use crate::dialects::integers::{
    self, Binary, Comparison, constant_like, element_width, may_be_narrow, narrow,
};
use crate::fold::{self, Folded};
use crate::{Matched, Module, Op, OpId, OpState, Rewriter, Value};

/// `a * b / b` is `a`, if the product is known to fit.
pub(super) fn fold_division(op: Op<'_>) -> Option<Folded> {
    integers::fold_binary(op).or_else(|| {
        let product = op.module().defined_by::<MulIOp>(op.operand(0))?;
        let is_signed = DivSIOp::cast(op).is_some();
        let flag = if is_signed { IntegerOverflowFlags::NSW } else { IntegerOverflowFlags::NUW };
        product.overflow_flags().ok().filter(|flags| flags.contains(flag))?;
        let pairs = [(product.lhs(), product.rhs()), (product.rhs(), product.lhs())];
        pairs.into_iter().find(|pair| pair.1 == op.operand(1)).map(|pair| pair.0.into())
    })
}

/// The op that widens each of two values, if it is the same from the same type, and their sources.
fn both_extended(module: &Module<'_>, values: &[Value]) -> Option<(&'static str, [Value; 2])> {
    let (left, right) = (module.defining_op(values[0])?, module.defining_op(values[1])?);
    let name = left.info()?.name();
    let is_alike = matches!(name, ExtSIOp::NAME | ExtUIOp::NAME)
        && right.info()?.name() == name
        && left.operand_type(0) == right.operand_type(0);
    is_alike.then(|| (name, [left.operand(0), right.operand(0)]))
}

pub(super) fn narrow_bitwise(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let (ctx, op) = (rewriter.context(), rewriter.op(id));
    let Some((extension, sources)) = both_extended(rewriter, op.operands()) else { return Ok(()) };
    let (mut narrow, mut wide) = (OpState::new(ctx, op.name()), OpState::new(ctx, extension));
    (narrow.operands, wide.result_types) = (sources.to_vec(), op.result_types().to_vec());
    narrow.result_types.push(rewriter.value_type(sources[0]));
    let narrow = rewriter.create(narrow)?;
    wide.operands.push(rewriter.op(narrow).result(0));
    let wide = rewriter.create(wide)?;
    rewriter.replace_op(id, wide)
}

/// The predicate that holds when this one does not, and the one for swapped operands.
fn inverse_and_mirror(predicate: CmpIPredicate) -> (CmpIPredicate, CmpIPredicate) {
    use CmpIPredicate::*;
    match predicate {
        Eq => (Ne, Eq),
        Ne => (Eq, Ne),
        Slt => (Sge, Sgt),
        Sle => (Sgt, Sge),
        Sgt => (Sle, Slt),
        Sge => (Slt, Sle),
        Ult => (Uge, Ugt),
        Ule => (Ugt, Uge),
        Ugt => (Ule, Ult),
        Uge => (Ult, Ule),
    }
}

pub(super) fn invert_comparison(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<XOrIOp>,
) -> Result<()> {
    let xor = op.view(rewriter);
    let is_not = fold::uniform(rewriter, xor.rhs()) == Some(true);
    let Some(test) = rewriter.defined_by::<CmpIOp>(xor.lhs()).filter(|_| is_not) else {
        return Ok(());
    };
    let (inverse, _) = inverse_and_mirror(test.predicate()?);
    let new = CmpIOp::build(rewriter.context(), test.lhs(), test.rhs(), inverse).value(rewriter)?;
    rewriter.replace_op(op.id(), new)
}

pub(super) fn fold_comparison(op: CmpIOp<'_>) -> Option<Folded> {
    let (module, predicate) = (op.module(), op.predicate().ok()?);
    let known = integers::fold_comparison(op.op(), Comparison::ALL[predicate as usize]);
    known.map(Folded::from).or_else(|| {
        // A truth value, perhaps widened, is compared with what makes the answer that value.
        let constant = fold::uniform::<WideInt>(module, op.rhs())?;
        let is_extension = |op: &Op<'_>| matches!(op.name(), ExtSIOp::NAME | ExtUIOp::NAME);
        let widened = module.defining_op(op.lhs()).filter(is_extension).map(|it| it.operand(0));
        match predicate {
            CmpIPredicate::Ne if constant.is_zero() => Some(widened.unwrap_or(op.lhs()).into()),
            CmpIPredicate::Eq if constant.is_one() => Some(op.lhs().into()),
            _ => None,
        }
    })
}

pub(super) fn simplify_comparison(
    rewriter: &mut Rewriter<'_, '_>,
    op: Matched<CmpIOp>,
) -> Result<()> {
    let test = op.view(rewriter);
    let (predicate, lhs, rhs) = (test.predicate()?, test.lhs(), test.rhs());
    if test.constant_operand(0).is_some() && test.constant_operand(1).is_none() {
        rewriter.set_operands(op.id(), &[rhs, lhs]);
        CmpIOp::edit(rewriter, op.id())?.set(CmpIOp::PREDICATE, inverse_and_mirror(predicate).1)?;
    } else if matches!(predicate, CmpIPredicate::Eq | CmpIPredicate::Ne)
        && let Some((_, sources)) = both_extended(rewriter, &[lhs, rhs])
    {
        rewriter.set_operands(op.id(), &sources);
    }
    Ok(())
}

pub(super) fn fold_extended(op: Op<'_>) -> Option<Folded> {
    let (ctx, types, name) = (op.context(), op.result_types(), op.name());
    let (x, y) = (op.operand(0), op.operand(1));
    let constant = fold::uniform::<WideInt>(op.module(), y);
    let pair = |first: Folded, second: Attr| Some(Folded::Each(vec![first, second.into()]));
    match (name, constant) {
        (AddUIExtendedOp::NAME, Some(c)) if c.is_zero() => {
            return pair(x.into(), fold::splat(ctx, types[1], false)?);
        }
        (_, Some(c)) if c.is_zero() => return Some([y, y].into_iter().collect()),
        (MulUIExtendedOp::NAME, Some(c)) if c.is_one() => {
            return pair(x.into(), constant_like(op, 0)?);
        }
        _ => {}
    }
    let constants = [op.constant_operand(0)?, op.constant_operand(1)?];
    let kind = if name == AddUIExtendedOp::NAME { Binary::Add } else { Binary::Mul };
    let low = fold::compute(ctx, constants, types[0], |[a, b]| kind.apply(&a, &b))?;
    let extend = if name == MulSIExtendedOp::NAME {
        WideInt::resize_signed
    } else {
        WideInt::resize_unsigned
    };
    let high = fold::compute(ctx, constants, types[1], |[a, b]: [WideInt; 2]| {
        let high_of = |a: &WideInt, b: &WideInt| {
            let width = a.width();
            let whole = kind.apply(&extend(a, 2 * width + 1), &extend(b, 2 * width + 1))?;
            Some(whole.shift_right_unsigned(width).resize_unsigned(element_width(op, types[1])))
        };
        high_of(&a, &b).filter(|high| {
            !may_be_narrow(op, &[&a, &b])
                || high_of(&narrow(&a), &narrow(&b)).is_some_and(|it| narrow(&it) == narrow(high))
        })
    })?;
    pair(low.into(), high)
}

pub(super) fn drop_second_result(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let (ctx, op) = (rewriter.context(), rewriter.op(id));
    if rewriter.has_uses(op.result(1)) {
        return Ok(());
    }
    let (x, y, first) = (op.operand(0), op.operand(1), op.result(0));
    let new = match AddUIExtendedOp::cast(op) {
        Some(_) => AddIOp::build(ctx, x, y).value(rewriter)?,
        None => MulIOp::build(ctx, x, y).value(rewriter)?,
    };
    rewriter.replace_all_uses(first, new);
    rewriter.erase_op(id)
}
