//! The `shape` dialect: computations on shapes.

super::data_dialect!("shape");
