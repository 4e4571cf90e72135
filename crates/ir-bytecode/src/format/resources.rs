//! The table of resources. Only the start of each is read.

use std::ops::Range;

use ir_attrs::Result;

use super::source::Source;
use super::{Cursor, LONGEST_VARINT};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    /// A dialect.
    Dialect(usize),
    /// A string.
    External(usize),
}

#[derive(Clone)]
pub(crate) enum Content {
    /// It has a key and no data.
    Missing,
    Blob {
        alignment: usize,
        bytes: Range<usize>,
    },
    Bool(bool),
    /// A string.
    String(usize),
}

impl Content {
    pub const BLOB: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const STRING: u8 = 2;
}

pub(crate) struct ResourceEntry {
    pub owner: Owner,
    /// A string.
    pub key: usize,
    pub content: Content,
}

/// Those of tools come first. Attributes refer to the others by their position among them.
pub(super) fn list(
    mut sizes: Cursor<'_>,
    source: &mut dyn Source,
    mut data: Range<usize>,
    (strings, dialects): (usize, usize),
) -> Result<Vec<ResourceEntry>> {
    let (mut all, mut external_groups, mut head) = (Vec::new(), sizes.count()?, Vec::new());
    while external_groups > 0 || !sizes.is_empty() {
        let owner = match external_groups {
            0 => Owner::Dialect(sizes.index(dialects, "dialect")?),
            _ => Owner::External(sizes.index(strings, "string")?),
        };
        external_groups = external_groups.saturating_sub(1);
        for _ in 0..sizes.count()? {
            let (key, len, kind) = (sizes.index(strings, "string")?, sizes.size()?, sizes.byte()?);
            if len > data.len() {
                return Err(sizes.damaged("a resource reaches beyond its section"));
            }
            head.clear();
            source.copy(data.start..data.start + len.min(2 * LONGEST_VARINT), &mut head)?;
            let mut head = Cursor::new(&head, data.start);
            data.start += len;
            let content = match kind {
                _ if len == 0 => Content::Missing,
                Content::BLOB => blob(head, data.start)?,
                Content::BOOL => Content::Bool(head.byte()? != 0),
                Content::STRING => Content::String(head.index(strings, "string")?),
                _ => return Err(sizes.damaged(format_args!("no resource has the kind {kind}"))),
            };
            all.push(ResourceEntry { owner, key, content });
        }
    }
    Ok(all)
}

fn blob(mut head: Cursor<'_>, end: usize) -> Result<Content> {
    let (alignment, len) = (head.alignment()?, head.size()?);
    let start = head.offset().next_multiple_of(alignment);
    if start.checked_add(len) != Some(end) {
        return Err(head.damaged(format_args!("a blob of {len} bytes does not fill its resource")));
    }
    Ok(Content::Blob { alignment, bytes: start..end })
}
