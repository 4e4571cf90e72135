//! Exact numbers of any width and format, their text, and the integer and float attributes.

mod attr;
mod decimal;
mod float;
mod float_math;
mod format;
mod int_math;
mod literal;
mod text;
mod wide_int;

pub use attr::IntegerAttr;
pub(crate) use attr::{IntegerData, integer_shape, max_integer_bits};
pub(crate) use decimal::write_float;
pub use float::Float;
pub use float_math::Rounding;
pub use format::FloatFormat;
pub(crate) use literal::{Literal, LiteralError, Range};
pub(crate) use text::{parse_number_attr, print_number_attr};
pub use wide_int::WideInt;
pub(crate) use wide_int::load_le;
