//! Read, verify, transform and print MLIR, and ask about data layouts, memrefs and SPIR-V.

fn main() {}
