//! Arithmetic, logic and the GL functions, where their rows are not enough.

use ir_attrs::{Result, Type, TypeKind};
use ir_ops::def::Hooks;
use ir_ops::{Op, OpParser, OpPrinter, OpState, Operand};
use smallvec::SmallVec;

use super::shared::{expect_count, expect_type, kind_of, total_width};
use crate::enums::PackedVectorFormat;
use crate::ops::constraints::component_count;
use crate::ops::{
    GLFClampOp, GLFmaOp, GLSClampOp, GLUClampOp, IAddCarryOp, ISubBorrowOp, SMulExtendedOp,
    UMulExtendedOp,
};
use crate::types::StructType;

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    GLFClampOp | GLSClampOp | GLUClampOp | GLFmaOp { parse: parse_ternary, print: print_ternary }
    IAddCarryOp | ISubBorrowOp | SMulExtendedOp | UMulExtendedOp {
        parse: parse_extended, print: print_extended, verify: verify_extended
    }
};

pub static CHECKS: &[Hooks] = checks! {
    SDotOp | UDotOp | SUDotOp | SDotAccSatOp | UDotAccSatOp | SUDotAccSatOp
        => |op| verify_dot(op.op(), op.format()?);
    ShiftLeftLogicalOp | ShiftRightLogicalOp | ShiftRightArithmeticOp
        => |op| expect_type(op.op(), "its result", op.result_types()[0], op.operand_type(0));
    GLFrexpStructOp => |op| verify_frexp(op.op());
    GLLdexpOp => |op| verify_same_shape(op.op(), "its exponent", op.operand_type(1));
    SelectOp => |op| verify_select(op.op());
    VectorTimesScalarOp => |op| verify_scaling(op.op());
};

type Operands = SmallVec<[Operand; 3]>;

/// Reads `%a, %b, %c : type` or, for mixed types, `(%a, %b, %c) : (types) -> type`.
fn parse_ternary(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (mut operands, is_mixed) = (Operands::new(), p.peek() == b'(');
    match is_mixed {
        true => p.delimited_operands("(", ")", &mut operands)?,
        false => p.operand_list(&mut operands)?,
    }
    p.attr_dict(state)?;
    p.expect(":")?;
    if is_mixed {
        let mut inputs = SmallVec::<[Type; 3]>::new();
        p.function_type(&mut inputs, &mut state.result_types)?;
        return p.resolve_all(&operands, &inputs, &mut state.operands);
    }
    let ty = p.ty()?;
    state.result_types.push(ty);
    p.resolve_each(&operands, ty, &mut state.operands)
}

fn print_ternary(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let result = op.result_types()[0];
    let is_mixed = op.operand_types().any(|ty| ty != result);
    p.text(if is_mixed { "(" } else { " " });
    p.operands(op.operands());
    p.text(if is_mixed { ")" } else { "" });
    p.discardable_attr_dict(op);
    p.text(" : ");
    match is_mixed {
        true => p.functional_type(op.operand_types(), [result]),
        false => _ = p.ty(result),
    }
    Ok(())
}

fn parse_extended(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let mut operands = Operands::new();
    p.attr_dict(state)?;
    p.operand_list(&mut operands)?;
    let result = p.colon_type()?;
    let Some([half, _]) = result.downcast(p.context()).map(StructType::members) else {
        return Err(p.op_error("needs a struct of two members as its result"));
    };
    state.result_types.push(result);
    p.resolve_each(&operands, half.ty, &mut state.operands)
}

fn print_extended(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    p.text(" ");
    p.discardable_attr_dict(op);
    p.operands(op.operands());
    p.text(" : ").ty(op.result_types()[0]);
    Ok(())
}

/// The two members of the op's result.
fn result_pair(op: Op<'_>) -> Result<[Type; 2]> {
    match kind_of::<StructType>(op, op.result_types()[0])?.members() {
        [first, second] => Ok([first.ty, second.ty]),
        _ => Err(op.error("needs a struct of two members as its result")),
    }
}

fn verify_extended(op: Op<'_>) -> Result<()> {
    let [low, high] = result_pair(op)?;
    expect_type(op, "both members of its result", high, low)?;
    op.operand_types().try_for_each(|ty| expect_type(op, "its operands", ty, low))
}

fn verify_frexp(op: Op<'_>) -> Result<()> {
    let [significand, exponent] = result_pair(op)?;
    expect_type(op, "the first member of its result", significand, op.operand_type(0))?;
    let scalar = exponent.as_vector(op.context()).map_or(exponent, |vector| vector.element_type());
    let is_int32 = scalar.as_integer().is_some_and(|integer| integer.width() == 32);
    ensure!(op, is_int32, "needs 32-bit integers in the second member of its result");
    verify_same_shape(op, "its exponent", exponent)
}

/// Checks that `ty` has as many components as the first operand.
fn verify_same_shape(op: Op<'_>, what: &str, ty: Type) -> Result<()> {
    let [found, wanted] = [ty, op.operand_type(0)].map(|ty| component_count(op.context(), ty));
    ensure!(op, found == wanted, "needs {wanted} components in {what}, but has {found}");
    Ok(())
}

fn verify_select(op: Op<'_>) -> Result<()> {
    if op.operand_type(0).kind() != TypeKind::Vector {
        return Ok(());
    }
    verify_same_shape(op, "its result", op.result_types()[0])
}

fn verify_scaling(op: Op<'_>) -> Result<()> {
    let result = op.result_types()[0];
    expect_type(op, "its vector", op.operand_type(0), result)?;
    expect_type(op, "its scalar", op.operand_type(1), result.element_type_or_self(op.context()))
}

fn verify_dot(op: Op<'_>, format: Option<PackedVectorFormat>) -> Result<()> {
    let (ctx, factor) = (op.context(), op.operand_type(0));
    match (factor.as_integer(), format) {
        (Some(packed), Some(PackedVectorFormat::PackedVectorFormat4x8Bit)) => {
            expect_count(op, "bits in a packed vector", packed.width(), 32u32)?;
        }
        (Some(_), None) => return Err(op.error("needs a packed format for scalar operands")),
        (None, Some(_)) => return Err(op.error("takes no packed format for vector operands")),
        (None, None) => {}
    }
    let (needed, width) = (total_width(ctx, factor), total_width(ctx, op.result_types()[0]));
    ensure!(op, width >= needed, "needs a result of at least {needed} bits, but has {width}");
    Ok(())
}
