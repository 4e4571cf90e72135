//! The types that ops take, and the rules between them that the rows name.

use ir_attrs::{Context, DialectType, Entity, FloatFormat, Result, Type, TypeKind, VectorType};
use ir_ops::Op;
use ir_ops::def::{AttrConstraint, AttrForm, TypeConstraint};
use llvm_dl::{
    ArrayType, FunctionType, PointerType, PpcFp128Type, StructType, TargetType, TokenType,
    VoidType, is_compatible_outer_type, is_compatible_type,
};

use super::IntegerOverflowFlags;

macro_rules! constraints {
    ($($name:ident = $description:literal, |$ctx:pat_param, $ty:ident| $test:expr;)*) => {$(
        pub(super) const $name: TypeConstraint = TypeConstraint::new($description, |$ctx, $ty| $test);
    )*};
}

constraints! {
    LLVM_TYPE = "a type that LLVM has", |ctx, ty| is_compatible_outer_type(ctx, ty);
    VALUE = "a type that LLVM has, but for `void` and functions", |ctx, ty| is_value(ctx, ty);
    LOADABLE = "a type that LLVM can keep in memory", |ctx, ty| is_loadable(ctx, ty);
    AGGREGATE = "a struct or an array of types that LLVM has",
        |ctx, ty| is_aggregate(ctx, ty) && is_compatible_type(ctx, ty);
    NON_AGGREGATE = "a type that LLVM has, but for structs and arrays",
        |ctx, ty| is_compatible_outer_type(ctx, ty) && !is_aggregate(ctx, ty);
    UPDATABLE = "a number, a pointer or a vector of fixed size that LLVM has", |ctx, ty| {
        !is_scalable(ctx, ty) && (INTEGERS_OR_POINTERS.accepts(ctx, ty) || FLOATS.accepts(ctx, ty))
    };
    FLOAT = "a float that LLVM has", |ctx, ty| is_float(ctx, ty);
    VECTOR = "a vector that LLVM has", |ctx, ty| vector(ctx, ty).is_some();

    ANY_INTEGERS = "an integer, or a vector of rank 1 of signless ones",
        |ctx, ty| scalar(ctx, ty).kind() == TypeKind::Integer;
    INTEGERS = "a signless integer, or a vector of rank 1 of them",
        |ctx, ty| ty.is_signless_integer() || scalar(ctx, ty).is_signless_integer();
    BOOLEANS = "`i1`, or a vector of rank 1 of it", |ctx, ty| scalar(ctx, ty) == Type::I1;
    FLOATS = "a float that LLVM has, or a vector of rank 1 of them",
        |ctx, ty| is_float(ctx, scalar(ctx, ty));
    POINTERS = "a pointer, or a vector of rank 1 of them",
        |ctx, ty| is::<PointerType>(ctx, scalar(ctx, ty));
    INTEGERS_OR_POINTERS = "a signless integer or a pointer, or a vector of rank 1 of them",
        |ctx, ty| INTEGERS.accepts(ctx, ty) || POINTERS.accepts(ctx, ty);

    INTEGER_VECTOR = "a vector of rank 1 of signless integers",
        |ctx, ty| ty.kind() == TypeKind::Vector && INTEGERS.accepts(ctx, ty);
    BOOLEAN_VECTOR = "a vector of rank 1 of `i1`",
        |ctx, ty| ty.kind() == TypeKind::Vector && BOOLEANS.accepts(ctx, ty);
    FLOAT_VECTOR = "a vector of rank 1 of floats that LLVM has",
        |ctx, ty| ty.kind() == TypeKind::Vector && FLOATS.accepts(ctx, ty);
    POINTER_VECTOR = "a vector of rank 1 of pointers",
        |ctx, ty| ty.kind() == TypeKind::Vector && POINTERS.accepts(ctx, ty);
}

pub(super) const TOKEN: TypeConstraint =
    TypeConstraint::new("`!llvm.token`", is::<TokenType>).built_as("!llvm.token");
pub(super) const DEFAULT_POINTER: TypeConstraint =
    TypeConstraint::new("`!llvm.ptr`", |ctx, ty| ty.downcast(ctx) == Some(&PointerType::default()))
        .built_as("!llvm.ptr");
pub(super) const OVERFLOW_FLAGS: AttrConstraint =
    AttrConstraint::of("a value of `IntegerOverflowFlags`", ir_ops::def::Predicate::TRUE)
        .with_form(AttrForm::Named("overflow", &IntegerOverflowFlags::CONSTRAINT))
        .native();

pub(super) fn is<T: DialectType>(ctx: &Context, ty: Type) -> bool {
    ty.downcast::<T>(ctx).is_some()
}

pub(super) fn is_float(ctx: &Context, ty: Type) -> bool {
    use FloatFormat::{BF16, F16, F32, F64, F80, F128};
    matches!(ty.as_float(), Some(BF16 | F16 | F32 | F64 | F80 | F128))
        || is::<PpcFp128Type>(ctx, ty)
}

pub(super) fn is_scalable(ctx: &Context, ty: Type) -> bool {
    ty.as_vector(ctx).is_some_and(VectorType::is_scalable)
}

fn is_aggregate(ctx: &Context, ty: Type) -> bool {
    is::<StructType>(ctx, ty) || is::<ArrayType>(ctx, ty)
}

fn is_value(ctx: &Context, ty: Type) -> bool {
    is_compatible_outer_type(ctx, ty) && !is::<VoidType>(ctx, ty) && !is::<FunctionType>(ctx, ty)
}

fn is_loadable(ctx: &Context, ty: Type) -> bool {
    let is_opaque_struct = ty.downcast::<StructType>(ctx).is_some_and(|it| it.fields().is_none());
    is_value(ctx, ty) && !is_opaque_struct && !is_only_in_registers(ctx, ty)
}

/// The name, if `ty` is an `!llvm.target`.
fn target_name(ctx: &Context, ty: Type) -> Option<&[u8]> {
    ty.downcast::<TargetType>(ctx).map(|target| target.name().as_bytes(ctx))
}

/// Whether it is a target's type that cannot be loaded, stored or allocated.
pub(super) fn is_only_in_registers(ctx: &Context, ty: Type) -> bool {
    target_name(ctx, ty)
        .is_some_and(|name| !name.starts_with(b"spirv.") && name != b"aarch64.svcount")
}

/// Whether it is a target's type that has no zero, and so cannot be that of a global.
pub(super) fn lacks_zero(ctx: &Context, ty: Type) -> bool {
    target_name(ctx, ty).is_some_and(|name| !name.starts_with(b"spirv."))
}

/// `ty` as a vector, if LLVM has it.
pub(super) fn vector(ctx: &Context, ty: Type) -> Option<&VectorType> {
    let vector = ty.as_vector(ctx)?;
    let element = vector.element_type();
    let is_lane = match element.kind() {
        TypeKind::Integer | TypeKind::Float => is_compatible_type(ctx, element),
        _ if is::<PointerType>(ctx, element) => true,
        _ => Entity::from(element).is_of_kind(ctx, "ptr.ptr") && is_compatible_type(ctx, element),
    };
    Some(vector).filter(|vector| is_lane && vector.shape().len() == 1)
}

/// The element type of a vector that LLVM has, and otherwise the type itself.
#[inline]
pub(super) fn scalar(ctx: &Context, ty: Type) -> Type {
    vector(ctx, ty).map_or(ty, VectorType::element_type)
}

/// How many elements a vector of rank 1 has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lanes {
    count: i64,
    is_scalable: bool,
}

pub(super) fn lanes(ctx: &Context, ty: Type) -> Option<Lanes> {
    let vector = ty.as_vector(ctx)?;
    Some(Lanes { count: vector.shape().first()?.get()?, is_scalable: vector.is_scalable() })
}

pub(super) fn paired_with_bool(ctx: &Context, ty: Type) -> Option<Type> {
    ctx.intern_type(StructType::literal(&[ty, Type::I1])).ok()
}

pub(super) fn vectors_are_small(op: Op<'_>) -> Result<()> {
    const MOST_BITS: i64 = 1 << 17;
    let ctx = op.context();
    for ty in op.operand_types().chain(op.result_types().iter().copied()) {
        let width = scalar(ctx, ty).bit_width().unwrap_or(0);
        if lanes(ctx, ty).is_some_and(|lanes| lanes.count.saturating_mul(width.into()) > MOST_BITS)
        {
            return Err(
                op.type_error([ty], format_args!("has a vector of more than {MOST_BITS} bits"))
            );
        }
    }
    Ok(())
}

pub(super) fn extracted_part_fits(op: Op<'_>) -> Result<()> {
    part_fits(op, op.result_types()[0])
}

pub(super) fn inserted_part_fits(op: Op<'_>) -> Result<()> {
    part_fits(op, op.operand_type(1))
}

fn part_fits(op: Op<'_>, part: Type) -> Result<()> {
    let (ctx, whole) = (op.context(), op.operand_type(0));
    if is_scalable(ctx, part) && !is_scalable(ctx, whole) {
        return Err(op.type_error([part, whole], "has a scalable part of a vector of fixed size"));
    }
    Ok(())
}

pub(super) fn doubles_its_vector(op: Op<'_>) -> Result<()> {
    let (ctx, half, whole) = (op.context(), op.operand_type(0), op.result_types()[0]);
    let doubled = lanes(ctx, half).map(|it| Lanes { count: it.count.saturating_mul(2), ..it });
    if lanes(ctx, whole) != doubled || scalar(ctx, whole) != scalar(ctx, half) {
        return Err(
            op.type_error([whole, half], "needs a result like its operands, but twice as long")
        );
    }
    Ok(())
}
