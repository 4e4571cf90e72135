//! The `arm_sve` dialect: Arm's scalable vector extension.

super::data_dialect!("arm_sve");
