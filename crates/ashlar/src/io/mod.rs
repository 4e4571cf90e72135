//! Files, standard streams and the terminal.

mod advice;
pub(crate) mod diagnostic;
pub(crate) mod excerpt;
pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod source;
