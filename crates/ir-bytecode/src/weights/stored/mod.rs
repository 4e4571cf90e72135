//! The weights of a file, found and replaced in its tables. No op is made.

mod find;
mod ops;
mod patch;
mod slots;

use std::fmt;
use std::io::{self, Read, Seek, Write};

use ir_attrs::{Context, Result};
pub use patch::replace_in_file;

use super::Weights;
use super::weight::{CHUNK, Data};
use crate::codec::{has_booleans, unpack_booleans};
use crate::format::{Cursor, Seeker, Source};
use crate::read::Decoder;
use crate::{Codec, File, Shape};

/// The weights of a bytecode file, of which only the tables and the ops are held in memory.
pub struct StoredWeights<'c, R> {
    ctx: &'c Context,
    source: Seeker<R>,
    weights: Weights,
    buffer: Vec<u8>,
}

impl<'c, R: Read + Seek> StoredWeights<'c, R> {
    /// Lists the weights of the file that `reader` holds.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or as [`File::open`]. Unknown dialects are no error.
    pub fn open(ctx: &'c Context, reader: R) -> Result<Self> {
        let mut source = Seeker::new(reader)?;
        let is_bulky = |dialect: &[u8], code| {
            Codec::of(ctx, dialect).is_none_or(|codec| codec.shape(code) == Some(Shape::Dense))
        };
        let weights = find::weights(ctx, &File::skim(&mut source, &is_bulky)?)?.weights;
        Ok(Self { ctx, source, weights, buffer: Vec::new() })
    }

    /// The list.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Writes the elements of the weight of this name, as [`Weight::write_to`] does.
    ///
    /// [`Weight::write_to`]: super::Weight::write_to
    /// [`Weight::check_data`]: super::Weight::check_data
    ///
    /// # Errors
    ///
    /// Those of the reader and of `out`, or as [`Weights::get`] and [`Weight::check_data`].
    pub fn write_to(&mut self, name: &str, mut out: impl Write) -> io::Result<()> {
        let weight = self.weights.get(name).map_err(io::Error::other)?;
        let Data::InFile(range) = &weight.data else { return weight.write_to(self.ctx, out) };
        weight.check_data(self.ctx).map_err(io::Error::other)?;
        let is_packed = !weight.is_resource && has_booleans(self.ctx, weight.ty);
        if is_packed || weight.is_splat {
            let held = self.source.fetch(range.clone()).map_err(io::Error::other)?;
            let booleans = is_packed.then(|| unpack_booleans(&held, weight.expanded_size()));
            return weight.expand(booleans.as_deref().unwrap_or(&held), &mut out);
        }
        self.buffer.resize(self.buffer.len().max(range.len().min(CHUNK)), 0);
        for start in range.clone().step_by(CHUNK) {
            let chunk = &mut self.buffer[..CHUNK.min(range.end - start)];
            self.source.fill(start, chunk).map_err(io::Error::other)?;
            out.write_all(chunk)?;
        }
        Ok(())
    }
}

impl<R> fmt::Debug for StoredWeights<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredWeights").field("weights", &self.weights).finish_non_exhaustive()
    }
}

/// Looks at attributes without decoding them.
impl<'f> Decoder<'f> {
    /// The code of a binary attribute, and what follows it.
    fn code(&self, attr: usize) -> Option<(u64, Cursor<'f>)> {
        let entry = Some(self.file.entries.at(attr)).filter(|entry| entry.is_binary)?;
        let mut cursor = entry.cursor(self.entry_bytes);
        Some((cursor.varint().ok()?, cursor))
    }

    fn shape(&self, attr: usize) -> Option<(Shape, Cursor<'f>)> {
        let (codec, (code, cursor)) =
            (self.codecs[self.file.entries.at(attr).dialect as usize]?, self.code(attr)?);
        Some((codec.shape(code)?, cursor))
    }

    fn text(&self, attr: usize) -> Option<&'f [u8]> {
        let (Shape::String, mut cursor) = self.shape(attr)? else { return None };
        Some(self.file.string(cursor.index(self.file.string_count(), "string").ok()?))
    }
}
