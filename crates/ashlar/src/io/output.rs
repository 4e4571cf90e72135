//! Standard output, or a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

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
    sink: Box<dyn Write>,
    /// The file being written, which is removed if it is dropped, and the one that it will replace.
    pending: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// Opens a file, or standard output for `-`.
    pub(crate) fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self {
                name: "standard output".into(),
                sink: Box::new(io::stdout().lock()),
                pending: None,
            });
        }
        let name = path.display().to_string();
        let (file, pending) = open_file(path).map_err(|error| failure(&name, &error))?;
        Ok(Self { name, sink: Box::new(file), pending })
    }

    pub(crate) fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        write(&mut self.sink).map_err(|error| failure(&self.name, &error))
    }

    /// Puts the file in place. Without this call the old one stays as it was.
    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        self.write(|sink| sink.flush())?;
        drop(self.sink);
        let Some((written, target)) = self.pending else { return Ok(()) };
        written.persist(target).map_err(|refusal| failure(&self.name, &refusal.error))
    }
}

fn failure(name: &str, error: &io::Error) -> Failure {
    match error.get_ref().and_then(|cause| cause.downcast_ref::<ir_attrs::Error>()) {
        // The printer's own, such as a limit.
        Some(refusal) => Diagnostic::from(refusal).into(),
        None => Failure::io(format_args!("write {name}"), error),
    }
}

fn open_file(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    // Opening shows whether the user may write the file, which replacing it would not.
    let permissions = match File::options().append(true).open(path) {
        Ok(file) if is_stream(path, &file)? => return Ok((file, None)),
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = links(path).last().unwrap_or_else(|| path.to_owned());
    let folder = target.parent().unwrap_or(Path::new(""));
    let (file, written) = tempfile::Builder::new()
        .prefix(".ashlar")
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    Ok((file, Some((written, target))))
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
