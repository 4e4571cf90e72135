//! What a whole module needs, and which op first needs each thing.

use std::fmt;

use ir_ops::{Op, OpId};
use rustc_hash::FxHashSet;

use super::of_op::types_of;
use super::target::implied_by;
use super::{Requirements, Target};
use crate::attrs::Vce;
use crate::enums::{Capability, Extension, Version};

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
    /// What would do as well for that op.
    pub alternatives: Vec<Item>,
    /// The first op that needs it, counting an op after those inside it.
    pub op: OpId,
    /// The capability that brings the need with it, where the op does not need it directly.
    pub implied_by: Option<Capability>,
    /// Whether a target was given, and lacks it.
    pub missing: bool,
}

/// All that an op and those inside it need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    needs: Vec<Need>,
}

struct Surveyor<'t> {
    target: Option<&'t Target>,
    needs: Vec<Need>,
    listed: FxHashSet<Item>,
}

impl Surveyor<'_> {
    fn choose(
        &mut self,
        op: OpId,
        any_of: impl Iterator<Item = Item> + Clone,
        implied_by: Option<Capability>,
    ) {
        let offered = any_of.clone().find(|item| self.target.is_none_or(|t| item.is_offered_by(t)));
        let Some(item) = offered.or(any_of.clone().next()) else { return };
        if self.listed.insert(item) {
            let alternatives = any_of.filter(|&other| other != item).collect();
            self.needs.push(Need {
                item,
                alternatives,
                op,
                implied_by,
                missing: offered.is_none(),
            });
        }
    }

    fn add(&mut self, op: OpId, requirements: &Requirements) {
        self.choose(op, requirements.min_version.into_iter().map(Item::Version), None);
        for any_of in &requirements.extensions {
            self.choose(op, any_of.iter().copied().map(Item::Extension), None);
        }
        for any_of in &requirements.capabilities {
            self.choose(op, any_of.iter().copied().map(Item::Capability), None);
        }
    }

    /// Adds the items that follow from each capability listed so far.
    fn add_consequences<I: Iterator<Item = Item>>(&mut self, follow: impl Fn(Capability) -> I) {
        for index in 0..self.needs.len() {
            if let Need { item: Item::Capability(cause), op, .. } = self.needs[index] {
                follow(cause).for_each(|item| self.choose(op, [item].into_iter(), Some(cause)));
            }
        }
    }
}

impl Survey {
    /// Surveys `root`. Where one of several items would do, it takes the first that `target` has.
    pub fn of(root: Op<'_>, target: Option<&Target>) -> Self {
        let mut surveyor = Surveyor { target, needs: Vec::new(), listed: FxHashSet::default() };
        let mut types = FxHashSet::default();
        for op in inner_first(root) {
            surveyor.add(op.id(), &Requirements::of_op(op));
            for ty in types_of(op).filter(|&ty| types.insert(ty)) {
                surveyor.add(op.id(), &Requirements::of_type(op.context(), ty));
            }
        }
        surveyor.add_consequences(|cause| implied_by(cause).into_iter().map(Item::Capability));
        surveyor.add_consequences(|cause| {
            cause.availability().min_version.into_iter().map(Item::Version)
        });

        let mut survey = Self { needs: surveyor.needs };
        let newest = survey.vce().version;
        survey.needs.retain(|need| {
            need.missing || !matches!(need.item, Item::Version(older) if older < newest)
        });
        survey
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

/// The ops under `root`, each after those inside it.
fn inner_first(root: Op<'_>) -> Vec<Op<'_>> {
    let (mut done, mut open) = (Vec::new(), Vec::<Op<'_>>::new());
    for op in root.walk() {
        let parent = op.parent().map(Op::id);
        while let Some(finished) = open.pop_if(|last| Some(last.id()) != parent) {
            done.push(finished);
        }
        open.push(op);
    }
    done.extend(open.into_iter().rev());
    done
}
