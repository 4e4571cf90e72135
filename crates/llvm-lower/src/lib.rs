//! From MLIR to LLVM IR text, with no LLVM linked.
//!
//! ```
//! let mut ctx = ir_attrs::Context::new();
//! ir_dialects::llvm::register(&mut ctx);
//! let source = "llvm.func @twice(%x: i32) -> i32 {
//!     %sum = llvm.add %x, %x overflow<nsw> : i32
//!     llvm.return %sum : i32
//! }";
//! let module = ir_ops::parse(&ctx, source, &Default::default())?;
//! assert!(llvm_lower::export(&module)?.contains("%2 = add nsw i32 %0, %0"));
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod export;
mod lower;

pub use export::{ExportOptions, export, export_with};
pub use lower::{
    ConvertScfToCf, ConvertToLlvm, Descriptor, LowerAffine, State, Target, call_external,
    index_value,
};
pub use {ir_attrs, ir_dialects, ir_ops, llvm_dl, memref_utils};
#[doc(no_inline)]
pub use {ir_ops::syntax::index_list::MixedIndex, memref_utils::index::IndexList};

/// Makes known to `ctx` the dialects that are lowered, `gpu` for its memory spaces, and `llvm`.
pub fn register(ctx: &mut ir_attrs::Context) {
    ir_ops::dialects::register_all(ctx);
    memref_utils::register(ctx);
    ir_dialects::complex::register(ctx);
    ir_dialects::gpu::register(ctx);
    ir_dialects::vector::register(ctx);
    ir_dialects::llvm::register(ctx);
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
