//! Interned strings.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::Attr;
use super::marks::Marks;
use crate::context::{Extent, Handle, Tag, hash_of, leaf_handle};
use crate::text::is_identifier;
use crate::{Context, Result, Type};

/// An interned string of bytes: a dictionary key, a symbol's name, or a string attribute.
#[doc(alias("StringAttr", "Identifier"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub(crate) Handle);

#[derive(PartialEq)]
pub(crate) struct NameData {
    pub(crate) bytes: SmallVec<[u8; 24]>,
    /// It prints without quotes.
    pub(crate) is_identifier: bool,
    /// The first bytes, as a number that sorts as they do.
    pub(super) prefix: u64,
    pub(super) mark: u8,
}

#[derive(PartialEq, Hash)]
pub(crate) struct TypedString {
    pub(super) text: Name,
    pub(super) ty: Type,
}

impl Name {
    /// The bytes, which need not be UTF-8.
    #[inline]
    pub fn as_bytes(self, ctx: &Context) -> &[u8] {
        &ctx.resolve::<NameData>(self.0).bytes
    }

    /// The text, if it is UTF-8.
    #[inline]
    pub fn as_str(self, ctx: &Context) -> Option<&str> {
        std::str::from_utf8(self.as_bytes(ctx)).ok()
    }

    /// Whether it can stand in text with no quotes.
    pub fn is_identifier(self, ctx: &Context) -> bool {
        ctx.resolve::<NameData>(self.0).is_identifier
    }

    /// The text for a message, with U+FFFD for bytes that are not UTF-8.
    pub fn to_string_lossy(self, ctx: &Context) -> Cow<'_, str> {
        String::from_utf8_lossy(self.as_bytes(ctx))
    }
}

/// Most names are short enough for two overlapping words, which beats a call to `memcmp`.
#[inline]
pub(crate) fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }
    match a.len() {
        length if length != b.len() => false,
        4..=8 => same_ends::<4>(a, b),
        9..=16 => same_ends::<8>(a, b),
        2..4 => same_ends::<2>(a, b),
        _ => a == b,
    }
}

impl From<Name> for Attr {
    #[inline]
    fn from(name: Name) -> Self {
        Self(name.0)
    }
}

impl Context {
    /// Interns a string.
    #[inline]
    pub fn name(&self, text: impl AsRef<[u8]>) -> Name {
        self.intern_name(text.as_ref())
    }

    fn intern_name(&self, bytes: &[u8]) -> Name {
        let make = || {
            let name = NameData {
                bytes: SmallVec::from_slice(bytes),
                is_identifier: is_identifier(bytes),
                prefix: u64::from_be_bytes(std::array::from_fn(|at| {
                    bytes.get(at).map_or(0, |&b| b)
                })),
                mark: Marks::of(bytes),
            };
            Ok((name, Extent::leaf(bytes.len() + 2)))
        };
        Name(leaf_handle(self.intern(
            hash_of(bytes),
            |name: &NameData| same_bytes(&name.bytes, bytes),
            make,
        )))
    }

    /// The handle of a string, if it has been interned.
    #[inline]
    pub fn find_name(&self, text: impl AsRef<[u8]>) -> Option<Name> {
        let bytes = text.as_ref();
        self.find(hash_of(bytes), |name: &NameData| same_bytes(&name.bytes, bytes)).map(Name)
    }

    /// `"text"`.
    #[inline]
    pub fn string_attr(&self, text: impl AsRef<[u8]>) -> Attr {
        self.name(text).into()
    }

    /// `"text" : ty`. The type `none` is the same as no type.
    pub fn typed_string_attr(&self, text: impl AsRef<[u8]>, ty: Type) -> Result<Attr> {
        let text = self.name(text);
        if ty == Type::NONE {
            return Ok(text.into());
        }
        self.intern_value(TypedString { text, ty }, |_| self.measure(3, [text.0, ty.0])).map(Attr)
    }
}

impl Attr {
    /// The text, if this is a string attribute, with or without a type.
    #[inline]
    pub fn as_string(self, ctx: &Context) -> Option<Name> {
        if self.0.is(Tag::Name) {
            return Some(Name(self.0));
        }
        ctx.try_resolve::<TypedString>(self.0).map(|string| string.text)
    }

    /// The text, if this is a string attribute and UTF-8.
    #[inline]
    pub fn as_str(self, ctx: &Context) -> Option<&str> {
        self.as_string(ctx)?.as_str(ctx)
    }
}

#[cfg(test)]
mod tests {
    use super::same_bytes;

    #[test]
    fn every_byte_of_every_length_is_compared() {
        for length in 0..20 {
            let text = vec![b'a'; length];
            assert!(same_bytes(&text, &text) && !same_bytes(&text, &vec![b'a'; length + 1]));
            for at in 0..length {
                let mut other = text.clone();
                other[at] = b'b';
                assert!(!same_bytes(&text, &other), "{at} of {length}");
            }
        }
    }
}
