//! Tests of the public API, with a module for each dialect.

#[cfg(feature = "complex")]
mod complex;

// With few features on, some helpers have no user.
#[allow(dead_code)]
mod support;
