//! Attributes and types that other crates define, and those that nobody here does.

mod definition;
mod enumeration;
mod erased;
mod kind;
mod kinds;
mod opaque;
mod recursive;
mod registry;
mod unknown;

pub use definition::{Declaration, Fields, KindDef, Param, ParamDef, ParamKind, ParamValue};
pub use enumeration::{Enumeration, Quoting};
pub(crate) use erased::{StoredAttr, StoredType};
pub use kind::Kind;
pub use kinds::{DialectAttr, DialectType};
pub(crate) use opaque::{Mention, OpaqueText};
pub use opaque::{OpaqueAttr, OpaqueType};
pub use recursive::StructState;
pub use registry::KindTable;
pub(crate) use registry::Registry;
pub use unknown::UnknownName;
pub(crate) use unknown::closest;
