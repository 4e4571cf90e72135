//! What an enum case or an op needs from a target, by its definition alone.

mod extensions;
#[rustfmt::skip]
mod generated;

use ir_attrs::{Attr, Context};

use crate::enums::{Capability, Extension, Version};

/// The versions, extensions and capabilities that Khronos's grammar gives an enum case or op.
///
/// ```
/// use spirv_attrs::enums::{Capability, StorageClass};
///
/// assert_eq!(StorageClass::Uniform.availability().capabilities, [Capability::Shader]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Availability {
    /// The first version that has it.
    pub min_version: Option<Version>,
    /// The last version that has it.
    pub max_version: Option<Version>,
    /// Any one of these is needed, if there are some, or else its [`Extension::core_version`].
    pub extensions: &'static [Extension],
    /// Any one of these is needed, if there are some.
    pub capabilities: &'static [Capability],
}

impl Availability {
    /// Needs nothing.
    pub const ALWAYS: Self = Self::new(None, None, &[], &[]);

    pub(crate) const fn new(
        min_version: Option<Version>,
        max_version: Option<Version>,
        extensions: &'static [Extension],
        capabilities: &'static [Capability],
    ) -> Self {
        Self { min_version, max_version, extensions, capabilities }
    }

    /// What the op of this name needs, whatever its attributes and types.
    pub fn of_op(name: &str) -> Option<Self> {
        generated::of_op(name)
    }

    /// Visits what the case in an enum attribute needs or, for a bit set, what each flag needs.
    pub fn of_attr(ctx: &Context, attr: Attr, visit: impl FnMut(Self)) {
        generated::of_attr(ctx, attr, visit);
    }
}
