//! Files, standard streams and the terminal.

mod advice;
pub(crate) mod diagnostic;
pub(crate) mod excerpt;
pub(crate) mod output;
pub(crate) mod progress;
mod read;
pub(crate) mod source;
