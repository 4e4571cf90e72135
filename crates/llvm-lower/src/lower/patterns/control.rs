//! Branches and assertions, and the structured ops that other patterns make.

use ir_attrs::{Result, Type};
use ir_dialects::llvm;
use ir_ops::def::OpDef;
use ir_ops::dialects::{affine, cf, scf, ub};
use ir_ops::{Conversion, InsertPoint, Matched, OpId, OpState};

use super::{Lowering, Patterns};
use crate::lower::structured::{is_structured, lower_affine, lower_scf, require_room};
use crate::lower::{State, types};

pub(super) fn add_structured(conversion: &mut Conversion<'_, State>) {
    conversion.add_for(affine::OPS, |cv, op| lower_affine(cv, op));
    conversion.add_for(scf::OPS, |cv, op| {
        if !is_structured(cv.op(op)) {
            return Ok(());
        }
        require_room(cv.op(op))?;
        let width = cv.state.target().index_width();
        lower_scf(cv, op, &[width], |inner| Ok(require_room(inner).is_ok()))
    });
}

pub(super) fn add(patterns: &mut Patterns<'_, '_>) {
    for (from, to) in [
        (cf::BranchOp::DEF, llvm::BrOp::DEF),
        (cf::CondBranchOp::DEF, llvm::CondBrOp::DEF),
        (cf::SwitchOp::DEF, llvm::SwitchOp::DEF),
        (ub::UnreachableOp::DEF, llvm::UnreachableOp::DEF),
    ] {
        patterns.add_for(&[from], move |l, op| branch(l, op, to));
    }
    patterns.add(assert);
}

/// Each of these has the parts and the properties of its counterpart.
fn branch(l: &mut Lowering<'_, '_, '_>, id: OpId, to: &OpDef) -> Result<()> {
    let (ctx, operands) = (l.ctx, l.operands(id)?);
    let (mut state, op) = (OpState::new(ctx, to.name), l.op(id));
    (state.operands, state.successors) = (operands.to_vec(), op.successors().to_vec());
    for entry in op.properties().entries(ctx) {
        state.set_property(entry.name, entry.value);
    }
    if let Some(cases) = cf::SwitchOp::cast(op).map(|op| op.case_values()).transpose()?.flatten() {
        let cases = l.elements_as(cases, l.value_type(operands[0]))?;
        state.set_raw(ctx, llvm::SwitchOp::CASE_VALUES, cases);
    }
    state.add_attributes(ctx, op.discardable_attributes());
    l.create(state).map(drop)
}

fn assert(l: &mut Lowering<'_, '_, '_>, op: Matched<cf::AssertOp>) -> Result<()> {
    let (ctx, view) = (l.ctx, op.view(l));
    let (condition, message) = (view.arg(), view.msg()?.as_bytes(ctx));
    let rest = l.split()?;
    let failure = l.block_before(rest, &[])?;
    l.branch(condition, [rest, failure], &[])?;
    l.set_insertion_point(InsertPoint::End(failure));
    if l.target().is_hosted() {
        let (message, all) = (l.string(message)?, l.zero(types::pointer(ctx, 0)?)?);
        l.call_c("puts", &[message], Type::I32)?;
        // `abort` drops what is buffered, the message included.
        l.call_c("fflush", &[all], Type::I32)?;
        l.call_variadic("abort", &[], None, None)?;
    } else {
        llvm::TrapOp::build(ctx).create(l)?;
    }
    llvm::UnreachableOp::build(ctx).create(l)?;
    l.resume(rest);
    Ok(())
}
