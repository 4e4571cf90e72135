//! MLIR's SPIR-V dialect: typed attribute accessors, syntax, verifiers and requirements.
