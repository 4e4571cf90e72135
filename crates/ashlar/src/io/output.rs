//! Standard output, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::failure::{Diagnostic, Failure};

/// As many as Linux follows before it reports a loop.
const MAX_LINKS: usize = 40;

/// Writes a command's answer to standard output.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    let mut output = Output::open(Path::new("-"))?;
    output.write(|sink| sink.write_all(text.as_bytes()))?;
    output.finish()
}

pub(crate) struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write>),
    /// A file that takes the place of the old one at the end.
    Replacement(AtomicWriteFile),
    /// Whoever read the output has seen enough. The work goes on, as it decides the exit status.
    Closed,
}

impl Output {
    /// Opens a file, or standard output for `-`.
    pub(crate) fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            let sink = Sink::Stream(Box::new(io::stdout().lock()));
            return Ok(Self { name: "standard output".into(), sink });
        }
        let name = path.display().to_string();
        let sink = open_file(path).map_err(|error| failure(&name, &error))?;
        Ok(Self { name, sink })
    }

    /// As [`Output::open`], for bytes that are no text.
    pub(crate) fn open_binary(path: &Path) -> Result<Self, Failure> {
        let is_device =
            fs::metadata(path).is_ok_and(|it| !it.is_file()) && path.starts_with("/dev");
        let is_terminal = match path == Path::new("-") {
            true => io::stdout().is_terminal(),
            false => {
                is_device
                    && File::options().append(true).open(path).is_ok_and(|it| it.is_terminal())
            }
        };
        if is_terminal {
            return Err(Failure::new("a binary would garble the terminal; give a file with `-o`"));
        }
        Self::open(path)
    }

    pub(crate) fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let written = match &mut self.sink {
            Sink::Stream(stream) => write(stream),
            Sink::Replacement(file) => write(file),
            Sink::Closed => Ok(()),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.sink = Sink::Closed,
            other => other.map_err(|error| failure(&self.name, &error))?,
        }
        Ok(())
    }

    /// Puts the file in place. Without this call the old one stays as it was.
    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        self.write(|sink| sink.flush())?;
        let Sink::Replacement(file) = self.sink else { return Ok(()) };
        file.commit().map_err(|error| failure(&self.name, &error))
    }
}

fn failure(name: &str, error: &io::Error) -> Failure {
    match error.get_ref().and_then(|cause| cause.downcast_ref::<ir_attrs::Error>()) {
        // The printer's own, such as a limit.
        Some(refusal) => Diagnostic::from(refusal).into(),
        None => Failure::io(format_args!("write {name}"), error),
    }
}

fn open_file(path: &Path) -> io::Result<Sink> {
    // Opening shows whether the user may write the file, which replacing it would not.
    match File::options().append(true).open(path) {
        Ok(file) if is_stream(path, &file)? => Ok(Sink::Stream(Box::new(file))),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => {
            let target = links(path).last().unwrap_or_else(|| path.to_owned());
            AtomicWriteFile::open(target).map(Sink::Replacement)
        }
    }
}

/// Whether `path` is a device, a pipe or one of this process's descriptors, which are not replaced.
fn is_stream(path: &Path, file: &File) -> io::Result<bool> {
    let is_descriptor = |step: PathBuf| step.starts_with("/proc") || step.starts_with("/dev/fd");
    Ok(!file.metadata()?.is_file() || links(path).any(is_descriptor))
}

/// `path`, then each step of its chain of symbolic links. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1)
}
