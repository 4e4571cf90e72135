//! MLIR's SPIR-V dialect.

mod availability;
pub mod enums;

pub use availability::Availability;

/// Registers the dialect's ops, types and attributes.
pub fn register(ctx: &mut ir_attrs::Context) {
    enums::register(ctx);
}
