//! `ashlar weights replace`.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use ir_attrs::{Context, Error, Type};
use ir_bytecode::weights::{self, NewWeight, StoredWeights, Weights};
use ir_ops::{Module, Op};

use super::elements::{Form, Tensor};
use super::{Container, model, npy, safetensors};
use crate::driver::format::Format;
use crate::failure::{Diagnostic, Failure};
use crate::io::output::Output;
use crate::io::progress::Progress;
use crate::io::source::Source;
use crate::session::Session;

/// The tensors of a file.
struct NewTensors<'a> {
    path: &'a Path,
    container: Container,
    tensors: Vec<Tensor<'a>>,
}

/// A name, with elements that have the type of its weight.
type Converted<'a> = (&'a str, Type, Cow<'a, [u8]>);

pub(super) fn run(
    session: &Session,
    path: &Path,
    new_path: &Path,
    name: Option<&str>,
    out: &Path,
) -> Result<(), Failure> {
    let (ctx, source) = (session.context(), Source::read(path)?);
    let bytes = std::fs::read(new_path);
    let bytes =
        bytes.map_err(|error| Failure::io(format_args!("read {}", new_path.display()), &error))?;
    let new = NewTensors::read(new_path, &bytes, name)?;
    match Format::of(source.text()) {
        Format::Bytecode => in_bytecode(&ctx, &source, &new, out),
        Format::Text => in_text(session, &ctx, &source, &new, out),
        Format::Spirv => {
            Err(Failure::new("weights are replaced in MLIR's text and bytecode, not in SPIR-V"))
        }
    }
}

fn in_bytecode(
    ctx: &Context,
    source: &Source,
    new: &NewTensors<'_>,
    out: &Path,
) -> Result<(), Failure> {
    let fail = |error: Error| source.failure(&error);
    let stored = StoredWeights::open(ctx, std::io::Cursor::new(source.text())).map_err(fail)?;
    let converted = new.convert(ctx, stored.weights())?;
    let file = ir_bytecode::File::open(source.buffer().clone()).map_err(fail)?;
    let encoded = weights::replace_in_file(ctx, &file, &as_weights(&converted)).map_err(fail)?;
    let mut output = Output::open_binary(out)?;
    output.write(|sink| {
        encoded.write_to(Progress::new(sink, "writing", source.text().len() as u64))
    })?;
    output.finish()
}

fn in_text(
    session: &Session,
    ctx: &Context,
    source: &Source,
    new: &NewTensors<'_>,
    out: &Path,
) -> Result<(), Failure> {
    let fail = |error: Error| source.failure(&error);
    let mut module = model::load(session, ctx, source)?;
    let converted = new.convert(ctx, &Weights::of(&module).map_err(fail)?)?;
    weights::replace(&mut module, &as_weights(&converted)).map_err(fail)?;
    let mut driver = session.driver(source);
    driver.no_verify = true;
    (driver.print.generic, driver.print.debug_info) = style(&module, source.text());
    let mut output = Output::open(out)?;
    output.write(|sink| {
        let mut sink = Progress::new(sink, "writing", source.text().len() as u64);
        driver.write(&module, &mut sink).and_then(|()| sink.flush())
    })?;
    output.finish()
}

/// Whether the text is all in generic form, and whether it has locations.
fn style(module: &Module<'_>, text: &[u8]) -> (bool, bool) {
    // An implicit module starts the text, and has a location that is not in it.
    let is_implicit = |op: &Op<'_>| {
        op.loc().offset() == Some(0)
            && !text.starts_with(b"module")
            && !text.starts_with(b"\"builtin.module\"")
    };
    let written = || {
        module
            .root()
            .walk()
            .enumerate()
            .filter(|(index, op)| *index > 0 || !is_implicit(op))
            .map(|it| it.1)
    };
    let is_generic = |op: Op<'_>| op.loc().offset().is_some_and(|at| text.get(at) == Some(&b'"'));
    let has_known = written().any(|op| op.info().is_some());
    (has_known && written().all(is_generic), written().any(|op| op.loc().explicit().is_some()))
}

fn as_weights<'a>(converted: &'a [Converted<'_>]) -> Vec<NewWeight<'a>> {
    converted.iter().map(|(name, ty, bytes)| NewWeight { name, ty: *ty, bytes }).collect()
}

fn fault_in(path: &Path, message: String) -> Failure {
    Diagnostic { place: Some(path.display().to_string()), message, ..Diagnostic::default() }.into()
}

fn shown(shape: &[u64], element: &str) -> String {
    format!("tensor<{}{element}>", String::from_iter(shape.iter().map(|size| format!("{size}x"))))
}

impl<'a> NewTensors<'a> {
    fn read(path: &'a Path, bytes: &'a [u8], name: Option<&str>) -> Result<Self, Failure> {
        let (container, tensors) = if bytes.starts_with(npy::MAGIC) {
            let name = name
                .map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy(), Cow::from);
            (Container::Npy, npy::read(bytes, name.into_owned()).map(|tensor| vec![tensor]))
        } else if name.is_some() {
            return Err(Failure::new(
                "--name is for a .npy file, as other tensors have their own names",
            ));
        } else {
            (Container::Safetensors, safetensors::read(bytes))
        };
        Ok(Self { path, container, tensors: tensors.map_err(|message| fault_in(path, message))? })
    }

    fn convert(&self, ctx: &Context, weights: &Weights) -> Result<Vec<Converted<'_>>, Failure> {
        let convert = |tensor| {
            self.convert_one(ctx, weights, tensor).map_err(|message| fault_in(self.path, message))
        };
        self.tensors.iter().map(convert).collect()
    }

    fn convert_one<'t>(
        &self,
        ctx: &Context,
        weights: &Weights,
        tensor: &'t Tensor<'_>,
    ) -> Result<Converted<'t>, String> {
        let Tensor { name, shape, element, bytes } = tensor;
        let hint = if self.container == Container::Npy {
            "; --name says which weight this file is for"
        } else {
            ""
        };
        let ty = weights.get(name).map_err(|error| format!("{}{hint}", error.message()))?.ty();
        // Tools that know no narrow floats save them as wider ones, which is how .npy has them.
        let forms = [self.container, Container::Npy].map(|container| Form::of(ctx, ty, container));
        let own = ty.display(ctx).brief();
        let Some(form) = forms.iter().find(|form| form.element == *element && form.shape == *shape)
        else {
            let wide = forms[0]
                .original
                .as_ref()
                .map(|_| format!(" (stored as {})", shown(&forms[0].shape, &forms[0].element)));
            let (wide, found) = (wide.unwrap_or_default(), shown(shape, element));
            return Err(format!("`{name}` is {own} in the model{wide}, but {found} here"));
        };
        let narrow = form.narrowed(bytes);
        let narrow = narrow.map_err(|index| format!("`{name}` is {own} in the model, which cannot hold number {index} of the {} here exactly", shown(shape, element)))?;
        Ok((name, ty, narrow))
    }
}
