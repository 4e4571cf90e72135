//! The flags and passes that `mlir-opt` has and Ashlar does not.

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// One name to a line, after the lines of the heading.
const NAMES: &str = include_str!("mlir-opt-flags.txt");

/// Whether `name` is a flag or a pass of `mlir-opt`.
pub(super) fn is_known(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && NAMES.lines().any(|known| known == name)
}

/// Says so, if only `mlir-opt` knows `name`, which Ashlar has not found.
pub(super) fn explain(name: &str) -> Option<String> {
    let advice = "`ashlar opt --help` lists what it has";
    is_known(name).then(|| format!("mlir-opt has `--{name}`, but Ashlar does not; {advice}"))
}

/// Replaces the complaint about an unknown flag of `ashlar opt`, and its tips, if `mlir-opt` has it.
pub(crate) fn name_lacking_flag(args: &[std::ffi::OsString], error: clap::Error) -> clap::Error {
    let is_about_opt =
        error.kind() == ErrorKind::UnknownArgument && args.iter().any(|arg| arg == "opt");
    let message = match error.get(ContextKind::InvalidArg) {
        Some(ContextValue::String(flag)) if is_about_opt => {
            flag.strip_prefix("--").and_then(explain)
        }
        _ => None,
    };
    message.map_or(error, |message| clap::Error::raw(ErrorKind::UnknownArgument, message + "\n"))
}
