//! Which values may be the dimensions and symbols of affine maps.
//!
//! A symbol is fixed throughout the nearest affine scope, such as a function. A dimension may also
//! vary with affine loops. Where the answer depends on an unknown op, it is [`Verdict::Perhaps`].

use std::sync::PoisonError;

use ir_attrs::{Result, Type};
use rustc_hash::FxHashMap;

use super::{AffineApplyOp, AffineDelinearizeIndexOp, AffineForOp};
use super::{AffineLinearizeIndexOp, AffineParallelOp};
use crate::def::Traits;
use crate::dialects::{arith, scf};
use crate::syntax::index_list::MixedIndex;
use crate::{Module, Op, Region, Value, ValueDef};

/// Whether `user` may take `value` as a dimension. Unknown ops get the benefit of the doubt.
#[doc(alias = "isValidDim")]
pub fn is_valid_dim(user: Op<'_>, value: Value) -> bool {
    Judge::new(user.module()).roles(user.parent_region(), value).dim != Verdict::No
}

/// Whether `user` may take `value` as a symbol. Unknown ops get the benefit of the doubt.
#[doc(alias = "isValidSymbol")]
pub fn is_valid_symbol(user: Op<'_>, value: Value) -> bool {
    Judge::new(user.module()).roles(user.parent_region(), value).symbol != Verdict::No
}

/// Checks that the first `dims` of `operands` are valid dimensions, and the others valid symbols.
pub(super) fn verify_operands(op: Op<'_>, operands: &[Value], dims: usize) -> Result<()> {
    let judge = Judge::verifying(op.module());
    for (index, &operand) in operands.iter().enumerate() {
        let roles = judge.roles(op.parent_region(), operand);
        let (verdict, role, source) = match index < dims {
            true => (roles.dim, "dimension", "affine loop variables and symbols"),
            false => (roles.symbol, "symbol", "constants and top-level values"),
        };
        if verdict == Verdict::No {
            return Err(op.error(format_args!(
                "cannot take map operand {index} as a {role}: it must be an index that follows from {source}"
            )));
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    No,
    Perhaps,
    Yes,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// What a value may serve as. Every symbol is a dimension too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Roles {
    pub dim: Verdict,
    pub symbol: Verdict,
}

impl Roles {
    const NONE: Self = Self::symbol(Verdict::No);
    const BOTH: Self = Self::symbol(Verdict::Yes);

    const fn symbol(verdict: Verdict) -> Self {
        Self { dim: verdict, symbol: verdict }
    }

    fn or(self, other: Self) -> Self {
        Self { dim: self.dim.max(other.dim), symbol: self.symbol.max(other.symbol) }
    }

    fn and(self, other: Self) -> Self {
        Self { dim: self.dim.min(other.dim), symbol: self.symbol.min(other.symbol) }
    }

    fn to_byte(self) -> u8 {
        (self.dim as u8) << 2 | self.symbol as u8
    }

    fn from_byte(byte: u8) -> Self {
        let verdict = |bits: u8| [Verdict::No, Verdict::Perhaps, Verdict::Yes][usize::from(bits)];
        Self { dim: verdict(byte >> 2), symbol: verdict(byte & 3) }
    }
}

/// Gives the roles that follow from a value's definition, or `None` to put the question off.
type Lookup<'a> = &'a mut dyn FnMut(Value) -> Option<Roles>;

/// Works out [`Roles`].
#[derive(Clone, Copy)]
pub(super) struct Judge<'m> {
    module: &'m Module<'m>,
    /// Whether the module's memo is in force, as it is only during verification.
    shares_memo: bool,
}

impl<'m> Judge<'m> {
    /// How many definitions are followed by plain recursion, which allocates nothing.
    const SHORT_CHAIN: u32 = 24;

    pub fn new(module: &'m Module<'m>) -> Self {
        Self { module, shares_memo: false }
    }

    pub fn verifying(module: &'m Module<'m>) -> Self {
        Self { module, shares_memo: true }
    }

    /// The roles of `value` for an op in `region`.
    pub fn roles(self, region: Option<Region<'m>>, value: Value) -> Roles {
        let mut fuel = Self::SHORT_CHAIN;
        let mut lookup =
            |value| Some(self.follow_short(value, &mut fuel).unwrap_or_else(|| self.follow(value)));
        self.seen_from(region, value, &mut lookup).unwrap_or(Roles::NONE)
    }

    fn follow_short(self, value: Value, fuel: &mut u32) -> Option<Roles> {
        *fuel = fuel.checked_sub(1)?;
        self.by_definition(value, &mut |operand| self.follow_short(operand, fuel))
    }

    /// Follows a chain of any length, visiting each definition at most twice.
    #[cold]
    fn follow(self, value: Value) -> Roles {
        let (mut own, mut shared);
        let memo = if self.shares_memo {
            shared = self.module.verify_memo().lock().unwrap_or_else(PoisonError::into_inner);
            &mut *shared
        } else {
            own = FxHashMap::default();
            &mut own
        };
        let mut pending = vec![(value, false)];
        while let Some((next, resumed)) = pending.pop() {
            if !resumed && memo.contains_key(&next) {
                continue;
            }
            // Until its operands are settled a value has no role, which ends cycles.
            memo.insert(next, Roles::NONE.to_byte());
            let mark = pending.len();
            pending.push((next, true));
            let roles = self.by_definition(next, &mut |operand| {
                let known = memo.get(&operand).copied().map(Roles::from_byte);
                pending.extend(known.is_none().then_some((operand, false)));
                known
            });
            if let Some(roles) = roles {
                pending.truncate(mark);
                memo.insert(next, roles.to_byte());
            }
        }
        Roles::from_byte(memo[&value])
    }

    fn seen_from(
        self,
        region: Option<Region<'m>>,
        value: Value,
        lookup: Lookup<'_>,
    ) -> Option<Roles> {
        if self.module.value_type(value) != Type::INDEX {
            return Some(Roles::NONE);
        }
        let home = self.home(value).map(Region::id);
        let mut fixed = Verdict::No;
        for region in std::iter::successors(region, |region| region.parent()?.parent_region()) {
            fixed = fixed.max(is_scope(region));
            if fixed == Verdict::Yes {
                return Some(Roles::BOTH);
            }
            if Some(region.id()) == home {
                break;
            }
        }
        Some(lookup(value)?.or(Roles::symbol(fixed)))
    }

    fn home(self, value: Value) -> Option<Region<'m>> {
        self.module.value_block(value)?.region()
    }

    fn by_definition(self, value: Value, lookup: Lookup<'_>) -> Option<Roles> {
        match self.module.value_def(value) {
            Some(ValueDef::Result { op, .. }) => self.of_result(self.module.op(op), lookup),
            Some(ValueDef::Argument { block, index }) => {
                let is_variable = self.module.block(block).parent().is_some_and(|op| {
                    op.name() == AffineParallelOp::NAME
                        || op.name() == AffineForOp::NAME && index == 0
                });
                Some(Roles { dim: is_variable.into(), symbol: Verdict::No })
            }
            None => Some(Roles::NONE),
        }
    }

    fn of_result(self, op: Op<'m>, lookup: Lookup<'_>) -> Option<Roles> {
        if op.has_trait(Traits::CONSTANT_LIKE) {
            return Some(Roles::BOTH);
        }
        if let (true, &[shaped, position]) = (op.name().ends_with(".dim"), op.operands()) {
            return self.of_size(op, shaped, position, lookup);
        }
        let keeps_dims =
            [AffineApplyOp::NAME, AffineDelinearizeIndexOp::NAME, AffineLinearizeIndexOp::NAME];
        let pure = is_pure(op);
        if pure == Verdict::No {
            return Some(Roles::NONE);
        }
        // Every operand is asked about before any gap is reported, so that one retry is enough.
        let mut all = Some(Roles::BOTH);
        for &operand in op.operands() {
            let roles = self.seen_from(op.parent_region(), operand, lookup);
            all = all.zip(roles).map(|(all, roles)| all.and(roles));
        }
        match keeps_dims.contains(&op.name()) {
            true => all,
            false => Some(Roles::symbol(all?.symbol.min(pure))),
        }
    }

    /// The roles of a size that `memref.dim` or its like reads from `shaped`.
    ///
    /// Those ops belong to dialects that build on this one, so they go by name.
    fn of_size(
        self,
        op: Op<'m>,
        shaped: Value,
        position: Value,
        lookup: Lookup<'_>,
    ) -> Option<Roles> {
        let top_level = Roles::symbol(self.home(shaped).map_or(Verdict::No, is_scope));
        let size = self.constant(position).and_then(|position| self.size(shaped, position));
        Some(match size {
            _ if top_level == Roles::BOTH => top_level,
            Some(MixedIndex::Static(_)) => Roles::BOTH,
            Some(MixedIndex::Dynamic(size)) => top_level
                .or(Roles::symbol(self.seen_from(op.parent_region(), size, lookup)?.symbol)),
            None => top_level,
        })
    }

    /// The size that an allocation or a view gives to one dimension of `memref`.
    fn size(self, memref: Value, position: i64) -> Option<MixedIndex> {
        /// Casts can form a cycle in a graph region.
        const CASTS: usize = 1024;
        let (module, ctx) = (self.module, self.module.context());
        let shape = |value| module.value_type(value).as_shaped(ctx)?.shape();
        let through_cast = |op: &Op<'m>| {
            let &source = op.operands().first().filter(|_| op.name() == "memref.cast")?;
            shape(source).and(module.defining_op(source))
        };
        let op =
            std::iter::successors(module.defining_op(memref), through_cast).take(CASTS).last()?;
        let first_size = match op.name() {
            "memref.alloc" => 0,
            "memref.view" => 2,
            "memref.subview" => {
                let offsets = op.attribute("static_offsets")?.as_dense_array_slice::<i64>(ctx)?;
                1 + offsets.iter().filter(|&&offset| offset == i64::MIN).count()
            }
            _ => return None,
        };
        let (earlier, rest) =
            shape(*op.results().first()?)?.split_at_checked(position.try_into().ok()?)?;
        let operand = first_size + earlier.iter().filter(|size| size.is_dynamic()).count();
        match rest.first()?.get() {
            Some(size) => Some(MixedIndex::Static(size)),
            None => op.operands().get(operand).copied().map(MixedIndex::Dynamic),
        }
    }

    fn constant(self, value: Value) -> Option<i64> {
        MixedIndex::Dynamic(value).constant(self.module)
    }
}

/// Whether `op` has `traits`. A name with no dialect belongs to none that could give it any.
fn has(op: Op<'_>, traits: Traits) -> Verdict {
    match op.info() {
        Some(info) => info.traits().contains(traits).into(),
        None if op.name().contains('.') => Verdict::Perhaps,
        None => Verdict::No,
    }
}

fn is_scope(region: Region<'_>) -> Verdict {
    region.parent().map_or(Verdict::No, |op| has(op, Traits::AFFINE_SCOPE))
}

/// Whether `op` and all inside it leave memory alone and are safe to run early.
fn is_pure(op: Op<'_>) -> Verdict {
    let each = op.walk().map(|op| match op.effects() {
        Some(effects) => (effects.is_empty() && is_speculatable(op)).into(),
        None => has(op, Traits::SPECULATABLE).min(Verdict::Perhaps),
    });
    let mut pure = Verdict::Yes;
    for verdict in each {
        pure = pure.min(verdict);
        if pure == Verdict::No {
            break;
        }
    }
    pure
}

/// Whether `op` itself always ends, and with no undefined behaviour.
fn is_speculatable(op: Op<'_>) -> bool {
    let constant = |index| MixedIndex::Dynamic(*op.operands().get(index)?).constant(op.module());
    op.has_trait(Traits::SPECULATABLE)
        || op.has_trait(Traits::RECURSIVELY_SPECULATABLE)
        || match op.name() {
            arith::DivUIOp::NAME | arith::CeilDivUIOp::NAME => constant(1).is_some_and(|c| c != 0),
            arith::DivSIOp::NAME | arith::CeilDivSIOp::NAME => {
                constant(1).is_some_and(|c| c != 0 && c != -1)
            }
            scf::ForOp::NAME => constant(2) == Some(1),
            _ => AffineForOp::cast(op).is_some_and(|op| op.step().is_ok_and(|step| step == 1)),
        }
}
