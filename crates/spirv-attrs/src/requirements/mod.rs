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

mod of_op;
mod of_type;
mod survey;
mod target;
mod update_vce;

pub use survey::{Item, Need, Survey};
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
    /// One extension from each list.
    pub extensions: Vec<&'static [Extension]>,
    /// One capability from each list.
    pub capabilities: Vec<&'static [Capability]>,
}

impl Requirements {
    fn add(&mut self, availability: Availability) {
        self.min_version = self.min_version.max(availability.min_version);
        self.max_version = self.max_version.into_iter().chain(availability.max_version).min();
        self.add_features(availability.extensions, availability.capabilities);
    }

    fn add_features(
        &mut self,
        extensions: &'static [Extension],
        capabilities: &'static [Capability],
    ) {
        self.extensions.extend(Some(extensions).filter(|any_of| !any_of.is_empty()));
        self.capabilities.extend(Some(capabilities).filter(|any_of| !any_of.is_empty()));
    }
}

impl From<Availability> for Requirements {
    fn from(availability: Availability) -> Self {
        let mut requirements = Self::default();
        requirements.add(availability);
        requirements
    }
}
