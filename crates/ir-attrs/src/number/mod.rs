//! Exact numbers of any width and format, their text, and the integer and float attributes.

mod decimal;
mod float;
mod format;
mod literal;
mod wide_int;

pub use float::Float;
pub use format::FloatFormat;
pub use wide_int::WideInt;
