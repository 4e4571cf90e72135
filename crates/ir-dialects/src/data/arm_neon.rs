//! The `arm_neon` dialect: Arm's Neon instructions.

super::data_dialect!("arm_neon");
