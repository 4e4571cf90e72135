//! Output: numbers, and runs of bytes of which the long ones are borrowed.

use std::borrow::Cow;

use super::{IS_ALIGNED, PADDING, SectionId};

pub(crate) trait Put {
    fn put_varint(&mut self, value: u64);

    #[inline]
    fn put_size(&mut self, value: usize) {
        self.put_varint(value as u64);
    }

    #[inline]
    fn put_signed(&mut self, value: i64) {
        self.put_varint((value << 1 ^ value >> 63).cast_unsigned());
    }

    #[inline]
    fn put_flagged(&mut self, value: usize, flag: bool) {
        self.put_varint((value as u64) << 1 | u64::from(flag));
    }

    /// Starts a section of `len` bytes. These bytes themselves start at `base` in the file.
    fn put_section_header(&mut self, id: SectionId, len: usize, alignment: usize, base: usize);

    /// Pads to `alignment`, where these bytes start at `base`.
    fn put_padding(&mut self, alignment: usize, base: usize);
}

impl Put for Vec<u8> {
    #[inline(always)]
    fn put_varint(&mut self, value: u64) {
        if value < 0x80 {
            self.push((value << 1 | 1) as u8);
        } else if value >> 56 == 0 {
            let more = value.ilog2() / 7;
            let end = self.len() + 1 + more as usize;
            self.extend_from_slice(&((value << 1 | 1) << more).to_le_bytes());
            self.truncate(end);
        } else {
            self.push(0);
            self.extend_from_slice(&value.to_le_bytes());
        }
    }

    fn put_section_header(&mut self, id: SectionId, len: usize, alignment: usize, base: usize) {
        self.push(id as u8 | if alignment > 1 { IS_ALIGNED } else { 0 });
        self.put_size(len);
        if alignment > 1 {
            self.put_size(alignment);
            self.put_padding(alignment, base);
        }
    }

    fn put_padding(&mut self, alignment: usize, base: usize) {
        self.resize((base + self.len()).next_multiple_of(alignment) - base, PADDING);
    }
}

/// Shorter runs are copied.
const SHORTEST_BORROWED: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Rope<'a> {
    pub own: Vec<u8>,
    /// The runs that are not copied, each with the place in `own` that it comes before.
    borrowed: Vec<(usize, Cow<'a, [u8]>)>,
    borrowed_len: usize,
}

impl<'a> Rope<'a> {
    pub fn len(&self) -> usize {
        self.own.len() + self.borrowed_len
    }

    pub fn put_bytes(&mut self, bytes: &'a [u8]) {
        if bytes.len() < SHORTEST_BORROWED {
            return self.own.extend_from_slice(bytes);
        }
        self.put_run(bytes.into());
    }

    fn put_run(&mut self, bytes: Cow<'a, [u8]>) {
        self.borrowed_len += bytes.len();
        self.borrowed.push((self.own.len(), bytes));
    }

    /// The blob of a resource. These bytes will start at a multiple of `alignment`.
    pub fn put_aligned_blob(&mut self, bytes: &'a [u8], alignment: usize) {
        self.own.put_size(alignment);
        self.own.put_size(bytes.len());
        self.own.put_padding(alignment, self.borrowed_len);
        self.put_bytes(bytes);
    }

    /// Drops what was put since `own` had this length. A borrowed run always follows its length.
    pub fn truncate(&mut self, own_len: usize) {
        self.own.truncate(own_len);
        while let Some((_, bytes)) = self.borrowed.pop_if(|(at, _)| *at > own_len) {
            self.borrowed_len -= bytes.len();
        }
    }

    pub fn append(&mut self, other: Self) {
        if other.borrowed.is_empty() && other.own.len() >= SHORTEST_BORROWED {
            return self.put_run(other.own.into());
        }
        let shift = self.own.len();
        self.borrowed.extend(other.borrowed.into_iter().map(|(at, bytes)| (at + shift, bytes)));
        self.borrowed_len += other.borrowed_len;
        self.own.extend_from_slice(&other.own);
    }

    pub fn put_section(&mut self, id: SectionId, alignment: usize, contents: impl Into<Self>) {
        let contents = contents.into();
        self.own.put_section_header(id, contents.len(), alignment, self.borrowed_len);
        self.append(contents);
    }

    /// All the bytes, in order.
    pub fn runs(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        let all = self
            .borrowed
            .iter()
            .map(|(at, bytes)| (*at, &**bytes))
            .chain([(self.own.len(), &[][..])]);
        all.flat_map(move |(at, bytes)| [&self.own[std::mem::replace(&mut start, at)..at], bytes])
    }
}

impl From<Vec<u8>> for Rope<'_> {
    fn from(own: Vec<u8>) -> Self {
        Self { own, ..Self::default() }
    }
}
