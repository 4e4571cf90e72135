//! Tests of the public API, with a module for each dialect.

#[cfg(feature = "complex")]
mod complex;
#[cfg(feature = "data-dialects")]
mod data;
#[cfg(feature = "quant")]
mod quant;

// With few features on, some helpers have no user.
#[allow(dead_code)]
mod support;
