//! The `tosa` dialect: the Tensor Operator Set Architecture.

super::data_dialect!("tosa");
