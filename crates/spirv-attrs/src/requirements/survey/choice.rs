//! Chooses a version, and one item for each demand.
//!
//! There are only seven versions, so each is tried, and the cheapest result wins.

use rustc_hash::FxHashSet;

use super::Item;
use super::demands::{AnyOf, Demands};
use crate::enums::{Capability, Version};
use crate::requirements::Target;
use crate::requirements::target::{implied_by, is_core_in};

/// These make a module another kind of program, with rules of its own, so they are a last resort.
const FOUNDATIONS: [Capability; 3] =
    [Capability::Shader, Capability::Kernel, Capability::Addresses];

/// A version, with capabilities and extensions. It holds all that its capabilities imply.
#[derive(Clone)]
pub(super) struct Choice {
    pub version: Version,
    items: FxHashSet<Item>,
}

/// What speaks against a choice, the gravest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    needs_later_version: bool,
    passes_limit: bool,
    lacks_something: bool,
    missing_capabilities: usize,
    foundations: usize,
    passes_target: bool,
    missing_extensions: usize,
    /// Extensions that the target has only as part of its version.
    unlisted_extensions: usize,
    obscurity: usize,
}

impl Choice {
    pub(super) fn of(version: Version, items: impl IntoIterator<Item = Item>) -> Self {
        Self { version, items: items.into_iter().flat_map(with_implied).collect() }
    }

    /// The cheapest choice, and of those the one with the oldest version.
    pub(super) fn best(demands: &Demands, target: Option<&Target>) -> Self {
        let choices = Version::ALL.iter().map(|&version| Self::at(version, demands, target));
        let best = choices.min_by_key(|choice| choice.cost(demands, target));
        best.unwrap_or_else(|| Self::of(Version::V1_0, []))
    }

    fn at(version: Version, demands: &Demands, target: Option<&Target>) -> Self {
        let of_kind = |is_kind: fn(&Item) -> bool| {
            demands.all.iter().map(|it| it.any_of.clone()).filter(move |it| is_kind(&it[0]))
        };
        let mut choice = Self::of(version, []);
        let capabilities = of_kind(|item| matches!(item, Item::Capability(_)));
        choice.cover(capabilities.collect(), target);
        let mut capabilities = Vec::from_iter(choice.capabilities());
        capabilities.sort_unstable();
        let extensions = of_kind(|item| matches!(item, Item::Extension(_)));
        choice
            .cover(extensions.chain(capabilities.into_iter().map(extensions_of)).collect(), target);
        choice
    }

    /// Adds an item for each list that is not met, the lists with the fewest alternatives first.
    fn cover(&mut self, mut lists: Vec<AnyOf>, target: Option<&Target>) {
        lists.sort_by_key(|any_of| any_of.len());
        let (start, mut picks) = (self.clone(), Vec::new());
        for any_of in &lists {
            if !self.meets(any_of) {
                picks.extend(any_of.iter().copied().min_by_key(|&item| self.rank(item, target)));
                self.items.extend(picks.last().copied().into_iter().flat_map(with_implied));
            }
        }
        // A later pick may have made an earlier one needless.
        for index in (0..picks.len()).rev() {
            let others = picks[..index].iter().chain(&picks[index + 1..]);
            let without = Self::of(self.version, start.items.iter().chain(others).copied());
            if lists.iter().all(|any_of| without.meets(any_of)) {
                picks.remove(index);
                *self = without;
            }
        }
    }

    fn rank(&self, item: Item, target: Option<&Target>) -> impl Ord + use<> {
        let (is_usable, is_listed) = match (item, target) {
            (Item::Capability(it), Some(target)) => (target.check_capability(&[it]).is_ok(), true),
            (Item::Extension(it), Some(target)) => (true, target.lists_extension(it)),
            _ => (true, true),
        };
        let is_offered = target.is_none_or(|target| item.is_offered_by(target));
        let is_too_new = first_version(item) > self.version;
        (
            is_too_new,
            !is_usable,
            !is_offered,
            self.adds_foundation(item),
            !is_listed,
            obscurity(item),
        )
    }

    fn cost(&self, demands: &Demands, target: Option<&Target>) -> Cost {
        let count = |is: &dyn Fn(Item, &Target) -> bool| {
            target.map_or(0, |target| self.items.iter().filter(|&&item| is(item, target)).count())
        };
        let passes_target = target.is_some_and(|target| self.version > target.version());
        Cost {
            needs_later_version: !self.is_enough(demands),
            passes_limit: self.version > demands.last_version(),
            lacks_something: passes_target
                || count(&|item, target| !item.is_offered_by(target)) > 0,
            missing_capabilities: count(
                &|item, target| matches!(item, Item::Capability(it) if !target.has_capability(it)),
            ),
            foundations: self.capabilities().filter(|it| FOUNDATIONS.contains(it)).count(),
            passes_target,
            missing_extensions: count(
                &|item, target| matches!(item, Item::Extension(it) if !target.has_extension(it)),
            ),
            unlisted_extensions: count(
                &|item, target| matches!(item, Item::Extension(it) if !target.lists_extension(it)),
            ),
            obscurity: self.items.iter().map(|&item| obscurity(item)).sum(),
        }
    }

    /// Whether a module that declares this has all that it needs.
    pub(super) fn is_enough(&self, demands: &Demands) -> bool {
        demands.all.iter().all(|demand| self.meets(&demand.any_of))
            && self.items.iter().all(|&item| first_version(item) <= self.version)
            && self.capabilities().all(|capability| self.meets(&extensions_of(capability)))
    }

    pub(super) fn holds(&self, item: Item) -> bool {
        self.items.contains(&item)
    }

    pub(super) fn adds_foundation(&self, item: Item) -> bool {
        with_implied(item)
            .any(|it| FOUNDATIONS.map(Item::Capability).contains(&it) && !self.holds(it))
    }

    fn meets(&self, any_of: &[Item]) -> bool {
        any_of.is_empty()
            || any_of.iter().any(|&item| match item {
                Item::Version(version) => version <= self.version,
                Item::Extension(extension) if is_core_in(extension, self.version) => true,
                _ => self.holds(item),
            })
    }

    fn capabilities(&self) -> impl Iterator<Item = Capability> {
        self.items.iter().filter_map(|item| match item {
            Item::Capability(capability) => Some(*capability),
            _ => None,
        })
    }
}

fn with_implied(item: Item) -> impl Iterator<Item = Item> {
    let implied = if let Item::Capability(it) = item { implied_by(it) } else { Vec::new() };
    [item].into_iter().chain(implied.into_iter().map(Item::Capability))
}

/// The extensions, one of which must provide the capability.
pub(super) fn extensions_of(capability: Capability) -> AnyOf {
    capability.availability().extensions.iter().copied().map(Item::Extension).collect()
}

/// The first version in which a module can declare the item.
pub(super) fn first_version(item: Item) -> Version {
    let own = |item| match item {
        Item::Version(version) => Some(version),
        Item::Extension(extension) => Some(extension.min_version()),
        Item::Capability(capability) => {
            let needs = capability.availability();
            needs.min_version.max(needs.extensions.iter().map(|it| it.min_version()).min())
        }
    };
    with_implied(item).filter_map(own).max().unwrap_or(Version::V1_0)
}

/// 0 for what is in some version's core, 1 for a capability that vendors share, 2 for one vendor's.
fn obscurity(item: Item) -> usize {
    let Item::Capability(capability) = item else { return 0 };
    let ranks = capability.availability().extensions.iter().map(|it| match it.core_version() {
        Some(_) => 0,
        None if it.as_str().starts_with("SPV_KHR") || it.as_str().starts_with("SPV_EXT") => 1,
        None => 2,
    });
    ranks.min().unwrap_or(0)
}
