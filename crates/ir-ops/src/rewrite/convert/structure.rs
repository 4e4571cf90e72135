//! The ops that only pass values along, and so take new types without a pattern.

use ir_attrs::{Result, Type, TypeKind};
use rustc_hash::FxHashSet;

use super::Converter;
use crate::def::Traits;
use crate::interfaces::{Branch, Call, Callable, RegionBranch};
use crate::{BlockId, Op, OpId, Value};

#[derive(Default)]
pub(super) struct Structure {
    /// Blocks that keep their arguments, as some branch to them could not follow.
    pinned: FxHashSet<BlockId>,
}

/// The position of each of `values`, which are a part of the operands of `op`.
fn positions<'m>(op: Op<'m>, values: &'m [Value]) -> impl Iterator<Item = usize> + 'm {
    values.iter().filter_map(move |value| op.operands().element_offset(value))
}

impl Structure {
    pub fn convert_successors<S>(&mut self, cv: &mut Converter<'_, '_, S>, op: OpId) -> Result<()> {
        for index in 0..cv.op(op).successors().len() {
            let block = cv.op(op).successors()[index];
            let mut changes = false;
            for argument in 0..cv.block(block).arguments().len() {
                let ty = cv.value_type(cv.block(block).arguments()[argument]);
                changes |= cv.convert_type(ty)? != ty;
            }
            if !changes || self.pinned.contains(&block) {
                continue;
            }
            if cv.block(block).uses().all(|branch| Branch::cast(cv.op(branch.op)).is_some()) {
                cv.convert_block(block)?;
            } else {
                self.pinned.insert(block);
            }
        }
        Ok(())
    }

    pub fn convert<S>(cv: &mut Converter<'_, '_, S>, id: OpId) -> Result<()> {
        let op = cv.op(id);
        if op.has_trait(Traits::TERMINATOR) {
            let wanted = passed_types(op);
            wanted.into_iter().try_for_each(|(index, ty)| retype_operand(cv, id, index, Some(ty)))
        } else if op.info().is_none_or(|info| !info.has_interfaces()) {
            Ok(())
        } else if let Some(function) = Callable::cast(op) {
            let Some(old) = function.signature().and(function.ty()) else { return Ok(()) };
            let entry = function.body().and_then(|body| body.entry()).map(|block| block.id());
            convert_function(cv, id, old, entry)
        } else if Call::cast(op).is_some() || is_function_constant(op) {
            let (operands, results) = (op.operands().len(), op.results().len());
            (0..operands).try_for_each(|index| retype_operand(cv, id, index, None))?;
            (0..results).rev().try_for_each(|index| cv.convert_in_place(cv.op(id).result(index)))
        } else if let Some(flows) = RegionBranch::cast(op).and_then(RegionBranch::flows) {
            let inputs = Vec::from_iter(flows.iter().flat_map(|flow| flow.inputs).copied());
            let operands = flows.iter().flat_map(|flow| {
                positions(flow.from, flow.operands).map(|index| (flow.from.id(), index))
            });
            let operands = Vec::from_iter(operands);
            inputs.into_iter().try_for_each(|input| cv.convert_in_place(input))?;
            operands.into_iter().try_for_each(|(op, index)| retype_operand(cv, op, index, None))
        } else {
            Ok(())
        }
    }
}

fn is_function_constant(op: Op<'_>) -> bool {
    op.has_trait(Traits::CONSTANT_LIKE)
        && matches!(op.result_types(), [ty] if ty.kind() == TypeKind::Function)
}

/// The operands of a branch or a return that lack the type which their target now takes.
fn passed_types(op: Op<'_>) -> Vec<(usize, Type)> {
    let mut wanted = Vec::new();
    if op.operands().is_empty() {
        return wanted;
    } else if let Some(branch) = Branch::cast(op) {
        for (target, passed) in branch.edges().unwrap_or_default() {
            let types = op.module().block(target).argument_types();
            // A branch may make the first arguments itself.
            let own = types.len().saturating_sub(passed.len());
            wanted.extend(positions(op, passed).zip(types.skip(own)));
        }
    } else if let Some(signature) =
        op.parent().and_then(Callable::cast).and_then(Callable::signature)
        && op.successors().is_empty()
        && signature.results().len() == op.operands().len()
    {
        wanted.extend(signature.results().iter().copied().enumerate());
    }
    wanted.retain(|&(index, ty)| op.operand_type(index) != ty);
    wanted
}

fn convert_function<S>(
    cv: &mut Converter<'_, '_, S>,
    op: OpId,
    old: Type,
    entry: Option<BlockId>,
) -> Result<()> {
    // Not as a whole, since a rule may turn a function's value into a pointer.
    let ctx = cv.context();
    let Some(signature) = old.as_function(ctx) else { return Ok(()) };
    let inputs = cv.convert_types(signature.inputs())?;
    let new = ctx.function_type(&inputs, &cv.convert_types(signature.results())?)?;
    if new == old {
        return Ok(());
    }
    if let Some(entry) = entry {
        let arguments = cv.block(entry).arguments().to_vec();
        let mut declared = arguments.into_iter().take(inputs.len()).rev();
        declared.try_for_each(|argument| cv.convert_in_place(argument))?;
    }
    Callable::set_type(cv, op, new)
}

/// Gives an operand the type `ty`, or else its converted one.
fn retype_operand<S>(
    cv: &mut Converter<'_, '_, S>,
    op: OpId,
    index: usize,
    ty: Option<Type>,
) -> Result<()> {
    let old = cv.op(op).operand(index);
    cv.move_before(op);
    let new = match ty {
        Some(ty) => cv.value_as(old, ty)?,
        None => cv.converted(old)?,
    };
    if new != old {
        cv.set_operand(op, index, new);
    }
    Ok(())
}
