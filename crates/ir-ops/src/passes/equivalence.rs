//! Whether two ops compute the same, their locations aside.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::def::Traits;
use crate::{Block, Op, Region, Value};

/// Only so many of the ops inside count, so that hashing each level of a deep nest stays cheap.
const MAX_HASHED: usize = 128;

/// Equal for ops that are [`equivalent`].
pub(super) fn hash(op: Op<'_>) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    for part in op.walk().take(MAX_HASHED) {
        (part.op_name(), part.properties(), part.discardable_attributes(), part.result_types())
            .hash(&mut hasher);
        let is_outer = |&&value: &&Value| {
            part == op || !op.module().value_owner(value).is_some_and(|owner| op.contains(owner))
        };
        let operands = part.operands().iter().filter(is_outer);
        if part.has_trait(Traits::COMMUTATIVE) {
            let spread = operands.map(|value| FxBuildHasher.hash_one(value).swap_bytes());
            spread.fold(0, u64::wrapping_add).hash(&mut hasher);
        } else {
            operands.for_each(|value| value.hash(&mut hasher));
        }
    }
    hasher.finish()
}

/// Whether both are the same op on the same operands, and their regions are alike. The operands of a
/// commutative op may come in any order.
pub(super) fn equivalent(a: Op<'_>, b: Op<'_>) -> bool {
    if a.region_count() == 0 {
        return is_same_kind(a, b) && has_operands(b, a.operands().iter().copied());
    }
    let (mut values, mut blocks) = (FxHashMap::default(), FxHashMap::default());
    let pairs = a.walk().zip(b.walk());
    for (x, y) in pairs.clone() {
        if !is_same_kind(x, y) || !x.regions().zip(y.regions()).all(|(x, y)| has_same_outline(x, y))
        {
            return false;
        }
        values.extend(x.results().iter().zip(y.results()));
        for (x, y) in x.regions().flat_map(Region::blocks).zip(y.regions().flat_map(Region::blocks))
        {
            blocks.insert(x.id(), y.id());
            values.extend(x.arguments().iter().zip(y.arguments()));
        }
    }
    pairs.into_iter().all(|(x, y)| {
        has_operands(y, x.operands().iter().map(|it| **values.get(it).unwrap_or(&it)))
            && x.successors().iter().map(|it| blocks.get(it).unwrap_or(it)).eq(y.successors())
    })
}

fn is_same_kind(a: Op<'_>, b: Op<'_>) -> bool {
    a.op_name() == b.op_name()
        && a.raw_properties() == b.raw_properties()
        && a.discardable_attributes() == b.discardable_attributes()
        && a.result_types() == b.result_types()
        && a.part_counts() == b.part_counts()
}

fn has_same_outline(a: Region<'_>, b: Region<'_>) -> bool {
    let is_alike = |(a, b): (Block<'_>, Block<'_>)| {
        a.argument_types().eq(b.argument_types()) && a.ops().count() == b.ops().count()
    };
    a.blocks().count() == b.blocks().count() && a.blocks().zip(b.blocks()).all(is_alike)
}

fn has_operands(op: Op<'_>, wanted: impl Iterator<Item = Value>) -> bool {
    if !op.has_trait(Traits::COMMUTATIVE) {
        return wanted.eq(op.operands().iter().copied());
    }
    let mut lists = [SmallVec::<[Value; 2]>::from_iter(wanted), op.operands().into()];
    lists.iter_mut().for_each(|list| list.sort_unstable());
    lists[0] == lists[1]
}
