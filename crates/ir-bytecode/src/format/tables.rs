//! The tables that ops refer to by number: strings, names, attributes, types and properties.

use std::ops::Range;

use ir_attrs::{Error, ErrorKind, Result, SharedBytes};

use super::source::Source;
use super::{Cursor, SectionId, since};

/// How much of a long entry skimming holds: enough for a constant's code, type and length.
const SKIMMED_LEN: usize = 32;
const LONGEST_HELD: usize = 128;

pub(crate) struct Dialect {
    /// A string.
    pub name: usize,
    pub version: Option<Box<[u8]>>,
}

pub(crate) struct OpName {
    pub dialect: usize,
    /// A string, without the dialect.
    pub name: usize,
    /// The writer had its definition, and laid its properties out by that.
    pub was_registered: bool,
}

/// An attribute or a type.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub offset: usize,
    pub len: usize,
    /// Where it starts in the bytes that are held.
    pub held_at: usize,
    pub dialect: u32,
    /// It is in its dialect's own encoding, and not text.
    pub is_binary: bool,
    /// Only its start is held.
    pub is_skimmed: bool,
}

impl Entry {
    #[inline]
    pub fn cursor<'f>(&self, held: &'f [u8]) -> Cursor<'f> {
        let len = if self.is_skimmed { SKIMMED_LEN } else { self.len };
        Cursor::new(&held[self.held_at..][..len], self.offset)
    }
}

/// The attributes, and then the types. Most ops have an entry of their own, so each takes one word.
pub(crate) struct Entries {
    /// One for each, and one for where the last ends.
    words: Vec<u64>,
    /// Where each starts in the bytes that are held. Empty if those are the whole file.
    held_at: Vec<usize>,
}

// A word holds an offset, above a dialect, above two flags.
const IS_BINARY: u64 = 1;
const IS_SKIMMED: u64 = 2;
const DIALECT_SHIFT: u32 = 2;
const OFFSET_SHIFT: u32 = 22;
const MOST_DIALECTS: usize = 1 << (OFFSET_SHIFT - DIALECT_SHIFT);

impl Entries {
    #[inline]
    pub fn len(&self) -> usize {
        self.words.len() - 1
    }

    #[inline]
    pub fn at(&self, index: usize) -> Entry {
        let [offset, end] = [index, index + 1].map(|at| (self.words[at] >> OFFSET_SHIFT) as usize);
        let word = self.words[index];
        Entry {
            offset,
            len: end - offset,
            held_at: self.held_at.get(index).copied().unwrap_or(offset),
            dialect: (word >> DIALECT_SHIFT) as u32 % MOST_DIALECTS as u32,
            is_binary: word & IS_BINARY != 0,
            is_skimmed: word & IS_SKIMMED != 0,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry> {
        (0..self.len()).map(|index| self.at(index))
    }
}

/// Where each string lies in the section. Their lengths come first, from the last to the first.
pub(super) fn strings(mut cursor: Cursor<'_>) -> Result<Vec<Range<usize>>> {
    let (start, mut end) = (cursor.offset(), cursor.rest().len());
    let mut strings = vec![0..0; cursor.count()?];
    for string in strings.iter_mut().rev() {
        let with_nul = cursor.size()?;
        if with_nul == 0 || with_nul > end {
            return Err(cursor.damaged(format_args!("a string cannot have {with_nul} bytes")));
        }
        *string = end - with_nul..end - 1;
        end -= with_nul;
    }
    if cursor.offset() != start + end {
        return Err(cursor.damaged("the lengths of the strings don't add up to their section"));
    }
    Ok(strings)
}

pub(super) fn names(
    mut cursor: Cursor<'_>,
    version: u32,
    strings: usize,
) -> Result<(Vec<Dialect>, Vec<OpName>)> {
    let string = |cursor: &mut Cursor<'_>, flag_since| match version >= flag_since {
        true => cursor.flagged_index(strings, "string"),
        false => Ok((cursor.index(strings, "string")?, false)),
    };
    let (mut dialects, mut ops) = (Vec::new(), Vec::new());
    for _ in 0..cursor.count()? {
        let (name, has_version) = string(&mut cursor, since::DIALECT_VERSIONS)?;
        let version = has_version.then(|| cursor.section(SectionId::DialectVersion)).transpose()?;
        dialects.push(Dialect { name, version: version.map(|version| version.rest().into()) });
    }
    if version >= since::OP_NAME_COUNT {
        ops.reserve(cursor.count()?);
    }
    while !cursor.is_empty() {
        let dialect = cursor.index(dialects.len(), "dialect")?;
        for _ in 0..cursor.count()? {
            let (name, was_registered) = string(&mut cursor, since::PROPERTIES)?;
            ops.push(OpName { dialect, name, was_registered });
        }
    }
    Ok((dialects, ops))
}

/// The attributes and then the types that lie in `data`, and how many are attributes.
pub(super) fn entries(
    mut sizes: Cursor<'_>,
    data: &Range<usize>,
    dialects: usize,
) -> Result<(Entries, usize)> {
    if dialects > MOST_DIALECTS || data.end as u64 > u64::MAX >> OFFSET_SHIFT {
        let message = format!("a file may have {MOST_DIALECTS} dialects, and 4 TiB of attributes");
        return Err(Error::new(ErrorKind::Unsupported, message).at(sizes.offset()));
    }
    let attr_count = sizes.count()?;
    let total = attr_count + sizes.count()?;
    let (mut words, mut offset) = (Vec::with_capacity(sizes.check_count(total)? + 1), data.start);
    while !sizes.is_empty() {
        let dialect = (sizes.index(dialects, "dialect")? as u64) << DIALECT_SHIFT;
        for _ in 0..sizes.count()? {
            let (len, is_binary) = sizes.flagged()?;
            if len > data.end - offset {
                return Err(sizes.damaged("an attribute or type reaches beyond its section"));
            }
            words.push((offset as u64) << OFFSET_SHIFT | dialect | u64::from(is_binary));
            offset += len;
        }
    }
    if words.len() != total {
        let found = words.len();
        return Err(sizes.damaged(format_args!("it has {found} attributes and types, not {total}")));
    }
    words.push((offset as u64) << OFFSET_SHIFT);
    Ok((Entries { words, held_at: Vec::new() }, attr_count))
}

/// Whether the attributes of a dialect that have a code are mostly data.
pub(crate) type IsBulky<'a> = &'a dyn Fn(&[u8], u64) -> bool;

/// Reads the entries, but only the start of each long and bulky attribute.
pub(super) fn skim(
    source: &mut dyn Source,
    entries: &mut Entries,
    attr_count: usize,
    dialects: &[&[u8]],
    is_bulky: IsBulky<'_>,
) -> Result<SharedBytes> {
    let mut held = Vec::new();
    for index in 0..entries.len() {
        let (entry, start) = (entries.at(index), held.len());
        let head_end = entry.offset + entry.len.min(SKIMMED_LEN);
        entries.held_at.push(start);
        source.copy(entry.offset..head_end, &mut held)?;
        let may_be_bulky = entry.is_binary && entry.len > LONGEST_HELD && index < attr_count;
        let code = || Cursor::new(&held[start..], entry.offset).varint();
        if may_be_bulky && is_bulky(dialects[entry.dialect as usize], code()?) {
            entries.words[index] |= IS_SKIMMED;
        } else {
            source.copy(head_end..entry.offset + entry.len, &mut held)?;
        }
    }
    Ok(held.into())
}

/// Where each op's properties lie in the file.
pub(super) fn properties(mut cursor: Cursor<'_>) -> Result<Vec<Range<usize>>> {
    let mut all = Vec::new();
    for _ in 0..if cursor.is_empty() { 0 } else { cursor.count()? } {
        let len = cursor.size()?;
        let start = cursor.part(len)?.offset();
        all.push(start..start + len);
    }
    cursor.expect_end("the properties")?;
    Ok(all)
}
