//! `ashlar layout --file`: the named structs of a module.

use std::collections::HashSet;
use std::path::Path;

use ir_attrs::{Context, Entity, PrintOptions, Printer, Type};
use ir_ops::Module;
use llvm_dl::{ArrayType, DataLayout, StructType};

use super::{Report, by_llvm, text_of};
use crate::failure::Failure;
use crate::io::diagnostic;
use crate::io::excerpt::visible;
use crate::io::source::Source;
use crate::session::Session;

/// What clang puts before the name in the source.
const KEYWORDS: [&str; 3] = ["struct.", "class.", "union."];

struct Named {
    name: String,
    ty: Type,
}

pub(super) fn lay_out(
    ctx: &Context,
    session: &Session,
    path: &Path,
    given: Option<DataLayout>,
    names: &[String],
) -> Result<Vec<Report>, Failure> {
    let source = Source::read(path)?;
    let module = session.read_module(ctx, &source)?;
    let layout = given.map_or_else(|| own_layout(&module, &source), Ok)?;
    let all = named_structs(&module);
    let report = |Named { name, ty }: &Named| match by_llvm(ctx, &layout, *ty, brief_text) {
        Ok(report) => Ok(Report { name: Some(name.clone()), ..report }),
        Err(error) => Err(format!("`{name}` cannot be laid out: {}", error.message())),
    };
    if !names.is_empty() {
        let one = |name: &String| report(find(&all, name, &source)?).map_err(Failure::new);
        return names.iter().map(one).collect();
    }
    if all.is_empty() {
        diagnostic::note(&source, "the module has no named struct");
    }
    let reports = all.iter().map(|it| report(it).inspect_err(|why| diagnostic::note(&source, why)));
    Ok(reports.flatten().collect())
}

fn own_layout(module: &Module<'_>, source: &Source) -> Result<DataLayout, Failure> {
    llvm_dl::export_op(module.root()).map_err(|error| source.failure(&error))?.ok_or_else(|| {
        let name = source.name();
        Failure::new(format!("the top module of {name} names no target; give one with `--target`"))
    })
}

/// In the order in which the ops first mention them.
fn named_structs(module: &Module<'_>) -> Vec<Named> {
    let ctx = module.context();
    let (mut found, mut seen, mut pending) = (Vec::new(), HashSet::new(), Vec::<Entity>::new());
    for op in module.root().walk() {
        let arguments =
            op.regions().flat_map(|region| region.blocks()).flat_map(|it| it.argument_types());
        let attrs = [op.properties().into(), op.discardable_attributes().into()];
        pending.extend(attrs.into_iter().chain(op.raw_properties()).map(Entity::Attr));
        pending.extend(op.result_types().iter().copied().chain(arguments).map(Entity::Type));
        pending.reverse();
        while let Some(entity) = pending.pop() {
            if !seen.insert(entity) {
                continue;
            }
            if let Entity::Type(ty) = entity
                && let Some(name) = ty.downcast(ctx).and_then(StructType::name)
            {
                found.push(Named { name: visible(name.as_bytes(ctx)), ty });
            }
            let first = pending.len();
            entity.for_each_child(ctx, |child| pending.push(child));
            pending[first..].reverse();
        }
    }
    found
}

fn without_keyword(name: &str) -> &str {
    KEYWORDS.iter().find_map(|keyword| name.strip_prefix(keyword)).unwrap_or(name)
}

fn find<'a>(all: &'a [Named], name: &str, source: &Source) -> Result<&'a Named, Failure> {
    let exact = all.iter().find(|it| it.name == name);
    exact.or_else(|| all.iter().find(|it| without_keyword(&it.name) == name)).ok_or_else(|| {
        let distance =
            |it: &Named| strsim::osa_distance(without_keyword(&it.name), without_keyword(name));
        let near = all
            .iter()
            .min_by_key(|it| distance(it))
            .filter(|it| distance(it) <= name.len().div_ceil(3));
        let hint = near.map(|near| format!("; did you mean `{}`?", near.name)).unwrap_or_default();
        Failure::new(format!("{} has no struct called `{name}`{hint}", source.name()))
    })
}

/// The text of a field's type, where a named struct has no body: it is drawn on its own.
fn brief_text(ctx: &Context, ty: Type) -> String {
    let elements =
        std::iter::successors(Some(ty), |it| it.downcast(ctx).map(ArrayType::element_type));
    let mut printer = Printer::new(ctx, PrintOptions::default());
    printer.inside(elements.last().unwrap_or(ty), |printer| _ = printer.ty(ty));
    printer.finish().map_or_else(|_| text_of(ctx, ty), |text| visible(&text))
}
