//! The `xegpu` dialect: Intel Xe GPUs' operations on tiles.

super::data_dialect!("xegpu");
