//! The rules that hold for every operation and block, whatever the dialect.

use std::fmt;

use ir_attrs::{Context, Name, Result};

use crate::def::{self, DialectDef, Traits};
use crate::interfaces::Branch;
use crate::syntax::control_flow::verify_branch;
use crate::{Block, Op, Region, parallel};

/// The checks of an op's shape that need nothing from inside its blocks.
#[inline]
pub(super) fn op_structure(op: Op<'_>, traits: Traits) -> Result<()> {
    if traits.contains(Traits::TERMINATOR) && op.next().is_some() {
        return Err(op.error("must be the last operation of its block"));
    }
    if traits.contains(Traits::SYMBOL) && op.symbol_name().is_some() {
        symbol(op)?;
    }
    if op.successors().is_empty() { Ok(()) } else { branch(op) }
}

fn branch(op: Op<'_>) -> Result<()> {
    let Some(branch) = Branch::cast(op) else { return Ok(()) };
    let edges = branch.edges().ok_or_else(|| op.error("needs operands for each successor"))?;
    edges.into_iter().try_for_each(|(block, operands)| verify_branch(op, block, operands))
}

fn symbol(op: Op<'_>) -> Result<()> {
    if op.visibility().is_none() {
        return Err(op.error("must have the visibility \"public\", \"private\" or \"nested\""));
    }
    match op.parent().filter(|parent| !parent.might_have_trait(Traits::SYMBOL_TABLE)) {
        Some(parent) => Err(op.error(format_args!(
            "defines a symbol, but `{}` around it is not a symbol table",
            parent.name()
        ))),
        None => Ok(()),
    }
}

pub(super) fn region(owner: Op<'_>, region: Region<'_>) -> Result<()> {
    let Some(entry) = region.entry() else { return Ok(()) };
    let index = region.index();
    if owner.has_trait(Traits::GRAPH_REGIONS) && !region.has_one_block() {
        return Err(owner.error(format_args!("may have only one block in graph region {index}")));
    }
    if region.blocks().any(|block| block.successors().contains(&entry.id())) {
        return Err(owner.error(format_args!("has a branch to the entry block of region {index}")));
    }
    Ok(())
}

fn needs_terminator(owner: Op<'_>, region: Region<'_>) -> bool {
    !region.has_one_block() || !owner.might_have_trait(Traits::NO_TERMINATOR)
}

/// The checks of a block that come after its operations.
pub(super) fn block_end(owner: Op<'_>, region: Region<'_>, block: Block<'_>) -> Result<()> {
    let Some(last) = block.last_op() else {
        return match needs_terminator(owner, region) {
            true => Err(owner.error("has an empty block, which needs at least a terminator")),
            false => Ok(()),
        };
    };
    let module = owner.module();
    if last.successors().iter().any(|&target| module.block(target).region() != Some(region)) {
        return Err(last.error("branches to a block of another region"));
    }
    if !last.might_have_trait(Traits::TERMINATOR) && needs_terminator(owner, region) {
        return Err(last.error("ends its block, but is not a terminator"));
    }
    Ok(())
}

pub(super) fn symbol_table(table: Op<'_>) -> Result<()> {
    if table.region_count() != 1 || !table.region(0).has_one_block() {
        return Err(table.error("is a symbol table, and so needs one region of one block"));
    }
    if !table.module().has_repeated_symbols() {
        return Ok(());
    }
    for op in table.region(0).ops() {
        let Some(name) = op.symbol_name() else { continue };
        if let Some(first) = table.symbol(name).filter(|&first| first != op) {
            let name = name.as_bytes(op.context()).escape_ascii();
            let error = op.error(format_args!("defines the symbol @{name} a second time"));
            return Err(error.with_note(first.note("the first definition is here")));
        }
    }
    Ok(())
}

pub(super) fn symbol_uses(users: &[Op<'_>], threads: usize) -> Result<()> {
    let Some(ctx) = users.first().map(|user| user.context()) else { return Ok(()) };
    // Fewer are checked before a thread has started.
    let batch_size = ctx.thresholds().choose(128, 1);
    let check = |batch: &[Op<'_>]| {
        batch.iter().try_for_each(|&user| {
            let outcome = user.info().map_or(Ok(()), |info| info.verify_symbol_uses(user));
            outcome.map_err(|error| user.locate(error))
        })
    };
    if threads < 2 || users.len() < 4 * batch_size {
        return check(users);
    }
    let batches = Vec::from_iter(users.chunks(batch_size));
    parallel::in_order(ctx, &batches, threads, || (), |(), batch| check(batch), |outcome| outcome)
}

/// The registered dialect that `name`, of an op or an attribute, has as `dialect.something`.
pub(crate) fn dialect_of(ctx: &Context, name: &[u8]) -> Option<&'static DialectDef> {
    definitions_of(ctx, name).next()
}

/// Every definition of the dialect that [`dialect_of`] gives, as one may be registered in parts.
pub(crate) fn definitions_of<'a>(
    ctx: &'a Context,
    name: &'a [u8],
) -> impl Iterator<Item = &'static DialectDef> {
    let dot = name.iter().position(|&byte| byte == b'.').filter(|dot| dot + 1 < name.len());
    let prefix = dot.and_then(|dot| str::from_utf8(&name[..dot]).ok());
    prefix.into_iter().flat_map(|prefix| def::definitions(ctx, prefix))
}

/// Some places take only attributes that belong to a dialect. `what` says which this is.
pub(crate) fn require_prefix(op: Op<'_>, what: impl fmt::Display, name: Name) -> Result<()> {
    let name = name.as_bytes(op.context());
    if name.contains(&b'.') {
        return Ok(());
    }
    let name = name.escape_ascii();
    Err(op.error(format_args!("has the {what} `{name}`, which lacks a dialect prefix")))
}
