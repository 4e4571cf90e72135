//! Passes as flags: `--name`, or `--name='key=value switch'`.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::stats;
use crate::driver::{BoxedPass, NamedPass, Observer, PASSES};

/// The passes of a command line, in the order of their flags.
#[derive(Default)]
pub(super) struct Pipeline {
    pub(super) passes: Vec<BoxedPass>,
    pub(super) observers: Vec<Observer>,
}

impl Pipeline {
    fn push(&mut self, flag: &str, options: &str) -> ir_attrs::Result<()> {
        match NamedPass::find(flag) {
            Some(pass) => self.passes.push(pass.configure(options)?),
            None => self.observers.push(stats::observer(options, self.passes.len())?),
        }
        Ok(())
    }
}

impl std::fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} passes", self.passes.len())
    }
}

/// The name and the help of each flag.
fn flags() -> impl Iterator<Item = (&'static str, &'static str)> {
    PASSES.iter().map(|pass| (pass.name, pass.help)).chain([(stats::FLAG, stats::HELP)])
}

impl clap::Args for Pipeline {
    fn augment_args(command: Command) -> Command {
        command.args(flags().map(|(name, help)| {
            (Arg::new(name).long(name).help(help))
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
        let uses = |(flag, _)| {
            let options = matches.get_many::<String>(flag).into_iter().flatten();
            let indices = matches.indices_of(flag).into_iter().flatten();
            indices.zip(options).map(move |(index, options)| (index, flag, options))
        };
        let mut uses: Vec<_> = flags().flat_map(uses).collect();
        uses.sort_by_key(|&(index, ..)| index);
        let mut pipeline = Self::default();
        for (_, flag, options) in uses {
            pipeline.push(flag, options).map_err(|why| {
                clap::Error::raw(ErrorKind::InvalidValue, format!("--{flag}: {why}\n"))
            })?;
        }
        Ok(pipeline)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|pipeline| *self = pipeline)
    }
}
