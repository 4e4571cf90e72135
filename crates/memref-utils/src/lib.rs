//! MLIR's memref index arithmetic, views, aliasing and narrow-type packing.
