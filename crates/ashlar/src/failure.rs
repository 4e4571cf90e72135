//! Why a command ends early.

use std::fmt::Display;
use std::io;

use ir_attrs::ErrorKind;

use crate::io::excerpt::Excerpt;
use crate::session::Session;

#[derive(Debug)]
pub(crate) enum Failure {
    Error(Box<Diagnostic>),
    /// The errors have been shown as they arose.
    Reported,
    /// Whoever read the output has seen enough.
    ClosedPipe,
}

/// An error or a warning, ready to be shown.
#[derive(Debug, Default)]
pub(crate) struct Diagnostic {
    /// A file, with a line and column if they are known.
    pub(crate) place: Option<String>,
    pub(crate) message: String,
    pub(crate) excerpt: Option<Excerpt>,
    pub(crate) help: Option<String>,
}

impl Failure {
    /// An error with no place.
    pub(crate) fn new(message: impl Display) -> Self {
        Diagnostic { message: message.to_string(), ..Diagnostic::default() }.into()
    }

    /// An error of the system, met while trying to do `action`.
    pub(crate) fn io(action: impl Display, error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::ClosedPipe;
        }
        let text = error.to_string();
        let cause = text.split(" (os error").next().unwrap_or_default();
        Self::new(format!("cannot {action}: {}", cause.to_lowercase()))
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Error(Box::new(diagnostic))
    }
}

impl From<ir_attrs::Error> for Failure {
    fn from(error: ir_attrs::Error) -> Self {
        Diagnostic::from(&error).into()
    }
}

impl From<&ir_attrs::Error> for Diagnostic {
    fn from(error: &ir_attrs::Error) -> Self {
        let help = match error.kind() {
            ErrorKind::Limit(limit) => {
                Session::flag_of(limit).map(|flag| format!("{flag} sets this limit"))
            }
            ErrorKind::LegacySyntax => Some("--legacy-syntax reads it".to_owned()),
            _ => None,
        };
        Self { message: error.message().to_owned(), help, ..Self::default() }
    }
}
