//! Loops and selections: regions whose blocks have fixed roles.

use ir_attrs::Result;
use ir_ops::def::{Enum, Hooks};
use ir_ops::{Block, Op, OpParser, OpPrinter, OpState, RegionStyle};

use super::shared::{has_no_extras, parenthesized, parse_bare};
use crate::ops::{BranchOp, LoopOp, MergeOp, SelectionOp};

pub static HOOKS: &[Hooks] = ir_ops::hooks! {
    LoopOp { parse: parse_loop, print: print_loop, verify_regions: verify_loop }
    SelectionOp { parse: parse_selection, print: print_selection, verify_regions: verify_merge }
};

/// Reads all but the op's name, and gives the control flags.
fn parse<E: Enum + Default>(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<E> {
    let control = p.eat_keyword("control").then(|| parenthesized(p, parse_bare)).transpose()?;
    if p.eat("->") {
        p.type_list(&mut state.result_types)?;
    }
    state.regions.push(p.region(&[])?);
    Ok(control.unwrap_or_default())
}

fn parse_loop(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let control = parse(p, state)?;
    state.set(p.context(), LoopOp::LOOP_CONTROL, control)
}

fn parse_selection(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let control = parse(p, state)?;
    state.set(p.context(), SelectionOp::SELECTION_CONTROL, control)
}

fn print<E: Enum>(p: &mut OpPrinter<'_>, op: Op<'_>, control: E) -> Result<()> {
    has_no_extras(op)?;
    ensure!(op, op.region(0).arguments().is_empty(), "has arguments that its syntax cannot name");
    if control.bits() != 0 {
        p.text(" control(");
        E::DEF.print(p, control.bits());
        p.text(")");
    }
    if !op.results().is_empty() {
        p.text(" -> ");
        p.value_types(op.results());
    }
    p.text(" ");
    p.region(op.region(0), RegionStyle::BODY);
    Ok(())
}

fn print_loop(p: &mut OpPrinter<'_>, op: LoopOp<'_>) -> Result<()> {
    print(p, op.op(), op.loop_control()?)
}

fn print_selection(p: &mut OpPrinter<'_>, op: SelectionOp<'_>) -> Result<()> {
    print(p, op.op(), op.selection_control()?)
}

fn only_op(block: Block<'_>) -> Option<Op<'_>> {
    block.first_op().filter(|op| op.next().is_none())
}

/// Checks that the region is empty, or has a first block and then ends in its one merge block.
fn verify_merge(op: Op<'_>) -> Result<()> {
    let body = op.region(0);
    let Some(last) = body.last_block() else { return Ok(()) };
    let merges = only_op(last).is_some_and(|it| it.name() == MergeOp::NAME);
    ensure!(op, merges, "needs a last block that holds only `{}`", MergeOp::NAME);
    let count =
        body.blocks().filter_map(Block::last_op).filter(|it| it.name() == MergeOp::NAME).count();
    ensure!(op, count == 1, "may have `{}` only in its last block", MergeOp::NAME);
    ensure!(op, !body.has_one_block(), "needs a block before its merge block");
    Ok(())
}

fn verify_loop(op: Op<'_>) -> Result<()> {
    verify_merge(op)?;
    let count = op.region(0).blocks().count();
    let mut blocks = op.region(0).blocks();
    let (Some(entry), Some(header)) = (blocks.next(), blocks.next()) else { return Ok(()) };
    ensure!(op, count >= 4, "needs an entry, a header, a continue and a merge block");
    let enters = only_op(entry)
        .is_some_and(|it| it.name() == BranchOp::NAME && it.successors() == [header.id()]);
    ensure!(op, enters, "needs an entry block that only branches to the header, its second block");
    for (index, block) in (2..count - 1).zip(blocks) {
        let (goes_back, is_continue) =
            (block.successors().contains(&header.id()), index == count - 2);
        ensure!(
            op,
            goes_back || !is_continue,
            "needs its last block but one to branch to the header"
        );
        ensure!(op, is_continue || !goes_back, "may branch back only from its last block but one");
    }
    Ok(())
}
