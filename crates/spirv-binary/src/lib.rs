#![doc = include_str!("../README.md")]

pub mod interface;
mod opcode;
mod read;
mod rows;
mod words;
mod write;

pub use read::{ReadOptions, deserialize, deserialize_with, deserialize_words};
pub use words::is_binary;
pub use write::{serialize, serialize_op, serialize_to_words};
pub use {ir_attrs, ir_ops, spirv_attrs};
