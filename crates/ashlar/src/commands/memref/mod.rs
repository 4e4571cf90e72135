//! `ashlar memref`: the strides and extent of a memref type.

mod facts;
mod report;

use crate::failure::Failure;
use crate::io::source::Source;
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ashlar memref 'memref<3x4xf32, strided<[10, 1]>>'
  ashlar memref 'memref<2x3xi4, strided<[4, 1], offset: 3>>' --index 1,2
  ashlar memref 'memref<64x64xi2>' --storage-bits 32 --json")]
pub(crate) struct Args {
    /// A ranked memref type with a strided layout
    #[arg(value_name = "TYPE")]
    ty: String,
    /// Shows the word and bit of this element ('' at rank 0)
    #[arg(long, value_name = "I,J", allow_hyphen_values = true)]
    index: Option<String>,
    /// The width of a storage word [default: 8 for 1-, 2- and 4-bit elements, else one element]
    #[arg(long, value_name = "N")]
    storage_bits: Option<u32>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<String, Failure> {
    let (context, source) = (session.context(), Source::new("<type>", args.ty.as_str()));
    let ty = context.parse_type(source.text()).map_err(|error| source.failure(&error))?;
    let facts = facts::Facts::of(&context, ty, args.storage_bits)?;
    let element =
        args.index.as_deref().map(|text| facts.element(&parse_index(text)?)).transpose()?;
    Ok(if args.json { report::json(&facts, element) } else { report::text(&facts, element) })
}

fn parse_index(text: &str) -> Result<Vec<i64>, Failure> {
    let text = text.trim().trim_start_matches('[').trim_end_matches(']');
    let number = |entry: &str| {
        entry.trim().parse().map_err(|_| {
            Failure::new(format!("--index takes integers, not `{}`", entry.escape_debug()))
        })
    };
    text.split_terminator(',').map(number).collect()
}
