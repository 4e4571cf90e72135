//! Reading a long block, such as the functions of a module, on several threads.
//!
//! The text ahead is cut into windows. For each, a thread guesses where the first op starts (at a
//! line that begins as the last op's did) and reads from there into a module of its own. A part is
//! kept only if it starts where the one before it ended, and its names fit those in scope. At the
//! first that does not, the one real parser carries on, so it finds and reports every fault.

use std::sync::atomic::{AtomicUsize, Ordering};

use ir_attrs::{Context, PostponedBodies};
use memchr::memmem::{self, Finder};

use super::OpParser;
use super::locations::Deferred;
use super::scopes::Boundary;
use crate::{BlockId, Module, parallel};

/// The bytes of text in a window.
fn window_size(ctx: &Context) -> usize {
    ctx.thresholds().choose(96 << 10, 16)
}

/// A run of fewer bytes does not pay for the threads.
fn shortest_run(ctx: &Context) -> usize {
    ctx.thresholds().choose(4, 1) * window_size(ctx)
}

/// How much of a block is read before the first attempt.
pub(super) fn first_wait(ctx: &Context) -> usize {
    window_size(ctx) / 4
}

/// The ops of one window, in a module of their own.
struct Part<'c> {
    start: usize,
    end: usize,
    module: Module<'c>,
    body: BlockId,
    names: Boundary,
    deferred_locations: Vec<Deferred>,
    struct_bodies: PostponedBodies,
}

/// How the lines start on which the ops of a block are looked for.
struct LineStart<'a> {
    /// A line end, the indentation, and a `%` or an op's name.
    finder: Finder<'a>,
    /// How many of those bytes come before the op.
    lead: usize,
}

impl<'a> LineStart<'a> {
    /// That of the op at `offset`, if it is the first thing on its line.
    fn of(source: &'a [u8], offset: usize) -> Option<Self> {
        let line_end = source[..offset].iter().rposition(|byte| !b" \t".contains(byte))?;
        let longest = if source[offset] == b'%' { 1 } else { 80 };
        let word = source[offset..].iter().take(longest).take_while(|b| !b" (\r\n".contains(b));
        let text = &source[line_end..offset + word.count()];
        text.starts_with(b"\n").then(|| Self { finder: Finder::new(text), lead: offset - line_end })
    }

    /// The first op that starts in the `size` bytes at `from`.
    fn find(&self, source: &[u8], from: usize, size: usize) -> Option<usize> {
        let start = from.checked_sub(self.lead)?;
        let end = source.len().min(start + size - 1 + self.finder.needle().len());
        self.finder.find(source.get(start..end)?).map(|found| from + found)
    }

    fn is_at(&self, source: &[u8], offset: usize) -> bool {
        let line = offset.checked_sub(self.lead).and_then(|start| source.get(start..));
        line.is_some_and(|line| line.starts_with(self.finder.needle()))
    }

    /// Whether `text` has a `}` that is indented one level less, which probably ends the block.
    fn ends_in(&self, text: &[u8]) -> bool {
        let outer = self.finder.needle()[..self.lead].strip_suffix(b"  ");
        outer.is_some_and(|outer| memmem::find(text, &[outer, b"}"].concat()).is_some())
    }
}

impl<'c> OpParser<'_, 'c> {
    /// Reads an op into `block`, and many more at once if that promises to pay. `since` is where
    /// the block's region starts, or where this was last tried in it.
    #[inline]
    pub(super) fn operations(&mut self, block: BlockId, since: &mut usize) -> ir_attrs::Result<()> {
        let start = self.offset();
        self.operation(block)?;
        if self.threads > 1 && self.offset() - *since >= self.wait && self.at_operation() {
            self.read_ahead(block, start);
            *since = self.offset();
        }
        Ok(())
    }

    fn at_operation(&self) -> bool {
        matches!(self.peek(), b'%' | b'"' | b'a'..=b'z' | b'A'..=b'Z')
    }

    #[inline(never)]
    fn read_ahead(&mut self, block: BlockId, last_op: usize) {
        let (source, start, ctx) = (self.source(), self.offset(), self.context());
        let size = window_size(ctx);
        let Some(near) = self.rest().get(..shortest_run(ctx)) else { return };
        let Some(line) = LineStart::of(source, last_op).filter(|line| !line.ends_in(near)) else {
            return;
        };
        let windows = Vec::from_iter((start..source.len()).step_by(size));
        if windows.iter().skip(1).take(64).any(|&window| line.find(source, window, size).is_some())
        {
            self.read_windows(block, &windows, &line);
        }
        // An attempt that finds no long run wastes work, so the next is put off for longer.
        let has_paid = self.offset() - start >= shortest_run(ctx);
        self.wait = if has_paid { first_wait(ctx) } else { self.wait.saturating_mul(2) };
    }

    fn read_windows(&mut self, block: BlockId, windows: &[usize], line: &LineStart<'_>) {
        let (source, start, ctx) = (self.source(), self.offset(), self.context());
        let size = window_size(ctx);
        let (parser, current) = (self.parser.fork(start), self.current);
        let fork = || {
            let mut fork = Self::new(parser.fork(start), Module::rootless(ctx, None), current, 1);
            fork.values.keep_history();
            fork.parser.postpone_bodies();
            fork
        };
        // To skip the windows inside a long op that some thread has read already.
        let furthest = AtomicUsize::new(0);
        let pool = parallel::BufferPool::default();
        let read = |p: &mut Self, window: usize| {
            let first = if window == start { Some(start) } else { line.find(source, window, size) };
            let first = first.filter(|&first| first >= furthest.load(Ordering::Relaxed))?;
            if let Some(emptied) = pool.take() {
                p.module = emptied;
            }
            let part = p.part(first, window + size, line);
            match &part {
                Some(part) if part.end > window + shortest_run(ctx) => {
                    furthest.store(part.end, Ordering::Relaxed);
                }
                Some(_) => {}
                None => *p = fork(),
            }
            Some(part.ok_or(first))
        };
        let threads = self.threads;
        let adopt = |outcome: Option<Result<Part<'c>, usize>>| match outcome {
            Some(Ok(mut part)) if part.start == self.offset() => {
                self.adopt(&mut part, block).ok_or(())?;
                part.module.clear();
                pool.put_back(part.module);
                Ok(())
            }
            // Its parser would recognise the text of those structs, and not list them again.
            Some(Ok(part)) if !part.struct_bodies.is_empty() => Err(()),
            Some(Ok(Part { start, .. }) | Err(start)) if start >= self.offset() => Err(()),
            _ => Ok(()),
        };
        _ = parallel::in_order(ctx, windows, threads, fork, read, adopt);
    }

    /// Reads ops from `start` to the first `line` at or after `limit`.
    fn part(&mut self, start: usize, limit: usize, line: &LineStart<'_>) -> Option<Part<'c>> {
        self.seek(start);
        let body = self.module.create_block(&[]);
        let is_far_enough = |p: &Self| match p.offset().checked_sub(limit) {
            Some(beyond) => {
                line.is_at(p.source(), p.offset()) || beyond > 64 * window_size(p.context())
            }
            None => false,
        };
        while self.at_operation() && !is_far_enough(self) {
            self.operation(body).ok()?;
        }
        self.check_labels().ok()?;
        self.parts_read += 1;
        let empty = Module::rootless(self.context(), None);
        Some(Part {
            start,
            end: self.previous_end(),
            module: std::mem::replace(&mut self.module, empty),
            body,
            names: self.values.take_boundary(),
            deferred_locations: std::mem::take(&mut self.deferred_locations),
            struct_bodies: self.parser.postpone_bodies(),
        })
    }

    /// Adds `part` to `block`, unless its names need the real parser.
    fn adopt(&mut self, part: &mut Part<'c>, block: BlockId) -> Option<()> {
        let source = self.source();
        if !self.values.is_empty() {
            for &offset in &part.names.defined {
                let (slot, _) = self.values.slot(&source[offset as usize..])?;
                if !self.values.is_free(slot) {
                    return None;
                }
            }
        }
        let mut imports = Vec::with_capacity(part.names.awaited.len());
        for &(member, forward) in &part.names.awaited {
            let operand = self.operand_at(forward.first_use, member)?;
            let ty = part.module.value_type(forward.placeholder);
            if !self.would_resolve(operand, ty) {
                return None;
            }
            imports.push((forward.placeholder, operand, ty));
        }
        std::mem::take(&mut part.struct_bodies).define(self.context()).ok()?;
        // Twice the estimate, which leaves room for what passes add.
        let to_come = (source.len() - part.start) / (part.end.saturating_sub(part.start) + 1) + 1;
        self.module.expect_parts(&part.module, 2 * to_come);
        let shift = self.module.absorb(&part.module, part.body, block);
        for (placeholder, operand, ty) in imports {
            let value = self.resolve(operand, ty).ok()?;
            self.module.replace_all_uses(shift.value(placeholder), value);
        }
        for &(mut binding) in &part.names.bound {
            binding.first = shift.value(binding.first);
            let (slot, _) = self.values.slot(&source[binding.offset as usize..])?;
            self.values.bind(slot, binding);
        }
        let deferred = part.deferred_locations.iter().map(|deferred| deferred.shifted(shift));
        self.deferred_locations.extend(deferred);
        self.seek(part.end);
        cov_mark::hit!(read_ahead);
        Some(())
    }
}
