//! The text as a whole, for the printer of an IR: taken in parts, taken back, and put together.

use super::Printer;
use crate::Result;

const SHORT: usize = 16;

/// A text that is written often, such as a piece of an op's syntax, for [`Printer::prepared`].
#[derive(Clone, Debug)]
pub struct PreparedText(Prepared);

#[derive(Clone, Debug)]
enum Prepared {
    Empty,
    /// Padded, so that copying it takes one move of a fixed size.
    Short([u8; SHORT], usize),
    Long(Box<str>),
}

impl PreparedText {
    /// Prepares `text`.
    pub fn new(text: &str) -> Self {
        let mut padded = [0; SHORT];
        Self(match padded.get_mut(..text.len()) {
            Some([]) => Prepared::Empty,
            Some(start) => {
                start.copy_from_slice(text.as_bytes());
                Prepared::Short(padded, text.len())
            }
            None => Prepared::Long(text.into()),
        })
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Prepared::Empty => "",
            Prepared::Short(padded, len) => str::from_utf8(&padded[..*len]).unwrap_or_default(),
            Prepared::Long(text) => text,
        }
    }
}

impl Printer<'_> {
    /// Writes text as it is, faster than [`Printer::text`] does one whose length is not a constant.
    #[inline]
    pub fn prepared(&mut self, text: &PreparedText) -> &mut Self {
        match &text.0 {
            Prepared::Empty => {}
            Prepared::Short(padded, len) => {
                let end = self.out.len() + len;
                self.out.extend_from_slice(padded);
                self.out.truncate(end);
            }
            Prepared::Long(text) => self.out.extend_from_slice(text.as_bytes()),
        }
        self
    }

    /// Writes `count` spaces.
    #[inline]
    pub fn spaces(&mut self, count: usize) -> &mut Self {
        // Whole chunks are written in place, with no call to `memset`.
        let end = self.out.len() + count;
        while self.out.len() < end {
            self.out.extend_from_slice(&[b' '; SHORT]);
        }
        self.out.truncate(end);
        self
    }

    /// Writes what another printer has written.
    pub fn append(&mut self, text: &[u8]) -> &mut Self {
        self.out.extend_from_slice(text);
        self
    }

    /// The text so far.
    #[inline]
    pub fn written(&self) -> &[u8] {
        &self.out
    }

    /// Whether [`Printer::finish`] will give an error, so that the text is of no use.
    #[inline]
    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// Keeps only the first `length` bytes of the text. Call it between values.
    #[inline]
    pub fn truncate(&mut self, length: usize) {
        self.out.truncate(length);
    }

    /// Gives what [`Printer::finish`] would, and goes on after the text in `buffer`.
    pub fn swap_text(&mut self, buffer: Vec<u8>) -> Result<Vec<u8>> {
        let text = std::mem::replace(&mut self.out, buffer);
        self.error.take().map_or(Ok(text), Err)
    }
}
