//! What a whole module needs, and which op first needs each thing.

mod choice;
mod demands;
mod entry_points;
mod in_module;
mod listing;
mod others;

use std::fmt;

use ir_ops::{Op, OpId};

use super::Target;
use crate::attrs::Vce;
use crate::enums::{Capability, Extension, Version};
use choice::Choice;
use demands::Demands;
pub(super) use others::LISTS;
pub use others::OtherNeed;

/// A version, capability or extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// This version or a later one.
    Version(Version),
    /// A capability.
    Capability(Capability),
    /// An extension.
    Extension(Extension),
}

impl Item {
    /// `version`, `capability` or `extension`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Version(_) => "version",
            Self::Capability(_) => "capability",
            Self::Extension(_) => "extension",
        }
    }

    fn is_offered_by(self, target: &Target) -> bool {
        match self {
            Self::Version(version) => version <= target.version(),
            Self::Capability(capability) => target.has_capability(capability),
            Self::Extension(extension) => target.has_extension(extension),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Version(version) => version.as_str(),
            Self::Capability(capability) => capability.as_str(),
            Self::Extension(extension) => extension.as_str(),
        })
    }
}

/// One thing that a module needs, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// What is needed.
    pub item: Item,
    /// Items of the same kind, any one of which the module could declare in its place.
    pub alternatives: Vec<Item>,
    /// For an extension, the version that the module could declare in its place.
    pub core_version: Option<Version>,
    /// The first op that needs it, counting an op after those inside it.
    pub op: OpId,
    /// The capability that brings the need with it, where the op does not need it directly.
    pub implied_by: Option<Capability>,
    /// Whether a target was given, and lacks it.
    pub missing: bool,
    /// Whether it is listed only because the module declares it, and either the op is not understood
    /// or no rule here says when the item is needed.
    pub presumed: bool,
}

/// The last version in which a module is valid, where that is not the newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VersionLimit {
    /// The last version.
    pub version: Version,
    /// The first op that later versions forbid.
    pub op: OpId,
    /// What those versions ask of the op, where they still have it.
    pub rule: Option<&'static str>,
}

/// All that an op and those inside it need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    needs: Vec<Need>,
    others: Vec<OtherNeed>,
    limit: Option<VersionLimit>,
    not_understood: Option<OpId>,
}

impl Survey {
    /// Surveys `root`.
    ///
    /// Where one of several items would do, it takes one that is needed anyway, and else one that
    /// `target` has. An extension stands for a version, unless `target` has only the version.
    pub fn of(root: Op<'_>, target: Option<&Target>) -> Self {
        let demands = Demands::of(root, target);
        let mut needs = listing::needs(&demands, &Choice::best(&demands, target), target);
        let Demands { mut others, limit, not_understood, .. } = demands;
        others::stand_in(&mut needs, &mut others);
        Self { needs, others, limit, not_understood }
    }

    /// The capabilities and extensions that [`Survey::needs`] cannot name, as the dialect lacks them.
    pub fn others(&self) -> &[OtherNeed] {
        &self.others
    }

    /// The capabilities and extensions in `declared` that nothing needs.
    pub fn unneeded(&self, declared: &Vce) -> Vec<Item> {
        let capabilities = declared.capabilities.iter().copied().map(Item::Capability);
        let all = capabilities.chain(declared.extensions.iter().copied().map(Item::Extension));
        all.filter(|&item| self.needs.iter().all(|need| need.item != item)).collect()
    }

    /// The last version that the module may declare. If [`Survey::vce`] has a later one, no
    /// declaration makes the module valid.
    pub fn version_limit(&self) -> Option<VersionLimit> {
        self.limit
    }

    /// The first op that is, or holds, something from a later MLIR. Its needs are unknown, so all
    /// that its module declares is [presumed](Need::presumed) to be needed.
    pub fn not_understood(&self) -> Option<OpId> {
        self.not_understood
    }

    /// The version, and each capability and extension, in the order in which they were met.
    pub fn needs(&self) -> &[Need] {
        &self.needs
    }

    /// The least that a module must declare.
    pub fn vce(&self) -> Vce {
        let mut vce = Vce { version: Version::V1_0, capabilities: vec![], extensions: vec![] };
        for need in &self.needs {
            match need.item {
                Item::Version(version) => vce.version = vce.version.max(version),
                Item::Capability(capability) => vce.capabilities.push(capability),
                Item::Extension(extension) => vce.extensions.push(extension),
            }
        }
        vce
    }
}
