//! The encodings of the builtin dialect. What has none, such as an affine map, is stored as text.

mod attrs;
mod types;

pub(crate) use attrs::{Role, put_place, read_place};

use super::{Codec, Shape};

pub(super) static CODEC: Codec = Codec::new("builtin")
    .read_attr(attrs::read)
    .write_attr(attrs::write)
    .read_type(types::read)
    .write_type(types::write)
    .shapes(&[
        (attrs::ARRAY, Shape::Array),
        (attrs::DICTIONARY, Shape::Dictionary),
        (attrs::STRING, Shape::String),
        (attrs::DENSE_NUMBERS, Shape::Dense),
        (attrs::DENSE_RESOURCE, Shape::Resource),
    ]);
