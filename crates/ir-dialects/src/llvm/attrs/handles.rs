//! Handles for the builtin attributes that a field is limited to.

use ir_attrs::{Attr, AttrKind, Context, Float, Location, LocationView, Name};

/// Defines a handle for the attributes that pass a test, which a field of an attribute can have.
macro_rules! handles {
    ($($(#[$meta:meta])* $name:ident if |$ctx:pat_param, $attr:ident| $test:expr;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(ir_attrs::Attr);

        impl $name {
            /// `attr`, if it is one of these.
            #[inline]
            pub fn cast(ctx: &ir_attrs::Context, attr: ir_attrs::Attr) -> Option<Self> {
                let ($ctx, $attr) = (ctx, attr);
                if $test { Some(Self(attr)) } else { None }
            }

            /// The attribute itself.
            #[inline]
            pub fn attr(self) -> ir_attrs::Attr {
                self.0
            }
        }

        impl From<$name> for ir_attrs::Attr {
            fn from(handle: $name) -> Self {
                handle.0
            }
        }

        impl ir_attrs::ParamValue for $name {
            fn kind() -> ir_attrs::ParamKind {
                ir_attrs::ParamKind::Attr
            }

            #[inline]
            fn to_param(&self) -> ir_attrs::Param {
                ir_attrs::Param::Attr(self.0)
            }

            #[inline]
            fn from_param(ctx: &ir_attrs::Context, param: &ir_attrs::Param) -> Option<Self> {
                Self::cast(ctx, param.as_attr()?)
            }
        }
    )*};
}
pub(super) use handles;

handles! {
    /// An integer of any type, such as `4 : i32`.
    IntegerAttr if |_, attr| attr.kind() == AttrKind::Integer;
    /// A float of any type.
    FloatAttr if |_, attr| attr.kind() == AttrKind::Float;
    /// A `distinct[n]<..>` attribute, which gives its holder an identity.
    DistinctAttr if |_, attr| attr.kind() == AttrKind::Distinct;
    /// A reference to a symbol, with no `::`.
    #[doc(alias = "FlatSymbolRefAttr")]
    SymbolAttr if |ctx, attr| attr.as_flat_symbol_ref(ctx).is_some();
    /// A `loc(fused<..>[..])`.
    #[doc(alias = "FusedLoc")]
    FusedLocation if |ctx, attr| {
        attr.as_location().is_some_and(|it| matches!(it.view(ctx), LocationView::Fused { .. }))
    };
}

impl IntegerAttr {
    /// An `i32`.
    pub const fn i32(value: i32) -> Self {
        Self(Attr::i32(value))
    }

    /// The number, if it fits.
    pub fn to_i64(self, ctx: &Context) -> Option<i64> {
        self.0.as_i64(ctx)
    }
}

impl FloatAttr {
    /// The number.
    pub fn value(self, ctx: &Context) -> Float {
        self.0.as_float(ctx).expect("`cast` has checked it")
    }
}

impl DistinctAttr {
    /// One that is equal to no other.
    pub fn new(ctx: &Context) -> ir_attrs::Result<Self> {
        ctx.distinct_attr(Attr::UNIT).map(Self)
    }
}

impl SymbolAttr {
    /// `@name`.
    pub fn new(ctx: &Context, name: Name) -> Self {
        Self(ctx.symbol_ref_attr(name, &[]))
    }

    /// The symbol's name.
    pub fn name(self, ctx: &Context) -> Name {
        self.0.as_flat_symbol_ref(ctx).expect("`cast` has checked it")
    }
}

impl FusedLocation {
    /// The location.
    pub fn location(self) -> Location {
        self.0.as_location().unwrap_or_default()
    }
}
