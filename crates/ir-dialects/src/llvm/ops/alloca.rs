//! `llvm.alloca`: `%count x i32 : (i64) -> !llvm.ptr`.

use ir_attrs::{Attr, Result, Type};
use ir_ops::interfaces::BuildInterface;
use ir_ops::{Op, OpId, OpParser, OpPrinter, OpState, Warning};
use llvm_dl::{AddressSpace, PointerType};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{dictionary, unfit};
use crate::llvm::AllocaOp;
use crate::llvm::constraints::is_only_in_registers;

pub(super) static BUILD: BuildInterface = BuildInterface::new().result_types(|op| {
    let space = op.parent().and_then(stack_space).unwrap_or_default();
    Some(vec![op.context().intern_type(PointerType::new(space)).ok()?])
});

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    state.set(ctx, AllocaOp::INALLOCA, p.eat_keyword("inalloca"))?;
    let count = p.operand()?;
    p.expect_keyword("x")?;
    state.set(ctx, AllocaOp::ELEM_TYPE, p.ty()?)?;
    let attributes = dictionary::read(p, state, &[])?;
    // An alignment of 0 stands for none.
    let alignment = attributes.get(ctx, AllocaOp::ALIGNMENT.as_str());
    if alignment.and_then(|it| it.as_i64(ctx)) == Some(0) {
        let others =
            attributes.entries(ctx).iter().filter(|it| it.name != AllocaOp::ALIGNMENT.name(ctx));
        state.add_attributes(ctx, ctx.dictionary(&Vec::from_iter(others.copied()))?);
    } else {
        state.add_attributes(ctx, attributes);
    }
    p.expect(":")?;
    let mut inputs = SmallVec::<[Type; 1]>::new();
    p.function_type(&mut inputs, &mut state.result_types)?;
    p.resolve_all(&[count], &inputs, &mut state.operands)
}

pub(super) fn print(p: &mut OpPrinter<'_>, op: AllocaOp<'_>) -> Result<()> {
    let slots = [AllocaOp::ELEM_TYPE.slot(), AllocaOp::INALLOCA.slot(), AllocaOp::ALIGNMENT.slot()];
    let hidden = if op.alignment()? == Some(0) { &slots[..] } else { &slots[..2] };
    p.text(if op.inalloca()? { " inalloca " } else { " " });
    p.operand(op.array_size());
    p.text(" x ").ty(op.elem_type()?);
    p.attr_dict(op.op(), op.elide(hidden));
    p.text(" : ");
    p.functional_type(op.operand_types(), op.result_types().iter().copied());
    Ok(())
}

pub(super) fn verify(op: AllocaOp<'_>) -> Result<()> {
    match op.elem_type()? {
        ty if is_only_in_registers(op.context(), ty) => Err(unfit(op.op(), "cannot allocate", ty)),
        _ => Ok(()),
    }
}

/// What [`stack_space`] gives for each scope.
#[derive(Default)]
struct StackSpaces(FxHashMap<OpId, Option<AddressSpace>>);

pub(super) fn warn(op: AllocaOp<'_>, warnings: &mut Vec<Warning>) {
    let Some(scope) = op.parent().and_then(dlti::nearest_scope) else { return };
    let wanted = op.module().with_verifier_notes(|known: &mut StackSpaces| {
        *known.0.entry(scope.id()).or_insert_with(|| stack_space(scope))
    });
    let found = op.result_types()[0].downcast(op.context()).map(PointerType::address_space);
    if let Some((found, wanted)) = found.zip(wanted).filter(|(found, wanted)| found != wanted) {
        let (found, wanted) = (found.get(), wanted.get());
        warnings.push(op.warning(format_args!(
            "allocates in address space {found}, but the data layout has the stack in {wanted}"
        )));
    }
}

/// The address space of the stack within `op`, unless nothing there states a layout.
fn stack_space(op: Op<'_>) -> Option<AddressSpace> {
    let mut around = std::iter::once(op).chain(op.ancestors());
    if around.clone().any(|op| dlti::spec_of(op).is_some()) {
        let space = dlti::DataLayout::for_op(op).ok()?.alloca_memory_space();
        let number = space.map_or(Some(0), |space: Attr| space.as_u64(op.context()))?;
        return u32::try_from(number).ok().map(AddressSpace::from);
    }
    let layout = around.find_map(|op| llvm_dl::export_op(op).transpose())?;
    Some(layout.ok()?.alloca_address_space())
}
