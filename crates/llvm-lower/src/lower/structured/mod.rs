//! From `affine` to `scf`, and from `scf` to branches.

mod affine;
mod expressions;
mod parallel;
mod scf;

use ir_attrs::Result;
use ir_ops::def::{Blocks, Traits};
use ir_ops::{Module, Op, OpId, Pass, Rewriter};

use super::Target;

pub(super) use affine::lower as lower_affine;
pub(super) use scf::is_structured;

/// Replaces the `affine` dialect by `scf`, `arith`, `memref` and `vector` ops.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "LowerAffinePass")]
pub struct LowerAffine;

impl Pass for LowerAffine {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let is_affine = |op: &Op<'_>| op.dialect() == ir_ops::dialects::affine::DIALECT.name;
        for id in Vec::from_iter(module.root().walk().filter(is_affine).map(Op::id)) {
            // A terminator goes with the op around it.
            if !module.op(id).is_erased() {
                affine::lower(&mut Rewriter::before(module, id), id)?;
            }
        }
        Ok(())
    }
}

/// Replaces the `scf` dialect by blocks and `cf` ops. Parallel loops run in order.
///
/// It fails on such an op inside a region that holds one block only, as that of `affine.for` does.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "SCFToControlFlowPass")]
pub struct ConvertScfToCf;

impl Pass for ConvertScfToCf {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        // A later step may still name another target than the module does.
        let stated = Target::of(module.root()).map_or(64, |target| target.index_width());
        let root = module.root().id();
        lower_scf(module, root, &[stated, 32, 64], |op| require_room(op).map(|()| true))
    }
}

/// Fails if the region around `op` cannot hold several blocks.
pub(super) fn require_room(op: Op<'_>) -> Result<()> {
    match op.parent() {
        Some(parent) if !has_room(op) => Err(op.error(format_args!(
            "needs branches, but `{}` around it holds one block only",
            parent.name()
        ))),
        Some(_) => Ok(()),
        None => Err(op.error("needs branches, but is in no region")),
    }
}

/// Whether the region around `op` may hold several blocks.
pub(super) fn has_room(op: Op<'_>) -> bool {
    let Some((region, parent)) = op.parent_region().zip(op.parent()) else { return false };
    let Some(info) = parent.info() else { return true };
    let regions = info.def().regions;
    let own = regions.get(region.index()).or(regions.last());
    !parent.has_trait(Traits::SINGLE_BLOCK) && own.is_none_or(|own| own.blocks == Blocks::Any)
}

/// Lowers `root` and the `scf` ops inside it, those that `is_wanted` takes. `index` will have
/// one of `index_widths`.
///
/// An op goes before those inside it and after those that follow it. Then no split of a block
/// moves an op a second time, and no block is moved once for each loop around it.
pub(super) fn lower_scf(
    module: &mut Module<'_>,
    root: OpId,
    index_widths: &[u32],
    is_wanted: impl Fn(Op<'_>) -> Result<bool>,
) -> Result<()> {
    let mut pending = vec![root];
    while let Some(id) = pending.pop() {
        let op = module.op(id);
        let lowers = is_structured(op) && is_wanted(op)?;
        if lowers && parallel::is_parallel(op) {
            pending.push(parallel::to_loops(&mut Rewriter::before(module, id), id)?);
            continue;
        }
        let inner = op.regions().flat_map(|region| region.ops());
        pending.extend(inner.filter(|op| op.region_count() > 0).map(Op::id));
        if lowers {
            scf::lower(&mut Rewriter::before(module, id), id, index_widths)?;
        }
    }
    Ok(())
}

/// The last op of the last block of one of `op`'s regions.
fn terminator(op: Op<'_>, region: usize) -> Result<Op<'_>> {
    let last = op.region(region).last_block().and_then(|block| block.last_op());
    last.ok_or_else(|| op.error("has a region with no terminator"))
}
