//! How the roles of a value follow from its place and its definition.
//!
//! `memref.dim` and the ops whose sizes it reads belong to dialects that build on this one, so they
//! go by name.

use ir_attrs::{Dim, Type};

use super::{Roles, Verdict};
use crate::def::Traits;
use crate::dialects::affine::{AffineApplyOp, AffineDelinearizeIndexOp, AffineForOp};
use crate::dialects::affine::{AffineLinearizeIndexOp, AffineParallelOp};
use crate::dialects::{arith, scf};
use crate::syntax::index_list::MixedIndex;
use crate::{Module, Op, Region, Value, ValueDef};

/// Answers for the definitions further up. `None` puts the question off, here and in the rules.
pub(super) trait Definitions {
    /// What [`by_definition`] gives for `value`.
    fn roles(&mut self, value: Value) -> Option<Roles>;

    /// The end of the chain of [`cast_source`]s.
    fn before_casts(&mut self, memref: Value) -> Option<Value>;
}

/// The roles of `value` for an op in `region`.
pub(super) fn seen_from<'m>(
    module: &'m Module<'m>,
    region: Option<Region<'m>>,
    value: Value,
    above: &mut impl Definitions,
) -> Option<Roles> {
    if module.value_type(value) != Type::INDEX {
        return Some(Roles::NONE);
    }
    let home = home(module, value).map(Region::id);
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
    Some(above.roles(value)?.or_fixed(fixed))
}

/// The roles that an index has wherever it is used.
pub(super) fn by_definition(
    module: &Module<'_>,
    value: Value,
    above: &mut impl Definitions,
) -> Option<Roles> {
    match module.value_def(value) {
        Some(ValueDef::Result { op, .. }) => of_result(module.op(op), above),
        Some(ValueDef::Argument { block, index }) => {
            let owner = module.block(block).parent().filter(|op| {
                op.name() == AffineParallelOp::NAME || op.name() == AffineForOp::NAME && index == 0
            });
            Some(owner.map_or(Roles::NONE, |owner| Roles::LOOP_VARIABLE.and(by_name(owner))))
        }
        None => Some(Roles::NONE),
    }
}

fn of_result(op: Op<'_>, above: &mut impl Definitions) -> Option<Roles> {
    if op.has_trait(Traits::CONSTANT_LIKE) {
        return Some(Roles::BOTH);
    }
    if let (true, &[shaped, position]) = (op.name().ends_with(".dim"), op.operands()) {
        return of_size(op, shaped, position, above);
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
        let roles = seen_from(op.module(), op.parent_region(), operand, above);
        all = all.zip(roles).map(|(all, roles)| all.and(roles));
    }
    match keeps_dims.contains(&op.name()) {
        true => Some(all?.and(by_name(op))),
        false => Some(Roles::fixed(all?.symbol.min(pure))),
    }
}

/// The roles of a size that `memref.dim` or its like reads from `shaped`.
fn of_size(
    op: Op<'_>,
    shaped: Value,
    position: Value,
    above: &mut impl Definitions,
) -> Option<Roles> {
    let module = op.module();
    let top_level = home(module, shaped).map_or(Verdict::No, is_scope);
    let mut verdict = top_level;
    if top_level != Verdict::Yes
        && let Some(position) = MixedIndex::Dynamic(position).constant(module)
    {
        verdict = match listed_size(module, above.before_casts(shaped)?, position) {
            Some(MixedIndex::Static(_)) => Verdict::Yes,
            Some(MixedIndex::Dynamic(size)) => {
                top_level.max(seen_from(module, op.parent_region(), size, above)?.symbol)
            }
            None => top_level,
        };
    }
    Some(Roles::fixed(verdict).and(by_name(op)))
}

/// The most that follows from the name of `op`, which says nothing sure if it is unknown.
fn by_name(op: Op<'_>) -> Roles {
    Roles::fixed(if op.info().is_some() { Verdict::Yes } else { Verdict::Perhaps })
}

/// The ranked memref of which `memref` is a cast.
pub(super) fn cast_source(module: &Module<'_>, memref: Value) -> Option<Value> {
    let cast = module.defining_op(memref).filter(|op| op.name() == "memref.cast")?;
    cast.operands().first().copied().filter(|&source| shape(module, source).is_some())
}

/// The size that an allocation or a view gives to one dimension of `memref`.
fn listed_size(module: &Module<'_>, memref: Value, position: i64) -> Option<MixedIndex> {
    let op = module.defining_op(memref)?;
    let first_size = match op.name() {
        "memref.alloc" => 0,
        "memref.view" => 2,
        "memref.subview" => {
            let offsets =
                op.attribute("static_offsets")?.as_dense_array_slice::<i64>(op.context())?;
            1 + offsets.iter().filter(|&&offset| Dim::new(offset).is_dynamic()).count()
        }
        _ => return None,
    };
    let (earlier, rest) = shape(module, memref)?.split_at_checked(position.try_into().ok()?)?;
    let operand = first_size + earlier.iter().filter(|size| size.is_dynamic()).count();
    match rest.first()?.get() {
        Some(size) => Some(MixedIndex::Static(size)),
        None => op.operands().get(operand).copied().map(MixedIndex::Dynamic),
    }
}

fn shape<'m>(module: &Module<'m>, value: Value) -> Option<&'m [Dim]> {
    module.value_type(value).as_shaped(module.context())?.shape()
}

fn home<'m>(module: &'m Module<'m>, value: Value) -> Option<Region<'m>> {
    module.value_block(value)?.region()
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
