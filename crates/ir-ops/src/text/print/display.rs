//! Modules and operations in `format!`.

use std::fmt;

use ir_attrs::Result;

use crate::{Module, Op, PrintOptions};

fn show(
    f: &mut fmt::Formatter<'_>,
    print: impl Fn(&PrintOptions) -> Result<String>,
) -> fmt::Result {
    match print(&PrintOptions { generic: f.alternate(), ..PrintOptions::default() }) {
        Ok(text) => f.write_str(&text),
        // To fail here would make `to_string` panic.
        Err(error) => write!(f, "<<{error}>>"),
    }
}

/// What [`Module::print`] gives with no options, or with `{:#}`, in the generic syntax. If that
/// meets a limit, the reason stands in `<<` and `>>`.
impl fmt::Display for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(f, |options| self.print(options))
    }
}

/// What [`Op::print`] gives, in the same way as for a [`Module`].
impl fmt::Display for Op<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(f, |options| self.print(options))
    }
}
