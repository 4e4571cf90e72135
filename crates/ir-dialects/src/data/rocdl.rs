//! The `rocdl` dialect: LLVM's intrinsics for AMD GPUs.

use super::Extras;

super::data_dialect!("rocdl", Extras { setup: crate::llvm::register, ..Extras::NONE });
