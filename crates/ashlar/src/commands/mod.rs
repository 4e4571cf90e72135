//! The commands beside `opt`. Each returns the text to print, and the module of an area also gives
//! `opt` its dialects and passes.

pub(crate) mod datalayout;
pub(crate) mod layout;
pub(crate) mod memref;
pub(crate) mod spirv;
