#![doc = include_str!("../README.md")]

mod codec;
mod format;
mod read;
pub mod weights;
mod write;

pub use codec::{Codec, Field, KindCode, Reader, Shape, StoredOp, Writer};
pub use format::{File, LATEST_VERSION, is_bytecode};
pub use read::{LazyModule, ReadOptions, read};
pub use write::{Encoded, WriteOptions, write};
pub use {ir_attrs, ir_ops};
