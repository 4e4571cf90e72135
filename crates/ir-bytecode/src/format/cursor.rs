//! Reads numbers and runs of bytes, each checked against what is left.

use ir_attrs::{Error, ErrorKind, Result};

use super::{IS_ALIGNED, SectionId};

/// The error for bytes that don't follow the format.
#[cold]
pub(crate) fn damaged(offset: usize, fault: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Syntax, format!("the bytecode is cut or damaged: {fault}")).at(offset)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    /// The offset in the file at which `rest` ends.
    end: usize,
}

/// What precedes a section's bytes and their padding.
pub(super) struct SectionHeader {
    pub id: SectionId,
    pub len: usize,
    pub alignment: usize,
}

impl<'a> Cursor<'a> {
    /// `bytes` lie at `offset` in their file.
    pub fn new(bytes: &'a [u8], offset: usize) -> Self {
        Self { rest: bytes, end: offset + bytes.len() }
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    #[cold]
    pub fn damaged(&self, fault: impl std::fmt::Display) -> Error {
        damaged(self.offset(), fault)
    }

    pub fn expect_end(&self, of: &str) -> Result<()> {
        match self.rest.len() {
            0 => Ok(()),
            extra => Err(self.damaged(format_args!("{extra} bytes are left over after {of}"))),
        }
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.bytes(1)?[0])
    }

    #[inline]
    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..len).ok_or_else(|| self.too_short(len))
    }

    #[cold]
    fn too_short(&self, len: usize) -> Error {
        self.damaged(format_args!(
            "what starts here has only {} of its {len} bytes",
            self.rest.len()
        ))
    }

    /// The next `len` bytes, to be read apart.
    pub fn part(&mut self, len: usize) -> Result<Self> {
        let offset = self.offset();
        Ok(Self::new(self.bytes(len)?, offset))
    }

    /// The trailing zeros of the first byte tell how many more follow.
    #[inline(always)]
    pub fn varint(&mut self) -> Result<u64> {
        match self.rest.first_chunk::<8>() {
            Some(&word @ [1..=255, ..]) => {
                let word = u64::from_le_bytes(word);
                let len = word.trailing_zeros() + 1;
                self.rest = &self.rest[len as usize..];
                Ok((word & u64::MAX >> (64 - 8 * len)) >> len)
            }
            None if let [first, rest @ ..] = self.rest
                && first & 1 == 1 =>
            {
                self.rest = rest;
                Ok((first >> 1).into())
            }
            _ => self.varint_by_bytes(),
        }
    }

    fn varint_by_bytes(&mut self) -> Result<u64> {
        let value = |bytes: &[u8]| bytes.iter().rev().fold(0, |all, &it| all << 8 | u64::from(it));
        let len = self.rest.first().map_or(1, |first| first.trailing_zeros() as usize + 1);
        let bytes = self.bytes(len)?;
        Ok(if bytes[0] == 0 { value(&bytes[1..]) } else { value(bytes) >> len })
    }

    #[inline]
    pub fn signed(&mut self) -> Result<i64> {
        let zigzag = self.varint()?;
        Ok((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }

    /// A number that no later check lets pass if it does not fit.
    #[inline(always)]
    pub fn size(&mut self) -> Result<usize> {
        Ok(usize::try_from(self.varint()?).unwrap_or(usize::MAX))
    }

    /// A number, and the flag in its lowest bit.
    #[inline]
    pub fn flagged(&mut self) -> Result<(usize, bool)> {
        let both = self.varint()?;
        Ok((usize::try_from(both >> 1).unwrap_or(usize::MAX), both & 1 == 1))
    }

    /// The number of the items that follow, each of which takes a byte at least.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        let count = self.size()?;
        self.check_count(count)
    }

    #[inline]
    pub fn flagged_count(&mut self) -> Result<(usize, bool)> {
        let (count, flag) = self.flagged()?;
        Ok((self.check_count(count)?, flag))
    }

    #[inline]
    pub fn check_count(&self, count: usize) -> Result<usize> {
        if count > self.rest.len() {
            return Err(self.too_many(count));
        }
        Ok(count)
    }

    #[cold]
    fn too_many(&self, count: usize) -> Error {
        let left = self.rest.len();
        self.damaged(format_args!("{count} items cannot fit in the {left} bytes that are left"))
    }

    /// A position in a table of `len` items of the sort `what`.
    #[inline(always)]
    pub fn index(&mut self, len: usize, what: &str) -> Result<usize> {
        let start = self.offset();
        let index = self.size()?;
        if index < len { Ok(index) } else { Err(no_such(start, what, index, len)) }
    }

    #[inline]
    pub fn flagged_index(&mut self, len: usize, what: &str) -> Result<(usize, bool)> {
        let start = self.offset();
        let (index, flag) = self.flagged()?;
        if index < len { Ok((index, flag)) } else { Err(no_such(start, what, index, len)) }
    }

    /// A position that only counts if its flag is set.
    pub fn optional_index(&mut self, len: usize, what: &str) -> Result<Option<usize>> {
        let start = self.offset();
        match self.flagged()? {
            (_, false) => Ok(None),
            (index, true) if index < len => Ok(Some(index)),
            (index, true) => Err(no_such(start, what, index, len)),
        }
    }

    pub fn alignment(&mut self) -> Result<usize> {
        let start = self.offset();
        match self.size()? {
            alignment if alignment.is_power_of_two() && alignment <= 1 << 31 => Ok(alignment),
            other => Err(damaged(start, format_args!("{other} is no alignment"))),
        }
    }

    pub(super) fn section_header(&mut self) -> Result<SectionHeader> {
        let (start, code) = (self.offset(), self.byte()?);
        let Some(&id) = SectionId::ALL.get(usize::from(code & !IS_ALIGNED)) else {
            return Err(damaged(start, format_args!("no section has the code {code}")));
        };
        let len = self.size()?;
        let alignment = if code & IS_ALIGNED == 0 { 1 } else { self.alignment()? };
        Ok(SectionHeader { id, len, alignment })
    }

    /// A section inside another.
    pub fn section(&mut self, wanted: SectionId) -> Result<Self> {
        let start = self.offset();
        let SectionHeader { id, len, alignment } = self.section_header()?;
        if id != wanted {
            let fault = format!("a section of {} must start here", wanted.contents());
            return Err(damaged(start, fault));
        }
        self.bytes(self.offset().next_multiple_of(alignment) - self.offset())?;
        self.part(len)
    }
}

#[cold]
fn no_such(offset: usize, what: &str, index: usize, len: usize) -> Error {
    damaged(offset, format_args!("there is no {what} {index}, as there are only {len}"))
}

#[cfg(test)]
mod tests {
    use super::Cursor;
    use crate::format::Put;

    #[test]
    fn numbers_of_every_length_read_back_with_and_without_bytes_after_them() {
        for value in (0..64).flat_map(|bit| [1u64 << bit, (1 << bit) - 1, !0 << bit]) {
            for after in [0, 9] {
                let mut bytes = Vec::new();
                bytes.put_varint(value);
                bytes.put_signed(value.cast_signed());
                bytes.resize(bytes.len() + after, 0xFF);
                let mut cursor = Cursor::new(&bytes, 0);
                assert_eq!(cursor.varint(), Ok(value));
                assert_eq!(cursor.signed(), Ok(value.cast_signed()));
                assert_eq!(cursor.rest().len(), after);
            }
        }
    }
}
