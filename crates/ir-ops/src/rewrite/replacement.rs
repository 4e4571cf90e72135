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

macro_rules! lists {
    ($([$($parameter:tt)*] $list:ty),*) => {$(
        impl<$($parameter)*> Replacement for $list {
            fn values<'a>(&'a self, _: &'a Module<'a>) -> &'a [Value] {
                AsRef::<[Value]>::as_ref(self)
            }
        }
    )*};
}

lists!(
    [T: AsRef<[Value]> + ?Sized] &T,
    [T: AsRef<[Value]> + ?Sized] &mut T,
    [const N: usize] [Value; N],
    [] Vec<Value>
);
