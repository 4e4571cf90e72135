//! Terminators that pass operands to the blocks to which they branch.

use std::ops::Range;

use ir_attrs::{Attr, Result};

use super::groups::sizes_attr;
use crate::def::Rule;
use crate::{BlockId, Module, Op, OpId, Value};

type Decide = fn(Op<'_>, Attr) -> Option<usize>;

/// Makes an op a [`Branch`]. The verifier then checks what it passes against its successors.
#[derive(Clone, Copy, Debug)]
pub struct BranchInterface {
    operands: &'static [&'static str],
    decide: Option<Decide>,
}

impl BranchInterface {
    /// `operands` names, for each successor of the op's row, the group of operands that it gets.
    /// The group of a variadic successor is divided by the row's [`Rule::Groups`].
    pub const fn new(operands: &'static [&'static str]) -> Self {
        Self { operands, decide: None }
    }

    /// Sets what gives the position of the successor that is taken, when the op's first operand
    /// is the given constant.
    pub const fn decided_by(self, decide: Decide) -> Self {
        Self { decide: Some(decide), ..self }
    }
}

/// A terminator whose operands become the arguments of its successors.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "BranchOpInterface")]
pub struct Branch<'m> {
    op: Op<'m>,
    table: &'static BranchInterface,
}

/// Where the operands for one successor lie.
struct Share {
    group: &'static str,
    range: Range<usize>,
    /// If several successors share the group: the property that divides it, and this one's entry.
    divider: Option<(&'static str, usize)>,
}

impl<'m> Branch<'m> {
    /// The view of `op`, if it has a [`BranchInterface`].
    pub fn cast(op: Op<'m>) -> Option<Self> {
        op.interface().map(|table| Self { op, table })
    }

    /// The op itself.
    pub fn op(self) -> Op<'m> {
        self.op
    }

    /// What the successor at `index` gets. `None` if there is no such successor, or the op is
    /// invalid.
    #[doc(alias = "getSuccessorOperands")]
    pub fn successor_operands(self, index: usize) -> Option<&'m [Value]> {
        let share = self.share(index)?;
        self.op.operand_group(share.group)?.get(share.range)
    }

    /// Each successor, with what it gets. `None` if the op is invalid.
    pub fn edges(self) -> Option<Vec<(BlockId, &'m [Value])>> {
        let mut blocks = self.op.successors().iter().copied();
        let mut edges = Vec::with_capacity(blocks.len());
        for &group in self.table.operands {
            let mut operands = self.op.fitting_group(group)?;
            let Some(divider) = self.divider(group) else {
                edges.extend(blocks.next().map(|block| (block, operands)));
                continue;
            };
            for (&size, block) in self.op.sizes(divider)?.iter().zip(&mut blocks) {
                edges.push((block, operands.split_off(..size.try_into().ok()?)?));
            }
        }
        (blocks.len() == 0).then_some(edges)
    }

    /// The position of the successor that is taken, if that is known. `selector` is the constant
    /// that the op's first operand equals, if any.
    #[doc(alias = "getSuccessorForOperands")]
    pub fn taken_successor(self, selector: Option<Attr>) -> Option<usize> {
        if self.op.successors().len() == 1 {
            return Some(0);
        }
        self.table.decide?(self.op, selector?)
    }

    /// Makes `op` pass `values` to its successor at `index`.
    ///
    /// # Errors
    ///
    /// If `op` is no branch, or has no such successor. Nothing changes then.
    #[track_caller]
    pub fn set_successor_operands(
        module: &mut Module<'_>,
        op: OpId,
        index: usize,
        values: &[Value],
    ) -> Result<()> {
        let (ctx, target) = (module.context(), module.op(op));
        let unknown =
            || target.error(format_args!("does not tell what it passes to successor {index}"));
        let share = Branch::cast(target).and_then(|op| op.share(index)).ok_or_else(unknown)?;
        let mut group = target.operand_group(share.group).ok_or_else(unknown)?.to_vec();
        group.splice(share.range, values.iter().copied());
        let Some((name, entry)) = share.divider else {
            return module.set_operand_group(op, share.group, &group);
        };
        let old = target.sizes(name).ok_or_else(unknown)?.iter().enumerate();
        let new = old.map(|(at, &size)| if at == entry { values.len() } else { size as usize });
        let sizes = sizes_attr(ctx, new)?;
        module.set_operand_group(op, share.group, &group)?;
        module.set_property(op, ctx.name(name), sizes)
    }

    /// Makes `op` pass each list to the successor at its position. Unlike a call of
    /// [`Branch::set_successor_operands`] for each, this takes linear time for a large switch.
    pub(crate) fn set_all_operands(
        module: &mut Module<'_>,
        op: OpId,
        lists: &[Vec<Value>],
    ) -> Result<()> {
        let (ctx, target) = (module.context(), module.op(op));
        let branch = Branch::cast(target).ok_or_else(|| target.error("is not a branch"))?;
        let groups =
            Vec::from_iter(branch.table.operands.iter().map(|&it| (it, branch.divider(it))));
        for (index, (group, divider)) in groups.into_iter().enumerate() {
            let rest = lists.get(index..).unwrap_or_default();
            let own = if divider.is_some() { rest } else { &rest[..rest.len().min(1)] };
            module.set_operand_group(op, group, &own.concat())?;
            if let Some(name) = divider {
                module.set_property(
                    op,
                    ctx.name(name),
                    sizes_attr(ctx, own.iter().map(Vec::len))?,
                )?;
            }
        }
        Ok(())
    }

    /// The property that divides `group` among several successors.
    fn divider(self, group: &str) -> Option<&'static str> {
        self.op.info()?.def().rules.iter().find_map(|rule| match *rule {
            Rule::Groups { operand, sizes } if operand == group => Some(sizes),
            _ => None,
        })
    }

    fn share(self, index: usize) -> Option<Share> {
        self.op.successors().get(index)?;
        let named = index.min(self.table.operands.len().checked_sub(1)?);
        let group = self.table.operands[named];
        let length = self.op.operand_group(group)?.len();
        let Some(name) = self.divider(group) else {
            return (named == index).then_some(Share { group, range: 0..length, divider: None });
        };
        let entry = index - named;
        let mut range = 0..0usize;
        for &size in self.op.sizes(name)?.get(..=entry)? {
            range = range.end..range.end.checked_add(size.try_into().ok()?)?;
        }
        (range.end <= length).then_some(Share { group, range, divider: Some((name, entry)) })
    }
}
