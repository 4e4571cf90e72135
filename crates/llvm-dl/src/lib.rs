//! LLVM's datalayout strings: what they say, what they make of a type, and their form in MLIR.
//!
//! ```
//! let target = llvm_dl::DataLayout::for_target("i686-unknown-linux-gnu")?;
//! // struct { char tag; double value; void *next; }
//! let node = target.structure(&[target.integer(8), target.float(64), target.pointer(0)])?;
//! assert_eq!(node.offsets(), [0, 4, 12]);
//! assert_eq!(node.layout().alloc_size(), 16);
//! # Ok::<(), llvm_dl::Error>(())
//! ```
//!
//! That needs no context and no module, and with `default-features = false` neither `std` nor any
//! other crate of Ashlar. The feature `attrs` adds what takes a context, `ops` what takes a module,
//! and `host-dialects`, the default, the dialects of the re-exported `ir-ops`.
//!
//! With a context, [`register`] adds the `!llvm` types, which
//! can be asked about by LLVM's rules or, after [`import`], by DLTI's:
//!
//! ```
//! use dlti::LayoutSpec;
//!
//! let mut ctx = ir_attrs::Context::new();
//! llvm_dl::register(&mut ctx);
//! let target = llvm_dl::DataLayout::parse("e-p5:32:32-A5")?;
//! let pair = ctx.parse_type("!llvm.struct<(i8, ptr<5>)>")?;
//! assert_eq!(target.layout_of(&ctx, pair)?.alloc_size(), 8);
//!
//! let spec = llvm_dl::import(&ctx, &target)?.downcast::<LayoutSpec>(&ctx).unwrap();
//! assert_eq!(dlti::DataLayout::from_spec(&ctx, spec)?.size(pair)?, 8);
//! assert_eq!(llvm_dl::export(&ctx, spec)?, target);
//! # Ok::<(), ir_attrs::Error>(())
//! ```

#![cfg_attr(not(feature = "attrs"), no_std)]

extern crate alloc;

mod base;
#[cfg(feature = "attrs")]
mod convert;
mod datalayout;
#[cfg(feature = "attrs")]
mod dialect;
#[cfg(feature = "ops")]
mod ops;
mod rules;
mod target;
#[cfg(feature = "attrs")]
mod types;

pub use base::{Endianness, Error, ErrorKind, TypeSize};
#[cfg(feature = "attrs")]
pub use convert::{export, import};
pub use datalayout::error::ParseError;
pub use datalayout::parts::{AddressSpace, Align, FunctionPointerAlign, Mangling, PointerSpec};
pub use datalayout::{DataLayout, Difference, Explanation};
#[cfg(feature = "attrs")]
pub use dialect::register;
#[cfg(feature = "ops")]
pub use ir_ops;
#[cfg(feature = "ops")]
pub use ops::{export_op, import_module};
pub use rules::{FieldLayout, StructLayout, TypeLayout};
pub use target::{Arch, Environment, ObjectFormat, Os, Target, Triple, Vendor, Version, targets};
#[cfg(feature = "attrs")]
pub use types::{
    ArrayType, FunctionType, LabelType, MetadataType, PointerType, PpcFp128Type, StructType,
    TargetType, TokenType, VoidType, X86AmxType, field_layouts, is_compatible_outer_type,
    is_compatible_type,
};
#[cfg(feature = "attrs")]
pub use {dlti, ir_attrs};

#[cfg(all(doctest, feature = "host-dialects"))]
#[doc = include_str!("../README.md")]
struct Readme;
