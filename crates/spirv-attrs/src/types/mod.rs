//! The types of the SPIR-V dialect, and what SPIR-V makes of builtin ones.
//!
//! Build one with [`Context::intern_type`], and read one with [`Type::downcast`].
//!
//! ```
//! use ir_attrs::{Context, Type};
//! use spirv_attrs::enums::StorageClass;
//! use spirv_attrs::types::PointerType;
//!
//! let ctx = Context::new();
//! let pointer = PointerType { pointee: Type::F32, storage_class: StorageClass::Function };
//! let ty = ctx.intern_type(pointer)?;
//! assert_eq!(ty.display(&ctx).to_string(), "!spirv.ptr<f32, Function>");
//! assert_eq!(ty.downcast(&ctx), Some(&pointer));
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod arrays;
mod classes;
mod generic;
mod images;
mod matrices;
mod pointer;
mod structs;

use ir_attrs::{Context, Error, ParamKind, ParamValue, Parser, Quoting, Result, Type};
use ir_ops::def::Enum;

pub use arrays::{ArrayType, RuntimeArrayType, TensorArmType};
pub use classes::{is_composite, is_scalar, is_spirv_type, member_count, member_type};
pub use generic::GenericType;
pub use images::{ImageType, SampledImageType};
pub use matrices::{CooperativeMatrixType, MatrixType};
pub use pointer::PointerType;
pub use structs::{Decorated, StructBody, StructMember, StructType};

pub(crate) fn register(ctx: &mut Context) {
    ctx.register_type::<ArrayType>();
    ctx.register_type::<RuntimeArrayType>();
    ctx.register_type::<TensorArmType>();
    ctx.register_type::<GenericType>();
    ctx.register_type::<ImageType>();
    ctx.register_type::<SampledImageType>();
    ctx.register_type::<CooperativeMatrixType>();
    ctx.register_type::<MatrixType>();
    ctx.register_type::<PointerType>();
    ctx.register_type::<StructType>();
}

/// Reads one case of an enum as a bare word.
pub(crate) fn parse_case<E: Enum>(p: &mut Parser<'_>) -> Result<E> {
    let bits = E::DEF.enumeration().parse(p, Quoting::Never)?;
    let case = u32::try_from(bits).ok().and_then(E::from_bits);
    case.ok_or_else(|| p.error(format!("{bits} is no `{}`", E::DEF.name())))
}

/// Reads a 32-bit number. As in MLIR, a negative one stands for its bit pattern.
pub(crate) fn parse_word(p: &mut Parser<'_>) -> Result<u32> {
    match p.peek() {
        b'-' => p.integer::<i32>().map(i32::cast_unsigned),
        // MLIR takes these as one-bit integers, and extends the sign.
        b't' if p.eat_keyword("true") => Ok(u32::MAX),
        b'f' if p.eat_keyword("false") => Ok(0),
        _ => p.integer(),
    }
}

/// A `u32` that is written `4 x`, and may be read from `4x`.
const COUNT: ParamKind = ParamKind::Custom {
    parse: |p| parse_count(p).map(|count| count.to_param()),
    print: |p, count| _ = p.integer(count.as_integer::<u32>().unwrap_or_default()).text(" x"),
};

/// Reads a static size and its `x`.
fn parse_count(p: &mut Parser<'_>) -> Result<u32> {
    let start = p.offset();
    let size = p.optional_size()?.ok_or_else(|| p.expected("a size"))?;
    let count = size.get().and_then(|size| u32::try_from(size).ok());
    let count =
        count.ok_or_else(|| p.error_at(start, "the size must be static and fit 32 bits"))?;
    p.expect("x").map(|()| count)
}

/// Checks a type that a SPIR-V type other than a struct is built from.
fn check_element(ctx: &Context, ty: Type) -> Result<()> {
    let allowed = match (ty.as_integer(), ty.as_vector(ctx)) {
        (Some(_), _) => is_scalar(ty),
        (_, Some(vector)) => matches!(vector.shape(), [size] if size.to_raw() <= 4),
        _ => ty.as_float().is_some() || classes::is_dialect_type(ctx, ty),
    };
    if allowed {
        return Ok(());
    }
    let ty = ty.display(ctx).brief();
    Err(Error::invalid(format!("a SPIR-V type cannot be built from {ty}")))
}
