//! The flags and passes that `mlir-opt` and `mlir-translate` have and Ashlar does not.

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// One name to a line, after the lines of the heading.
const NAMES: &str = include_str!("mlir-opt-flags.txt");

/// The passes whose work is part of `--convert-to-llvm`.
const LOWERINGS: &str = "convert-arith-to-llvm convert-cf-to-llvm convert-func-to-llvm \
    convert-index-to-llvm convert-math-to-funcs convert-math-to-libm convert-math-to-llvm \
    convert-ub-to-llvm convert-vector-to-llvm expand-realloc expand-strided-metadata \
    finalize-memref-to-llvm";

const TRANSLATIONS: [&str; 5] =
    ["export-smtlib", "import-llvm", "import-wasm", "irdl-to-cpp", "mlir-to-cpp"];

/// Whether `name` is a flag or a pass of `mlir-opt`, or a translation that Ashlar lacks.
pub(super) fn is_known(name: &str) -> bool {
    is_of_mlir_opt(name) || TRANSLATIONS.contains(&name)
}

fn is_of_mlir_opt(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && NAMES.lines().any(|known| known == name)
}

/// Says so, if only `mlir-opt` knows `name`, which Ashlar has not found.
pub(super) fn explain(name: &str) -> Option<String> {
    let advice = match LOWERINGS.split(' ').any(|known| known == name) {
        true => "`--convert-to-llvm` does that, with the rest of the lowering",
        false => "`ashlar opt --help` lists what it has",
    };
    is_of_mlir_opt(name).then(|| format!("mlir-opt has `--{name}`, but Ashlar does not; {advice}"))
}

fn explain_translation(name: &str) -> Option<String> {
    let advice = "`ashlar translate --help` lists what it has";
    (TRANSLATIONS.contains(&name))
        .then(|| format!("mlir-translate has `--{name}`, but Ashlar does not; {advice}"))
}

/// Replaces the complaint about an unknown flag of `opt` or `translate`, and its tips, if MLIR has it.
pub(crate) fn name_lacking_flag(args: &[std::ffi::OsString], error: clap::Error) -> clap::Error {
    let command = args.iter().find(|&arg| arg == "opt" || arg == "translate");
    let message = match error.get(ContextKind::InvalidArg) {
        Some(ContextValue::String(flag)) if error.kind() == ErrorKind::UnknownArgument => {
            command.zip(flag.strip_prefix("--")).and_then(|(command, name)| {
                if command == "opt" { explain(name) } else { explain_translation(name) }
            })
        }
        _ => None,
    };
    message.map_or(error, |message| clap::Error::raw(ErrorKind::UnknownArgument, message + "\n"))
}
