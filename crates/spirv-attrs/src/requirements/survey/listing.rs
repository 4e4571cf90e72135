//! Explains a choice: the op behind each item, and what could stand in its place.

use ir_ops::OpId;

use super::choice::{Choice, extensions_of, first_version};
use super::demands::{AnyOf, Demands};
use super::{Item, Need};
use crate::enums::{Capability, Version};
use crate::requirements::Target;
use crate::requirements::target::implied_by;

/// A demand of an op, or one that follows from a capability.
struct Reason {
    any_of: AnyOf,
    op: OpId,
    implied_by: Option<Capability>,
    presumed: bool,
}

pub(super) fn needs(demands: &Demands, choice: &Choice, target: Option<&Target>) -> Vec<Need> {
    let reasons = reasons(demands, choice);
    let version = Item::Version(choice.version);
    let version_reason = version_reason(&reasons, choice);
    let mut needs = Vec::<Need>::new();
    for (index, reason) in reasons.iter().enumerate() {
        let version = Some(version).filter(|_| version_reason == Some(index));
        for item in version.into_iter().chain(chosen(reason, choice)) {
            if needs.iter().any(|need| need.item == item) {
                continue;
            }
            let others = reason.any_of.iter().filter(|it| **it != item && it.kind() == item.kind());
            needs.push(Need {
                item,
                alternatives: others.copied().filter(|_| Some(item) != version).collect(),
                core_version: match item {
                    Item::Extension(it) => {
                        it.core_version().filter(|&it| it <= demands.last_version())
                    }
                    _ => None,
                },
                op: reason.op,
                implied_by: reason.implied_by,
                missing: target.is_some_and(|target| !item.is_offered_by(target)),
                presumed: reason.presumed,
            });
        }
    }

    // A capability that another implies goes away with it.
    let is_implied =
        |need: &&Need| need.implied_by.is_some() && matches!(need.item, Item::Capability(_));
    let declared = Vec::from_iter(needs.iter().filter(|it| !is_implied(it)).map(|need| need.item));
    for Need { item, alternatives, .. } in &mut needs {
        alternatives.retain(|&other| {
            let swapped = declared.iter().map(|it| if it == item { other } else { *it });
            !choice.holds(other)
                && !choice.adds_foundation(other)
                && Choice::of(choice.version, swapped).is_enough(demands)
        });
    }
    needs
}

fn chosen(reason: &Reason, choice: &Choice) -> Option<Item> {
    reason.any_of.iter().copied().find(|&item| choice.holds(item))
}

/// The demands, then the capabilities that theirs imply, then the extensions of all those.
fn reasons(demands: &Demands, choice: &Choice) -> Vec<Reason> {
    let mut reasons = Vec::from_iter(demands.all.iter().map(|it| Reason {
        any_of: it.any_of.clone(),
        op: it.op,
        implied_by: None,
        presumed: it.presumed,
    }));
    let mut follow = |consequences: fn(Capability) -> Vec<AnyOf>| {
        for index in 0..reasons.len() {
            let Some(Item::Capability(cause)) = chosen(&reasons[index], choice) else { continue };
            let Reason { op, presumed, .. } = reasons[index];
            let reason = |any_of| Reason { any_of, op, implied_by: Some(cause), presumed };
            reasons.extend(consequences(cause).into_iter().map(reason));
        }
    };
    follow(|cause| {
        implied_by(cause).into_iter().map(|it| AnyOf::from_elem(Item::Capability(it), 1)).collect()
    });
    follow(|cause| {
        let first = first_version(Item::Capability(cause));
        vec![extensions_of(cause), AnyOf::from_elem(Item::Version(first), 1)]
    });
    reasons
}

/// The first reason for the chosen version: one that names it, or else one that it spares an extension.
fn version_reason(reasons: &[Reason], choice: &Choice) -> Option<usize> {
    let is_chosen = |version: Option<Version>| version == Some(choice.version);
    let names_it = |reason: &Reason| reason.any_of[..] == [Item::Version(choice.version)];
    let explains = |reason: &Reason| match chosen(reason, choice) {
        Some(item) => is_chosen(Some(first_version(item))),
        None => (reason.any_of.iter())
            .any(|item| matches!(item, Item::Extension(it) if is_chosen(it.core_version()))),
    };
    let first = (!reasons.is_empty()).then_some(0);
    reasons.iter().position(names_it).or_else(|| reasons.iter().position(explains)).or(first)
}
