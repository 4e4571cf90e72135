//! Reading a whole file. Most of that time goes into getting fresh memory, which two threads do
//! faster than one.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// Below this size a second thread costs more than it saves.
const SHARED_BYTES: u64 = 1 << 20;

pub(super) fn whole_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    let mut bytes = Vec::new();
    if metadata.is_file() && metadata.len() >= SHARED_BYTES {
        // A failure is met again below, unless the file has just shrunk or no thread can start.
        bytes = in_halves(&file, metadata.len()).unwrap_or_default();
        file.seek(SeekFrom::Start(bytes.len() as u64))?;
    }
    file.read_to_end(&mut bytes).map(|_| bytes)
}

#[cfg(unix)]
fn in_halves(file: &File, length: u64) -> Option<Vec<u8>> {
    use std::os::unix::fs::FileExt;
    use std::thread;

    let mut bytes = bytemuck::try_zeroed_vec(length.try_into().ok()?).ok()?;
    let (first, second) = bytes.split_at_mut(length as usize / 2);
    thread::scope(|scope| {
        let read_second = || file.read_exact_at(second, length / 2);
        let other = thread::Builder::new().spawn_scoped(scope, read_second).ok()?;
        file.read_exact_at(first, 0).ok().and(other.join().ok()?.ok())
    })?;
    Some(bytes)
}

#[cfg(not(unix))]
fn in_halves(_: &File, _: u64) -> Option<Vec<u8>> {
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_large_file_of_odd_length_is_read_whole() {
        let bytes = Vec::from_iter((0..super::SHARED_BYTES + 1).map(|at| (at % 251) as u8));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &bytes).unwrap();
        assert!(super::whole_file(file.path()).unwrap() == bytes);
    }
}
