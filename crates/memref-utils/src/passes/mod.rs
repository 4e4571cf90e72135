//! Passes over memrefs. Run one with [`Module::run_pass`](ir_ops::Module::run_pass), which leaves
//! the module as it was if the pass fails.
//!
//! ```
//! use ir_ops::VerifyOptions;
//! use memref_utils::passes::FoldAliasOps;
//!
//! let mut ctx = ir_attrs::Context::new();
//! memref_utils::register(&mut ctx);
//! let text = r#"
//!     %buffer, %i = "a.inputs"() : () -> (memref<16xf32>, index)
//!     %odd = memref.subview %buffer[1] [8] [2]
//!         : memref<16xf32> to memref<8xf32, strided<[2], offset: 1>>
//!     %x = memref.load %odd[%i] : memref<8xf32, strided<[2], offset: 1>>"#;
//! let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
//! module.run_pass(&FoldAliasOps, &VerifyOptions::default())?;
//!
//! let text = module.print(&Default::default())?;
//! assert!(text.contains("(s0 * 2 + 1)") && !text.contains("subview"));
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod access;
mod chains;
mod congruence;
mod dead_allocs;
mod flatten;
mod fold;
mod geometry;
mod narrow;
mod roles;
mod scope;
mod vectors;
mod work;

pub use dead_allocs::EraseDeadAllocs;
pub use flatten::Flatten;
pub use fold::FoldAliasOps;
pub use narrow::EmulateNarrowTypes;
