//! The `llvm` dialect: its ops, its intrinsics and its attributes, on the types of [`llvm_dl`].
//!
//! An attribute is a struct with a field for each parameter. One that holds another has an
//! [`AttrOf`](ir_attrs::AttrOf) or, where several kinds may stand, a handle such as [`DIType`].
//!
//! ```
//! use ir_dialects::llvm::{self, DINodeView, FuncOp, Linkage};
//!
//! let mut ctx = ir_attrs::Context::new();
//! llvm::register(&mut ctx);
//! let text = r#"
//!     #int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32>
//!     #next = #llvm.di_subprogram<name = "next", line = 3, type = <types = #int>>
//!     llvm.func internal @next() -> i32 {
//!       %0 = llvm.mlir.constant(4 : i32) : i32
//!       llvm.return %0 : i32
//!     } loc(fused<#next>["next.c":3:1])"#;
//! let module = ir_ops::parse(&ctx, text, &Default::default())?;
//! let function = module.root().walk().find_map(FuncOp::cast).unwrap();
//! assert_eq!(function.linkage()?, Linkage::Internal);
//!
//! let subprogram = function.subprogram().unwrap().get(&ctx);
//! let result = subprogram.ty.unwrap().get(&ctx).types[0];
//! assert!(matches!(result.view(&ctx), DINodeView::BasicType(int) if int.size_in_bits == 32));
//! # Ok::<(), ir_attrs::Error>(())
//! ```
//!
//! Attributes that print through an alias are [links](ir_attrs::DialectAttr::IS_LINK) of a chain.
//! Those of real C++ nest hundreds deep and share their parts, so walk them with a stack and a set.

mod attrs;
mod bytecode;
mod constraints;
mod generated;
mod ops;

pub use attrs::families::{DINode, DINodeView, DIScope, DIType, DIVariable, TBAANode};
pub use attrs::handles::{DistinctAttr, FloatAttr, FusedLocation, IntegerAttr, SymbolAttr};
pub use generated::{attrs::*, dwarf::*, enums::*, ops::*};
use ir_attrs::Context;
use ir_ops::def::DialectDef;
pub use llvm_dl;
pub use ops::{Bundle, Clause, GEPIndex};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("llvm", OPS)
    .hooks(ops::HOOKS)
    .directives(ops::DIRECTIVES)
    .verify_signature_attribute(ops::verify_signature_attribute)
    .setup(setup);

/// Makes the dialect known to `ctx`, with the `!llvm` types and `dlti`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    llvm_dl::register(ctx);
    register_attrs(ctx);
    bytecode::CODEC.register(ctx);
}
