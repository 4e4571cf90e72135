//! Puts a module in the shape in which it is converted.

use ir_attrs::Result;
use ir_dialects::llvm;
use ir_ops::dialects::cf::BranchOp;
use ir_ops::dialects::func::FuncOp;
use ir_ops::{BlockId, InsertPoint, Module, Op, Pass, Rewriter};
use memref_utils::ops::{AllocaOp, AllocaScopeOp, GenericAtomicRMWOp};

use super::structured::{LowerAffine, has_room, lower_scf};

/// A pattern that makes a loop moves the rest of its block, so blocks are kept this short.
const MAX_BLOCK_LENGTH: usize = 512;

/// Lowers `affine` and `scf` at once, which takes linear time where patterns would not.
pub(super) fn prepare(module: &mut Module<'_>, index_width: u32) -> Result<()> {
    let is_function =
        |op: &Op<'_>| FuncOp::cast(*op).is_some() || llvm::FuncOp::cast(*op).is_some();
    let outside = module.root().walk_into(|op| !is_function(&op));
    let functions = Vec::from_iter(outside.filter(is_function).map(Op::id));
    for &function in &functions {
        if let Some(entry) = module.op(function).region(0).entry() {
            raise_fixed_allocas(module, entry.id())?;
        }
    }
    LowerAffine.run(module)?;
    // These two become blocks of the region around them.
    let will_have_room = |op: Op<'_>| {
        op.parent()
            .is_some_and(|it| [AllocaScopeOp::NAME, GenericAtomicRMWOp::NAME].contains(&it.name()))
    };
    lower_scf(module, module.root().id(), &[index_width], |op| {
        Ok(has_room(op) || will_have_room(op))
    })?;
    for function in functions {
        for block in Vec::from_iter(module.op(function).region(0).blocks().map(|it| it.id())) {
            shorten(module, block)?;
        }
    }
    Ok(())
}

/// LLVM gives a fixed place in the frame only to what the entry block allocates, and that block is
/// about to be split.
fn raise_fixed_allocas(module: &mut Module<'_>, entry: BlockId) -> Result<()> {
    let is_fixed = |op: &Op<'_>| AllocaOp::cast(*op).is_some() && op.operands().is_empty();
    let allocas = Vec::from_iter(module.block(entry).ops().filter(is_fixed).map(Op::id));
    allocas.into_iter().rev().try_for_each(|op| module.insert_op(op, InsertPoint::Start(entry)))
}

fn shorten(module: &mut Module<'_>, block: BlockId) -> Result<()> {
    let cuts = module.block(block).ops().step_by(MAX_BLOCK_LENGTH).skip(1);
    for cut in Vec::from_iter(cuts.map(Op::id)).into_iter().rev() {
        let (rest, loc) = (module.split_block(InsertPoint::Before(cut))?, module.op(cut).loc());
        let at = &mut Rewriter::new(module, InsertPoint::End(block));
        BranchOp::build(at.context(), &[]).successors(&[rest]).loc(loc).create(at)?;
    }
    Ok(())
}
