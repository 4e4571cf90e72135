//! Floats to and from decimal text.
//!
//! Each direction has a fast path, which multiplies by an approximate power of five and gives up
//! when the error could change the answer, and an exact path on big integers.

mod powers;
mod read;
mod write;

pub(crate) use powers::TENS;
pub(crate) use read::Decimal;
pub(crate) use write::{Spelling, write_float};
