//! The tables that `cargo xtask codegen` writes.

#[rustfmt::skip]
#[allow(clippy::derivable_impls, clippy::too_many_arguments)]
pub(super) mod attrs;
#[rustfmt::skip]
pub(super) mod dwarf;
#[rustfmt::skip]
pub(super) mod enums;
#[rustfmt::skip]
pub(super) mod ops;
