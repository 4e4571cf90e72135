//! The `xevm` dialect: LLVM's intrinsics for Intel Xe GPUs.

use super::Extras;

super::data_dialect!("xevm", Extras { setup: crate::llvm::register, ..Extras::NONE });
