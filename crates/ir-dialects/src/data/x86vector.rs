//! The `x86vector` dialect: x86's vector instructions.

super::data_dialect!("x86vector");
