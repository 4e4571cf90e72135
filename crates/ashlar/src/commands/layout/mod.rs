//! `ashlar layout`: sizes, alignments and field offsets of types.

mod drawing;
mod render;
mod structs;

use std::path::{Path, PathBuf};

use dlti::{Spec, TypeSize};
pub(crate) use drawing::{Stretch, draw};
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
  ashlar layout --spec module.mlir index
  ashlar layout --file program.mlir struct.node")]
#[command(group = clap::ArgGroup::new("source").args(["target", "datalayout", "spec", "file"]).required(true).multiple(true))]
pub(crate) struct Args {
    #[command(flatten)]
    rules: Rules,
    /// Lay out the named structs of this module, as LLVM does on the module's own target unless
    /// `--target` or `--datalayout` gives another
    #[arg(long, value_name = "FILE", conflicts_with = "spec")]
    file: Option<PathBuf>,
    /// Print an array with an object for each type
    #[arg(long)]
    json: bool,
    /// Types in MLIR's syntax or, with `--file`, names of structs; there, none stands for all
    #[arg(value_name = "TYPE", required_unless_present = "file")]
    types: Vec<String>,
}

#[derive(Debug, clap::Args)]
#[group(multiple = false)]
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
    /// Its text.
    ty: String,
    /// The name of a struct that was found in a file.
    name: Option<String>,
    bits: TypeSize,
    store_size: TypeSize,
    alloc_size: TypeSize,
    abi_alignment: u64,
    preferred_alignment: u64,
    /// For a struct, each field's type and place.
    fields: Option<Vec<(String, FieldLayout)>>,
}

impl Report {
    fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.ty)
    }
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<String, Failure> {
    let ctx = session.context();
    let given = match (&args.rules.target, &args.rules.datalayout) {
        (Some(triple), _) => Some(target_argument(triple)?),
        (_, text) => text.as_deref().map(layout_argument).transpose()?,
    };
    let reports = match (&args.file, &args.rules.spec) {
        (Some(path), _) => structs::lay_out(&ctx, session, path, given, &args.types)?,
        (_, Some(path)) => ask_spec(&ctx, session, path, &args.types)?,
        _ => {
            let layout = given.unwrap_or_default();
            ask_each(&ctx, session, &args.types, |ty| by_llvm(&ctx, &layout, ty, text_of))?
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
        return ask_each(ctx, session, types, |ty| by_llvm(ctx, &layout, ty, text_of));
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

type Show = fn(&Context, Type) -> String;

/// The text of an unknown dialect's type is kept as written, and may hold control characters.
fn text_of(ctx: &Context, ty: Type) -> String {
    visible(ty.display(ctx).to_string().as_bytes())
}

fn named(
    ctx: &Context,
    ty: Type,
    places: &[FieldLayout],
    show: Show,
) -> Vec<(String, FieldLayout)> {
    let fields = ty.downcast::<StructType>(ctx).and_then(StructType::fields).unwrap_or_default();
    fields.iter().map(|field| show(ctx, *field)).zip(places.iter().copied()).collect()
}

fn by_llvm(
    ctx: &Context,
    layout: &llvm_dl::DataLayout,
    ty: Type,
    show_field: Show,
) -> ir_attrs::Result<Report> {
    let whole = layout.layout_of(ctx, ty)?;
    Ok(Report {
        ty: text_of(ctx, ty),
        name: None,
        bits: whole.size_in_bits(),
        store_size: whole.store_size(),
        alloc_size: whole.alloc_size(),
        abi_alignment: whole.abi_alignment().bytes(),
        preferred_alignment: whole.preferred_alignment().bytes(),
        fields: layout
            .struct_layout_of(ctx, ty)?
            .map(|places| named(ctx, ty, places.fields(), show_field)),
    })
}

fn by_dlti(layout: &dlti::DataLayout<'_>, ty: Type) -> ir_attrs::Result<Report> {
    let ctx = layout.context();
    Ok(Report {
        ty: text_of(ctx, ty),
        name: None,
        bits: layout.size_in_bits(ty)?,
        store_size: layout.size(ty)?,
        alloc_size: layout.alloc_size(ty)?,
        abi_alignment: layout.abi_alignment(ty)?.bytes(),
        preferred_alignment: layout.preferred_alignment(ty)?.bytes(),
        fields: llvm_dl::field_layouts(layout, ty)?.map(|places| named(ctx, ty, &places, text_of)),
    })
}
