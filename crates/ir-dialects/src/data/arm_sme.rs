//! The `arm_sme` dialect: Arm's scalable matrix extension.

use super::Extras;

super::data_dialect!("arm_sme", Extras { setup: crate::llvm::register, ..Extras::NONE });
