//! From a target's name, or from a string as people paste it, to a layout.

#[rustfmt::skip]
mod generated;

use generated::{LAYOUTS, TARGETS};

use crate::{DataLayout, ParseError};

/// One of the [`targets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// Its name, such as `wasm32-wasip1`.
    pub triple: &'static str,
    /// Its datalayout string.
    pub layout: &'static str,
}

/// Every known target, sorted by triple: all of rustc's, and common spellings of clang's.
pub fn targets() -> impl ExactSizeIterator<Item = Target> {
    TARGETS.iter().map(|&(triple, layout)| Target { triple, layout: LAYOUTS[usize::from(layout)] })
}

impl DataLayout {
    /// The layout of one of the [`targets`]. The triple may end in a version, as
    /// `arm64-apple-macosx14.0.0` does, or have an empty vendor.
    pub fn for_target(triple: &str) -> Result<Self, ParseError> {
        match layout_of(triple) {
            Some(text) => Self::parse(text),
            None => Err(ParseError::unknown_target(triple, nearest(triple))),
        }
    }

    /// Reads what a person might give for a layout: a string or a triple, with or without spaces
    /// and quotes around it, or a whole `target datalayout = "..."` or `target triple = "..."` line.
    ///
    /// ```
    /// use llvm_dl::DataLayout;
    ///
    /// assert_eq!(DataLayout::resolve(r#" target datalayout = "e-A5" "#)?.as_str(), "e-A5");
    /// assert_eq!(DataLayout::resolve("wasm32-wasip1")?.pointer_spec(0).width(), 32);
    /// # Ok::<(), llvm_dl::ParseError>(())
    /// ```
    pub fn resolve(text: &str) -> Result<Self, ParseError> {
        let core = unwrap(text);
        let layout = match Self::parse(layout_of(core).unwrap_or(core)) {
            Err(_) if looks_like_triple(core) => Self::for_target(core),
            layout => layout,
        };
        layout.map_err(|error| error.shifted(core.as_ptr().addr() - text.as_ptr().addr()))
    }
}

fn layout_of(triple: &str) -> Option<&'static str> {
    let find = |triple: &str| TARGETS.binary_search_by_key(&triple, |row| row.0).ok();
    let unversioned = || triple.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let index = find(triple).or_else(|| find(unversioned())).or_else(|| with_any_vendor(triple))?;
    Some(LAYOUTS[usize::from(TARGETS[index].1)])
}

/// The row for a triple whose vendor is left empty, such as `amdgcn--amdhsa`.
fn with_any_vendor(triple: &str) -> Option<usize> {
    let wanted = triple.split_once("--")?;
    TARGETS.iter().position(|(known, _)| {
        let mut parts = known.splitn(3, '-');
        parts.next().zip(parts.nth(1)) == Some(wanted)
    })
}

/// The part of `text` within any line syntax, quotes and spaces.
fn unwrap(text: &str) -> &str {
    fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        text.strip_prefix(word).map(str::trim_ascii_start)
    }
    let text = text.trim_start_matches('\u{feff}').trim_ascii();
    let value = after(text, "target")
        .and_then(|rest| after(rest, "datalayout").or_else(|| after(rest, "triple")))
        .and_then(|rest| after(rest, "="));
    let text = value.unwrap_or(text);
    for quote in ['"', '\''] {
        if let Some((inside, rest)) =
            text.strip_prefix(quote).and_then(|rest| rest.split_once(quote))
            && (rest.is_empty() || rest.trim_ascii_start().starts_with(';'))
        {
            return unwrap_once_more(inside.trim_ascii(), value.is_none());
        }
    }
    text
}

/// A whole line may itself be in quotes, as a shell that keeps them passes it on.
fn unwrap_once_more(inside: &str, allowed: bool) -> &str {
    if allowed && inside.starts_with("target") { unwrap(inside) } else { inside }
}

/// No datalayout token has a word in it, outside the name of an address space.
fn looks_like_triple(text: &str) -> bool {
    let has_word = text.as_bytes().windows(4).any(|run| run.iter().all(u8::is_ascii_lowercase));
    has_word && !text.contains([':', ' '])
}

/// The known triple of the same architecture that shares the most parts with `triple`.
fn nearest(triple: &str) -> Option<&'static str> {
    let mut parts = triple.split('-').take(8);
    let architecture = parts.next()?;
    let shared =
        |known: &str| parts.clone().filter(|&part| known.split('-').any(|k| k == part)).count();
    let same_architecture = |known: &&str| known.split('-').next() == Some(architecture);
    let candidates = TARGETS.iter().map(|row| row.0).filter(same_architecture);
    candidates.min_by_key(|known| (usize::MAX - shared(known), known.len()))
}
