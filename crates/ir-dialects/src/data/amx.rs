//! The `amx` dialect: Intel's matrix extensions.

use ir_attrs::KindDef;

use super::Extras;
use super::syntax::kinds::shaped;

super::data_dialect!("amx", EXTRAS);

const EXTRAS: Extras = Extras {
    kinds: || Ok(vec![KindDef::ty("amx.tile", shaped(), "`<` $shape `` $elementType `>`")?]),
    ..Extras::NONE
};
