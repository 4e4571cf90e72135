//! The `irdl` dialect: definitions of dialects, as IR.

super::data_dialect!("irdl");
