//! `ashlar datalayout`: import, export, explain and compare LLVM's datalayout strings.

mod columns;
mod input;
mod misspelling;

use std::path::{Path, PathBuf};

pub(crate) use columns::{Side, columns};
use dlti::Spec;
pub(crate) use input::{SpecFile, layout_argument, read_value, target_argument};
use ir_attrs::Type;
use ir_ops::PrintOptions;
use llvm_dl::DataLayout;

use crate::failure::Failure;
use crate::io::diagnostic;
use crate::io::source::{Piece, Source};
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[command(after_help = "A target triple may stand for a string.

Examples:
  ashlar datalayout explain amdgcn-amd-amdhsa
  ashlar datalayout import e-p5:32:32-A5 | ashlar datalayout export -
  ashlar datalayout diff i686-unknown-linux-gnu i686-pc-windows-msvc")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Print a module whose `dlti.dl_spec` says what the string does
    #[command(after_help = "Example:\n  ashlar datalayout import e-p5:32:32-A5")]
    Import {
        /// A datalayout string or a target triple
        #[arg(value_name = "STRING")]
        layout: String,
    },
    /// Print the string for a module's `dlti.dl_spec`
    #[command(after_help = "Example:\n  ashlar datalayout export module.mlir")]
    Export {
        /// A module or a bare `#dlti.dl_spec`; `-` is standard input
        file: PathBuf,
    },
    /// Say in words what each token means
    #[command(after_help = "Example:\n  ashlar datalayout explain wasm32-unknown-unknown")]
    Explain {
        /// A datalayout string or a target triple
        #[arg(value_name = "STRING")]
        layout: String,
    },
    /// Show the questions that two layouts answer differently
    #[command(after_help = "Example:\n  ashlar datalayout diff e-i64:64 e-i64:64:64-i128:128")]
    Diff {
        /// A datalayout string or a target triple
        a: String,
        /// The one to compare it with
        b: String,
    },
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<String, Failure> {
    match &args.action {
        Action::Import { layout } => {
            let ctx = session.context();
            let module = llvm_dl::import_module(&ctx, &layout_argument(layout)?)?;
            Ok(module.print(&PrintOptions::default())?)
        }
        Action::Export { file } => export(session, file),
        Action::Explain { layout } => Ok(explain(&layout_argument(layout)?)),
        Action::Diff { a, b } => Ok(diff(&layout_argument(a)?, &layout_argument(b)?)),
    }
}

fn export(session: &Session, path: &Path) -> Result<String, Failure> {
    let (ctx, source) = (session.context(), Source::read(path)?);
    let file = SpecFile::read(&ctx, session, &source)?;
    let (spec, layout) = match &file {
        SpecFile::Bare(spec) => (Some(*spec as &dyn Spec), llvm_dl::export(&ctx, *spec).map(Some)),
        SpecFile::Module(module) => {
            (dlti::spec_of(module.root()), llvm_dl::export_op(module.root()))
        }
    };
    let layout = layout.map_err(|error| source.failure(&error))?.ok_or_else(|| {
        let name = source.name();
        Failure::new(format!(
            "the top module of {name} has no `dlti.dl_spec`, `llvm.data_layout` or `llvm.target_triple`"
        ))
    })?;

    // MLIR passes over this entry in silence, so it is no error.
    let index =
        spec.into_iter().flat_map(Spec::entries).find(|entry| entry.key == Type::INDEX.into());
    let implied = layout.pointer_spec(0).index_width();
    if let Some(entry) = index.filter(|entry| entry.value.as_u64(&ctx) != Some(implied.into())) {
        let fault =
            format_args!("is left out: the string can only say that indices have {implied} bits");
        diagnostic::warn(&source, &Piece::whole(source.text()), &entry.error(&ctx, fault).into());
    }
    Ok(format!("{}\n", layout.escaped()))
}

fn explain(layout: &DataLayout) -> String {
    let row = |token: llvm_dl::Explanation<'_>| {
        let note = if token.overridden { " (overridden by a later token)" } else { "" };
        [token.token.escape_debug().to_string(), token.meaning + note]
    };
    let rows: Vec<_> = layout.explain().into_iter().map(row).collect();
    if rows.is_empty() {
        return "no tokens: LLVM's defaults apply\n".to_owned();
    }
    columns(&rows, [Side::Left; 2])
}

fn diff(a: &DataLayout, b: &DataLayout) -> String {
    let paragraph = |found: llvm_dl::Difference| {
        format!("{}\n  - {}\n  + {}\n", found.subject, found.left, found.right)
    };
    let text: String = a.diff(b).into_iter().map(paragraph).collect();
    if text.is_empty() { "the two layouts mean the same\n".to_owned() } else { text }
}
