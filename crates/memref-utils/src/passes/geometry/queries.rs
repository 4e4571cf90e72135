//! Answering `dim`, `rank` and `extract_strided_metadata` from a layout.

use ir_attrs::Result;
use ir_ops::dialects::arith::{CmpIOp, CmpIPredicate, SelectOp};
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{OpId, Value};

use super::Layout;
use crate::ops::{DimOp, ExtractStridedMetadataOp, RankOp};
use crate::passes::work::Work;

impl Layout {
    /// Replaces the numbers that `query` gives about a memref with this layout.
    pub fn answer(&self, work: &mut Work<'_, '_>, query: OpId) -> Result<()> {
        work.before(query);
        let answers = match work.op(query).name() {
            DimOp::NAME => vec![self.size(work, work.op(query).operand(1))?],
            RankOp::NAME => vec![MixedIndex::Static(self.sizes.len() as i64)],
            ExtractStridedMetadataOp::NAME => {
                [&[self.offset], &*self.sizes, &*self.strides].concat()
            }
            _ => return Ok(()),
        };
        let results = work.op(query).results().to_vec();
        for (&result, &answer) in results.iter().rev().zip(answers.iter().rev()) {
            let answer = work.value(answer)?;
            let Work { rewriter, roles, .. } = work;
            let query = rewriter.op(query);
            roles.may_have_grown |= roles.of(query, result) != roles.of(query, answer);
            work.replace_later(result, answer);
        }
        Ok(())
    }

    /// Whether [`Layout::answer`] leaves a symbol where `query` gave one.
    pub fn keeps_symbol(&self, work: &mut Work<'_, '_>, query: OpId) -> bool {
        let Work { rewriter, roles, .. } = work;
        let Some(query) = DimOp::cast(rewriter.op(query)) else { return true };
        let Some(dim) = MixedIndex::from(query.index()).constant(rewriter) else {
            return self.sizes.len() < 2 || !roles.needs_dim_op(query.op());
        };
        let MixedIndex::Dynamic(size) = self.size_at(dim) else { return true };
        roles.of(query.op(), size).symbol >= roles.of(query.op(), query.result()).symbol
    }

    /// A dimension that is out of range has no defined size, so any will do.
    fn size_at(&self, dim: i64) -> MixedIndex {
        let size = usize::try_from(dim).ok().and_then(|dim| self.sizes.get(dim));
        size.copied().unwrap_or(0.into())
    }

    fn size(&self, work: &mut Work<'_, '_>, dim: Value) -> Result<MixedIndex> {
        if let Some(dim) = MixedIndex::from(dim).constant(&work.rewriter) {
            return Ok(self.size_at(dim));
        }
        let mut size = self.size_at(0);
        for (position, &candidate) in (0..).zip(&self.sizes).skip(1) {
            let position = work.value(MixedIndex::Static(position))?;
            let (candidate, otherwise) = (work.value(candidate)?, work.value(size)?);
            let matches = CmpIOp::build(work.ctx, dim, position, CmpIPredicate::Eq)
                .value(&mut work.rewriter)?;
            size = SelectOp::build(work.ctx, matches, candidate, otherwise)
                .value(&mut work.rewriter)?
                .into();
        }
        Ok(size)
    }
}
