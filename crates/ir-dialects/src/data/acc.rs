//! The `acc` dialect: OpenACC directives.

super::data_dialect!("acc");
