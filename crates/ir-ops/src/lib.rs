//! MLIR's operations, regions and host dialects: built, parsed, verified and printed.
