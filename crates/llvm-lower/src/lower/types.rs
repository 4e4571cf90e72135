//! The LLVM type of each builtin type.

use ir_attrs::{
    Attr, Context, Dim, Error, FloatFormat, MemRefType, Result, Signedness, Type, TypeView,
    VectorType,
};
use ir_dialects::gpu;
use ir_ops::Converter;
use llvm_dl::{AddressSpace, ArrayType, PointerType, StructType};

use super::{State, Target};

/// Shuffles spell out each lane, so a short text could otherwise ask for gigabytes.
const MAX_LANES: i64 = 1 << 20;

/// The rule that is asked last.
pub(super) fn convert(cv: &mut Converter<'_, '_, State>, ty: Type) -> Result<Option<Type>> {
    cv.state.floats.extend(ty.as_float().filter(|_| !is_small_float(ty)).map(|_| ty));
    let (ctx, target) = (cv.context(), cv.state.target());
    let unfit = |reason: &str| Error::invalid(format!("{} {reason}", ty.display(ctx).brief()));
    Ok(Some(match (ty.view(ctx), ty.bit_width()) {
        _ if ty == Type::INDEX => target.index_type(),
        (_, Some(width @ 1..)) if ty.as_integer().is_some() || is_small_float(ty) => {
            Type::integer(width, Signedness::Signless)?
        }
        (_, Some(1..)) if ty.as_float() != Some(FloatFormat::TF32) => ty,
        (TypeView::Function(_), _) => target.function_pointer(ctx)?,
        (TypeView::Complex(part), _) => {
            ctx.intern_type(StructType::literal(&[cv.convert_type(part)?; 2]))?
        }
        (TypeView::Vector(vector), _) => {
            if vector.scalable_dims().iter().rev().skip(1).any(|&is_scalable| is_scalable) {
                return Err(unfit("is scalable in a dimension that is not its last"));
            } else if lanes(vector) > MAX_LANES {
                return Err(unfit(&format!("has more than {MAX_LANES} lanes")));
            }
            let (element, lanes) = (cv.convert_type(vector.element_type())?, lanes(vector));
            let row =
                ctx.scalable_vector_type(&[lanes.into()], &[vector.is_scalable()], element)?;
            arrays(ctx, vector.shape().split_last().map_or(&[], |(_, outer)| outer), row)?
        }
        (TypeView::MemRef(memref), _) => {
            if memref.shape().is_some() && memref.strides_and_offset(ctx).is_err() {
                return Err(unfit("has a layout that is not strided"));
            }
            descriptor(ctx, target, memref)?
        }
        (_, None) if llvm_dl::is_compatible_type(ctx, ty) => ty,
        _ => return Err(unfit("has no counterpart in LLVM")),
    }))
}

/// A float of a byte or less, which LLVM holds as an integer.
pub(super) fn is_small_float(ty: Type) -> bool {
    ty.as_float().is_some_and(|format| format.width() <= 8)
}

/// The length of the last dimension, before scaling.
pub(super) fn lanes(vector: &VectorType) -> i64 {
    vector.shape().last().map_or(1, |size| size.to_raw())
}

pub(super) fn pointer(ctx: &Context, space: impl Into<AddressSpace>) -> Result<Type> {
    ctx.intern_type(PointerType::new(space))
}

/// Arrays within arrays, for a static shape.
pub(super) fn arrays(ctx: &Context, shape: &[Dim], element: Type) -> Result<Type> {
    let wrap =
        |inner, size: &Dim| ctx.intern_type(ArrayType::new(inner, size.to_raw().unsigned_abs()));
    shape.iter().rev().try_fold(element, wrap)
}

pub(super) fn address_space(
    ctx: &Context,
    target: &Target,
    memref: &MemRefType,
) -> Result<AddressSpace> {
    let number = |space: Attr| {
        if let Some(&named) = space.downcast::<gpu::AddressSpace>(ctx) {
            return target.gpu_space(named).ok_or_else(|| {
                let space = space.display(ctx);
                Error::invalid(format!("{space} has a number only on `amdgcn` and `nvptx` targets"))
            });
        }
        let number = space.as_u64(ctx).filter(|&number| number < 1 << 24).ok_or_else(|| {
            let space = space.display(ctx).brief();
            Error::invalid(format!(
                "the memory space {space} is not the number of an address space"
            ))
        })?;
        Ok(AddressSpace::new(number as u32))
    };
    memref.memory_space().map_or(Ok(AddressSpace::default()), number)
}

fn descriptor(ctx: &Context, target: &Target, memref: &MemRefType) -> Result<Type> {
    let (data, index) = (pointer(ctx, address_space(ctx, target, memref)?)?, target.index_type());
    let fields = match memref.shape().map(<[_]>::len) {
        None => vec![index, pointer(ctx, 0)?],
        Some(0) => vec![data, data, index],
        Some(rank) => {
            let list = ctx.intern_type(ArrayType::new(index, rank as u64))?;
            vec![data, data, index, list, list]
        }
    };
    ctx.intern_type(StructType::literal(&fields))
}

/// The type in which an element of the LLVM type `element` is loaded and stored. One that is
/// narrower than a byte has a byte to itself, and LLVM would leave the rest of that undefined.
pub(super) fn storage(element: Type) -> Type {
    if element.bit_width().is_some_and(|width| width < 8) { Type::I8 } else { element }
}
