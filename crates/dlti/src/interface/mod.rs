//! The three traits through which specs, scopes and types take part in layout.

pub mod defaults;
mod scope;
mod spec;
mod ty;

pub use scope::Scope;
pub use spec::{Property, Spec};
pub use ty::LayoutType;
