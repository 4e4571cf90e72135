//! The `emitc` dialect: C and C++ source code.

super::data_dialect!("emitc");
