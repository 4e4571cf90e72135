//! Reading a long run of ops that share no values, such as functions, on several threads.
//!
//! The text ahead is cut into windows. For each, a thread guesses where the first op starts (at a
//! line that begins as the last op's did) and reads from there into a module of its own. A part is
//! kept only if it starts where the one before it ended, and stands alone. At the first that does
//! not, the one real parser carries on, so it is the one to find and report every fault.

use std::sync::atomic::{AtomicUsize, Ordering};

use memchr::memmem::Finder;

use super::OpParser;
use super::locations::Deferred;
use crate::{BlockId, Module, parallel};

/// The bytes of text in a window.
const WINDOW: usize = 96 << 10;

/// The ops of one window, in a module of their own.
struct Part<'c> {
    start: usize,
    end: usize,
    module: Module<'c>,
    body: BlockId,
    deferred_locations: Vec<Deferred>,
}

/// How the lines start on which the ops of a run are looked for.
struct LineStart<'a> {
    /// A line end, the indentation, and an op's name.
    finder: Finder<'a>,
    /// How many of those bytes come before the name.
    lead: usize,
}

impl<'a> LineStart<'a> {
    /// That of the op at `offset`, if it is the first thing on its line.
    fn of(source: &'a [u8], offset: usize) -> Option<Self> {
        let line_end = source[..offset].iter().rposition(|byte| !b" \t".contains(byte))?;
        let name = source[offset..].iter().take(80).take_while(|byte| !b" (\r\n".contains(byte));
        let text = &source[line_end..offset + name.count()];
        text.starts_with(b"\n").then(|| Self { finder: Finder::new(text), lead: offset - line_end })
    }

    /// The first op that starts in the window at `from`.
    fn find(&self, source: &[u8], from: usize) -> Option<usize> {
        let start = from.checked_sub(self.lead)?;
        let end = source.len().min(start + WINDOW - 1 + self.finder.needle().len());
        self.finder.find(source.get(start..end)?).map(|found| from + found)
    }

    fn is_at(&self, source: &[u8], offset: usize) -> bool {
        let line = offset.checked_sub(self.lead).and_then(|start| source.get(start..));
        line.is_some_and(|line| line.starts_with(self.finder.needle()))
    }
}

impl<'a, 'c> OpParser<'a, 'c> {
    /// To be called between the ops of `block`. Reads a run of them on several threads, if that
    /// promises to pay, and otherwise nothing.
    #[inline]
    pub(super) fn read_ahead(&mut self, block: BlockId) {
        if self.threads > 1 && self.offset() >= self.next_attempt && self.values.is_empty() {
            self.try_reading_ahead(block);
        }
    }

    #[inline(never)]
    fn try_reading_ahead(&mut self, block: BlockId) {
        let (source, start, ctx) = (self.source(), self.offset(), self.context());
        let Some(last) = self.module.block(block).last_op().filter(|_| self.at_lone_op()) else {
            return;
        };
        self.postpone(start);
        let Some(line) = last.loc().offset().and_then(|last| LineStart::of(source, last)) else {
            return;
        };
        let windows = Vec::from_iter((start..source.len()).step_by(WINDOW));
        let later = || windows.iter().skip(1).take(64);
        if windows.len() < 4 || later().all(|&window| line.find(source, window).is_none()) {
            return;
        }

        // Spares the windows that lie inside an op which some thread has read already.
        let furthest = AtomicUsize::new(0);
        let (parser, current) = (&self.parser, self.current);
        let fork = || Self::new(parser.fork(start), Module::rootless(ctx, None), current, 1);
        let read = |p: &mut Self, window: usize| {
            let first = if window == start { Some(start) } else { line.find(source, window) };
            let first = first.filter(|&first| first >= furthest.load(Ordering::Relaxed))?;
            let part = p.part(first, window + WINDOW, &line);
            match &part {
                Some(part) if part.end > window + 4 * WINDOW => furthest.store(part.end, Ordering::Relaxed),
                Some(_) => {}
                None => *p = fork(),
            }
            Some(part.ok_or(first))
        };
        let mut end = start;
        let adopt = |outcome: Option<Result<Part<'c>, usize>>| match outcome {
            Some(Ok(part)) if part.start == end => {
                let shift = self.module.absorb(&part.module, part.body, block);
                let deferred = part.deferred_locations.iter();
                self.deferred_locations.extend(deferred.map(|deferred| deferred.shifted(shift)));
                end = part.end;
                Ok(())
            }
            Some(Ok(Part { start, .. }) | Err(start)) if start >= end => Err(()),
            _ => Ok(()),
        };
        _ = parallel::in_order(ctx, &windows, self.threads, fork, read, adopt);
        self.seek(end);
        if end - start >= 8 * WINDOW {
            self.backoff = 0;
        }
        self.postpone(end);
    }

    /// An attempt that finds no long run wastes work, so each is put off longer than the last.
    fn postpone(&mut self, from: usize) {
        self.next_attempt = from.saturating_add(WINDOW.saturating_mul(self.backoff + 1));
        self.backoff = self.backoff * 2 + 1;
    }

    /// Whether an op comes next that names no result.
    fn at_lone_op(&self) -> bool {
        self.peek() == b'"' || self.peek().is_ascii_alphabetic()
    }

    /// Reads ops from `start` to the first `line` at or after `limit`.
    fn part(&mut self, start: usize, limit: usize, line: &LineStart<'_>) -> Option<Part<'c>> {
        self.seek(start);
        let body = self.module.create_block(&[]);
        while self.at_lone_op() {
            let offset = self.offset();
            if offset >= limit && (line.is_at(self.source(), offset) || offset > limit + 8 * WINDOW) {
                break;
            }
            self.operation(body).ok()?;
            if !self.values.is_empty() || self.check_labels().is_err() {
                return None;
            }
        }
        let empty = self.module.empty_like();
        let module = std::mem::replace(&mut self.module, empty);
        let deferred_locations = std::mem::take(&mut self.deferred_locations);
        Some(Part { start, end: self.offset(), module, body, deferred_locations })
    }
}
