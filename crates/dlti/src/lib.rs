//! MLIR's data layout interface: specs, scopes and cached size and alignment queries.
