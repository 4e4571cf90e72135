//! Affine expressions, maps, sets and memref layouts.

mod layouts;
mod limits;
mod properties;
mod text;
