//! The options of a pass, as `mlir-opt` takes them: `key=value switch`.

use std::str::FromStr;

use ir_attrs::{Error, Result};

/// The options of one pass that have not been taken yet.
#[derive(Debug)]
pub(crate) struct PassOptions<'a> {
    given: Vec<(&'a str, Option<&'a str>)>,
    known: Vec<&'static str>,
}

impl<'a> PassOptions<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let option = |word: &'a str| {
            word.split_once('=').map_or((word, None), |(key, value)| (key, Some(value)))
        };
        let words = text.split([' ', ',', '{', '}']).filter(|word| !word.is_empty());
        Self { given: words.map(option).collect(), known: Vec::new() }
    }

    fn take(&mut self, key: &'static str) -> Option<Option<&'a str>> {
        self.known.push(key);
        self.given.extract_if(.., |(given, _)| *given == key).last().map(|(_, value)| value)
    }

    /// The value of `key=VALUE`, if it is given.
    pub(crate) fn value<T: FromStr>(&mut self, key: &'static str) -> Result<Option<T>> {
        let parse = |value: Option<&str>| {
            let value = value.ok_or_else(|| format!("`{key}` needs a value"))?;
            value.parse().map_err(|_| format!("`{value}` is not a value for `{key}`"))
        };
        self.take(key).map(parse).transpose().map_err(Error::invalid)
    }

    /// Whether `key` or `key=true` is given.
    pub(crate) fn switch(&mut self, key: &'static str) -> Result<bool> {
        match self.take(key) {
            Some(Some(value)) => truth(value)
                .ok_or_else(|| Error::invalid(format!("`{key}` is true or false, not `{value}`"))),
            given => Ok(given.is_some()),
        }
    }

    /// Accepts `key` with any value.
    pub(crate) fn ignore(&mut self, key: &'static str) {
        self.take(key);
    }

    /// Refuses an option that nobody has taken.
    pub(crate) fn finish(self) -> Result<()> {
        let Some((key, _)) = self.given.first() else { return Ok(()) };
        Err(Error::invalid(if self.known.is_empty() {
            format!("takes no options, but `{key}` is given")
        } else {
            format!("there is no option `{key}`, only {}", self.known.join(" and "))
        }))
    }
}

/// The meaning of what follows `=` after a switch.
pub(crate) fn truth(value: &str) -> Option<bool> {
    match value {
        "" | "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}
