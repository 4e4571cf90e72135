//! What a target offers, with all that follows from it.

use std::fmt::Display;

use ir_attrs::{Error, ErrorKind, Result};
use ir_ops::Op;
use ir_ops::def::Traits;
use rustc_hash::FxHashSet;

use super::Requirements;
use crate::attrs::{TargetEnv, Vce};
use crate::enums::{Capability, Extension, Version};

/// The extensions that each version of the specification takes into its core.
const PROMOTED: [(Version, &[Extension]); 4] = {
    use Extension::*;
    [
        (
            Version::V1_3,
            &[
                SPV_KHR_shader_draw_parameters,
                SPV_KHR_device_group,
                SPV_KHR_multiview,
                SPV_KHR_16bit_storage,
                SPV_KHR_storage_buffer_storage_class,
                SPV_KHR_variable_pointers,
            ],
        ),
        (
            Version::V1_4,
            &[
                SPV_KHR_no_integer_wrap_decoration,
                SPV_GOOGLE_decorate_string,
                SPV_GOOGLE_hlsl_functionality1,
                SPV_KHR_float_controls,
            ],
        ),
        (
            Version::V1_5,
            &[
                SPV_KHR_8bit_storage,
                SPV_EXT_descriptor_indexing,
                SPV_EXT_shader_viewport_index_layer,
                SPV_EXT_physical_storage_buffer,
                SPV_KHR_physical_storage_buffer,
                SPV_KHR_vulkan_memory_model,
            ],
        ),
        (
            Version::V1_6,
            &[
                SPV_KHR_non_semantic_info,
                SPV_KHR_integer_dot_product,
                SPV_KHR_terminate_invocation,
                SPV_EXT_demote_to_helper_invocation,
            ],
        ),
    ]
};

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
        let promoted = PROMOTED.iter().filter(|(since, _)| *since <= vce.version);
        let extensions = promoted.flat_map(|(_, extensions)| *extensions).chain(&vce.extensions);
        let implied = vce.capabilities.iter().flat_map(|&given| implied_by(given));
        Self {
            version: vce.version,
            capabilities: implied.chain(vce.capabilities.iter().copied()).collect(),
            extensions: extensions.copied().collect(),
        }
    }

    /// The target environment on the nearest symbol table that has one, `op` included.
    #[doc(alias = "lookupTargetEnv")]
    pub fn of_op(op: Op<'_>) -> Option<Self> {
        let scopes = std::iter::successors(Some(op), |op| op.parent());
        let mut tables = scopes.filter(|op| op.might_have_trait(Traits::SYMBOL_TABLE));
        let env = tables
            .find_map(|op| op.attribute(crate::TARGET_ENV)?.downcast::<TargetEnv>(op.context()));
        env.map(|env| Self::new(&env.vce))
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
        self.extensions.contains(&extension)
    }

    /// Checks that the target meets `requirements`.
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
        let mut capabilities = requirements.capabilities.iter();
        match capabilities.find(|any_of| !any_of.iter().any(|&c| self.has_capability(c))) {
            Some(any_of) => Err(lacks("capability", any_of)),
            None => Ok(()),
        }
    }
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
