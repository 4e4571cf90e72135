//! The `pdl_interp` dialect: the programs that rewrite patterns are compiled to.

use super::Extras;

super::data_dialect!("pdl_interp", Extras { setup: crate::pdl::register, ..Extras::NONE });
