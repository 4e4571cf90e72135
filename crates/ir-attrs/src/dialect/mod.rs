//! Attributes and types that other crates define, and those that nobody here does.

mod erased;
mod kinds;
mod opaque;
mod registry;

pub(crate) use erased::{StoredAttr, StoredType};
pub use kinds::{DialectAttr, DialectType};
pub(crate) use opaque::{Mention, OpaqueText};
pub use opaque::{OpaqueAttr, OpaqueType};
pub(crate) use registry::Registry;
