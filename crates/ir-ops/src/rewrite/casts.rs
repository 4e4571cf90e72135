//! Casts that stand between two type systems, and how pairs of them cancel.

use ir_attrs::{Result, Type};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::dialects::builtin::UnrealizedConversionCastOp as CastOp;
use crate::{Module, Op, OpId, Value};

/// How far back a chain of casts is followed. That also ends a cycle, as a graph region allows.
const MAX_CHAIN: usize = 256;

/// The values of these types from which `values` are made by casts alone.
pub(crate) fn origin<'m>(
    module: &'m Module<'m>,
    mut values: &'m [Value],
    types: &[Type],
) -> Option<&'m [Value]> {
    for _ in 0..MAX_CHAIN {
        if module.types_of_own(values).eq(types.iter().copied()) {
            return Some(values);
        }
        let cast = CastOp::cast(module.defining_op(*values.first()?)?)?;
        values = (cast.results() == values).then(|| cast.operands())?;
    }
    None
}

/// Bypasses each of `casts` that leads back to the types that it came from, and erases those that no
/// other op needs. Gives the ones that are left.
pub(crate) fn reconcile(module: &mut Module<'_>, mut casts: Vec<OpId>) -> Result<Vec<OpId>> {
    for &id in &casts {
        let cast = module.op(id);
        if cast.is_erased() || cast.results().iter().all(|&result| !module.has_uses(result)) {
            continue;
        }
        let Some(sources) = origin(module, cast.operands(), cast.result_types()) else { continue };
        if sources.iter().all(|&source| module.defining_op(source) != Some(cast)) {
            let pairs = cast.results().iter().copied().zip(sources.iter().copied());
            for (old, new) in SmallVec::<[_; 2]>::from_iter(pairs) {
                module.replace_all_uses(old, new);
            }
        }
    }
    casts.retain(|&cast| !module.op(cast).is_erased());
    let is_needed = |&cast: &OpId| {
        let mut users = module.op(cast).results().iter().flat_map(|&result| module.users(result));
        users.any(|user| CastOp::cast(user).is_none())
    };
    let mut pending = Vec::from_iter(casts.iter().copied().filter(is_needed));
    let mut live = FxHashSet::default();
    while let Some(cast) = pending.pop() {
        if live.insert(cast) {
            let producers =
                module.op(cast).operands().iter().filter_map(|&it| module.defining_op(it));
            pending.extend(producers.filter(|&op| CastOp::cast(op).is_some()).map(Op::id));
        }
    }
    let (left, dead): (Vec<_>, Vec<_>) = casts.iter().partition(|cast| live.contains(cast));
    for &cast in &dead {
        let results = module.op(cast).results();
        let users = results.iter().flat_map(|&result| module.users(result)).map(Op::id);
        Vec::from_iter(users).into_iter().for_each(|user| module.set_operands(user, &[]));
        module.erase_op(cast)?;
    }
    Ok(left)
}
