#![doc = include_str!("../README.md")]

pub mod alias;
pub mod index;
pub mod ops;
pub mod passes;
mod ranked;

pub use ops::register;
pub use {ir_attrs, ir_ops};
