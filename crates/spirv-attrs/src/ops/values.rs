//! The Rust types of the attributes that only this dialect's ops have.

use std::ops::Deref;

use ir_attrs::{Attr, Context, Name, Result, Type};
use ir_ops::def::{AttrForm, AttrValue};
use smallvec::SmallVec;

use crate::attrs::{Linkage, Vce};

macro_rules! lists {
    ($($(#[$meta:meta])* $name:ident of $item:ty: $read:expr, $write:expr;)*) => {$(
        $(#[$meta])*
        ///
        /// It derefs to a slice, and is made from a slice, an array or an iterator.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(SmallVec<[$item; 4]>);

        impl Deref for $name {
            type Target = [$item];

            fn deref(&self) -> &[$item] {
                &self.0
            }
        }

        impl FromIterator<$item> for $name {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                Self(items.into_iter().collect())
            }
        }

        impl From<&[$item]> for $name {
            fn from(items: &[$item]) -> Self {
                Self(items.into())
            }
        }

        impl<const N: usize> From<[$item; N]> for $name {
            fn from(items: [$item; N]) -> Self {
                items.into_iter().collect()
            }
        }

        impl AttrValue<'_> for $name {
            fn from_attr(ctx: &Context, attr: Attr) -> Option<Self> {
                attr.as_array(ctx)?.iter().map(|&item| $read(ctx, item)).collect()
            }

            fn into_attr(self, ctx: &Context, _: AttrForm) -> Result<Attr> {
                let items = self.iter().map(|&item| $write(ctx, item));
                ctx.array_attr(&items.collect::<SmallVec<[Attr; 4]>>())
            }
        }
    )*};
}

lists! {
    /// The value of an array of `i32` attributes, such as indices or branch weights.
    #[doc(alias = "I32ArrayAttr")]
    I32List of i32: read_i32, |_, value| Attr::i32(value);

    /// The value of an array of symbol references, such as an entry point's interface.
    #[doc(alias = "SymbolRefArrayAttr")]
    SymbolList of Name:
        |ctx, attr: Attr| attr.as_flat_symbol_ref(ctx),
        |ctx: &Context, name| ctx.symbol_ref_attr(name, &[]);
}

fn read_i32(ctx: &Context, attr: Attr) -> Option<i32> {
    let integer = attr.as_integer(ctx).filter(|integer| integer.ty() == Type::I32)?;
    integer.to_i64()?.try_into().ok()
}

macro_rules! borrowed {
    ($($kind:ty),*) => {$(
        impl<'c> AttrValue<'c> for &'c $kind {
            fn from_attr(ctx: &'c Context, attr: Attr) -> Option<Self> {
                attr.downcast(ctx)
            }

            fn into_attr(self, ctx: &Context, _: AttrForm) -> Result<Attr> {
                ctx.intern_attr(<$kind>::clone(self))
            }
        }
    )*};
}

borrowed!(Linkage, Vce);
