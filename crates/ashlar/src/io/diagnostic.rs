//! Shows errors and warnings on standard error, in colour if that is a terminal.

use std::io::Write;

use clap::builder::styling::{AnsiColor, Style};

use super::excerpt::visible;
use super::source::{Piece, Source};
use crate::failure::{Diagnostic, Failure};

const BOLD: Style = Style::new().bold();
const CARET: Style = AnsiColor::Green.on_default().bold();

pub(crate) fn report(failure: &Failure) {
    if let Failure::Error(diagnostic) = failure {
        show("error", AnsiColor::Red, diagnostic);
    }
}

pub(crate) fn warn(source: &Source, piece: &Piece<'_>, warning: &ir_ops::Warning) {
    show("warning", AnsiColor::Magenta, &source.diagnostic(piece, warning.as_error()));
}

/// Says something about a source as a whole.
pub(crate) fn note(source: &Source, message: &str) {
    let (place, message) = (Some(source.name().to_owned()), message.to_owned());
    show("note", AnsiColor::Cyan, &Diagnostic { place, message, ..Diagnostic::default() });
}

fn show(severity: &str, colour: AnsiColor, diagnostic: &Diagnostic) {
    let Diagnostic { place, message, excerpt, help, notes } = diagnostic;
    let style = colour.on_default().bold();
    let place = visible(place.as_deref().unwrap_or("ashlar").as_bytes());
    let message = visible(message.as_bytes());
    let mut text = format!("{BOLD}{place}:{BOLD:#} {style}{severity}:{style:#} {message}\n");
    if let Some(excerpt) = excerpt {
        text += &format!("{}\n{}{CARET}^{CARET:#}\n", excerpt.line, " ".repeat(excerpt.indent));
    }
    if let Some(help) = help {
        text += &format!("{BOLD}help:{BOLD:#} {help}\n");
    }
    // There is nowhere left to report a failure of standard error.
    let _ = anstream::stderr().write_all(text.as_bytes());
    notes.iter().for_each(|note| show("note", AnsiColor::Cyan, note));
}
