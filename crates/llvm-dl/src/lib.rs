//! LLVM's datalayout strings: what they say, what they make of a type, and their form in MLIR.
//!
//! ```
//! let target = llvm_dl::DataLayout::for_target("i686-unknown-linux-gnu")?;
//! // struct { char tag; double value; void *next; }
//! let node = target.structure(&[target.integer(8), target.float(64), target.pointer(0)])?;
//! assert_eq!(node.offsets(), [0, 4, 12]);
//! assert_eq!(node.layout().alloc_size(), 16);
//! # Ok::<(), ir_attrs::Error>(())
//! ```
//!
//! That needs no context and no module. With a context, [`register`] adds the `!llvm` types, which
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

extern crate alloc;

mod convert;
mod datalayout;
mod dialect;
mod rules;
mod target;
mod types;

pub use convert::{export, export_op, import, import_module};
pub use datalayout::error::ParseError;
pub use datalayout::parts::{AddressSpace, Align, FunctionPointerAlign, Mangling, PointerSpec};
pub use datalayout::{DataLayout, Difference, Explanation};
pub use dialect::register;
pub use rules::{FieldLayout, StructLayout, TypeLayout};
pub use target::{Arch, Environment, ObjectFormat, Os, Target, Triple, Vendor, Version, targets};
pub use types::{
    ArrayType, FunctionType, LabelType, MetadataType, PointerType, PpcFp128Type, StructType,
    TargetType, TokenType, VoidType, X86AmxType, field_layouts,
};
pub use {dlti, ir_attrs, ir_ops};
