//! The few types that the light core shares with the crates below it.
//!
//! With the feature `attrs` they are those crates' own. Without, they are stand-ins that offer
//! nothing more, so that turning the feature on breaks no program.

#[cfg(not(feature = "attrs"))]
mod error;
#[cfg(not(feature = "attrs"))]
mod units;

#[cfg(feature = "attrs")]
pub use {
    dlti::{Endianness, TypeSize},
    ir_attrs::{Error, ErrorKind},
};
#[cfg(not(feature = "attrs"))]
pub use {
    error::{Error, ErrorKind},
    units::{Endianness, TypeSize},
};

pub(crate) type Result<T> = core::result::Result<T, Error>;
