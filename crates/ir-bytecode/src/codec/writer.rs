//! What a codec writes with.

use std::fmt;

use ir_attrs::{Attr, Context, Dim, Float, Name, Resource, Type, WideInt};

use crate::format::{Put, Rope};
use crate::write::Numbering;

/// Writes the parts of one attribute or type. Each method writes what the method of
/// [`Reader`](crate::Reader) with its name reads.
#[doc(alias = "DialectBytecodeWriter")]
pub struct Writer<'a, 'c> {
    pub(crate) out: &'a mut Rope<'c>,
    pub(crate) numbering: &'a mut Numbering<'c>,
}

impl<'c> Writer<'_, 'c> {
    /// The context that values are read from.
    #[inline]
    pub fn context(&self) -> &'c Context {
        self.numbering.ctx
    }

    /// An unsigned number, such as a code.
    #[inline]
    pub fn varint(&mut self, value: impl Into<u64>) -> &mut Self {
        self.out.own.put_varint(value.into());
        self
    }

    #[inline]
    pub(crate) fn size(&mut self, value: usize) -> &mut Self {
        self.varint(value as u64)
    }

    /// A signed number.
    pub fn signed(&mut self, value: i64) -> &mut Self {
        self.out.own.put_signed(value);
        self
    }

    /// A byte that is 0 or 1.
    pub fn bool(&mut self, value: bool) -> &mut Self {
        self.out.own.push(value.into());
        self
    }

    /// A string.
    pub fn string(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.name(self.context().name(text))
    }

    /// A string that is interned.
    pub fn name(&mut self, name: Name) -> &mut Self {
        let index = self.numbering.strings.number(name);
        self.size(index)
    }

    /// A length and the bytes, which are not copied if they are many.
    pub fn blob(&mut self, bytes: &'c [u8]) -> &mut Self {
        self.size(bytes.len()).out.put_bytes(bytes);
        self
    }

    /// An attribute.
    #[inline]
    pub fn attr(&mut self, attr: impl Into<Attr>) -> &mut Self {
        let index = self.numbering.attr(attr.into());
        self.size(index)
    }

    /// An attribute that may be absent.
    pub fn optional_attr(&mut self, attr: Option<Attr>) -> &mut Self {
        let index = attr.map_or(0, |attr| self.numbering.attr(attr));
        self.out.own.put_flagged(index, attr.is_some());
        self
    }

    /// A type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        let index = self.numbering.types.number(ty);
        self.size(index)
    }

    /// A count, and what `write` writes for each item.
    pub fn list<T>(
        &mut self,
        items: &[T],
        mut write: impl for<'w> FnMut(&'w mut Self, &T) -> &'w mut Self,
    ) -> &mut Self {
        items.iter().fold(self.size(items.len()), |writer, item| write(writer, item))
    }

    /// A count and the attributes.
    pub fn attrs(&mut self, attrs: &[impl Into<Attr> + Copy]) -> &mut Self {
        self.list(attrs, |writer, &attr| writer.attr(attr))
    }

    /// A count and the types.
    pub fn types(&mut self, types: &[Type]) -> &mut Self {
        self.list(types, |writer, &ty| writer.ty(ty))
    }

    /// A count and the signed sizes.
    pub fn shape(&mut self, shape: &[Dim]) -> &mut Self {
        self.list(shape, |writer, size| writer.signed(size.to_raw()))
    }

    /// An integer whose width the reader knows.
    pub fn integer(&mut self, value: &WideInt) -> &mut Self {
        match (value.width(), value.to_u64()) {
            (..=8, Some(bits)) => self.out.own.push(bits as u8),
            (..=64, Some(bits)) => self.out.own.put_signed(bits.cast_signed()),
            _ => {
                let mut bytes = value.to_le_bytes();
                let used = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0) + 1;
                bytes.resize(used.next_multiple_of(8), 0);
                self.list(bytes.as_chunks().0, |writer, &word| {
                    writer.signed(i64::from_le_bytes(word))
                });
            }
        }
        self
    }

    /// A float whose format the reader knows.
    pub fn float(&mut self, value: impl Into<Float>) -> &mut Self {
        let value = value.into();
        self.integer(&WideInt::from_u128(value.format().width(), value.to_bits()))
    }

    /// One of the builtin dialect's resources.
    pub fn resource(&mut self, resource: Resource) -> &mut Self {
        let index = self.numbering.resources.number(resource);
        self.size(index)
    }
}

impl fmt::Debug for Writer<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").finish_non_exhaustive()
    }
}
