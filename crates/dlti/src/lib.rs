//! MLIR's data layout interface: how big a type is, how it is aligned, and in which memory space
//! stack allocations live.
//!
//! ```
//! use dlti::{DataLayout, LayoutSpec};
//! use ir_attrs::{Context, Type};
//!
//! let mut ctx = Context::new();
//! dlti::register(&mut ctx);
//! let spec = ctx.parse_attr(r#"#dlti.dl_spec<index = 32, "dlti.alloca_memory_space" = 5 : ui32>"#)?;
//! let layout = DataLayout::from_spec(&ctx, spec.downcast::<LayoutSpec>(&ctx).unwrap())?;
//!
//! assert_eq!(layout.size(Type::INDEX)?, 4);
//! assert_eq!(layout.abi_alignment(ctx.parse_type("vector<3xindex>")?)?.bytes(), 16);
//! assert_eq!(layout.alloca_memory_space().and_then(|space| space.as_u64(&ctx)), Some(5));
//! assert!(layout.size(ctx.parse_type("memref<4xf32>")?).is_err());
//! # Ok::<(), ir_attrs::Error>(())
//! ```
//!
//! A [`DataLayout`] answers the questions. It is built from nothing, from a spec, from a chain of
//! scopes or from an op, and three traits shape its answers:
//!
//! | Trait | Implement it to |
//! |---|---|
//! | [`Scope`] | override any answer within a part of a program |
//! | [`Spec`] | keep entries in a form, or under keys, of your own |
//! | [`LayoutType`] | give a layout to a type of your own |
//!
//! With `default-features = false` the crate needs only `ir-attrs`. The feature `ops` adds all that
//! takes an op, and `host-dialects`, the default, also the dialects of the re-exported `ir-ops`.

extern crate alloc;

mod alignment;
mod attrs;
mod interface;
mod layout;
#[cfg(feature = "ops")]
mod ops;
mod units;

pub use alignment::Alignment;
pub use attrs::{
    Entry, FunctionPointerAlignment, Key, LayoutSpec, Map, TargetDeviceSpec, TargetSystemSpec,
    lookup,
};
pub use interface::{LayoutType, Property, Scope, Spec, defaults};
pub use ir_attrs;
#[cfg(feature = "ops")]
pub use ir_ops;
pub use layout::DataLayout;
pub use layout::class::filter_entries;
#[cfg(feature = "ops")]
#[doc(hidden)]
pub use ops::AnnotateQueries;
#[cfg(feature = "ops")]
#[doc(hidden)]
pub use ops::{endianness_at, register_endianness};
#[cfg(feature = "ops")]
pub use ops::{lookup_from, nearest_scope, register_scope, spec_of};
pub use units::{Endianness, TypeSize};

/// Makes the `#dlti` attributes known to a context. With the feature `ops`, the verifier then also
/// checks the specs of scopes.
pub fn register(ctx: &mut ir_attrs::Context) {
    #[cfg(feature = "ops")]
    ops::DIALECT.register(ctx);
    #[cfg(not(feature = "ops"))]
    attrs::register(ctx);
}

#[cfg(all(doctest, feature = "host-dialects"))]
#[doc = include_str!("../README.md")]
struct Readme;
