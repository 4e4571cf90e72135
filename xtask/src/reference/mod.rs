//! MLIR 22 and LLVM 22 as an oracle, with its answers cached by version, flags and input.

mod batch;
mod binary;
mod cache;
pub mod jax;
pub mod khronos;
pub mod process;
pub mod tablegen;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use cache::{Shelf, digest};
pub use process::{Output, Status};

use crate::{Result, parallel};

pub const MLIR_OPT: &str = "mlir-opt-22";
pub const GENERIC: &str = "--mlir-print-op-generic";
pub const DEBUGINFO: &str = "--mlir-print-debuginfo";

/// Large enough to hide the start-up time, and small enough that a crash costs little.
const BATCH_PIECES: usize = 256;

type Ask = fn(&[&str], &[&str]) -> Result<Vec<Answer>>;

/// The flags, but for those that give Ashlar a dialect which the reference has in another way.
pub fn without_ours<'a>(flags: &[&'a str]) -> impl Iterator<Item = &'a str> {
    flags.iter().copied().filter(|flag| !flag.starts_with("--load-dialect="))
}

/// What `mlir-opt` or `ashlar opt` makes of one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The printed IR.
    Accepted(String),
    /// The first error, and its line within the piece, counted from 1, if it lies there.
    Refused {
        line: Option<usize>,
        message: String,
    },
    Crashed(String),
}

impl Answer {
    /// The printed IR, if the piece was accepted.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Accepted(text) => Some(text),
            Self::Refused { .. } | Self::Crashed(_) => None,
        }
    }

    fn encode(&self) -> Vec<u8> {
        match self {
            Self::Accepted(text) => format!("+{text}"),
            Self::Refused { line, message } => format!("-{} {message}", line.unwrap_or(0)),
            Self::Crashed(reason) => format!("!{reason}"),
        }
        .into_bytes()
    }

    fn decode(record: &[u8]) -> Option<Self> {
        match std::str::from_utf8(record).ok()?.split_at_checked(1)? {
            ("+", text) => Some(Self::Accepted(text.to_owned())),
            ("-", rest) => {
                let (line, message) = rest.split_once(' ')?;
                let line = line.parse().ok().filter(|&line| line != 0);
                Some(Self::Refused { line, message: message.to_owned() })
            }
            (_, reason) => Some(Self::Crashed(reason.to_owned())),
        }
    }
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Accepted(text) => f.write_str(text),
            Self::Refused { line: Some(line), message } => {
                writeln!(f, "error on line {line}: {message}")
            }
            Self::Refused { line: None, message } => writeln!(f, "error: {message}"),
            Self::Crashed(reason) => writeln!(f, "crash: {reason}"),
        }
    }
}

/// The installed reference. Any thread may ask it.
pub struct Reference {
    folder: PathBuf,
    versions: Mutex<HashMap<String, u64>>,
    shelves: Mutex<HashMap<u64, Arc<Shelf>>>,
}

impl Reference {
    /// Opens the cache in `$ASHLAR_REFERENCE_CACHE`, or else in the build folder. Fails if the
    /// reference is missing, whatever the cache holds.
    pub fn open() -> Result<Self> {
        let folder = std::env::var_os("ASHLAR_REFERENCE_CACHE")
            .map_or_else(|| crate::target_dir().join("reference-cache"), PathBuf::from);
        let reference = Self { folder, versions: Mutex::default(), shelves: Mutex::default() };
        reference.version(MLIR_OPT)?;
        Ok(reference)
    }

    /// Runs any program of the reference on `input`, once.
    pub fn run(&self, program: &str, args: &[&str], input: impl AsRef<[u8]>) -> Result<Output> {
        let shelf = self.shelf("whole", program, args)?;
        let key = digest(input.as_ref());
        if let Some(output) = shelf.get(key).as_deref().and_then(Output::decode) {
            return Ok(output);
        }
        let output = process::run(program, args, input.as_ref())?;
        shelf.insert(vec![(key, output.encode())])?;
        Ok(output)
    }

    /// What `mlir-opt --allow-unregistered-dialect FLAGS` makes of each piece.
    ///
    /// Pieces share a process, so `flags` must print nothing but the IR. With [`jax::JAX`] among
    /// them, JAX answers.
    pub fn opt(&self, flags: &[&str], pieces: &[impl AsRef<str>]) -> Result<Vec<Answer>> {
        let (program, batch_pieces, ask): (_, _, Ask) = match flags.contains(&jax::JAX) {
            true => (jax::python()?, jax::BATCH_PIECES, jax::ask),
            false => (MLIR_OPT.to_owned(), BATCH_PIECES, batch::ask),
        };
        let kind = if flags.contains(&DEBUGINFO) { "located" } else { "pieces" };
        let shelf = self.shelf(kind, &program, flags)?;
        let keyed: Vec<(u64, &str)> =
            pieces.iter().map(|piece| (digest(piece.as_ref()), piece.as_ref())).collect();

        let mut seen = HashSet::new();
        let is_new = |&&(key, _): &&(u64, &str)| seen.insert(key) && shelf.get(key).is_none();
        let new: Vec<_> = keyed.iter().filter(is_new).copied().collect();
        let batches: Vec<_> = new.chunks(batch_pieces).collect();
        let ask = |batch: &&[(u64, &str)]| -> Result<()> {
            let (keys, pieces): (Vec<u64>, Vec<&str>) = batch.iter().copied().unzip();
            let answers = ask(flags, &pieces)?;
            Ok(shelf.insert(keys.into_iter().zip(answers.iter().map(Answer::encode)).collect())?)
        };
        parallel::map(&batches, ask).into_iter().collect::<Result<()>>()?;

        let damaged =
            || format!("the cache in {} is damaged; delete it", self.folder.display()).into();
        keyed
            .iter()
            .map(|&(key, _)| shelf.get(key).as_deref().and_then(Answer::decode).ok_or_else(damaged))
            .collect()
    }

    fn version(&self, program: &str) -> Result<u64> {
        let mut versions = self.versions.lock().expect("no holder panics");
        if !versions.contains_key(program) {
            let printed = match jax::python() {
                Ok(python) if python == program => jax::version()?,
                _ => process::run(program, &["--version"], &[])?.stdout,
            };
            versions.insert(program.to_owned(), digest(printed));
        }
        Ok(versions[program])
    }

    fn shelf(&self, kind: &str, program: &str, args: &[&str]) -> Result<Arc<Shelf>> {
        let key = digest((kind, program, self.version(program)?, args));
        let mut shelves = self.shelves.lock().expect("no holder panics");
        if let Some(shelf) = shelves.get(&key) {
            return Ok(shelf.clone());
        }
        let shelf = Arc::new(Shelf::open(self.folder.join(format!("{key:016x}")))?);
        shelves.insert(key, shelf.clone());
        Ok(shelf)
    }
}
