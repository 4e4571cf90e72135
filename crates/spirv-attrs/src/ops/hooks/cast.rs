//! Conversions between numbers, between pointers, and from one to the other.

use ir_attrs::{Result, Type};
use ir_ops::Op;
use ir_ops::def::Hooks;

use super::shared::{expect_count, expect_type, kind_of, total_width};
use crate::enums::{AddressingModel, StorageClass};
use crate::ops::ModuleOp;
use crate::ops::constraints::is;
use crate::types::PointerType;

pub static HOOKS: &[Hooks] = checks! {
    BitcastOp => |op| verify_bitcast(op.op());
    ConvertFToSOp | ConvertFToUOp | ConvertSToFOp | ConvertUToFOp => |op| verify_kinds(op.op());
    FConvertOp | SConvertOp | UConvertOp => |op| verify_resize(op.op());
    ConvertPtrToUOp => |op| verify_address(op.op(), op.operand_type(0), op.result_types()[0]);
    ConvertUToPtrOp => |op| verify_address(op.op(), op.result_types()[0], op.operand_type(0));
    PtrCastToGenericOp => |op| verify_generic(op.op(), op.operand_type(0), op.result_types()[0]);
    GenericCastToPtrOp | GenericCastToPtrExplicitOp
        => |op| verify_generic(op.op(), op.result_types()[0], op.operand_type(0));
};

fn verify_bitcast(op: Op<'_>) -> Result<()> {
    let (ctx, from, to) = (op.context(), op.operand_type(0), op.result_types()[0]);
    ensure!(op, from != to, "must change the type");
    let agree = is::<PointerType>(ctx, from) == is::<PointerType>(ctx, to);
    ensure!(op, agree, "cannot cast between a pointer and another type");
    expect_count(op, "bits in its result", total_width(ctx, to), total_width(ctx, from))
}

fn verify_kinds(op: Op<'_>) -> Result<()> {
    let (from, to) = (op.operand_type(0), op.result_types()[0]);
    let agree = from.kind() == to.kind() || from.is_number() && to.is_number();
    ensure!(op, agree, "needs two scalars, two vectors or two cooperative matrices");
    Ok(())
}

fn verify_resize(op: Op<'_>) -> Result<()> {
    verify_kinds(op)?;
    let width = |ty: Type| ty.element_type_or_self(op.context()).bit_width();
    let differ = width(op.operand_type(0)) != width(op.result_types()[0]);
    ensure!(op, differ, "must change the width of the elements");
    Ok(())
}

fn verify_address(op: Op<'_>, pointer: Type, integer: Type) -> Result<()> {
    ensure!(op, integer.is_signless_integer(), "needs a signless integer as the address");
    let Some(module) = op.ancestors().find_map(ModuleOp::cast) else { return Ok(()) };
    let class = kind_of::<PointerType>(op, pointer)?.storage_class;
    let model = module.addressing_model()?;
    let is_physical = match model {
        AddressingModel::Logical => false,
        AddressingModel::PhysicalStorageBuffer64 => class == StorageClass::PhysicalStorageBuffer,
        AddressingModel::Physical32 | AddressingModel::Physical64 => true,
    };
    ensure!(op, is_physical, "needs a physical pointer, but {class} has none under {model}");
    Ok(())
}

fn verify_generic(op: Op<'_>, specific: Type, generic: Type) -> Result<()> {
    use StorageClass::{CrossWorkgroup, Function, Generic, Workgroup};
    let specific = kind_of::<PointerType>(op, specific)?;
    let generic = kind_of::<PointerType>(op, generic)?;
    ensure!(
        op,
        matches!(specific.storage_class, Workgroup | CrossWorkgroup | Function)
            && generic.storage_class == Generic,
        "casts only between Generic and one of Workgroup, CrossWorkgroup and Function"
    );
    expect_type(op, "the generic pointee", generic.pointee, specific.pointee)
}
