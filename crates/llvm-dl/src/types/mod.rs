//! The `!llvm` types: their syntax, and their layout by DLTI's rules.

mod array;
mod function;
mod member;
mod native;
mod plain;
mod pointer;
mod struct_layout;
mod structure;
mod target;

use dlti::LayoutType;
use ir_attrs::Context;

pub use array::ArrayType;
pub use function::FunctionType;
pub use native::{is_compatible_outer_type, is_compatible_type};
pub use plain::{LabelType, MetadataType, PpcFp128Type, TokenType, VoidType, X86AmxType};
pub(crate) use pointer::PointerEntry;
pub use pointer::PointerType;
pub use struct_layout::field_layouts;
pub use structure::StructType;
pub use target::TargetType;

pub(crate) fn register(ctx: &mut Context) {
    ctx.close_dialect_types("llvm");
    plain::register(ctx);
    ctx.register_type::<ArrayType>();
    ctx.register_type::<FunctionType>();
    ctx.register_type::<PointerType>();
    ctx.register_type::<StructType>();
    ctx.register_type::<TargetType>();
    ctx.register_interface::<ArrayType, dyn LayoutType>(|ty| ty);
    ctx.register_interface::<PointerType, dyn LayoutType>(|ty| ty);
    ctx.register_interface::<PpcFp128Type, dyn LayoutType>(|ty| ty);
    ctx.register_interface::<StructType, dyn LayoutType>(|ty| ty);
}
