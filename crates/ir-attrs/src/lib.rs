//! MLIR's builtin attributes, types and affine maps: uniqued, parsed and printed.
