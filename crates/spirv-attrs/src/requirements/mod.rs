//! The versions, extensions and capabilities that ops and types need, and whether a target has them.
//!
//! ```
//! use ir_attrs::Context;
//! use spirv_attrs::attrs::Vce;
//! use spirv_attrs::enums::{Capability, Version};
//! use spirv_attrs::requirements::{Requirements, Target};
//!
//! let mut ctx = Context::new();
//! spirv_attrs::register(&mut ctx);
//! let needs = Requirements::of_type(&ctx, ctx.parse_type("!spirv.matrix<2 x vector<2xf16>>")?);
//! assert_eq!(needs.capabilities, [[Capability::Float16], [Capability::Matrix]]);
//!
//! // `Shader` implies `Matrix`, but not `Float16`.
//! let vce = Vce { version: Version::V1_3, capabilities: vec![Capability::Shader], extensions: vec![] };
//! let error = Target::new(&vce).check(&needs).unwrap_err();
//! assert_eq!(error.message(), "needs the capability Float16, which the target lacks");
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod decorations;
mod of_generic;
mod of_op;
mod of_type;
mod survey;
mod target;
mod update_vce;
mod widths;

pub use survey::{Item, Need, OtherNeed, Survey, VersionLimit};
pub use target::Target;
pub use update_vce::UpdateVce;

use crate::Availability;
use crate::enums::{Capability, Extension, Version};

/// All that one op, type or enum case needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// The first version that has it.
    pub min_version: Option<Version>,
    /// The last version that has it.
    pub max_version: Option<Version>,
    /// One extension from each list, or a version that has one of them in its core.
    pub extensions: Vec<&'static [Extension]>,
    /// One capability from each list.
    pub capabilities: Vec<&'static [Capability]>,
    /// Whether it holds something from a later MLIR, whose needs are unknown and so left out.
    pub incomplete: bool,
    /// What may be met by a capability or an extension that the dialect lacks, and so is left to a
    /// [`Survey`] of the module.
    beyond_dialect: Vec<&'static crate::grammar::Entry>,
}

impl Requirements {
    fn add(&mut self, availability: Availability) {
        self.min_version = self.min_version.max(availability.min_version);
        self.max_version = self.max_version.into_iter().chain(availability.max_version).min();
        self.add_extension(availability.extensions);
        self.add_capability(availability.capabilities);
    }

    fn add_extension(&mut self, any_of: &'static [Extension]) {
        if !any_of.is_empty() && !self.extensions.contains(&any_of) {
            self.extensions.push(any_of);
        }
    }

    fn add_capability(&mut self, any_of: &'static [Capability]) {
        if !any_of.is_empty() && !self.capabilities.contains(&any_of) {
            self.capabilities.push(any_of);
        }
    }

    fn start_at(&mut self, first: Version) {
        self.add(Availability { min_version: Some(first), ..Availability::ALWAYS });
    }

    fn end_at(&mut self, last: Version) {
        self.add(Availability { max_version: Some(last), ..Availability::ALWAYS });
    }
}

impl From<Availability> for Requirements {
    fn from(availability: Availability) -> Self {
        let mut requirements = Self::default();
        requirements.add(availability);
        requirements
    }
}
