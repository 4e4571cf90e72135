//! The `omp` dialect: OpenMP directives.

super::data_dialect!("omp");
