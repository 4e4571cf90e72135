//! Layouts as arguments, and specs in files.

use dlti::LayoutSpec;
use ir_attrs::{Context, ParseOptions, Parser};
use ir_ops::Module;
use llvm_dl::DataLayout;

use super::misspelling;
use crate::failure::Failure;
use crate::io::diagnostic;
use crate::io::source::{Piece, Source};
use crate::session::Session;

/// Reads a string or a triple, and points at the faulty token if it is neither.
pub(crate) fn layout_argument(text: &str) -> Result<DataLayout, Failure> {
    let source = Source::new("<datalayout>", text);
    let layout =
        DataLayout::resolve(text).map_err(|error| source.failure_at(error.span().start, error))?;
    warn_of_misspelling(&source, text, &layout);
    Ok(layout)
}

/// Reads a triple and nothing else, so that a mistyped one is never read as tokens.
pub(crate) fn target_argument(text: &str) -> Result<DataLayout, Failure> {
    let triple = text.trim_ascii().trim_matches(['"', '\'']);
    let layout = DataLayout::for_target(triple).map_err(Failure::new)?;
    warn_of_misspelling(&Source::new("<target>", triple), triple, &layout);
    Ok(layout)
}

fn warn_of_misspelling(source: &Source, triple: &str, layout: &DataLayout) {
    if let Some(word) = misspelling::find(triple, layout) {
        let message = format!("`{word}` looks misspelled: LLVM passes over it, and so does this");
        let warning = ir_attrs::Error::invalid(message);
        diagnostic::warn(source, &Piece::whole(source.text()), &warning.into());
    }
}

/// Reads a source that is one type or attribute, which alias definitions may precede.
pub(crate) fn read_value<'a, T>(
    ctx: &'a Context,
    session: &Session,
    source: &'a Source,
    parse: impl FnOnce(&mut Parser<'a>) -> ir_attrs::Result<T>,
) -> Result<T, Failure> {
    let mut options = ParseOptions::default();
    options.legacy_syntax = session.legacy_syntax;
    let value = Parser::new(ctx, source.text(), options).parse_all(|parser| {
        while parser.eat_alias_definition()? {}
        parse(parser)
    });
    value.map_err(|error| source.failure(&error))
}

/// A file that gives a spec.
pub(crate) enum SpecFile<'c> {
    Bare(&'c LayoutSpec),
    Module(Box<Module<'c>>),
}

impl<'c> SpecFile<'c> {
    pub(crate) fn read(
        ctx: &'c Context,
        session: &Session,
        source: &Source,
    ) -> Result<Self, Failure> {
        // No module starts like this, as the name of an alias has no dot.
        let mut lines = source.text().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with(b"//"));
        if !first.is_some_and(|line| line.starts_with(b"#dlti.")) {
            return Ok(Self::Module(Box::new(session.read_module(ctx, source)?)));
        }
        let spec = read_value(ctx, session, source, Parser::attr)?.downcast::<LayoutSpec>(ctx);
        spec.map(Self::Bare)
            .ok_or_else(|| source.failure_at(0, "expected a `#dlti.dl_spec` or a module"))
    }
}
