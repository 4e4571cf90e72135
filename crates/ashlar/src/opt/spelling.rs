//! LLVM's ways to write a flag: with one dash, and with `=true` or `=false` after a switch.

use std::ffi::OsString;

use clap::{Arg, Command};

use super::lacking;
use crate::driver::options::truth;

/// Rewrites the flags after `opt` or `translate` in the one spelling that `ashlar` declares.
pub(crate) fn respell(ashlar: &Command, args: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut args: Vec<_> = args.into_iter().collect();
    let command = args
        .iter()
        .enumerate()
        .skip(1)
        .find_map(|(index, arg)| Some((index, ashlar.find_subcommand(arg)?)));
    let Some((start, opt)) =
        command.filter(|(_, command)| matches!(command.get_name(), "opt" | "translate"))
    else {
        return args;
    };

    let operands =
        args.split_off(args.iter().position(|arg| arg == "--").unwrap_or(args.len()).max(start));
    for arg in args.split_off(start) {
        let Some(flag) =
            arg.to_str().and_then(|arg| arg.strip_prefix("--").or(arg.strip_prefix('-')))
        else {
            args.push(arg);
            continue;
        };
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        // As an alias, this would be the tip for every unknown flag that has an `o`.
        if name == "o" {
            args.push(format!("-{flag}").into());
            continue;
        }
        let mut declared = opt.get_arguments().chain(ashlar.get_arguments());
        let known = declared.find(|known| {
            known.get_long_and_visible_aliases().is_some_and(|all| all.contains(&name))
        });
        let name = known.and_then(Arg::get_long).unwrap_or(name);
        let is_switch = known.is_some_and(|known| !known.get_action().takes_values());
        match truth(value).filter(|_| is_switch) {
            Some(true) => args.push(format!("--{name}").into()),
            // The last use of a switch wins.
            Some(false) => args.retain(|earlier| *earlier != *format!("--{name}")),
            // Left with one dash, `-one-shot-bufferize` would name an output file.
            None if known.is_some()
                || ["help", "version"].contains(&name)
                || lacking::is_known(name) =>
            {
                args.push(format!("--{flag}").into());
            }
            None => args.push(arg),
        }
    }
    args.extend(operands);
    args
}
