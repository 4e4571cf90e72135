//! What the generated attributes leave to code.

mod checks;
pub(super) mod families;
pub(super) mod handles;
pub(super) mod syntax;
