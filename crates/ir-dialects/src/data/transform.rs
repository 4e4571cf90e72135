//! The `transform` dialect: scripts of transformations, with the ops that extensions add.

super::data_dialect!("transform");
