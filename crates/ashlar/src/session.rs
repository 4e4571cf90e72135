//! The flags that every command shares, and the context that they configure.

use std::path::PathBuf;

use ir_attrs::{Context, Limits};
use ir_ops::{Module, ParseOptions, VerifyOptions};

use crate::driver::reading::Reading;
use crate::driver::{Driver, LoadedDialects};
use crate::failure::Failure;
use crate::io::diagnostic;
use crate::io::source::{Piece, Source};

/// Far above the library's default, because commands run on a stack made to fit.
const MAX_DEPTH: u32 = 4096;
const LOAD_DIALECT: &str = "load_dialect";

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Reading input")]
pub(crate) struct Session {
    /// Also read the spellings of older MLIR releases, such as `{a: 1}` and `!llvm.ptr<i8>`
    #[arg(long, global = true)]
    pub(crate) legacy_syntax: bool,
    /// Take IR that does not verify: print it in generic form, or go around its faulty ops
    #[arg(long, global = true, visible_alias = "mlir-very-unsafe-disable-verifier-on-parsing")]
    pub(crate) no_verify: bool,
    /// Read, check and print a dialect as `llvm-tblgen --dump-json` describes it; may be repeated
    // Not `global`, or the files after a command would replace those before it.
    #[arg(id = LOAD_DIALECT, long = "load-dialect", value_name = "FILE.json")]
    load_dialect: Vec<PathBuf>,
    #[arg(skip)]
    dialects: LoadedDialects,
    /// How deep attributes, types, affine expressions and regions may nest
    #[arg(long, global = true, value_name = "LEVELS", default_value_t = MAX_DEPTH)]
    max_depth: u32,
    /// How large one attribute or type may print, not counting its largest part
    #[arg(long, global = true, value_name = "BYTES", default_value_t = Limits::default().max_expanded_size)]
    max_expanded_size: u32,
    /// How many digits an integer may have
    #[arg(long, global = true, value_name = "DIGITS", default_value_t = Limits::default().max_integer_digits)]
    max_integer_digits: u32,
    /// How many elements a splat or sparse constant may be expanded to
    #[arg(long, global = true, value_name = "COUNT", default_value_t = Limits::default().max_expanded_elements)]
    max_expanded_elements: u64,
}

impl Session {
    /// Gives the `--load-dialect` of `command` to every command under it.
    pub(crate) fn share_load_dialect(command: clap::Command) -> clap::Command {
        let flag = command.get_arguments().find(|flag| flag.get_id() == LOAD_DIALECT).cloned();
        command.mut_subcommands(|inner| Self::share_load_dialect(inner.args(&flag)))
    }

    /// Adds the files that `--load-dialect` names after each command under `matches`.
    pub(crate) fn add_later_dialects(&mut self, mut matches: &clap::ArgMatches) {
        while let Some((_, inner)) = matches.subcommand() {
            self.load_dialect.extend(inner.get_many(LOAD_DIALECT).into_iter().flatten().cloned());
            matches = inner;
        }
    }

    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.max_depth = self.max_depth;
        limits.max_expanded_size = self.max_expanded_size;
        limits.max_integer_digits = self.max_integer_digits;
        limits.max_expanded_elements = self.max_expanded_elements;
        limits
    }

    /// Reads the files of `--load-dialect`, and tells `note` what each leaves to C++.
    pub(crate) fn load_dialects(
        &mut self,
        mut note: impl FnMut(&Source, &str),
    ) -> Result<(), Failure> {
        for path in &self.load_dialect {
            let source = Source::read(path)?;
            let gaps = self.dialects.add(source.text()).map_err(|error| source.failure(&error))?;
            ir_tablegen::summarize(&gaps).iter().for_each(|sentence| note(&source, sentence));
        }
        Ok(())
    }

    /// A driver that reads `source` as these flags say, and runs no pass.
    pub(crate) fn driver(&self, source: &Source) -> Driver {
        Driver {
            limits: self.limits(),
            dialects: self.dialects.clone(),
            parse: self.parse_options(source),
            buffer: Some(source.buffer().clone()),
            no_verify: self.no_verify,
            ..Driver::default()
        }
    }

    /// A context with every dialect and these limits.
    pub(crate) fn context(&self) -> Context {
        self.dialects.context(self.limits())
    }

    pub(crate) fn parse_options(&self, source: &Source) -> ParseOptions {
        let mut options = ParseOptions::default();
        options.file_name = source.name().into();
        options.legacy_syntax = self.legacy_syntax;
        options
    }

    /// Parses and verifies a whole source, and shows its warnings.
    pub(crate) fn read_module<'c>(
        &self,
        context: &'c Context,
        source: &Source,
    ) -> Result<Module<'c>, Failure> {
        let (text, parse, verify) =
            (source.text(), self.parse_options(source), &VerifyOptions::default());
        let reading = Reading { context, text, buffer: Some(source.buffer()), parse, verify };
        let read = if self.no_verify { reading.without_faults() } else { reading.verified() };
        let (module, warnings) = read.map_err(|error| source.failure(&error))?;
        warnings.iter().for_each(|it| diagnostic::warn(source, &Piece::whole(text), it));
        Ok(module)
    }
}
