//! Counts the cases that take each cached or threaded path, by the marks that those paths hit.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::ours::guard;

struct Path {
    name: &'static str,
    /// Runs a job, and panics afterwards unless the job took the path.
    check: fn(&mut dyn FnMut()),
    cases: AtomicUsize,
}

macro_rules! paths {
    ($($mark:ident),*) => {
        [$(Path {
            name: stringify!($mark),
            check: |job| {
                cov_mark::check!($mark);
                job();
            },
            cases: AtomicUsize::new(0),
        }),*]
    };
}

static PATHS: [Path; 8] = paths!(
    text_recalled,
    text_copied,
    line_recalled,
    read_ahead,
    verified_on_threads,
    ran_in_parts,
    collected_on_threads,
    printed_on_threads
);

/// Runs one case, which must not panic, and counts the paths that it takes.
pub(super) fn count(job: &mut dyn FnMut()) {
    count_among(&PATHS, job);
}

fn count_among(paths: &[Path], job: &mut dyn FnMut()) {
    let Some((path, others)) = paths.split_first() else { return job() };
    if guard(|| (path.check)(&mut || count_among(others, job))).is_ok() {
        path.cases.fetch_add(1, Ordering::Relaxed);
    }
}

/// Prints the counts, and returns a complaint for each path that no case took.
pub(super) fn report() -> Vec<String> {
    let counts = PATHS.each_ref().map(|path| (path.name, path.cases.load(Ordering::Relaxed)));
    let shown = counts.map(|(name, cases)| format!("{name} {cases}"));
    println!("cases run again with tiny thresholds, by mark: {}", shown.join(", "));
    let missed = counts.iter().filter(|(_, cases)| *cases == 0);
    missed.map(|(name, _)| format!("no case hit the mark {name}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mark_that_is_hit_counts() {
        let paths = paths!(outer, middle, inner);
        count_among(&paths, &mut || cov_mark::hit!(middle));
        assert_eq!(paths.map(|path| path.cases.into_inner()), [0, 1, 0]);
    }
}
