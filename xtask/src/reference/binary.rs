//! Batches in which the pieces, or the answers, are bytecode.

use std::path::PathBuf;

use xshell::cmd;

use super::cache::digest;
use super::tablegen::INCLUDE;
use super::{Answer, BATCH_PIECES, MLIR_OPT, Reference, Status};
use crate::{Result, parallel};

const MARKER: &str = "// ==== next piece ====";
const DIGITS: &[u8; 16] = b"0123456789ABCDEF";

impl Reference {
    /// The bytecode that `mlir-opt --allow-unregistered-dialect FLAGS` writes for each piece, or
    /// `None` if it fails. Every op must have a location, as lines count from the start of a batch.
    pub fn write_bytecode(&self, flags: &[&str], pieces: &[&str]) -> Result<Vec<Option<Vec<u8>>>> {
        let batches = Vec::from_iter(pieces.chunks(BATCH_PIECES));
        let answers = parallel::map(&batches, |batch| self.write_batch(flags, batch));
        Ok(answers.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    fn write_batch(&self, flags: &[&str], pieces: &[&str]) -> Result<Vec<Option<Vec<u8>>>> {
        let (split, join) =
            (format!("--split-input-file={MARKER}"), format!("--output-split-marker={MARKER}"));
        let args =
            [&["--allow-unregistered-dialect", "--mlir-disable-threading", &split, &join], flags]
                .concat();
        let separator = format!("{MARKER}\n");
        let output = self.run(MLIR_OPT, &args, pieces.join(&separator))?;
        let answers = parts(&output.stdout, separator.as_bytes());
        if output.status != Status::Crash && answers.len() == pieces.len() {
            return Ok(answers
                .into_iter()
                .map(|it| (!it.is_empty()).then(|| it.to_vec()))
                .collect());
        }
        if pieces.len() == 1 {
            return Ok(vec![None]);
        }
        let (first, second) = pieces.split_at(pieces.len() / 2);
        Ok([self.write_batch(flags, first)?, self.write_batch(flags, second)?].concat())
    }

    /// What `mlir-opt FLAGS` prints for each bytecode file of a `builtin.module`, without the
    /// resources of tools.
    pub fn read_bytecode(&self, flags: &[&str], files: &[&[u8]]) -> Result<Vec<Answer>> {
        let load = format!("--load-pass-plugin={}", plugin()?.display());
        let piece = |file: &&[u8]| {
            let mut text = String::from("module attributes {piece.bytes = \"");
            for &byte in *file {
                text.push('\\');
                text.push(DIGITS[usize::from(byte >> 4)].into());
                text.push(DIGITS[usize::from(byte & 15)].into());
            }
            text + "\"} {}\n"
        };
        let flags = [flags, &[&load, "--pass-pipeline=builtin.module(read-bytecode)"]].concat();
        self.opt(&flags, &Vec::from_iter(files.iter().map(piece)))
    }
}

/// It is named after its source, so that neither it nor the cached answers go stale.
fn plugin() -> Result<PathBuf> {
    let (source, shell) = (crate::root().join("xtask/peer/read_bytecode.cpp"), crate::shell()?);
    let name = format!("read-bytecode-{:016x}.so", digest(std::fs::read(&source)?));
    let plugin = shell.create_dir(crate::target_dir().join("peer"))?.join(name);
    if !plugin.exists() {
        cmd!(shell, "clang++-22 -std=c++17 -w -shared -fPIC -I {INCLUDE} {source} -o {plugin}")
            .quiet()
            .run()?;
    }
    Ok(plugin)
}

fn parts<'a>(mut bytes: &'a [u8], marker: &[u8]) -> Vec<&'a [u8]> {
    let mut parts = Vec::new();
    while let Some(at) = bytes.windows(marker.len()).position(|window| window == marker) {
        parts.push(&bytes[..at]);
        bytes = &bytes[at + marker.len()..];
    }
    parts.push(bytes);
    parts
}
