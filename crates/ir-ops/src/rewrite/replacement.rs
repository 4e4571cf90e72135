//! What can take the place of an operation's results.

use crate::{Module, OpId, Value};

/// The values for [`Rewriter::replace_op`](crate::Rewriter::replace_op): a [`Value`], a list of
/// them, or an [`OpId`], which stands for that operation's results.
pub trait Replacement {
    /// The values.
    #[track_caller]
    fn values<'a>(&'a self, module: &'a Module<'a>) -> &'a [Value];
}

impl Replacement for OpId {
    fn values<'a>(&'a self, module: &'a Module<'a>) -> &'a [Value] {
        module.op(*self).results()
    }
}

impl Replacement for Value {
    fn values<'a>(&'a self, _: &'a Module<'a>) -> &'a [Value] {
        std::slice::from_ref(self)
    }
}

impl<T: AsRef<[Value]> + ?Sized> Replacement for &T {
    fn values<'a>(&'a self, _: &'a Module<'a>) -> &'a [Value] {
        T::as_ref(self)
    }
}

impl<T: AsRef<[Value]> + ?Sized> Replacement for &mut T {
    fn values<'a>(&'a self, _: &'a Module<'a>) -> &'a [Value] {
        T::as_ref(self)
    }
}

impl Replacement for Vec<Value> {
    fn values<'a>(&'a self, _: &'a Module<'a>) -> &'a [Value] {
        self
    }
}
