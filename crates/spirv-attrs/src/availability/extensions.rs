//! How extensions stand to the versions of the specification.

use crate::enums::Extension::{self, *};
use crate::enums::Version;

impl Extension {
    /// The version that took it into the core, and from which it need not be declared.
    pub const fn core_version(self) -> Option<Version> {
        Some(match self {
            SPV_KHR_shader_draw_parameters
            | SPV_KHR_device_group
            | SPV_KHR_multiview
            | SPV_KHR_16bit_storage
            | SPV_KHR_storage_buffer_storage_class
            | SPV_KHR_variable_pointers => Version::V1_3,
            SPV_KHR_no_integer_wrap_decoration
            | SPV_GOOGLE_decorate_string
            | SPV_GOOGLE_hlsl_functionality1
            | SPV_KHR_float_controls => Version::V1_4,
            // SPV_EXT_shader_viewport_index_layer is absent: 1.5 has other capabilities for its job.
            SPV_KHR_8bit_storage
            | SPV_EXT_descriptor_indexing
            | SPV_EXT_physical_storage_buffer
            | SPV_KHR_physical_storage_buffer
            | SPV_KHR_vulkan_memory_model => Version::V1_5,
            SPV_KHR_non_semantic_info
            | SPV_KHR_integer_dot_product
            | SPV_KHR_terminate_invocation
            | SPV_EXT_demote_to_helper_invocation => Version::V1_6,
            _ => return None,
        })
    }

    /// The first version that it can extend.
    pub const fn min_version(self) -> Version {
        match self {
            SPV_KHR_vulkan_memory_model => Version::V1_3,
            SPV_EXT_mesh_shader
            | SPV_KHR_ray_tracing
            | SPV_KHR_workgroup_memory_explicit_layout => Version::V1_4,
            _ => Version::V1_0,
        }
    }
}
