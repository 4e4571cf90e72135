//! The commands beside `opt`. Each returns the text to print.

pub(crate) mod datalayout;
pub(crate) mod layout;
pub(crate) mod memref;
pub(crate) mod spirv;
pub(crate) mod translate;
pub(crate) mod weights;
