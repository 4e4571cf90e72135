//! The `pdl` dialect: rewrite patterns.

super::data_dialect!("pdl");
