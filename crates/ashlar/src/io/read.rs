//! Reading a whole file. Most of that time goes into getting fresh memory, so two threads share it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// Below this size a second thread costs more than it saves.
const SHARED_BYTES: u64 = 1 << 20;
/// Each part is searched while the processor's cache still holds it.
const PART: usize = 256 << 10;

pub(super) struct Contents {
    pub bytes: Vec<u8>,
    /// Whether a byte is a carriage return.
    pub has_returns: bool,
}

impl Contents {
    pub fn of(mut reader: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        Ok(Self { has_returns: has_returns(&bytes), bytes })
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        // Opening a descriptor's name again may give the same position, and not a second one.
        if length < SHARED_BYTES || path.starts_with("/dev/fd") || path == Path::new("/dev/stdin") {
            return Self::of(file);
        }
        let bytes = bytemuck::try_zeroed_vec(length.try_into().unwrap_or(usize::MAX));
        let mut bytes = bytes.map_err(|()| io::ErrorKind::OutOfMemory)?;
        let (first, second) = bytes.split_at_mut(length as usize / 2);
        let mut again = File::open(path)?;
        again.seek(SeekFrom::Start(length / 2))?;
        let (late, early) =
            ir_ops::parallel::join(true, || fill(second, again), || fill(first, file));
        Ok(Self { has_returns: early? | late?, bytes })
    }
}

/// Tells whether what it has read has a carriage return.
fn fill(bytes: &mut [u8], mut file: File) -> io::Result<bool> {
    let read = |found, part: &mut [u8]| file.read_exact(part).map(|()| found || has_returns(part));
    bytes.chunks_mut(PART).try_fold(false, read)
}

fn has_returns(bytes: &[u8]) -> bool {
    memchr::memchr(b'\r', bytes).is_some()
}

#[cfg(test)]
mod tests {
    use super::{Contents, SHARED_BYTES};

    #[test]
    fn a_large_file_of_odd_length_is_read_whole_and_a_return_is_found_anywhere() {
        let plain = Vec::from_iter((0..=SHARED_BYTES).map(|at| b' ' + (at % 91) as u8));
        for place in [None, Some(0), Some(plain.len() / 2), Some(plain.len() - 1)] {
            let (mut bytes, file) = (plain.clone(), tempfile::NamedTempFile::new().unwrap());
            place.into_iter().for_each(|place| bytes[place] = b'\r');
            std::fs::write(&file, &bytes).unwrap();
            let contents = Contents::of_file(file.path()).unwrap();
            assert!(contents.bytes == bytes && contents.has_returns == place.is_some());
        }
    }
}
