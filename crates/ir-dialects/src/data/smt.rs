//! The `smt` dialect: satisfiability problems.

super::data_dialect!("smt");
