//! The words of a binary: its header, its instructions and their strings.

use std::borrow::Cow;
use std::fmt::Display;

use ir_attrs::{Error, ErrorKind, Result};
use smallvec::SmallVec;

use crate::rows::Known;

pub const MAGIC: u32 = 0x0723_0203;
pub const BOUND_WORD: usize = 3;
pub const HEADER_WORDS: usize = 5;
/// The most words that one instruction can have.
pub const LONGEST_INSTRUCTION: usize = u16::MAX as usize;

/// Whether `bytes` start as a SPIR-V binary does, in either byte order.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())
}

/// An error at the word with this offset.
#[cold]
pub fn error_at(kind: ErrorKind, word: usize, message: impl Display) -> Error {
    Error::new(kind, format!("word {word}: {message}")).at(word * 4)
}

/// The words of a binary that has a whole header.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, [u32]>> {
    if let Ok(aligned) = bytemuck::try_cast_slice(bytes) {
        return in_own_order(aligned);
    }
    let (words, rest) = bytes.as_chunks::<4>();
    if !rest.is_empty() && is_binary(bytes) {
        let message = "the file ends inside a word: it is cut, or was saved as text";
        return Err(error_at(ErrorKind::Syntax, words.len(), message));
    }
    let words: Vec<u32> = match bytes.starts_with(&MAGIC.to_be_bytes()) {
        true => words.iter().map(|&word| u32::from_be_bytes(word)).collect(),
        false => words.iter().map(|&word| u32::from_le_bytes(word)).collect(),
    };
    check_header(&words).map(|()| words.into())
}

/// The same for words, whose bytes may be swapped.
pub fn in_own_order(words: &[u32]) -> Result<Cow<'_, [u32]>> {
    let words: Cow<'_, [u32]> = match words.first() == Some(&MAGIC.swap_bytes()) {
        true => words.iter().map(|word| word.swap_bytes()).collect(),
        false => words.into(),
    };
    check_header(&words).map(|()| words)
}

fn check_header(words: &[u32]) -> Result<()> {
    let fail = |word, message| Err(error_at(ErrorKind::Syntax, word, message));
    if words.first() != Some(&MAGIC) {
        fail(0, "this is no SPIR-V binary, which starts with 0x07230203")
    } else if words.len() < HEADER_WORDS {
        fail(words.len(), "the file ends inside its header")
    } else if u32::try_from(size_of_val(words)).is_err() {
        fail(0, "the file is larger than 4 GiB")
    } else {
        Ok(())
    }
}

/// One instruction.
#[derive(Clone, Copy)]
pub struct Instruction<'w> {
    /// The offset of its first word.
    pub at: u32,
    pub opcode: u32,
    /// All words but the first.
    pub words: Words<'w>,
}

impl<'w> Instruction<'w> {
    /// The instruction at an offset where one is known to start and to fit.
    #[inline]
    pub fn at(binary: &'w [u32], at: u32) -> Self {
        let (start, first) = (at as usize, binary[at as usize]);
        let words = Words(&binary[start + 1..start + (first >> 16) as usize]);
        Self { at, opcode: first & 0xffff, words }
    }

    /// The offset of the next instruction.
    #[inline]
    pub fn end(self) -> u32 {
        self.at + 1 + self.words.0.len() as u32
    }

    /// Places an error here, unless it has a place.
    #[cold]
    pub fn locate(self, error: Error) -> Error {
        if error.offset().is_some() {
            return error;
        }
        let name = Known::of(self.opcode).map_or("", |known| known.entry.name);
        error_at(error.kind(), self.at as usize, format_args!("`Op{name}`: {}", error.message()))
    }

    #[cold]
    pub fn error(self, message: impl Into<String>) -> Error {
        self.locate(Error::invalid(message))
    }
}

/// The instructions between two offsets at which instructions start.
#[inline]
pub fn instructions(
    binary: &[u32],
    mut at: u32,
    end: u32,
) -> impl Iterator<Item = Instruction<'_>> {
    std::iter::from_fn(move || {
        let instruction = (at < end).then(|| Instruction::at(binary, at))?;
        at = instruction.end();
        Some(instruction)
    })
}

/// The words of an instruction that are not yet read.
#[derive(Clone, Copy)]
pub struct Words<'w>(pub &'w [u32]);

impl<'w> Words<'w> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn optional(&mut self) -> Option<u32> {
        self.0.split_off_first().copied()
    }

    #[inline]
    pub fn word(&mut self) -> Result<u32> {
        self.optional().ok_or_else(too_few)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u32; N]> {
        let (first, rest) = self.0.split_first_chunk().ok_or_else(too_few)?;
        self.0 = rest;
        Ok(*first)
    }

    #[inline]
    pub fn rest(&mut self) -> &'w [u32] {
        std::mem::take(&mut self.0)
    }

    /// Checks that none is left.
    #[inline]
    pub fn finish(self) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(too_many()) }
    }

    pub fn text(&mut self) -> Result<SmallVec<[u8; 64]>> {
        let mut text = SmallVec::new();
        while let Some(word) = self.optional() {
            let bytes = word.to_le_bytes();
            let length = bytes.iter().position(|&byte| byte == 0);
            text.extend_from_slice(&bytes[..length.unwrap_or(4)]);
            if length.is_some() {
                return Ok(text);
            }
        }
        Err(Error::new(ErrorKind::Syntax, "a string has no end"))
    }
}

#[cold]
fn too_few() -> Error {
    Error::new(ErrorKind::Syntax, "an operand is missing")
}

#[cold]
fn too_many() -> Error {
    Error::new(ErrorKind::Syntax, "there are more words than operands")
}

/// Adds a string, which ends in at least one zero byte and fills whole words.
pub fn push_text(out: &mut impl Extend<u32>, text: &[u8]) -> Result<()> {
    if text.contains(&0) {
        return Err(Error::invalid("a SPIR-V string cannot hold a zero byte"));
    }
    let (whole, rest) = text.as_chunks::<4>();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    out.extend(whole.iter().chain([&last]).map(|&word| u32::from_le_bytes(word)));
    Ok(())
}
