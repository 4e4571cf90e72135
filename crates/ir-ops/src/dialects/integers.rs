//! What `arith` and `index` share: the meaning of their integer ops, and the folds that follow.
//!
//! A fold may give a value where the op would give poison, as on overflow with `nsw`, but never the
//! reverse. So a rewritten op carries no flags, and what would trap or be poison for sure is left.

use std::cmp::Ordering;

use ir_attrs::{Attr, Result, Type, WideInt};

use crate::fold::{self, Folded};
use crate::{Op, OpId, OpState, Rewriter, Value};

/// An op on two integers. Each such op has its kind as an interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Add,
    Sub,
    Mul,
    DivS,
    DivU,
    CeilDivS,
    CeilDivU,
    FloorDivS,
    RemS,
    RemU,
    And,
    Or,
    Xor,
    Shl,
    ShrS,
    ShrU,
    MinS,
    MinU,
    MaxS,
    MaxU,
}

use Binary::*;

impl Binary {
    /// The kind of the op that defines `value`, and its operands.
    pub fn defining(user: Op<'_>, value: Value) -> Option<(Self, Value, Value)> {
        Self::of(user.module().defining_op(value)?)
    }

    pub fn of(op: Op<'_>) -> Option<(Self, Value, Value)> {
        Some((*op.interface()?, op.operand(0), op.operand(1)))
    }

    pub fn apply(self, a: &WideInt, b: &WideInt) -> Option<WideInt> {
        let amount = || u32::try_from(b.to_u64()?).ok().filter(|&amount| amount < a.width());
        let pick = |is_first: bool| Some(if is_first { a.clone() } else { b.clone() });
        match self {
            Add => Some(a.wrapping_add(b)),
            Sub => Some(a.wrapping_sub(b)),
            Mul => Some(a.wrapping_mul(b)),
            DivS => a.checked_div_signed(b),
            DivU => a.checked_div_unsigned(b),
            CeilDivS => a.checked_ceil_div_signed(b),
            CeilDivU => a.checked_ceil_div_unsigned(b),
            FloorDivS => a.checked_floor_div_signed(b),
            RemS => a.checked_rem_signed(b),
            RemU => a.checked_rem_unsigned(b),
            And => Some(a & b),
            Or => Some(a | b),
            Xor => Some(a ^ b),
            Shl => Some(a.shift_left(amount()?)),
            ShrS => Some(a.shift_right_signed(amount()?)),
            ShrU => Some(a.shift_right_unsigned(amount()?)),
            MinS => pick(a.cmp_signed(b).is_le()),
            MinU => pick(a.cmp_unsigned(b).is_le()),
            MaxS => pick(a.cmp_signed(b).is_ge()),
            MaxU => pick(a.cmp_unsigned(b).is_ge()),
        }
    }

    fn is_associative(self) -> bool {
        matches!(self, Mul | And | Or | Xor | MinS | MinU | MaxS | MaxU)
    }
}

/// The narrowest that an `index` may be.
pub(super) const NARROW_INDEX: u32 = 32;

pub(super) fn narrow(value: &WideInt) -> WideInt {
    value.resize_signed(NARROW_INDEX)
}

/// Whether a fold of these operands must hold for a 32-bit `index` too, as the target is not known
/// yet. In `arith`, a constant that needs more bits shows that it has 64.
pub(super) fn may_be_narrow(op: Op<'_>, constants: &[&WideInt]) -> bool {
    let fits = |value: &&WideInt| {
        [WideInt::resize_signed, WideInt::resize_unsigned]
            .iter()
            .any(|resize| resize(&narrow(value), value.width()) == **value)
    };
    op.operand_type(0).element_type_or_self(op.context()) == Type::INDEX
        && (op.dialect() == "index" || constants.iter().all(fits))
}

fn apply_for(op: Op<'_>, kind: Binary, a: &WideInt, b: &WideInt) -> Option<WideInt> {
    kind.apply(a, b).filter(|wide| {
        !may_be_narrow(op, &[a, b])
            || (kind.apply(&narrow(a), &narrow(b)))
                .map_or(op.dialect() != "index", |result| result == narrow(wide))
    })
}

/// The op's constant operand, cut or extended to the width of its result.
pub(super) fn resized_constant(op: Op<'_>, is_signed: bool) -> Option<Attr> {
    let width = element_width(op, op.result_types()[0]);
    let resize = if is_signed { WideInt::resize_signed } else { WideInt::resize_unsigned };
    fold::elementwise(op, |[x]| {
        Some(resize(&x, width))
            .filter(|new| !may_be_narrow(op, &[&x]) || *new == resize(&narrow(&x), width))
    })
}

/// The constant of the type of the op's first result whose elements all are `value`.
pub(super) fn constant_like(op: Op<'_>, value: i64) -> Option<Attr> {
    let (ctx, ty) = (op.context(), op.result_types()[0]);
    fold::splat(ctx, ty, WideInt::from_i64(element_width(op, ty), value))
}

/// That of an `index` is 64 in attributes.
pub(super) fn element_width(op: Op<'_>, ty: Type) -> u32 {
    ty.element_type_or_self(op.context()).bit_width().unwrap_or(64)
}

/// `#ub.poison`, if an operand is.
pub(super) fn poison(op: Op<'_>) -> Option<Attr> {
    let mut constants = (0..op.operands().len()).filter_map(|index| op.constant_operand(index));
    constants.find(|attr| attr.kind_name(op.context()) == Some("ub.poison"))
}

pub(super) fn fold_binary(op: Op<'_>) -> Option<Folded> {
    let (kind, x, y) = Binary::of(op)?;
    let computed = || fold::elementwise(op, |[a, b]| apply_for(op, kind, &a, &b));
    let constant = fold::uniform::<WideInt>(op.module(), y);
    (constant.and_then(|constant| with_constant(op, kind, &constant)))
        .or_else(|| computed().or_else(|| poison(op)).map(Folded::from))
        .or_else(|| if x == y { with_itself(op, kind) } else { None })
        .or_else(|| undoing(op, kind, x, y))
}

fn with_constant(op: Op<'_>, kind: Binary, c: &WideInt) -> Option<Folded> {
    let (x, y) = (op.operand(0), op.operand(1));
    let is_sized = op.result_types()[0].element_type_or_self(op.context()) != Type::INDEX;
    let is_least = || is_sized && *c == WideInt::min_signed(c.width());
    let is_greatest = || is_sized && *c == WideInt::max_signed(c.width());
    Some(match kind {
        Add | Sub | Or | Xor | Shl | ShrS | ShrU | MaxU if c.is_zero() => x.into(),
        Mul | And | MinU if c.is_zero() => y.into(),
        Mul | DivS | DivU | CeilDivS | CeilDivU | FloorDivS if c.is_one() => x.into(),
        RemS | RemU if c.is_one() => constant_like(op, 0)?.into(),
        And | MinU if c.is_all_ones() => x.into(),
        Or | MaxU if c.is_all_ones() => y.into(),
        MaxS if is_least() => x.into(),
        MinS if is_greatest() => x.into(),
        MaxS if is_greatest() => y.into(),
        MinS if is_least() => y.into(),
        _ => return None,
    })
}

fn with_itself(op: Op<'_>, kind: Binary) -> Option<Folded> {
    match kind {
        Sub | Xor => constant_like(op, 0).map(Folded::from),
        And | Or | MinS | MinU | MaxS | MaxU => Some(op.operand(0).into()),
        _ => None,
    }
}

/// Of `a` and `b`, the one beside `known`.
fn other(a: Value, b: Value, known: Value) -> Option<Value> {
    if a == known { Some(b) } else { (b == known).then_some(a) }
}

/// An op that undoes or repeats what made one of its operands.
fn undoing(op: Op<'_>, kind: Binary, x: Value, y: Value) -> Option<Folded> {
    let is_ones =
        |value| fold::uniform::<WideInt>(op.module(), value).is_some_and(|c| c.is_all_ones());
    let one_way = |made: Value, beside: Value, is_left: bool| -> Option<Folded> {
        let (inner, a, b) = Binary::defining(op, made)?;
        match (kind, inner) {
            (Add, Sub) => (b == beside).then_some(a.into()),
            (Sub, Add) if is_left => other(a, b, beside).map(Folded::from),
            (Sub, Sub) if !is_left => (a == beside).then_some(b.into()),
            (Xor, Xor) => other(a, b, beside).map(Folded::from),
            (And, Xor) if a == beside && is_ones(b) => constant_like(op, 0).map(Folded::from),
            (Or, Xor) if a == beside && is_ones(b) => Some(b.into()),
            (And | Or | MinS | MinU | MaxS | MaxU, _) if inner == kind => {
                other(a, b, beside).map(|_| made.into())
            }
            _ => None,
        }
    };
    one_way(x, y, true).or_else(|| one_way(y, x, false))
}

/// Replaces `op` by the op of its dialect that is called `name`, on these operands.
fn replace_by(
    rewriter: &mut Rewriter<'_, '_>,
    op: OpId,
    name: &str,
    operands: [Folded; 2],
) -> Result<()> {
    let old = rewriter.op(op);
    let (ty, dialect) = (old.result_types()[0], old.info().map(|info| info.dialect()));
    let Some(materialize) = dialect.and_then(|dialect| dialect.materialize_constant) else {
        return Ok(());
    };
    let mut state = OpState::new(rewriter.context(), name);
    state.result_types.push(ty);
    for operand in operands {
        state.operands.push(match operand {
            Folded::Value(value) => value,
            Folded::Constant(attr) => match materialize(rewriter, attr, ty)? {
                Some(value) => value,
                None => return Ok(()),
            },
            Folded::Each(_) => return Ok(()),
        });
    }
    let new = rewriter.create(state)?;
    rewriter.replace_op(op, new)
}

/// `x + constant`, or `constant - x`.
struct Offset {
    x: Value,
    is_negated: bool,
    constant: WideInt,
}

impl Offset {
    fn of(op: Op<'_>) -> Option<Self> {
        let (kind, a, b) = Binary::of(op).filter(|it| matches!(it.0, Add | Sub))?;
        let number = |value| fold::uniform::<WideInt>(op.module(), value);
        Some(match (kind, number(b)) {
            (Add, Some(constant)) => Self { x: a, is_negated: false, constant },
            (Sub, Some(constant)) => {
                Self { x: a, is_negated: false, constant: constant.wrapping_neg() }
            }
            _ => Self { x: b, is_negated: kind == Sub, constant: number(a)? },
        })
    }
}

fn merged_offsets(op: Op<'_>) -> Option<(&'static str, [Folded; 2])> {
    let outer = Offset::of(op)?;
    let inner = Offset::of(op.module().defining_op(outer.x).filter(|&inner| inner != op)?)?;
    let constant =
        if outer.is_negated { Sub } else { Add }.apply(&outer.constant, &inner.constant)?;
    let constant = fold::splat(op.context(), op.result_types()[0], constant)?.into();
    let [add, sub] = sum_names(op);
    Some(match outer.is_negated != inner.is_negated {
        true => (sub, [constant, inner.x.into()]),
        false => (add, [inner.x.into(), constant]),
    })
}

fn sum_names(op: Op<'_>) -> [&'static str; 2] {
    if op.dialect() == "index" { ["index.add", "index.sub"] } else { ["arith.addi", "arith.subi"] }
}

fn merged_constants(op: Op<'_>) -> Option<(&'static str, [Folded; 2])> {
    let (kind, made, _) = Binary::of(op).filter(|it| it.0.is_associative())?;
    let inner = op.module().defining_op(made).filter(|&inner| inner != op)?;
    let (_, x, _) = Binary::of(inner).filter(|it| it.0 == kind)?;
    let constants = [inner.constant_operand(1)?, op.constant_operand(1)?];
    let combine = |[a, b]: [WideInt; 2]| apply_for(op, kind, &a, &b);
    let constant = fold::compute(op.context(), constants, op.result_types()[0], combine)?;
    Some((op.info()?.name(), [x.into(), constant.into()]))
}

/// `x + y * -1`, and `(a - b) - a`.
fn as_difference(op: Op<'_>) -> Option<(&'static str, [Folded; 2])> {
    let ((kind, x, y), [_, sub]) = (Binary::of(op)?, sum_names(op));
    let negated = |value| {
        let (_, operand, factor) = Binary::defining(op, value).filter(|it| it.0 == Mul)?;
        fold::uniform::<WideInt>(op.module(), factor)?.is_all_ones().then_some(operand)
    };
    match kind {
        Add => {
            let (a, b) = negated(y).map(|b| (x, b)).or_else(|| Some((y, negated(x)?)))?;
            Some((sub, [a.into(), b.into()]))
        }
        Sub => {
            let (_, _, b) = Binary::defining(op, x).filter(|it| it.0 == Sub && it.1 == y)?;
            Some((sub, [constant_like(op, 0)?.into(), b.into()]))
        }
        _ => None,
    }
}

/// Makes one op of two in a row.
pub(super) fn reassociate(rewriter: &mut Rewriter<'_, '_>, id: OpId) -> Result<()> {
    let op = rewriter.op(id);
    match merged_offsets(op).or_else(|| merged_constants(op)).or_else(|| as_difference(op)) {
        Some((name, operands)) => replace_by(rewriter, id, name, operands),
        None => Ok(()),
    }
}

/// A comparison of integers.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    is_unsigned: bool,
    /// Whether it holds if the left side is less, equal, or greater.
    outcomes: [bool; 3],
}

impl Comparison {
    /// In the order in which both dialects number their predicates.
    pub const ALL: [Self; 10] = {
        const fn new(is_unsigned: bool, less: bool, equal: bool, greater: bool) -> Comparison {
            Comparison { is_unsigned, outcomes: [less, equal, greater] }
        }
        [
            new(false, false, true, false),
            new(false, true, false, true),
            new(false, true, false, false),
            new(false, true, true, false),
            new(false, false, false, true),
            new(false, false, true, true),
            new(true, true, false, false),
            new(true, true, true, false),
            new(true, false, false, true),
            new(true, false, true, true),
        ]
    };

    pub fn holds_if(self, order: Ordering) -> bool {
        self.outcomes[(order as isize + 1) as usize]
    }

    pub fn holds(self, a: &WideInt, b: &WideInt) -> bool {
        self.holds_if(if self.is_unsigned { a.cmp_unsigned(b) } else { a.cmp_signed(b) })
    }

    /// The outcome for every value from `least` to `greatest` against `bound`, if it is one.
    pub fn holds_throughout(
        self,
        least: &WideInt,
        greatest: &WideInt,
        bound: &WideInt,
    ) -> Option<bool> {
        let is_ordering = self.outcomes[0] != self.outcomes[2];
        let outcome = self.holds(least, bound);
        (is_ordering && outcome == self.holds(greatest, bound)).then_some(outcome)
    }

    /// The values of `width` bits that `value` lies between, in this comparison's order.
    pub fn range_of(self, op: Op<'_>, value: Value, width: u32) -> [WideInt; 2] {
        let (mut range, [min, max]) = match self.is_unsigned {
            true => ([0, -1].map(|end| WideInt::from_i64(width, end)), [MinU, MaxU]),
            false => ([WideInt::min_signed(width), WideInt::max_signed(width)], [MinS, MaxS]),
        };
        if let Some((kind, _, bound)) =
            Binary::defining(op, value).filter(|it| it.0 == min || it.0 == max)
            && let Some(bound) = fold::uniform::<WideInt>(op.module(), bound)
        {
            range[usize::from(kind == min)] = bound.resize_signed(width);
        }
        range
    }
}

/// The outcome of a comparison of the op's operands, where it is known.
pub(super) fn fold_comparison(op: Op<'_>, comparison: Comparison) -> Option<Attr> {
    let (ctx, ty, x) = (op.context(), op.result_types()[0], op.operand(0));
    if x == op.operand(1) {
        return fold::splat(ctx, ty, comparison.holds_if(Ordering::Equal));
    }
    let computed = fold::elementwise(op, |[a, b]: [WideInt; 2]| {
        let outcome = comparison.holds(&a, &b);
        (!may_be_narrow(op, &[&a, &b]) || outcome == comparison.holds(&narrow(&a), &narrow(&b)))
            .then_some(outcome)
    });
    computed.or_else(|| poison(op)).or_else(|| {
        let bound = fold::uniform::<WideInt>(op.module(), op.operand(1))?;
        let at_width = |width| {
            let [least, greatest] = comparison.range_of(op, x, width);
            comparison.holds_throughout(&least, &greatest, &bound.resize_signed(width))
        };
        let outcome = at_width(bound.width());
        let holds = !may_be_narrow(op, &[&bound]) || outcome == at_width(NARROW_INDEX);
        fold::splat(ctx, ty, outcome.filter(|_| holds)?)
    })
}
