//! The `mpi` dialect: message passing.

super::data_dialect!("mpi");
