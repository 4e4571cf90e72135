//! The `amdgpu` dialect: AMD GPUs' own operations.

super::data_dialect!("amdgpu");
