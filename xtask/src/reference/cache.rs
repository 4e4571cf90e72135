//! The reference's answers on disk.
//!
//! Each command has a folder of segments. A segment is renamed into place whole and never changed,
//! so that several runs can share the cache.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::RwLock;

const SEGMENT_EXTENSION: &str = "answers";

/// A digest that is stable for one Rust release. Another release merely misses the cache.
pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The answers of one command, by the digest of the input.
pub struct Shelf {
    folder: PathBuf,
    answers: RwLock<HashMap<u64, Vec<u8>>>,
}

impl Shelf {
    pub fn open(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let mut answers = HashMap::new();
        for entry in fs::read_dir(&folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == SEGMENT_EXTENSION) {
                let segment = fs::read(path)?;
                let mut rest = segment.as_slice();
                answers.extend(std::iter::from_fn(|| {
                    Some((take_number(&mut rest)?, take_bytes(&mut rest)?.to_vec()))
                }));
            }
        }
        Ok(Self { folder, answers: RwLock::new(answers) })
    }

    pub fn get(&self, key: u64) -> Option<Vec<u8>> {
        self.answers.read().expect("no writer panics").get(&key).cloned()
    }

    pub fn insert(&self, answers: Vec<(u64, Vec<u8>)>) -> io::Result<()> {
        let mut segment = Vec::new();
        for (key, answer) in &answers {
            put_number(&mut segment, *key);
            put_bytes(&mut segment, answer);
        }
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(&segment)?;
        file.persist(self.folder.join(format!("{:016x}.{SEGMENT_EXTENSION}", digest(&segment))))?;
        self.answers.write().expect("no writer panics").extend(answers);
        Ok(())
    }
}

pub fn put_number(record: &mut Vec<u8>, number: u64) {
    record.extend(number.to_le_bytes());
}

pub fn put_bytes(record: &mut Vec<u8>, bytes: &[u8]) {
    put_number(record, bytes.len() as u64);
    record.extend_from_slice(bytes);
}

pub fn take_number(record: &mut &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(record.split_off(..8)?.try_into().ok()?))
}

pub fn take_bytes<'a>(record: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::try_from(take_number(record)?).ok()?;
    record.split_off(..length)
}

#[cfg(test)]
mod tests {
    use super::Shelf;

    #[test]
    fn answers_outlive_the_run_that_stored_them() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::open(folder.path().into()).unwrap();
        shelf.insert(vec![(1, b"one".to_vec()), (2, Vec::new())]).unwrap();
        shelf.insert(vec![(3, b"three".to_vec())]).unwrap();

        let reopened = Shelf::open(folder.path().into()).unwrap();
        let found = [1, 2, 3, 4].map(|key| reopened.get(key));
        assert_eq!(found, [Some(b"one".to_vec()), Some(Vec::new()), Some(b"three".to_vec()), None]);
    }
}
