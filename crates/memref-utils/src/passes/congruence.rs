//! What is known of an index's remainders, which tells whether an access is aligned.

use ir_attrs::{AffineExpr, AffineExprView, AffineMap, AffineOp};
use ir_ops::dialects::affine::{AffineApplyOp, AffineForOp, AffineMaxOp, AffineMinOp};
use ir_ops::dialects::arith::{AddIOp, MulIOp, ShLIOp, SubIOp};
use ir_ops::dialects::scf::{ForOp, ForallOp, ParallelOp};
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::{Module, Op, Value, ValueDef};
use rustc_hash::FxHashMap;

/// The numbers `remainder + k * modulus`. With a modulus of 0, that is one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Congruence {
    modulus: i64,
    remainder: i64,
}

impl Congruence {
    const ANY: Self = Self { modulus: 1, remainder: 0 };

    pub fn exactly(number: i64) -> Self {
        Self { modulus: 0, remainder: number }
    }

    fn new(modulus: i128, remainder: i128) -> Self {
        let remainder = remainder.checked_rem_euclid(modulus).unwrap_or(remainder);
        match (i64::try_from(modulus), i64::try_from(remainder)) {
            (Ok(modulus), Ok(remainder)) => Self { modulus, remainder },
            _ => Self::ANY,
        }
    }

    fn parts(self) -> (i128, i128) {
        (self.modulus.into(), self.remainder.into())
    }

    /// The remainder by the positive `divisor`, if it is always the same.
    pub fn remainder_by(self, divisor: i64) -> Option<i64> {
        (self.modulus % divisor == 0).then(|| self.remainder.rem_euclid(divisor))
    }

    /// How many indices there are at least from this one to the end of a dimension of `size`.
    pub fn room_in(self, size: i64) -> i64 {
        if self.modulus == 0 {
            return size.saturating_sub(self.remainder);
        }
        let step = gcd(self.modulus.into(), size.into()) as i64;
        step - self.remainder % step
    }

    pub fn apply(self, op: AffineOp, other: Self) -> Self {
        let ((m, r), (n, s)) = (self.parts(), other.parts());
        match op {
            AffineOp::Add => Self::new(gcd(m, n), r + s),
            AffineOp::Mul => Self::new(gcd(m * n, gcd(m * s, n * r)), r * s),
            _ if n != 0 || s <= 0 => Self::ANY,
            AffineOp::Mod if m % s == 0 => Self::new(0, r.rem_euclid(s)),
            AffineOp::Mod => Self::new(gcd(m, s), r),
            _ if m % s != 0 => Self::ANY,
            AffineOp::FloorDiv => Self::new(m / s, r.div_euclid(s)),
            AffineOp::CeilDiv => Self::new(m / s, (r + s - 1).div_euclid(s)),
        }
    }

    fn or(self, other: Self) -> Self {
        let ((m, r), (n, s)) = (self.parts(), other.parts());
        Self::new(gcd(gcd(m, n), r - s), r)
    }

    /// The variable of a loop that starts here.
    fn stepped_by(self, step: Self) -> Self {
        self.apply(AffineOp::Add, step.apply(AffineOp::Mul, Self::ANY))
    }
}

fn gcd(mut a: i128, mut b: i128) -> i128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a.abs()
}

/// The congruence of each index that has been asked about.
#[derive(Default)]
pub(super) struct Congruences {
    known: FxHashMap<Value, Congruence>,
    depth: usize,
}

impl Congruences {
    /// Nothing is known of what lies more values and operators away than this.
    const MAX_DEPTH: usize = 96;

    pub fn of(&mut self, module: &Module<'_>, index: MixedIndex) -> Congruence {
        let value = match index.constant(module).map_or(index, MixedIndex::Static) {
            MixedIndex::Static(number) => return Congruence::exactly(number),
            MixedIndex::Dynamic(value) => value,
        };
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        let found = self.deeper(|this| match module.value_def(value)? {
            ValueDef::Result { op, .. } => this.of_result(module.op(op)),
            ValueDef::Argument { block, index } => {
                this.of_variable(module.block(block).parent()?, index)
            }
        });
        self.known.insert(value, found);
        found
    }

    fn deeper(&mut self, find: impl FnOnce(&mut Self) -> Option<Congruence>) -> Congruence {
        self.depth += 1;
        let found = if self.depth <= Self::MAX_DEPTH { find(self) } else { None };
        self.depth -= 1;
        found.unwrap_or(Congruence::ANY)
    }

    fn of_result(&mut self, op: Op<'_>) -> Option<Congruence> {
        let (module, name) = (op.module(), op.info()?.name());
        if matches!(name, AffineApplyOp::NAME | AffineMinOp::NAME | AffineMaxOp::NAME) {
            let map = op.property(AffineApplyOp::MAP.as_str())?.as_affine_map()?;
            return self.of_any_result(module, map, op.operands());
        }
        let &[lhs, rhs] = op.operands() else { return None };
        let mut of = |value: Value| self.of(module, value.into());
        let (operator, rhs) = match name {
            AddIOp::NAME => (AffineOp::Add, of(rhs)),
            SubIOp::NAME => (AffineOp::Add, of(rhs).apply(AffineOp::Mul, Congruence::exactly(-1))),
            MulIOp::NAME => (AffineOp::Mul, of(rhs)),
            ShLIOp::NAME => {
                let bits = MixedIndex::from(rhs).constant(module).filter(|it| (0..31).contains(it));
                (AffineOp::Mul, Congruence::exactly(1 << bits?))
            }
            _ => return None,
        };
        Some(of(lhs).apply(operator, rhs))
    }

    /// The argument at `position` of the body of `op`, if that is a loop.
    fn of_variable(&mut self, op: Op<'_>, position: usize) -> Option<Congruence> {
        let module = op.module();
        if let Some(affine) = AffineForOp::cast(op).filter(|_| position == 0) {
            let (map, inputs) = (affine.lower_bound_map().ok()?, affine.lower_bound_operands());
            let step = Congruence::exactly(affine.step().ok()?);
            return Some(self.of_any_result(module, map, inputs)?.stepped_by(step));
        }
        let (start, step) = if let Some(op) = ForOp::cast(op).filter(|_| position == 0) {
            (op.lower_bound().into(), op.step().into())
        } else if let Some(op) = ParallelOp::cast(op) {
            ((*op.lower_bound().get(position)?).into(), (*op.step().get(position)?).into())
        } else {
            let op = ForallOp::cast(op)?;
            let starts = (op.static_lower_bound().ok()?, op.dynamic_lower_bound());
            let [start, step] = [starts, (op.static_step().ok()?, op.dynamic_step())]
                .map(|(fixed, values)| index_list::entries(fixed, values).nth(position));
            (start?, step?)
        };
        Some(self.of(module, start).stepped_by(self.of(module, step)))
    }

    fn of_any_result(
        &mut self,
        module: &Module<'_>,
        map: AffineMap,
        inputs: &[Value],
    ) -> Option<Congruence> {
        let ctx = module.context();
        let inputs = inputs.split_at_checked(map.dim_count(ctx) as usize)?;
        let results = map.results(ctx).iter().map(|&result| self.of_expr(module, result, inputs));
        results.reduce(Congruence::or)
    }

    fn of_expr(
        &mut self,
        module: &Module<'_>,
        expr: AffineExpr,
        (dims, symbols): (&[Value], &[Value]),
    ) -> Congruence {
        self.deeper(|this| {
            Some(match expr.view(module.context()) {
                AffineExprView::Dim(at) => this.of(module, (*dims.get(at as usize)?).into()),
                AffineExprView::Symbol(at) => this.of(module, (*symbols.get(at as usize)?).into()),
                AffineExprView::Constant(number) => Congruence::exactly(number),
                AffineExprView::Binary(op, lhs, rhs) => {
                    let [lhs, rhs] = [lhs, rhs].map(|it| this.of_expr(module, it, (dims, symbols)));
                    lhs.apply(op, rhs)
                }
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(set: Congruence, number: i64) -> bool {
        let distance = number - set.remainder;
        distance.checked_rem(set.modulus).unwrap_or(distance) == 0
    }

    #[test]
    fn each_operator_covers_every_pair_of_members() {
        use AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
        let sets = Vec::from_iter((0..7).flat_map(|m| (-4..7).map(move |r| Congruence::new(m, r))));
        let members = |set: Congruence| (-3..4).map(move |k| set.remainder + k * set.modulus);
        for (&a, &b) in sets.iter().flat_map(|a| sets.iter().map(move |b| (a, b))) {
            for (x, y) in members(a).flat_map(|x| members(b).map(move |y| (x, y))) {
                assert!(holds(a.or(b), x) && holds(a.or(b), y));
                assert!(!(0..y).contains(&x) || a.room_in(y) <= y - x, "{a:?} {x} in {y}");
                for op in [Add, Mul, FloorDiv, CeilDiv, Mod] {
                    let is_covered = op.apply(x, y).is_none_or(|it| holds(a.apply(op, b), it));
                    assert!(is_covered, "{x} of {a:?}, {op:?}, {y} of {b:?}");
                }
            }
        }
    }
}
