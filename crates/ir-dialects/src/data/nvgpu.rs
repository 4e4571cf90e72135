//! The `nvgpu` dialect: NVIDIA GPUs' operations on vectors and memrefs.

super::data_dialect!("nvgpu");
