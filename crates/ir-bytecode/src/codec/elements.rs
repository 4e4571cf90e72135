//! The blobs of dense elements. They are laid out as in memory, but for booleans.

use ir_attrs::{Attr, Context, DenseElements, Error, Limit, Result, Type};

use super::{Reader, Writer, producer};

/// Stands for booleans that are all true.
const ALL_TRUE: u8 = 0xFF;

pub(crate) fn has_booleans(ctx: &Context, ty: Type) -> bool {
    ty.element_type_or_self(ctx).as_integer().is_some_and(|integer| integer.width() == 1)
}

/// A byte for each of `len` booleans, or one for all. MLIR packs eight into a byte, and some
/// dialects give each its own.
pub(crate) fn unpack_booleans(bytes: &[u8], len: u64) -> Vec<u8> {
    let is_packed = len.div_ceil(8) == bytes.len() as u64;
    match *bytes {
        [0] => vec![0],
        [ALL_TRUE] => vec![1],
        _ if is_packed => (0..len as usize).map(|at| bytes[at / 8] >> (at % 8) & 1).collect(),
        _ => bytes.iter().map(|byte| byte & 1).collect(),
    }
}

pub(crate) fn pack_booleans(booleans: &[u8]) -> Vec<u8> {
    let pack = |eight: &[u8]| eight.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1);
    if booleans == [1] { vec![ALL_TRUE] } else { booleans.chunks(8).map(pack).collect() }
}

impl Reader<'_, '_> {
    /// A blob with the numbers of the shaped type `ty`, or with one for all. Many share the file's
    /// buffer. Booleans may take a bit or a byte each.
    ///
    /// # Errors
    ///
    /// If the blob is cut, or has another size.
    pub fn dense_elements(&mut self, ty: Type) -> Result<Attr> {
        let (ctx, bytes) = (self.context(), self.blob()?);
        if has_booleans(ctx, ty) {
            producer::note_spelling(ctx, self.file().producer());
            let len = ty.as_shaped(ctx).and_then(|shaped| shaped.element_count().ok());
            return ctx.dense_elements_from_bytes(ty, &unpack_booleans(bytes, len.unwrap_or(0)));
        }
        let end = self.cursor.offset();
        match &self.file().whole {
            Some(whole) => ctx.dense_elements_from_shared(ty, whole.slice(end - bytes.len()..end)),
            None => ctx.dense_elements_from_bytes(ty, bytes),
        }
    }

    pub(super) fn dense_strings(&mut self, ty: Type) -> Result<Attr> {
        let ctx = self.context();
        let shaped =
            ty.as_shaped(ctx).ok_or_else(|| self.damaged("elements need a shaped type"))?;
        let count = if self.varint::<u64>()? != 0 { 1 } else { shaped.element_count()? };
        let count = self.cursor.check_count(count.try_into().unwrap_or(usize::MAX))?;
        let strings = (0..count).map(|_| self.string()).collect::<Result<Vec<_>>>()?;
        if strings.iter().map(|it| it.len()).sum::<usize>() > self.decoder.most_expanded() {
            return Err(Error::limit(Limit::ExpandedSize, ctx.limits()));
        }
        ctx.dense_elements(ty, &strings)
    }
}

impl<'c> Writer<'_, 'c> {
    /// The blob of dense numbers, with booleans packed. For strings it is empty.
    pub fn dense_elements(&mut self, dense: &'c DenseElements) -> &mut Self {
        let bytes = dense.as_bytes().unwrap_or_default();
        if !has_booleans(self.context(), dense.ty()) {
            return self.blob(bytes);
        }
        let packed = pack_booleans(bytes);
        self.size(packed.len()).out.own.extend(packed);
        self
    }
}
