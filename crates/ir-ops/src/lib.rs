//! MLIR's operations, regions and host dialects: built, parsed, verified and printed.
//!
//! ```
//! use ir_attrs::Context;
//! use ir_ops::{ParseOptions, PrintOptions, VerifyOptions};
//!
//! let mut ctx = Context::new();
//! ir_ops::dialects::register_all(&mut ctx);
//!
//! let source = r#"
//!     func.func @twice(%x: i32) -> i32 {
//!       %sum = "arith.addi"(%x, %x) : (i32, i32) -> i32
//!       "other.log"(%sum) {level = 2} : (i32) -> ()
//!       return %sum : i32
//!     }"#;
//! let module = ir_ops::parse(&ctx, source, &ParseOptions::default())?;
//! module.verify(&VerifyOptions::default())?;
//!
//! let add = module.root().walk().find(|op| op.name() == "arith.addi").unwrap();
//! assert_eq!(module.uses(add.result(0)).count(), 2);
//!
//! let printed = module.print(&PrintOptions::default())?;
//! assert!(printed.contains("%0 = arith.addi %arg0, %arg0 : i32"));
//! # Ok::<(), ir_attrs::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read, check and write text | [`parse`], [`Module::verify`], [`Module::print`], [`Module::write_to`] |
//! | look at the IR | [`Op`], [`Block`], [`Region`], [`Module::uses`], [`Op::lookup_symbol`], and the typed views in [`dialects`] |
//! | analyse it | [`Block::predecessors`], [`DominatorTree`], [`Dominance`], [`SymbolUses`] |
//! | point at a fault | [`Op::error`], [`Op::note`], [`ErrorExt`] |
//! | change it | [`OpState`], [`Rewriter`], [`Listener`], [`Pass`], [`Module::transaction`], and the `&mut` methods of [`Module`] |
//! | simplify or lower it | [`passes`], [`fold`], [`Patterns`], [`Conversion`] |
//! | follow branches, calls and memory accesses of any dialect | [`interfaces`] |
//! | define a dialect | [`def`], [`OpParser`], [`OpPrinter`], [`syntax`] |
//!
//! Types and attributes, and the [`Context`](ir_attrs::Context) that owns them, come from
//! [`ir_attrs`].
//!
//! # Unknown operations
//!
//! An op of a dialect that is not registered is read and printed in the generic syntax, and gets
//! the benefit of the doubt: it may be a terminator or a symbol table, and a region of it that has
//! one block may be a graph. Known ops inside it are still verified.
//!
//! So is an op that another release of MLIR wrote, with a name or a property that its registered
//! dialect lacks: see [`Op::is_unrecognized`]. Verifying gives one warning for each such name.

// Some helpers of the core serve only the dialects that are left out.
#![cfg_attr(not(feature = "all-dialects"), allow(dead_code, unused_imports))]

mod analysis;
pub mod def;
pub mod dialects;
pub mod interfaces;
mod ir;
#[doc(hidden)]
pub mod parallel;
pub mod passes;
mod rewrite;
pub mod syntax;
mod text;
mod verify;

pub use analysis::{Dominance, DominatorTree, SymbolUse, SymbolUses};
#[doc(hidden)]
pub use ir::assemble;
pub use ir::{
    Block, BlockId, BlockPoint, Edit, ErrorExt, InsertPoint, Loc, Mapping, Module, Op, OpId,
    OpState, Region, RegionId, Use, Value, ValueDef, Visibility,
};
#[doc(hidden)]
pub use ir::{OpShape, RowCheck};
pub use ir_attrs;
pub use rewrite::fold::{self, Constants, Folded};
pub use rewrite::{
    Conversion, Converter, Listener, Matched, Pass, PassRef, Patterns, Replacement, Rewriter,
    simplify_passed_values,
};
pub use text::{
    Argument, ArgumentSyntax, Namer, OpParser, OpPrinter, Operand, ParseOptions, PrintOptions,
    RegionStyle, parse,
};
pub use verify::{VerifyOptions, Warning};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
