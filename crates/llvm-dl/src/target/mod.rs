//! From a target's name, or from a string as people paste it, to a layout.

mod arch;
mod arrangement;
#[rustfmt::skip]
mod generated;
mod layouts;
mod names;
mod pasted;
mod triple;

use alloc::format;

use self::generated::{LAYOUTS, TARGETS};
pub use self::names::{Arch, Environment, ObjectFormat, Os, Vendor};
use self::triple::Parts;
pub use self::triple::{Triple, Version};
use crate::datalayout::error::excerpt;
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

/// Well-known targets, sorted by triple: all of rustc's, and common spellings of clang's.
/// [`DataLayout::for_target`] reads many more.
pub fn targets() -> impl ExactSizeIterator<Item = Target> {
    TARGETS.iter().map(target)
}

fn target(&(triple, layout): &(&'static str, u8)) -> Target {
    Target { triple, layout: LAYOUTS[usize::from(layout)] }
}

impl DataLayout {
    /// The layout of any [`Triple`], or of one of rustc's targets.
    ///
    /// A name that rustc does not hand to LLVM as it is, such as `riscv32e-unknown-none-elf` or
    /// `i686-unknown-uefi`, gets rustc's layout. Any other gets [`Triple::data_layout`].
    pub fn for_target(triple: &str) -> Result<Self, ParseError> {
        if let Ok(index) = TARGETS.binary_search_by_key(&triple, |row| row.0) {
            return Self::parse(target(&TARGETS[index]).layout);
        }
        match Triple::parse(triple) {
            Ok(triple) => Ok(triple.data_layout()),
            Err(error) => Self::parse(with_rustc_architecture(triple).ok_or(error)?.layout),
        }
    }
}

fn first_word(triple: &str) -> &str {
    triple.split('-').next().unwrap_or_default()
}

/// The targets of an architecture that only rustc has, such as `riscv64gc`, all have one layout.
fn with_rustc_architecture(triple: &str) -> Option<Target> {
    let found = targets().find(|known| first_word(known.triple) == first_word(triple));
    found.filter(|_| is_spelled_as_triple(triple) && !is_architecture(first_word(triple)))
}

fn is_architecture(word: &str) -> bool {
    arch::read(word).is_some()
}

fn is_allowed(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.' | '-')
}

/// LLVM passes over a word with a stray space or quote in it, and so answers for another system.
fn is_spelled_as_triple(text: &str) -> bool {
    text.chars().all(is_allowed)
}

/// The only hint is the same name spelled right: a merely similar one has another layout.
#[cold]
fn unknown_target(text: &str) -> ParseError {
    let respelled = text.to_ascii_lowercase().replacen("x86-64", "x86_64", 1);
    let cause = if let Some(stray) = text.chars().find(|&character| !is_allowed(character)) {
        format!("a triple cannot have {stray:?} in it")
    } else if Parts::read(&respelled).is_some() {
        format!("it is spelled `{}`", excerpt(&respelled))
    } else if text.is_empty() {
        "it is empty".into()
    } else {
        format!("LLVM has no layout for an architecture `{}`", excerpt(first_word(text)))
    };
    ParseError::unknown_target(text, &cause)
}
