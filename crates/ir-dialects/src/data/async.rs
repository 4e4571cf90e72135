//! The `async` dialect: asynchronous execution.

super::data_dialect!("async");
