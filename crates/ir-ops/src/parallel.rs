//! Work shared among threads, with the outcomes taken in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use ir_attrs::Context;

use crate::Op;
use crate::def::Traits;

/// About how many operations, nested ones included, make one batch.
fn batch_size(ctx: &Context) -> usize {
    ctx.thresholds().choose(2048, 1)
}

/// With fewer ops, one probably holds most of the work, and is better divided itself.
pub(crate) fn fewest_ops(ctx: &Context) -> usize {
    ctx.thresholds().choose(8, 2)
}

/// Guesses how many ops lie between two. The parser numbers them in the order in which they end.
fn distance(first: Op<'_>, last: Op<'_>) -> usize {
    first.id().index().abs_diff(last.id().index())
}

/// Whether `ops` hold enough work to pay for starting threads.
pub fn is_worthwhile(ops: &[Op<'_>], threads: usize) -> bool {
    let [first, .., last] = *ops else { return false };
    let ctx = first.context();
    threads > 1 && distance(first, last) >= ctx.thresholds().choose(4, 1) * batch_size(ctx)
}

/// Whether `op` shares no value or block with the ops beside it, as a function or a global does.
pub fn stands_alone(op: Op<'_>) -> bool {
    op.operands().is_empty()
        && op.results().is_empty()
        && op.successors().is_empty()
        && (op.region_count() == 0 || op.has_trait(Traits::ISOLATED_FROM_ABOVE))
}

/// Divides `ops` into runs of about equal work.
pub fn batches<'a, 'm>(mut ops: &'a [Op<'m>]) -> Vec<&'a [Op<'m>]> {
    let mut batches = Vec::new();
    while let Some(&first) = ops.first() {
        let size = batch_size(first.context());
        let end = ops.iter().position(|&op| distance(first, op) >= size);
        let (batch, rest) = ops.split_at(end.unwrap_or(ops.len()));
        batches.push(batch);
        ops = rest;
    }
    batches
}

/// Runs `work` on each of `jobs`, each thread with a state from `start`, and gives the outcomes
/// to `collect` on the calling thread, in order. Stops at the first error of `collect`.
///
/// The calling thread works too, so the jobs get done even if no other can be started.
pub fn in_order<Job: Copy + Sync, State, Outcome: Send, E>(
    ctx: &Context,
    jobs: &[Job],
    threads: usize,
    start: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Job) -> Outcome + Sync,
    mut collect: impl FnMut(Outcome) -> Result<(), E>,
) -> Result<(), E> {
    let (threads, claimed) = (threads.min(jobs.len()), AtomicUsize::new(0));
    let work_once = |state: &mut State| {
        let index = claimed.fetch_add(1, Ordering::Relaxed);
        jobs.get(index).map(|&job| (index, work(state, job)))
    };
    thread::scope(|scope| {
        // The bound keeps fast workers from piling up outcomes behind a slow collector.
        let (sender, receiver) = mpsc::sync_channel(4 * threads);
        let (starting, started) = mpsc::channel::<()>();
        for _ in 1..threads {
            let starting = starting.clone();
            let (sender, start, work_once) = (sender.clone(), &start, &work_once);
            let worker = move || {
                drop(starting);
                let mut state = start();
                while work_once(&mut state).is_some_and(|outcome| sender.send(outcome).is_ok()) {}
            };
            let builder = thread::Builder::new().stack_size(ctx.limits().stack_size());
            if builder.spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        drop((sender, starting));
        wait_for_start(&started);
        let (mut state, mut ready) = (start(), BTreeMap::new());
        for wanted in 0..jobs.len() {
            let outcome = loop {
                if let Some(outcome) = ready.remove(&wanted) {
                    break outcome;
                }
                let next = receiver.try_recv().ok().or_else(|| work_once(&mut state));
                // Nothing comes only if a worker has panicked, which the scope passes on.
                match next.or_else(|| receiver.recv().ok()) {
                    Some((index, outcome)) => ready.insert(index, outcome),
                    None => return Ok(()),
                };
            };
            collect(outcome)?;
        }
        Ok(())
    })
}

/// Runs `side`, on a thread of its own if `is_worthwhile`, and `main` on this one. Otherwise `side`
/// runs first.
pub fn join<Side: Send, Main>(
    is_worthwhile: bool,
    side: impl FnOnce() -> Side + Send,
    main: impl FnOnce() -> Main,
) -> (Side, Main) {
    if !is_worthwhile {
        return (side(), main());
    }
    // Shared, so that it is still here if no thread can be started.
    let side = Mutex::new(Some(side));
    let run_side = || side.lock().unwrap_or_else(PoisonError::into_inner).take().map(|side| side());
    let (side, main) = thread::scope(|scope| {
        let (starting, started) = mpsc::channel::<()>();
        let work = || {
            drop(starting);
            run_side()
        };
        let Ok(thread) = thread::Builder::new().spawn_scoped(scope, work) else {
            return (run_side(), main());
        };
        wait_for_start(&started);
        let outcome = main();
        (thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), outcome)
    });
    (side.expect("one of the two threads has run it"), main)
}

/// Returns once all senders are dropped. A new thread may share this one's core for milliseconds.
/// Waiting lets it start, and waking moves this one to an idle core.
fn wait_for_start(started: &mpsc::Receiver<()>) {
    _ = started.recv();
}

/// Buffers that the collector hands back to the workers, as fresh memory is slow to get.
#[derive(Debug)]
pub struct BufferPool<T>(Mutex<Vec<T>>);

impl<T> Default for BufferPool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> BufferPool<T> {
    /// One that has been put back, if there is any.
    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    /// Keeps `buffer` for the next worker.
    pub fn put_back(&self, buffer: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(buffer);
    }
}
