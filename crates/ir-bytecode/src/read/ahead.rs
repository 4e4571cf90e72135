//! Reading a long run of functions and other symbols on several threads.
//!
//! Such ops use and define no values, and their regions are sections that can be skipped. So the run
//! is cut into batches, and each is read into a module of its own. At the first that fails, the one
//! real reader carries on, so it finds and reports every fault.

use ir_attrs::Context;
use ir_ops::BlockId;
use ir_ops::assemble::{Assembler, Part};
use ir_ops::parallel::{self, BufferPool};

use super::ops::OpReader;
use crate::format::{Cursor, SectionId, has, since};

/// About how many bytes of ops make one batch.
fn batch_size(ctx: &Context) -> usize {
    ctx.thresholds().choose(24 << 10, 1)
}

/// Fewer do not pay for the threads.
fn fewest_batches(ctx: &Context) -> usize {
    ctx.thresholds().choose(4, 2)
}

/// When to try reading ahead.
pub(super) struct Ahead {
    threads: usize,
    /// The offset in the file before which it is not tried.
    due_at: usize,
    /// How much is read after an attempt that has not paid.
    wait: usize,
}

impl Default for Ahead {
    fn default() -> Self {
        Self { threads: 1, due_at: usize::MAX, wait: 0 }
    }
}

impl Ahead {
    pub fn on(threads: usize, version: u32) -> Self {
        let can = threads > 1 && version >= since::NESTED_SECTIONS;
        if can { Self { threads, due_at: 0, wait: 0 } } else { Self::default() }
    }

    /// Whether an op with regions, or with no values, may come next.
    #[inline(always)]
    pub fn is_due(&self, cursor: &Cursor<'_>) -> bool {
        let mut peek = *cursor;
        cursor.offset() >= self.due_at
            && peek.varint().is_ok()
            && peek.rest().first().is_some_and(|mask| mask & TIES == 0)
    }
}

/// What ties an op to others.
const TIES: u8 = has::RESULTS | has::OPERANDS | has::SUCCESSORS | has::USE_ORDERS;

#[derive(Clone, Copy)]
struct Batch<'f> {
    /// From its start to the end of the section.
    from: Cursor<'f>,
    after: Cursor<'f>,
    ops: usize,
}

/// Gives what follows the next op, if that can be read on its own.
fn skip_symbol(mut cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    let _name = cursor.varint().ok()?;
    let mask = cursor.byte().ok().filter(|mask| mask & TIES == 0)?;
    // The location, and the numbers of those two.
    for _ in 0..=(mask & (has::ATTRIBUTES | has::PROPERTIES)).count_ones() {
        cursor.varint().ok()?;
    }
    let (regions, is_isolated) =
        if mask & has::REGIONS == 0 { (0, false) } else { cursor.flagged_count().ok()? };
    (regions == 0 || is_isolated && cursor.section(SectionId::Ops).is_ok()).then_some(cursor)
}

/// The batches of the run that starts at `from`, and has at most `most` ops.
fn batches(from: Cursor<'_>, most: usize, size: usize) -> Vec<Batch<'_>> {
    let (mut batches, mut open) = (Vec::new(), Batch { from, after: from, ops: 0 });
    for after in std::iter::successors(Some(from), |&at| skip_symbol(at)).skip(1).take(most) {
        (open.after, open.ops) = (after, open.ops + 1);
        if after.offset() - open.from.offset() >= size {
            batches.push(std::mem::replace(&mut open, Batch { from: after, after, ops: 0 }));
        }
    }
    batches
}

impl<'f, 'c> OpReader<'f, 'c> {
    /// Reads up to `most` ops into `block`, if that promises to pay, and tells how many.
    #[inline(never)]
    pub(super) fn read_ahead(
        &mut self,
        cursor: &mut Cursor<'f>,
        most: usize,
        block: BlockId,
        depth: u32,
    ) -> usize {
        let ctx = self.assembler.module.context();
        let (size, fewest) = (batch_size(ctx), fewest_batches(ctx));
        if most < fewest || cursor.rest().len() < fewest * size {
            return 0;
        }
        let (start, batches) = (cursor.offset(), batches(*cursor, most, size));
        let is_long = batches.len() >= fewest;
        let count = if is_long { self.read_batches(cursor, &batches, block, depth) } else { 0 };
        // Each attempt looks at the whole run, so those that fail are put off for ever longer.
        let left = batches.last().map_or(start, |last| last.after.offset()) - cursor.offset();
        let wait = &mut self.ahead.wait;
        *wait = if is_long && left > 0 { wait.saturating_mul(2).max(size) } else { *wait };
        self.ahead.due_at = cursor.offset().saturating_add(if is_long { *wait } else { size / 8 });
        count
    }

    fn read_batches(
        &mut self,
        cursor: &mut Cursor<'f>,
        batches: &[Batch<'f>],
        block: BlockId,
        depth: u32,
    ) -> usize {
        let (ctx, threads) = (self.assembler.module.context(), self.ahead.threads);
        let (mut decoder, unchecked_ops) = (self.decoder.clone(), self.unchecked_ops.clone());
        decoder.is_fork = true;
        let fork = || {
            let mut fork = Self::new(decoder.clone(), Assembler::new(ctx));
            fork.unchecked_ops.clone_from(&unchecked_ops);
            fork
        };
        let pool = BufferPool::default();
        let read = |reader: &mut Self, batch: Batch<'f>| {
            let (room, budget) = (reader.room, reader.decoder.budget);
            let Ok(body) = reader.run(batch.from, batch.ops, depth) else {
                *reader = fork();
                return None;
            };
            let part = reader.assembler.take_part(body, pool.take());
            Some((batch, part, [room - reader.room, budget - reader.decoder.budget]))
        };
        let (mut count, mut to_come) = (0, batches.len());
        let adopt = |outcome: Option<(Batch<'f>, Part<'c>, [usize; 2])>| {
            let (batch, part, [claimed, charged]) = outcome.ok_or(())?;
            let left = self.room.checked_sub(claimed).zip(self.decoder.budget.checked_sub(charged));
            (self.room, self.decoder.budget) = left.ok_or(())?;
            (*cursor, count, to_come) = (batch.after, count + batch.ops, to_come - 1);
            self.assembler.add_part(&part, block, to_come);
            pool.put_back(part);
            cov_mark::hit!(bytecode_read_ahead);
            Ok::<(), ()>(())
        };
        _ = parallel::in_order(ctx, batches, threads, fork, read, adopt);
        count
    }
}
