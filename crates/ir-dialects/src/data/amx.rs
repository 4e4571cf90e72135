//! The `amx` dialect: Intel's matrix extensions.

super::data_dialect!("amx");
