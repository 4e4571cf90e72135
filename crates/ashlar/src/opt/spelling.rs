//! LLVM's ways to write a flag: with one dash, and with `=true` or `=false` after a switch.

use std::ffi::OsString;

use clap::Command;

/// Rewrites the flags after `opt` in the one spelling that `ashlar` declares.
pub(crate) fn respell(ashlar: &Command, args: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut args: Vec<_> = args.into_iter().collect();
    let command = args
        .iter()
        .enumerate()
        .skip(1)
        .find_map(|(index, arg)| Some((index, ashlar.find_subcommand(arg)?)));
    let Some((start, opt)) = command.filter(|(_, command)| command.get_name() == "opt") else {
        return args;
    };

    let operands =
        args.split_off(args.iter().position(|arg| arg == "--").unwrap_or(args.len()).max(start));
    let flags = args.split_off(start);
    args.extend(flags.into_iter().filter_map(|arg| {
        let Some(flag) =
            arg.to_str().and_then(|arg| arg.strip_prefix("--").or(arg.strip_prefix('-')))
        else {
            return Some(arg);
        };
        let (name, value) =
            flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        match opt
            .get_arguments()
            .chain(ashlar.get_arguments())
            .find(|known| known.get_long() == Some(name))
        {
            Some(known)
                if !known.get_action().takes_values() && value.and_then(truth).is_some() =>
            {
                (value.and_then(truth) == Some(true)).then(|| format!("--{name}").into())
            }
            None if name != "help" && name != "version" => Some(arg),
            _ => Some(format!("--{flag}").into()),
        }
    }));
    args.extend(operands);
    args
}

pub(super) fn truth(value: &str) -> Option<bool> {
    match value {
        "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}
