//! A model whose weights are to be read: bytecode stays on disk, and text is loaded.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;

use ir_attrs::Context;
use ir_bytecode::weights::{StoredWeights, Weight, Weights};
use ir_ops::Module;

use crate::driver::format::Format;
use crate::failure::{Diagnostic, Failure};
use crate::io::source::{Piece, Source};
use crate::opt::threads_for;
use crate::session::Session;

pub(super) trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

pub(super) enum Model<'c> {
    Stored(Box<StoredWeights<'c, Box<dyn Seekable>>>),
    Loaded(&'c Context, Weights),
}

impl<'c> Model<'c> {
    pub(super) fn open(session: &Session, ctx: &'c Context, path: &Path) -> Result<Self, Failure> {
        let (name, bytes): (_, Box<dyn Seekable>) = match bytecode_on_disk(path) {
            Some(file) => (path.display().to_string(), Box::new(file)),
            None => {
                let source = Source::read(path)?;
                if Format::of(source.text()) != Format::Bytecode {
                    let weights = Weights::of(&load(session, ctx, &source)?);
                    return Ok(Self::Loaded(ctx, weights.map_err(|error| source.failure(&error))?));
                }
                (source.name().to_owned(), Box::new(Cursor::new(source.buffer().clone())))
            }
        };
        let stored = StoredWeights::open(ctx, bytes).map_err(|error| {
            let mut diagnostic = Diagnostic { place: Some(name), ..Diagnostic::from(&error) };
            if let Some(offset) = error.offset() {
                diagnostic.message = format!("byte {offset}: {}", diagnostic.message);
            }
            diagnostic
        })?;
        Ok(Self::Stored(Box::new(stored)))
    }

    pub(super) fn weights(&self) -> &Weights {
        match self {
            Self::Stored(stored) => stored.weights(),
            Self::Loaded(_, weights) => weights,
        }
    }

    pub(super) fn write(&mut self, weight: &Weight, out: impl Write) -> io::Result<()> {
        match self {
            Self::Stored(stored) => stored.write_to(weight.name(), out),
            Self::Loaded(ctx, _) => weight.write_to(ctx, out),
        }
    }
}

/// Reads a text without verifying it, as no op's meaning matters here.
pub(super) fn load<'c>(
    session: &Session,
    ctx: &'c Context,
    source: &Source,
) -> Result<Module<'c>, Failure> {
    let (mut driver, piece) = (session.driver(source), Piece::whole(source.text()));
    driver.no_verify = true;
    driver.set_threads(threads_for(source));
    driver.transform(ctx, piece.text, piece.start, |_| {}).map_err(|error| source.failure(&error))
}

/// Any fault is left for the reading that follows to report.
fn bytecode_on_disk(path: &Path) -> Option<File> {
    // Looking at a pipe would use up its first bytes.
    let is_file = path != Path::new("-") && path.is_file();
    let (mut file, mut start) = (is_file.then(|| File::open(path))?.ok()?, [0; 4]);
    file.read_exact(&mut start).ok()?;
    ir_bytecode::is_bytecode(&start).then_some(file)
}
