//! Checks, conformance, benchmarks and code generation for Ashlar.

fn main() {}
