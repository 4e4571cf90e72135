//! What passes ask of any op: its effects on memory, and the interfaces that it implements.

use std::any::{Any, TypeId};

use smallvec::SmallVec;

use super::{Arity, OpDef, OpInfo, Traits};
use crate::{Op, Value};

/// Something that an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "MemoryEffects")]
#[non_exhaustive]
pub enum Effect {
    /// Makes a new buffer.
    Allocate,
    /// Releases a buffer.
    Free,
    /// Reads from a buffer.
    Read,
    /// Writes to a buffer.
    Write,
}

/// The effects of every op of some row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlainEffect {
    None,
    Reads,
    /// It writes, may read too, and allocates nothing.
    Writes,
}

impl PlainEffect {
    pub(super) fn of(def: &OpDef) -> Option<Self> {
        let mut groups = def.operands.iter().chain(def.results);
        let all = || def.effects.iter().chain(groups.clone().flat_map(|group| group.effects));
        let plain = match all().any(|&effect| effect == Effect::Write) {
            true => Self::Writes,
            false if all().next().is_some() => Self::Reads,
            false => Self::None,
        };
        let is_plain = def.traits.contains(Traits::KNOWN_EFFECTS)
            && !def.traits.contains(Traits::RECURSIVE_EFFECTS)
            && all().all(|effect| matches!(effect, Effect::Read | Effect::Write))
            && groups.all(|group| group.effects.is_empty() || group.arity == Arity::One);
        is_plain.then_some(plain)
    }
}

type EffectList = SmallVec<[(Effect, Option<Value>); 3]>;

impl Op<'_> {
    /// The op's own effects on memory, each with the value that it concerns, if any.
    ///
    /// `None` means that they are not known, so the op may do anything. An op with
    /// [`Traits::RECURSIVE_EFFECTS`] also has the effects of the ops inside, which are not listed.
    #[doc(alias = "getEffects")]
    pub fn effects(self) -> Option<Vec<(Effect, Option<Value>)>> {
        self.effect_list().map(SmallVec::into_vec)
    }

    /// What the row alone tells of the op's effects, as it does for most ops.
    #[inline]
    pub(crate) fn plain_effect(self) -> Option<PlainEffect> {
        let info = self.info().filter(|info| info.hooks.effects.is_none())?;
        info.plain_effect.filter(|_| info.fits(self))
    }

    /// [`Op::effects`], with no allocation for the usual few.
    pub(crate) fn effect_list(self) -> Option<EffectList> {
        let info = self.info().filter(|info| info.fits(self))?;
        let mut effects = SmallVec::new();
        if let Some(report) = info.hooks.effects {
            report(self, &mut |effect, value| effects.push((effect, value)));
            return Some(effects);
        }
        if !info.traits().intersects(Traits::KNOWN_EFFECTS | Traits::RECURSIVE_EFFECTS) {
            return None;
        }
        effects.extend(info.def.effects.iter().map(|&effect| (effect, None)));
        for index in 0..info.def.value_count() {
            for &effect in info.def.value(index).effects {
                effects.extend(info.values(self, index).iter().map(|&value| (effect, Some(value))));
            }
        }
        Some(effects)
    }

    /// Whether the op is known to leave memory alone, the ops that it runs included.
    #[doc(alias = "isMemoryEffectFree")]
    pub fn is_effect_free(self) -> bool {
        let mut ops = self.walk_into(|op| op.has_trait(Traits::RECURSIVE_EFFECTS));
        ops.all(|op| op.effect_list().is_some_and(|effects| effects.is_empty()))
    }

    /// The op's implementation of an interface: the value of type `T` among its
    /// [hooks](super::Hooks::interface). An op with the wrong number of operands has none.
    pub fn interface<T: Any>(self) -> Option<&'static T> {
        let info = self.info()?;
        info.interface().filter(|_| info.fits(self))
    }
}

impl OpInfo {
    /// What [`Op::interface`] finds for ops of this kind.
    pub fn interface<T: Any>(&self) -> Option<&'static T> {
        self.interfaces.iter().rfind(|(id, _)| *id == TypeId::of::<T>())?.1.downcast_ref()
    }
}
