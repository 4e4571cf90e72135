//! Why a command ends early.

use std::fmt::Display;
use std::io;

use ir_attrs::{ErrorKind, Limit};

use crate::io::excerpt::Excerpt;

#[derive(Debug)]
pub(crate) enum Failure {
    Error(Box<Diagnostic>),
    /// The errors have been shown as they arose.
    Reported,
}

/// An error or a warning, ready to be shown.
#[derive(Debug, Default)]
pub(crate) struct Diagnostic {
    /// A file, with a line and column if they are known.
    pub(crate) place: Option<String>,
    pub(crate) message: String,
    pub(crate) excerpt: Option<Excerpt>,
    pub(crate) help: Option<String>,
    pub(crate) notes: Vec<Diagnostic>,
}

impl Failure {
    /// An error with no place.
    pub(crate) fn new(message: impl Display) -> Self {
        Diagnostic { message: message.to_string(), ..Diagnostic::default() }.into()
    }

    /// An error of the system, met while trying to do `action`.
    pub(crate) fn io(action: impl Display, error: &io::Error) -> Self {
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
            ErrorKind::Limit(limit) => flag_of(limit).map(|flag| format!("{flag} sets this limit")),
            ErrorKind::LegacySyntax => Some("--legacy-syntax reads it".to_owned()),
            _ => None,
        };
        Self { message: error.message().to_owned(), help, ..Self::default() }
    }
}

/// The flag that sets `limit`.
fn flag_of(limit: Limit) -> Option<&'static str> {
    match limit {
        Limit::Depth => Some("--max-depth"),
        Limit::ExpandedSize => Some("--max-expanded-size"),
        Limit::IntegerDigits => Some("--max-integer-digits"),
        Limit::ExpandedElements => Some("--max-expanded-elements"),
        _ => None,
    }
}
