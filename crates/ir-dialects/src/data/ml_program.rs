//! The `ml_program` dialect: the globals and graphs of a machine learning program.

super::data_dialect!("ml_program");
