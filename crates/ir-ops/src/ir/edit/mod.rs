//! Every change to a module. Each keeps the use lists and the symbol index right, and is reported
//! as an [`Edit`].

mod append;
mod arguments;
mod attributes;
mod blocks;
mod clone;
mod create;
mod erase;
mod place;
mod rename;
mod report;
mod uses;

pub use append::{OpShape, RowCheck};
pub use blocks::BlockPoint;
pub use clone::Mapping;
pub use place::InsertPoint;
pub use report::Edit;
pub(crate) use report::EditQueue;
