//! Passes as flags: `--name`, or `--name='key=value switch'`, or nested in `--pass-pipeline`.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use ir_attrs::Error;
use ir_ops::PrintOptions;

use super::nesting::{self, Entry, Nested};
use super::watch::Watching;
use super::{lacking, stats};
use crate::driver::{BoxedPass, NamedPass, Observer, PASSES};

const HEADING: &str = "Passes, run in the order given";
const PIPELINE: &str = "pass-pipeline";
const PIPELINE_HELP: &str =
    "Run passes on the ops that they are nested under: 'builtin.module(func.func(cse),symbol-dce)'";

/// The passes of a command line, in the order of their flags.
#[derive(Default)]
pub(super) struct Pipeline {
    /// Each with its name, and those of the ops that it is nested under.
    passes: Vec<(&'static str, Vec<String>, BoxedPass)>,
    pub(super) observers: Vec<Observer>,
}

impl Pipeline {
    fn push_flag(&mut self, name: &str, options: &str) -> ir_attrs::Result<()> {
        if name != PIPELINE {
            return self.push(&Entry { anchors: Vec::new(), name, options });
        }
        nesting::parse(options)?.iter().try_for_each(|entry| {
            self.push(entry)
                .map_err(|why| Error::invalid(format!("`{}`: {why}", entry.name.escape_debug())))
        })
    }

    fn push(&mut self, entry: &Entry<'_>) -> ir_attrs::Result<()> {
        let anchors = entry.anchors.iter().copied().map(String::from).collect();
        match NamedPass::find(entry.name) {
            Some(pass) => self.passes.push((pass.name, anchors, pass.configure(entry.options)?)),
            None if entry.name != stats::FLAG => {
                let unknown = || "there is no such pass".to_owned();
                return Err(Error::invalid(lacking::explain(entry.name).unwrap_or_else(unknown)));
            }
            None if entry.anchors.len() > 1 => {
                return Err(Error::invalid("it runs on the root only"));
            }
            None => self.observers.push(stats::observer(entry.options, self.passes.len())?),
        }
        Ok(())
    }

    /// Takes out the passes, ready to run.
    pub(super) fn passes(&mut self, watching: &Watching, print: &PrintOptions) -> Vec<BoxedPass> {
        let nest = |(name, anchors, pass)| -> BoxedPass {
            Box::new(Nested { anchors, pass: watching.around(name, pass, print) })
        };
        self.passes.drain(..).map(nest).collect()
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
        command
            .args(flags().map(|(name, help)| {
                (Arg::new(name).long(name).help(help))
                    .help_heading(HEADING)
                    .value_name("OPTIONS")
                    .action(ArgAction::Append)
                    .num_args(0..=1)
                    .require_equals(true)
                    .default_missing_value("")
            }))
            .arg(
                (Arg::new(PIPELINE).long(PIPELINE).help(PIPELINE_HELP))
                    .help_heading(HEADING)
                    .value_name("PIPELINE")
                    .action(ArgAction::Append),
            )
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
        let mut uses: Vec<_> = flags().chain([(PIPELINE, PIPELINE_HELP)]).flat_map(uses).collect();
        uses.sort_by_key(|&(index, ..)| index);
        let mut pipeline = Self::default();
        for (_, flag, options) in uses {
            pipeline.push_flag(flag, options).map_err(|why| {
                clap::Error::raw(ErrorKind::InvalidValue, format!("--{flag}: {why}\n"))
            })?;
        }
        Ok(pipeline)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|pipeline| *self = pipeline)
    }
}
