//! Attributes that hold many values, and the interface that reads them all alike.

mod array;
mod buffer;
mod dense;
mod element;
mod interface;
mod resource;
mod shared;
mod sparse;
mod text;
mod typed;
mod values;

pub use array::DenseArray;
pub use dense::DenseElements;
pub use element::Element;
pub use interface::{ElementStorage, Elements, ElementsAttr};
pub(crate) use resource::ResourceTable;
pub use resource::{Blob, Resource, ResourceElements};
pub use shared::SharedBytes;
pub use sparse::SparseElements;
pub(crate) use text::{
    BooleanSpellings, ParseState, PrintState, parse_dense, parse_dense_array, parse_resource,
    parse_sparse,
};
pub use text::{FileResources, ResourceOwner, ResourceValue};
pub use typed::{FromElement, ToElement};
pub use values::Values;
