//! `ashlar spirv`.

use crate::failure::Failure;
use crate::session::Session;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _session: &Session) -> Result<String, Failure> {
    Err(Failure::new("this command is not built yet"))
}

pub(crate) const PASSES: &[crate::opt::PassFlag] = &[];

pub(crate) use spirv_attrs::register;
