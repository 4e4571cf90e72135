//! Runs Ashlar's own code so that a panic is a result and not the end of the run.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use ashlar::Driver;
use ir_attrs::Thresholds;

use super::{Case, paths};
use crate::reference::Answer;
use crate::reference::jax::JAX;
use crate::{Result, parallel};

thread_local! {
    /// While `guard` runs on this thread, the text of its panic.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The result of `job`, or the place and message of its panic.
pub fn guard<T>(job: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            CAUGHT.with_borrow_mut(|caught| match caught {
                Some(text) => *text = info.to_string().replace('\n', " "),
                None => report(info),
            });
        }));
    });
    let outer = CAUGHT.replace(Some("a panic on another thread".into()));
    let result = panic::catch_unwind(AssertUnwindSafe(job));
    let text = CAUGHT.replace(outer);
    result.map_err(|_| text.unwrap_or_default())
}

/// The driver for `flags`, without those that give only the reference a dialect.
pub fn driver(flags: &[&str]) -> Result<Driver> {
    let own = flags
        .iter()
        .copied()
        .filter(|&flag| flag != JAX && !flag.starts_with("--load-dialect-plugin="));
    Ok(Driver::from_flags(&Vec::from_iter(own))?)
}

/// One that takes the cached and threaded paths, however short its input.
pub fn threaded_driver(flags: &[&str]) -> Result<Driver> {
    let mut threaded = driver(flags)?;
    threaded.thresholds = Thresholds::Tiny;
    threaded.set_threads(2);
    Ok(threaded)
}

/// What `ashlar opt FLAGS` makes of each case. Each also runs on the cached and threaded paths, and
/// another answer there counts as a crash, which nothing excuses.
pub fn opt(flags: &[&str], cases: &[Case]) -> Result<Vec<Answer>> {
    let (plain, threaded) = (driver(flags)?, threaded_driver(flags)?);
    Ok(parallel::map(cases, |case| {
        let (first, mut second) = (answer(&plain, case), None);
        paths::count(&mut || second = Some(answer(&threaded, case)));
        match second {
            Some(other) if other != first => {
                Answer::Crashed(format!("threads and caches change the answer to: {other}"))
            }
            _ => first,
        }
    }))
}

pub fn answer(driver: &Driver, case: &Case) -> Answer {
    answer_to_bytes(driver, case.input.as_bytes())
}

pub fn answer_to_bytes(driver: &Driver, input: &[u8]) -> Answer {
    match guard(|| driver.process(input)) {
        Ok(Ok(printed)) => Answer::Accepted(String::from_utf8_lossy(&printed).into_owned()),
        Ok(Err(error)) => Answer::Refused {
            line: error.position().map(|position| position.line as usize),
            message: error.message().to_owned(),
        },
        Err(panic) => Answer::Crashed(panic),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_its_message() {
        assert_eq!(super::guard(|| 3), Ok(3));
        let text = super::guard(|| panic!("on purpose")).unwrap_err();
        assert!(text.contains("ours.rs") && text.ends_with("on purpose"), "{text}");
    }
}
