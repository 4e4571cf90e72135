//! What a target offers, with all that follows from it.

use std::fmt::Display;

use ir_attrs::{Attr, Error, ErrorKind, Result};
use ir_ops::Op;
use ir_ops::def::Traits;
use rustc_hash::FxHashSet;

use super::Requirements;
use super::decorations::is_unknown;
use crate::attrs::{TargetEnv, Vce};
use crate::enums::{Capability, Extension, Version};
use crate::generic::{OTHER_CAPABILITIES, listed};
use crate::grammar::{self, Entry};
use crate::ops::ModuleOp;

/// A version with its capabilities and extensions, and those that they imply.
#[doc(alias = "TargetEnv")]
#[derive(Clone, Debug)]
pub struct Target {
    version: Version,
    capabilities: FxHashSet<Capability>,
    extensions: FxHashSet<Extension>,
}

impl Target {
    /// The target that offers `vce`.
    pub fn new(vce: &Vce) -> Self {
        let implied = vce.capabilities.iter().flat_map(|&given| implied_by(given));
        Self {
            version: vce.version,
            capabilities: implied.chain(vce.capabilities.iter().copied()).collect(),
            extensions: vce.extensions.iter().copied().collect(),
        }
    }

    /// What a module says that it `requires`, with all that its [`OTHER_CAPABILITIES`] imply.
    pub fn declared_by(module: ModuleOp<'_>) -> Option<Self> {
        let (ctx, mut vce) = (module.context(), module.vce_triple().ok()??.clone());
        let others = listed(module, OTHER_CAPABILITIES).unwrap_or_default();
        let known = others.iter().filter_map(|it| grammar::capabilities().named(it.as_str(ctx)?));
        let all = known.flat_map(Entry::with_implied);
        vce.capabilities.extend(all.flat_map(|entry| &entry.needs().capabilities));
        Some(Self::new(&vce))
    }

    /// The target environment on the nearest symbol table that has one, `op` included.
    ///
    /// One that names something from a later MLIR cannot be read, and gives `None`.
    #[doc(alias = "lookupTargetEnv")]
    pub fn of_op(op: Op<'_>) -> Option<Self> {
        let env = environment_around(op)?.downcast::<TargetEnv>(op.context())?;
        Some(Self::new(&env.vce))
    }

    /// The newest version on offer.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Whether the capability is given or implied.
    #[doc(alias = "allows")]
    pub fn has_capability(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    /// Whether the extension is given, or part of the version.
    pub fn has_extension(&self, extension: Extension) -> bool {
        self.lists_extension(extension) || is_core_in(extension, self.version)
    }

    pub(super) fn lists_extension(&self, extension: Extension) -> bool {
        self.extensions.contains(&extension)
    }

    /// Checks that the target meets `requirements`, with the version or extension that each
    /// capability needs in turn.
    ///
    /// # Errors
    ///
    /// Names the first thing that it lacks.
    pub fn check(&self, requirements: &Requirements) -> Result<()> {
        if let Some(first) = requirements.min_version.filter(|&first| first > self.version) {
            return Err(lacks("version", &[first]));
        }
        if let Some(last) = requirements.max_version.filter(|&last| last < self.version) {
            let message = format!("ends with {last}, but the target is {}", self.version);
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let mut extensions = requirements.extensions.iter();
        if let Some(any_of) =
            extensions.find(|any_of| !any_of.iter().any(|&e| self.has_extension(e)))
        {
            return Err(lacks("extension", any_of));
        }
        requirements.capabilities.iter().try_for_each(|any_of| self.check_capability(any_of))
    }

    pub(super) fn check_capability(&self, any_of: &[Capability]) -> Result<()> {
        let offered = any_of.iter().filter(|&&capability| self.has_capability(capability));
        let checks = offered.map(|capability| self.check(&capability.availability().into()));
        checks.reduce(Result::or).unwrap_or_else(|| Err(lacks("capability", any_of)))
    }
}

/// The nearest attribute that is a target environment, or may be one.
pub(super) fn environment_around(op: Op<'_>) -> Option<Attr> {
    let ctx = op.context();
    let scopes = std::iter::successors(Some(op), |op| op.parent());
    let tables = scopes.filter(|op| op.might_have_trait(Traits::SYMBOL_TABLE));
    let mut attrs = tables.filter_map(|op| op.attribute(crate::TARGET_ENV));
    attrs.find(|&attr| attr.downcast::<TargetEnv>(ctx).is_some() || is_unknown(ctx, attr))
}

pub(super) fn is_core_in(extension: Extension, version: Version) -> bool {
    extension.core_version().is_some_and(|first| first <= version)
}

pub(super) fn lacks(kind: &str, any_of: &[impl Display]) -> Error {
    let names = any_of.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ");
    Error::new(ErrorKind::Unsupported, format!("needs the {kind} {names}, which the target lacks"))
}

/// All that a capability implies, nearest first.
pub(super) fn implied_by(capability: Capability) -> Vec<Capability> {
    let mut implied = capability.directly_implies().to_vec();
    let mut next = 0;
    while let Some(current) = implied.get(next) {
        let further = current.directly_implies().iter().filter(|c| !implied.contains(c));
        implied.extend(further.collect::<Vec<_>>());
        next += 1;
    }
    implied
}
