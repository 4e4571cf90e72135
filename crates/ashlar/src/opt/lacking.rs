//! The flags and passes that `mlir-opt` has and Ashlar does not.

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// One name to a line, after the lines of the heading.
const NAMES: &str = include_str!("mlir-opt-flags.txt");

/// Says so, if `name` is a flag or a pass of `mlir-opt`.
pub(super) fn explain(name: &str) -> Option<String> {
    NAMES.lines().any(|known| known == name && known.starts_with(char::is_alphabetic)).then(|| {
        format!(
            "mlir-opt has `--{name}`, but Ashlar does not; `ashlar opt --help` lists what it has"
        )
    })
}

/// Replaces the complaint about an unknown flag of `ashlar opt`, and its tips, if `mlir-opt` has it.
pub(crate) fn name_lacking_flag(args: &[std::ffi::OsString], error: clap::Error) -> clap::Error {
    let Some(ContextValue::String(unknown)) = error.get(ContextKind::InvalidArg) else {
        return error;
    };
    // Of a flag with one dash, the complaint has only the first letter.
    let flags = args.iter().skip_while(|arg| *arg != "opt").filter_map(|arg| arg.to_str());
    let names =
        flags.filter(|flag| flag.starts_with(unknown)).filter_map(|flag| flag.split('=').next());
    let lacking = names.filter_map(|name| explain(name.trim_start_matches('-'))).next();
    match lacking.filter(|_| error.kind() == ErrorKind::UnknownArgument) {
        Some(message) => clap::Error::raw(ErrorKind::UnknownArgument, message + "\n"),
        None => error,
    }
}
