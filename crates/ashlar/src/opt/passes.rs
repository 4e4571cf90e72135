//! Passes as flags: `--name`, or `--name='key=value switch'`.

use std::str::FromStr;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use ir_ops::Pass;

use crate::commands::{layout, memref, spirv};

/// A pass of `ashlar opt`.
#[derive(Debug)]
pub(crate) struct PassFlag {
    /// The flag, without its dashes.
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    /// Takes the options that the pass knows. Any other is an error.
    pub(crate) build: fn(&mut PassOptions<'_>) -> Result<BoxedPass, String>,
}

pub(crate) type BoxedPass = Box<dyn Pass + Send + Sync>;

fn pass_flags() -> impl Iterator<Item = &'static PassFlag> {
    [layout::PASSES, memref::PASSES, spirv::PASSES].into_iter().flatten()
}

/// The options of one pass that have not been taken yet.
#[derive(Debug)]
pub(crate) struct PassOptions<'a> {
    given: Vec<(&'a str, Option<&'a str>)>,
    known: Vec<&'static str>,
}

impl<'a> PassOptions<'a> {
    fn new(text: &'a str) -> Self {
        let option = |word: &'a str| {
            word.split_once('=').map_or((word, None), |(key, value)| (key, Some(value)))
        };
        let words = text.split([' ', ',', '{', '}']).filter(|word| !word.is_empty());
        Self { given: words.map(option).collect(), known: Vec::new() }
    }

    fn take(&mut self, key: &'static str) -> Option<Option<&'a str>> {
        self.known.push(key);
        self.given.extract_if(.., |(given, _)| *given == key).last().map(|(_, value)| value)
    }

    /// The value of `key=VALUE`, if it is given.
    pub(crate) fn value<T: FromStr>(&mut self, key: &'static str) -> Result<Option<T>, String> {
        let parse = |value: Option<&str>| {
            let value = value.ok_or_else(|| format!("`{key}` needs a value"))?;
            value.parse().map_err(|_| format!("`{value}` is not a value for `{key}`"))
        };
        self.take(key).map(parse).transpose()
    }

    /// Whether `key` or `key=true` is given.
    pub(crate) fn switch(&mut self, key: &'static str) -> Result<bool, String> {
        match self.take(key) {
            Some(Some(value)) => super::spelling::truth(value)
                .ok_or_else(|| format!("`{key}` is true or false, not `{value}`")),
            given => Ok(given.is_some()),
        }
    }
}

impl PassFlag {
    fn configure(&self, options: &str) -> Result<BoxedPass, String> {
        let mut options = PassOptions::new(options);
        let pass = (self.build)(&mut options)?;
        match options.given.first() {
            None => Ok(pass),
            Some((key, _)) if options.known.is_empty() => {
                Err(format!("takes no options, but `{key}` is given"))
            }
            Some((key, _)) => {
                Err(format!("there is no option `{key}`, only {}", options.known.join(" and ")))
            }
        }
    }
}

/// The passes of a command line, in the order of their flags.
pub(crate) struct Pipeline(Vec<BoxedPass>);

impl Pipeline {
    pub(crate) fn passes(&self) -> &[BoxedPass] {
        &self.0
    }
}

impl std::fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} passes", self.0.len())
    }
}

impl clap::Args for Pipeline {
    fn augment_args(command: Command) -> Command {
        command.args(pass_flags().map(|flag| {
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
        let uses = |flag: &'static PassFlag| {
            let options = matches.get_many::<String>(flag.name).into_iter().flatten();
            matches
                .indices_of(flag.name)
                .into_iter()
                .flatten()
                .zip(options)
                .map(move |(index, options)| (index, flag, options))
        };
        let mut uses: Vec<_> = pass_flags().flat_map(uses).collect();
        uses.sort_by_key(|&(index, ..)| index);
        let configure = |(_, flag, options): (_, &PassFlag, &String)| {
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
