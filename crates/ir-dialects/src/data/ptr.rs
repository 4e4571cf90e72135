//! The `ptr` dialect: pointers.

super::data_dialect!("ptr");
