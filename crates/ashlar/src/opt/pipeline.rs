//! Passes as flags: `--name`, or `--name='key=value switch'`.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::driver::{BoxedPass, NamedPass, PASSES};

/// The passes of a command line, in the order of their flags.
pub(super) struct Pipeline(pub(super) Vec<BoxedPass>);

impl std::fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} passes", self.0.len())
    }
}

impl clap::Args for Pipeline {
    fn augment_args(command: Command) -> Command {
        command.args(PASSES.iter().map(|flag| {
            (Arg::new(flag.name).long(flag.name).help(flag.help))
                .help_heading("Passes, run in the order given")
                .value_name("OPTIONS")
                .action(ArgAction::Append)
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Pipeline {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let uses = |flag: &'static NamedPass| {
            let options = matches.get_many::<String>(flag.name).into_iter().flatten();
            matches
                .indices_of(flag.name)
                .into_iter()
                .flatten()
                .zip(options)
                .map(move |(index, options)| (index, flag, options))
        };
        let mut uses: Vec<_> = PASSES.iter().flat_map(uses).collect();
        uses.sort_by_key(|&(index, ..)| index);
        let configure = |(_, flag, options): (_, &NamedPass, &String)| {
            let refuse = |why| {
                clap::Error::raw(ErrorKind::InvalidValue, format!("--{}: {why}\n", flag.name))
            };
            flag.configure(options).map_err(refuse)
        };
        uses.into_iter().map(configure).collect::<Result<_, _>>().map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|pipeline| *self = pipeline)
    }
}
