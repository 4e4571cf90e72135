//! The common constraints on types and attributes, and the functions of common [rules](super::Rule).

mod attrs;
mod types;

pub use attrs::*;
pub use types::*;
