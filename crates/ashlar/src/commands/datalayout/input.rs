//! Layouts as arguments, and specs in files.

use dlti::LayoutSpec;
use ir_attrs::Context;
use ir_ops::Module;
use llvm_dl::DataLayout;

use crate::failure::Failure;
use crate::io::source::Source;
use crate::session::Session;

/// Reads a string or a triple, and points at the faulty token if it is neither.
pub(crate) fn layout_argument(text: &str) -> Result<DataLayout, Failure> {
    DataLayout::resolve(text)
        .map_err(|error| Source::new("<datalayout>", text).failure_at(error.span().start, error))
}

/// A file that gives a spec.
pub(crate) enum SpecFile<'c> {
    Bare(&'c LayoutSpec),
    Module(Box<Module<'c>>),
}

impl<'c> SpecFile<'c> {
    pub(crate) fn read(ctx: &'c Context, session: &Session, source: &Source) -> Result<Self, Failure> {
        // No module starts like this, as the name of an alias has no dot.
        let mut lines = source.text().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with(b"//"));
        if !first.is_some_and(|line| line.starts_with(b"#dlti.")) {
            return Ok(Self::Module(Box::new(session.read_module(ctx, source)?)));
        }
        let spec = session.parse_attr(ctx, source)?.downcast::<LayoutSpec>(ctx);
        spec.map(Self::Bare).ok_or_else(|| source.failure_at(0, "expected a `#dlti.dl_spec` or a module"))
    }
}
