//! Affine expressions, maps and integer sets.

mod build;
mod expr;
mod flatten;
mod map;
mod parse;
mod print;
mod rules;
mod set;
mod simplify;

pub use build::{Affine, IntoAffine};
pub use expr::{AffineExpr, AffineExprView, AffineOp};
pub(crate) use expr::{Binary, WideConstant};
pub use map::AffineMap;
pub(crate) use map::AffineMapData;
pub(crate) use parse::{parse_map_attr, parse_set_attr};
pub use print::AffineToken;
pub(crate) use set::IntegerSetData;
pub use set::{AffineConstraint, IntegerSet};
