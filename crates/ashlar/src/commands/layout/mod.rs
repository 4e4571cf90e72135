//! `ashlar layout`: sizes, alignments and field offsets of types.

mod render;

use std::path::{Path, PathBuf};

use dlti::{Spec, TypeSize};
use ir_attrs::{Context, Parser, Type};
use llvm_dl::{FieldLayout, StructType};

use super::datalayout::{SpecFile, layout_argument, read_value, target_argument};
use crate::failure::Failure;
use crate::io::excerpt::visible;
use crate::io::source::Source;
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ashlar layout --target x86_64-unknown-linux-gnu '!llvm.struct<(i8, f64)>' i128
  ashlar layout --datalayout e-p5:32:32 --json '!llvm.ptr<5>'
  ashlar layout --spec module.mlir index")]
pub(crate) struct Args {
    #[command(flatten)]
    rules: Rules,
    /// Print an array with an object for each type
    #[arg(long)]
    json: bool,
    /// Types in MLIR's syntax
    #[arg(value_name = "TYPE", required = true)]
    types: Vec<String>,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct Rules {
    /// Answer as LLVM does for this target
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Answer as LLVM does for this datalayout string
    #[arg(long, value_name = "STRING")]
    datalayout: Option<String>,
    /// Answer as DLTI does for the module, or the `#dlti.dl_spec`, in this file. A module with no
    /// spec gets LLVM's answers for its `llvm.data_layout` or `llvm.target_triple`
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
}

/// All that is printed about a type.
struct Report {
    name: String,
    bits: TypeSize,
    store_size: TypeSize,
    alloc_size: TypeSize,
    abi_alignment: u64,
    preferred_alignment: u64,
    /// For a struct, each field's type and place.
    fields: Option<Vec<(String, FieldLayout)>>,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<String, Failure> {
    let ctx = session.context();
    let reports =
        match (&args.rules.spec, args.rules.target.as_ref().or(args.rules.datalayout.as_ref())) {
            (Some(path), _) => ask_spec(&ctx, session, path, &args.types)?,
            (None, text) => {
                let text = text.map_or("", String::as_str);
                let layout = if args.rules.target.is_some() {
                    target_argument(text)?
                } else {
                    layout_argument(text)?
                };
                ask_each(&ctx, session, &args.types, |ty| by_llvm(&ctx, &layout, ty))?
            }
        };
    Ok(if args.json { render::json(&reports) } else { render::table(&reports) })
}

fn ask_spec(
    ctx: &Context,
    session: &Session,
    path: &Path,
    types: &[String],
) -> Result<Vec<Report>, Failure> {
    let source = Source::read(path)?;
    let file = SpecFile::read(ctx, session, &source)?;
    if let SpecFile::Module(module) = &file
        && dlti::spec_of(module.root()).is_none()
        && let Some(layout) =
            llvm_dl::export_op(module.root()).map_err(|error| source.failure(&error))?
    {
        return ask_each(ctx, session, types, |ty| by_llvm(ctx, &layout, ty));
    }
    let layout = match &file {
        SpecFile::Bare(spec) => dlti::DataLayout::from_spec(ctx, *spec as &dyn Spec),
        SpecFile::Module(module) => dlti::DataLayout::for_op(module.root()),
    };
    let layout = layout.map_err(|error| source.failure(&error))?;
    ask_each(ctx, session, types, |ty| by_dlti(&layout, ty))
}

fn ask_each(
    ctx: &Context,
    session: &Session,
    types: &[String],
    ask: impl Fn(Type) -> ir_attrs::Result<Report>,
) -> Result<Vec<Report>, Failure> {
    let report = |text: &String| {
        let source = Source::new("<type>", text.as_str());
        let ty = read_value(ctx, session, &source, Parser::ty)?;
        Ok(ask(ty)?)
    };
    types.iter().map(report).collect()
}

/// The text of an unknown dialect's type is kept as written, and may hold control characters.
fn name_of(ctx: &Context, ty: Type) -> String {
    visible(ty.display(ctx).to_string().as_bytes())
}

fn named(ctx: &Context, ty: Type, places: &[FieldLayout]) -> Vec<(String, FieldLayout)> {
    let fields = ty.downcast::<StructType>(ctx).and_then(StructType::fields).unwrap_or_default();
    fields.iter().map(|field| name_of(ctx, *field)).zip(places.iter().copied()).collect()
}

fn by_llvm(ctx: &Context, layout: &llvm_dl::DataLayout, ty: Type) -> ir_attrs::Result<Report> {
    let whole = layout.layout_of(ctx, ty)?;
    Ok(Report {
        name: name_of(ctx, ty),
        bits: whole.size_in_bits(),
        store_size: whole.store_size(),
        alloc_size: whole.alloc_size(),
        abi_alignment: whole.abi_alignment().bytes(),
        preferred_alignment: whole.preferred_alignment().bytes(),
        fields: layout.struct_layout_of(ctx, ty)?.map(|places| named(ctx, ty, places.fields())),
    })
}

fn by_dlti(layout: &dlti::DataLayout<'_>, ty: Type) -> ir_attrs::Result<Report> {
    let ctx = layout.context();
    Ok(Report {
        name: name_of(ctx, ty),
        bits: layout.size_in_bits(ty)?,
        store_size: layout.size(ty)?,
        alloc_size: layout.alloc_size(ty)?,
        abi_alignment: layout.abi_alignment(ty)?.bytes(),
        preferred_alignment: layout.preferred_alignment(ty)?.bytes(),
        fields: llvm_dl::field_layouts(layout, ty)?.map(|places| named(ctx, ty, &places)),
    })
}
