//! Work on a run of operations, shared among threads, with the outcomes taken in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::Op;

/// About how many operations, nested ones included, make one batch.
const BATCH_SIZE: usize = 2048;

/// Guesses how many ops lie between two. The parser numbers them in the order in which they end.
fn distance(first: Op<'_>, last: Op<'_>) -> usize {
    first.id().index().abs_diff(last.id().index())
}

/// Whether `ops` hold enough work to pay for starting threads.
pub(crate) fn is_worthwhile(ops: &[Op<'_>], threads: usize) -> bool {
    threads > 1 && matches!(ops, [first, .., last] if distance(*first, *last) >= 4 * BATCH_SIZE)
}

/// Runs `work` on batches of `ops`, each thread with a state from `start`, and gives the outcomes
/// to `collect` on the calling thread, in order. Stops at the first error of `collect`.
///
/// The calling thread works too, so the job gets done even if no other can be started.
pub(crate) fn for_batches<'m, State, Outcome: Send, E>(
    ops: &[Op<'m>],
    threads: usize,
    start: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, &[Op<'m>]) -> Outcome + Sync,
    mut collect: impl FnMut(Outcome) -> Result<(), E>,
) -> Result<(), E> {
    let Some(first) = ops.first() else { return Ok(()) };
    let batches = split(ops);
    let claimed = AtomicUsize::new(0);
    let work_once = |state: &mut State| {
        let index = claimed.fetch_add(1, Ordering::Relaxed);
        batches.get(index).map(|batch| (index, work(state, batch)))
    };
    let stack_size = first.context().limits().stack_size();
    thread::scope(|scope| {
        // The bound keeps fast workers from piling up output behind a slow writer.
        let (sender, receiver) = mpsc::sync_channel(4 * threads.min(batches.len()));
        for _ in 1..threads.min(batches.len()) {
            let (sender, start, work_once) = (sender.clone(), &start, &work_once);
            let worker = move || {
                let mut state = start();
                while work_once(&mut state).is_some_and(|outcome| sender.send(outcome).is_ok()) {}
            };
            if thread::Builder::new().stack_size(stack_size).spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        drop(sender);
        let (mut state, mut ready) = (start(), BTreeMap::new());
        for wanted in 0..batches.len() {
            let outcome = loop {
                ready.extend(receiver.try_iter());
                if let Some(outcome) = ready.remove(&wanted) {
                    break outcome;
                }
                // Nothing comes only if a worker has panicked, which the scope passes on.
                match work_once(&mut state).or_else(|| receiver.recv().ok()) {
                    Some((index, outcome)) => ready.insert(index, outcome),
                    None => return Ok(()),
                };
            };
            collect(outcome)?;
        }
        Ok(())
    })
}

fn split<'a, 'm>(mut ops: &'a [Op<'m>]) -> Vec<&'a [Op<'m>]> {
    let mut batches = Vec::new();
    while let Some(&first) = ops.first() {
        let end = ops.iter().position(|&op| distance(first, op) >= BATCH_SIZE);
        let (batch, rest) = ops.split_at(end.unwrap_or(ops.len()));
        batches.push(batch);
        ops = rest;
    }
    batches
}
