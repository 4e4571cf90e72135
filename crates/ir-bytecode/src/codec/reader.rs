//! What a codec reads with.

use std::fmt;

use ir_attrs::{
    Attr, Context, Dim, Error, Float, FloatFormat, Location, Name, Resource, Result, Type, WideInt,
};

use crate::File;
use crate::format::Cursor;
use crate::read::Decoder;

/// Reads the parts of one attribute or type. Each method fails, with the offset, if the bytes
/// run out or name something that the file lacks.
#[doc(alias = "DialectBytecodeReader")]
pub struct Reader<'a, 'f> {
    pub(crate) cursor: Cursor<'f>,
    pub(crate) decoder: &'a mut Decoder<'f>,
}

#[allow(clippy::missing_errors_doc)]
impl<'f> Reader<'_, 'f> {
    /// The context that values are made in.
    #[inline]
    pub fn context(&self) -> &'f Context {
        self.decoder.ctx
    }

    /// The file, for its producer and its dialects' versions.
    pub fn file(&self) -> &'f File {
        self.decoder.file
    }

    /// Whether all of the entry has been read.
    pub fn at_end(&self) -> bool {
        self.cursor.is_empty()
    }

    /// The error for a damaged file, at this place.
    #[cold]
    pub fn damaged(&self, fault: impl fmt::Display) -> Error {
        self.cursor.damaged(fault)
    }

    /// Accounts for copying `bytes` out of other entries, which a small file can ask for any number
    /// of times. It fails once all copies far outgrow the file.
    #[doc(hidden)]
    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        self.decoder.charge(bytes)
    }

    /// An unsigned number, which must fit `T`.
    #[inline]
    #[doc(alias = "readVarInt")]
    pub fn varint<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let value = self.cursor.varint()?;
        T::try_from(value).map_err(|_| self.damaged(format_args!("{value} is too large here")))
    }

    /// A signed number.
    #[inline]
    #[doc(alias = "readSignedVarInt")]
    pub fn signed(&mut self) -> Result<i64> {
        self.cursor.signed()
    }

    /// A byte that is 0 or 1.
    pub fn bool(&mut self) -> Result<bool> {
        match self.cursor.byte()? {
            byte @ (0 | 1) => Ok(byte == 1),
            byte => Err(self.damaged(format_args!("{byte} is neither true nor false"))),
        }
    }

    /// A string from the file's table.
    pub fn string(&mut self) -> Result<&'f [u8]> {
        let string = self.file().string(self.cursor.index(self.file().string_count(), "string")?);
        self.decoder.charge(string.len())?;
        Ok(string)
    }

    /// A string from the file's table, interned.
    #[inline]
    pub fn name(&mut self) -> Result<Name> {
        let index = self.cursor.index(self.file().string_count(), "string")?;
        Ok(self.decoder.name(index))
    }

    /// A length, and that many bytes.
    pub fn blob(&mut self) -> Result<&'f [u8]> {
        let len = self.cursor.size()?;
        self.cursor.bytes(len)
    }

    /// An attribute.
    #[inline]
    pub fn attr(&mut self) -> Result<Attr> {
        self.decoder.next_attr(&mut self.cursor)
    }

    /// An attribute that may be absent.
    pub fn optional_attr(&mut self) -> Result<Option<Attr>> {
        let index = self.cursor.optional_index(self.file().attr_count, "attribute")?;
        index.map(|index| self.decoder.attr(index)).transpose()
    }

    /// An attribute that `cast` must accept. `what` completes "is not".
    #[inline]
    pub fn attr_as<T>(&mut self, what: &str, cast: impl FnOnce(Attr) -> Option<T>) -> Result<T> {
        let attr = self.attr()?;
        cast(attr).ok_or_else(|| self.is_not(attr, what))
    }

    #[cold]
    pub(crate) fn is_not(&self, attr: Attr, what: &str) -> Error {
        self.damaged(format_args!("{} is not {what}", attr.display(self.context()).brief()))
    }

    /// A string attribute.
    #[inline]
    pub fn string_attr(&mut self) -> Result<Name> {
        let ctx = self.context();
        self.attr_as("a string", |attr| attr.as_string(ctx))
    }

    /// A location.
    pub fn location(&mut self) -> Result<Location> {
        self.attr_as("a location", Attr::as_location)
    }

    /// A type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        self.decoder.next_type(&mut self.cursor)
    }

    /// A count, and that many items, each of a byte at least. For attributes and types,
    /// [`Reader::attrs`] and [`Reader::types`] are faster.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.cursor.count()?).map(|_| item(self)).collect()
    }

    /// A count, and that many attributes.
    pub fn attrs(&mut self) -> Result<Vec<Attr>> {
        let count = self.cursor.count()?;
        self.references(count, Self::attr)
    }

    /// A count, and that many pairs of attributes.
    pub fn attr_pairs(&mut self) -> Result<Vec<[Attr; 2]>> {
        let count = self.cursor.count()?;
        let all = self.references(self.cursor.check_count(2 * count)?, Self::attr)?;
        Ok(all.as_chunks().0.to_vec())
    }

    /// A count, and that many types.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        let count = self.cursor.count()?;
        self.references(count, Self::ty)
    }

    /// Asks for all items even if one is postponed, so that one more attempt is enough.
    pub(crate) fn references<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (mut items, mut postponed) = (Vec::with_capacity(count), None);
        for _ in 0..count {
            match item(self) {
                Ok(item) => items.push(item),
                Err(error) if self.decoder.is_collecting() => postponed = Some(error),
                Err(error) => return Err(error),
            }
        }
        postponed.map_or(Ok(items), Err)
    }

    /// A count, and that many signed sizes.
    pub fn shape(&mut self) -> Result<Vec<Dim>> {
        self.list(|reader| reader.signed().map(Dim::new))
    }

    /// An integer of `width` bits.
    #[doc(alias = "readAPIntWithKnownWidth")]
    pub fn integer(&mut self, width: u32) -> Result<WideInt> {
        if width <= 64 {
            let bits = if width <= 8 { self.cursor.byte()?.into() } else { self.signed()? };
            return Ok(WideInt::from_i64(width, bits));
        }
        let words = self.list(|reader| reader.signed().map(i64::to_le_bytes))?;
        self.decoder.charge(width as usize / 8)?;
        Ok(WideInt::from_le_bytes(width, words.as_flattened()))
    }

    /// A float of this format.
    #[doc(alias = "readAPFloatWithKnownSemantics")]
    pub fn float(&mut self, format: FloatFormat) -> Result<Float> {
        let bits = self.integer(format.width())?.to_u128().unwrap_or_default();
        Ok(Float::from_bits(format, bits))
    }

    /// One of the builtin dialect's resources.
    pub fn resource(&mut self) -> Result<Resource> {
        let index = self.cursor.index(self.decoder.resources.len(), "resource")?;
        self.decoder.resources[index]
            .ok_or_else(|| self.damaged("the resource is another dialect's"))
    }
}

impl fmt::Debug for Reader<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("offset", &self.cursor.offset()).finish_non_exhaustive()
    }
}
