//! Syntax and checks that the operations of several dialects share.

pub mod control_flow;
pub mod function;
pub mod index_list;
#[doc(hidden)]
pub mod reassociation;
#[doc(hidden)]
pub mod slice;
#[doc(hidden)]
pub mod switch;
