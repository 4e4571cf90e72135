//! The text of elements attributes, and of the `{-# ... #-}` section that holds resources.

mod booleans;
mod hex;
mod literal;
mod numbers;
mod parse;
mod print;
mod section;

pub(crate) use booleans::BooleanSpellings;
pub(crate) use parse::{parse_dense, parse_dense_array, parse_resource, parse_sparse};
pub use section::{FileResources, ResourceOwner, ResourceValue};
pub(crate) use section::{ParseState, PrintState};
