//! Where a file's bytes come from.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use ir_attrs::{Error, Result, SharedBytes};

pub(crate) trait Source {
    fn len(&self) -> usize;

    /// `range` is in bounds.
    fn fetch(&mut self, range: Range<usize>) -> Result<SharedBytes>;

    /// Appends the bytes of `range`, which is in bounds.
    fn copy(&mut self, range: Range<usize>, to: &mut Vec<u8>) -> Result<()>;
}

impl Source for SharedBytes {
    fn len(&self) -> usize {
        <[u8]>::len(self)
    }

    fn fetch(&mut self, range: Range<usize>) -> Result<SharedBytes> {
        Ok(self.slice(range))
    }

    fn copy(&mut self, range: Range<usize>, to: &mut Vec<u8>) -> Result<()> {
        to.extend_from_slice(&self[range]);
        Ok(())
    }
}

/// A file that is read in parts.
pub(crate) struct Seeker<R> {
    reader: BufReader<R>,
    len: usize,
    /// Unknown after a failure.
    position: Option<usize>,
}

fn unreadable(error: &io::Error) -> Error {
    Error::invalid(format!("the file cannot be read: {error}"))
}

impl<R: Read + Seek> Seeker<R> {
    pub fn new(mut reader: R) -> Result<Self> {
        let len =
            reader.seek(SeekFrom::End(0)).and_then(|len| len.try_into().map_err(io::Error::other));
        let len = len.map_err(|error| unreadable(&error))?;
        Ok(Self { reader: BufReader::new(reader), len, position: None })
    }

    pub fn fill(&mut self, offset: usize, buffer: &mut [u8]) -> Result<()> {
        let moved = match self.position.take() {
            Some(position) => self.reader.seek_relative(offset as i64 - position as i64),
            None => self.reader.seek(SeekFrom::Start(offset as u64)).map(drop),
        };
        let read = moved.and_then(|()| self.reader.read_exact(buffer));
        read.map_err(|error| unreadable(&error).at(offset))?;
        self.position = Some(offset + buffer.len());
        Ok(())
    }
}

impl<R: Read + Seek> Source for Seeker<R> {
    fn len(&self) -> usize {
        self.len
    }

    fn fetch(&mut self, range: Range<usize>) -> Result<SharedBytes> {
        let mut bytes = Vec::new();
        self.copy(range, &mut bytes).map(|()| bytes.into())
    }

    fn copy(&mut self, range: Range<usize>, to: &mut Vec<u8>) -> Result<()> {
        let start = to.len();
        to.resize(start + range.len(), 0);
        self.fill(range.start, &mut to[start..])
    }
}
