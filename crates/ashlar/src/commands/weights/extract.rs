//! `ashlar weights extract`.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io::{BufWriter, Write};
use std::path::Path;

use ir_attrs::Context;
use ir_bytecode::weights::{Weight, Weights};

use super::elements::Form;
use super::model::Model;
use super::{Container, npy, safetensors};
use crate::failure::Failure;
use crate::io::diagnostic;
use crate::io::output::Output;
use crate::io::progress::Progress;
use crate::io::source::Source;
use crate::session::Session;

pub(super) fn run(
    session: &Session,
    path: &Path,
    names: &[String],
    out: &Path,
) -> Result<(), Failure> {
    let (ctx, container) = (session.context(), Container::for_output(out)?);
    let mut model = Model::open(session, &ctx, path)?;
    let (chosen, mut notes) = choose(&ctx, model.weights(), names)?;
    chosen.iter().try_for_each(|weight| weight.check_data(&ctx))?;
    let mut tensors = Vec::from_iter(
        chosen.into_iter().map(|it| (Form::of(&ctx, it.ty(), container), it.clone())),
    );
    // The widest come first, so that each is aligned.
    tensors.sort_by_key(|(form, _)| Reverse(form.sizes.1));

    let header = match (container, &*tensors) {
        (Container::Safetensors, _) => safetensors::header(&Vec::from_iter(
            tensors.iter().map(|(form, weight)| (weight.name(), form)),
        )),
        (Container::Npy, [(form, weight)]) => {
            let (name, element) = (weight.name(), &form.element);
            let widened = |own| {
                format!("`{name}` has elements of type {own}, which are written as {element}")
            };
            notes.extend(form.original.as_ref().map(widened));
            npy::header(form)
        }
        (Container::Npy, _) => {
            let count = tensors.len();
            return Err(Failure::new(format!(
                "a .npy file holds one tensor, not {count}; name one, or write a .safetensors file"
            )));
        }
    };
    let header =
        header.map_err(|error| Failure::new(format!("cannot write {}: {error}", out.display())))?;

    let mut output = Output::open_binary(out)?;
    output.write(|sink| {
        let total = tensors.iter().map(|(form, _)| form.size()).sum();
        let mut sink = BufWriter::new(Progress::new(sink, "extracting", total));
        sink.write_all(&header)?;
        for (form, weight) in &tensors {
            form.write(&mut sink, |elements| model.write(weight, elements))?;
        }
        sink.flush()
    })?;
    output.finish()?;
    let source = Source::new(&path.display().to_string(), "");
    notes.iter().for_each(|note| diagnostic::note(&source, note));
    Ok(())
}

/// The weights to write, and what the user should know of the others.
fn choose<'w>(
    ctx: &Context,
    weights: &'w Weights,
    names: &[String],
) -> Result<(Vec<&'w Weight>, Vec<String>), Failure> {
    if !names.is_empty() {
        let mut chosen =
            names.iter().map(|name| weights.get(name)).collect::<Result<Vec<_>, _>>()?;
        let mut seen = HashSet::new();
        chosen.retain(|weight| seen.insert(weight.name()));
        return Ok((chosen, Vec::new()));
    }
    let (chosen, others): (Vec<_>, Vec<_>) =
        weights.iter().partition(|it| it.has_data() && !it.is_splat());
    // Scalars are splats too, but nobody misses them.
    let is_scalar =
        |weight: &Weight| weight.ty().as_shaped(ctx).is_some_and(|ty| ty.rank() == Some(0));
    let splats = others.iter().filter(|it| it.is_splat() && !is_scalar(it)).count();
    let missing = others.iter().filter(|it| !it.has_data()).count();
    let notes = [
        (splats, "splats left out, as they are not named"),
        (missing, "weights left out, as they have no data"),
    ];
    Ok((
        chosen,
        notes
            .iter()
            .filter(|note| note.0 > 0)
            .map(|(count, what)| format!("{what}: {count}"))
            .collect(),
    ))
}
