//! A line on the terminal that shows how far long work has come.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Quicker work shows nothing.
const INTERVAL: Duration = Duration::from_millis(200);
/// A longer write is cut, so that the line keeps moving.
const LONGEST_WRITE: usize = 8 << 20;

/// Counts what is written through it. The line is cleared when it is dropped.
pub(crate) struct Progress<W> {
    out: W,
    action: &'static str,
    done: u64,
    total: u64,
    /// When the line is next drawn, if there is a terminal for it.
    due: Option<Instant>,
    is_shown: bool,
}

impl<W> Progress<W> {
    pub(crate) fn new(out: W, action: &'static str, total: u64) -> Self {
        let due = io::stderr().is_terminal().then(|| Instant::now() + INTERVAL);
        Self { out, action, done: 0, total, due, is_shown: false }
    }
}

impl<W: Write> Write for Progress<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(&bytes[..bytes.len().min(LONGEST_WRITE)])?;
        self.done += written as u64;
        if self.due.is_some_and(|due| Instant::now() >= due) {
            let (done, total) = (self.done.min(self.total), self.total.max(1));
            let (percent, action) = (done * 100 / total, self.action);
            // Work goes on even if the terminal has gone.
            _ = write!(io::stderr(), "\r{action}: {percent}% of {} MB", total / 1_000_000);
            (self.due, self.is_shown) = (Some(Instant::now() + INTERVAL), true);
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<W> Drop for Progress<W> {
    fn drop(&mut self) {
        if self.is_shown {
            _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}
