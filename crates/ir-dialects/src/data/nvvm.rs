//! The `nvvm` dialect: LLVM's intrinsics for NVIDIA GPUs.

use super::Extras;

super::data_dialect!("nvvm", Extras { setup: crate::llvm::register, ..Extras::NONE });
