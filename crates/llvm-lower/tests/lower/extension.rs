//! Patterns of a user's own.

use ir_attrs::Result;
use ir_ops::dialects::{arith, scf};
use ir_ops::{Converter, InsertPoint, OpId};
use llvm_lower::{ConvertToLlvm, Descriptor, State, call_external};
use memref_utils::ops::{AllocaOp, StoreOp};

use crate::after;

/// Makes ops that are lowered in turn, one of them at the very start of the function.
fn count_up(cv: &mut Converter<'_, '_, State>, op: OpId) -> Result<()> {
    let (ctx, count, ty) = (cv.context(), cv.op(op).operand(0), cv.op(op).result_types()[0]);
    let entry = cv.insertion_block()?.region().unwrap().entry().unwrap().id();
    cv.set_insertion_point(InsertPoint::Start(entry));
    let buffer = AllocaOp::build(ctx, &[], &[]).result_types(&[ty]).value(cv)?;
    cv.set_insertion_point(InsertPoint::Before(op));
    let (zero, one) = (arith::constant_index(cv, 0)?, arith::constant_index(cv, 1)?);
    scf::ForOp::build(ctx, zero, count, one, &[]).create_with(cv, |at, _, arguments| {
        StoreOp::build(ctx, arguments[0], buffer, arguments).create(at).map(drop)
    })?;
    cv.replace_op(op, buffer)
}

fn reverse(cv: &mut Converter<'_, '_, State>, op: OpId) -> Result<()> {
    let (source, ty) = (cv.op(op).operand(0), cv.op(op).result_types()[0]);
    let strides = [(-1).into()].into_iter().collect();
    let reversed = Descriptor { offset: 7.into(), strides, ..Descriptor::of(cv, source)? };
    let reversed = reversed.into_value(cv, ty)?;
    cv.replace_op(op, reversed)
}

fn send(cv: &mut Converter<'_, '_, State>, op: OpId) -> Result<()> {
    let (memref, index) = (cv.op(op).operand(0), cv.op(op).operand(1));
    let address = Descriptor::address(cv, memref, &[index])?;
    call_external(cv, "send", &[address], None)?;
    cv.erase_op(op)
}

#[test]
fn a_pattern_may_make_high_ops_or_work_on_descriptors() {
    let text = r#"func.func @f(%n: index) {
        %eight = arith.constant 8 : index
        %up = "toy.count_up"(%eight) : (index) -> memref<8xindex>
        %down = "toy.reverse"(%up) : (memref<8xindex>) -> memref<8xindex, strided<[?], offset: ?>>
        "toy.send"(%down, %n) : (memref<8xindex, strided<[?], offset: ?>>, index) -> ()
        "board.blink"() : () -> ()
        return
    }"#;
    let pass = ConvertToLlvm::new().keep_dialect("board").extend(|conversion| {
        conversion.add_for_any(|cv, op| match cv.op(op).name() {
            "toy.count_up" => count_up(cv, op),
            "toy.reverse" => reverse(cv, op),
            "toy.send" => send(cv, op),
            _ => Ok(()),
        });
    });
    insta::assert_snapshot!(after(&pass, text));
}
