//! The Rust types that attributes are read and written as.

use ir_attrs::{
    AffineMap, Attr, AttrOf, Context, DenseArray, DialectAttr, IntegerSet, Name, Result, Type,
};

use crate::def::AttrForm;

/// A Rust type for the value of an attribute, which may borrow from the context.
pub trait AttrValue<'c>: Sized {
    /// Whether the type stands for one kind of attribute only. Otherwise, a getter also tests the
    /// attribute against its constraint.
    const IS_EXACT: bool = true;

    /// The value in an attribute, if it holds one of this type.
    fn from_attr(ctx: &'c Context, attr: Attr) -> Option<Self>;

    /// For an enum, the value that a number stands for.
    #[doc(hidden)]
    #[inline]
    fn from_case(_bits: u32) -> Option<Self> {
        None
    }

    /// The attribute for the value, in the form that its definition asks for.
    ///
    /// # Errors
    ///
    /// If the context refuses the attribute.
    fn into_attr(self, ctx: &Context, form: AttrForm) -> Result<Attr>;
}

macro_rules! attr_values {
    ($(
        $type:ty, $exact:literal: |$read_ctx:pat_param, $attr:ident| $read:expr,
        |$write_ctx:pat_param, $value:ident, $form:pat_param| $write:expr;
    )*) => {$(
        impl<'c> AttrValue<'c> for $type {
            const IS_EXACT: bool = $exact;

            #[inline]
            fn from_attr($read_ctx: &'c Context, $attr: Attr) -> Option<Self> {
                $read
            }

            fn into_attr(self, $write_ctx: &Context, $form: AttrForm) -> Result<Attr> {
                let $value = self;
                $write
            }
        }
    )*};
}

attr_values! {
    Attr, false: |_, attr| Some(attr), |_, attr, _| Ok(attr);
    bool, false: |_, attr| if attr == Attr::UNIT { Some(true) } else { attr.as_bool() },
        |_, value, form| Ok(match form {
            AttrForm::Unit | AttrForm::UnitProperty if value => Attr::UNIT,
            _ => Attr::bool(value),
        });
    i64, false: |ctx, attr| attr.as_i64(ctx), |ctx, value, form| match form {
        AttrForm::Number(ty) => ctx.integer_attr(ty, value),
        _ => Ok(ctx.i64_attr(value)),
    };
    // A signless `i32` is read as unsigned, as MLIR's accessors do.
    u32, false: |ctx, attr| {
        let integer = attr.as_integer(ctx)?;
        let value = integer.to_i64()?;
        if integer.ty() == Type::I32 { Some(value as u32) } else { value.try_into().ok() }
    }, |ctx, value, form| match form {
        AttrForm::Number(ty) => ctx.integer_attr(ty, value.into()),
        _ => Ok(Attr::i32(value.cast_signed())),
    };
    Name, false: |ctx, attr| attr.as_string(ctx).or_else(|| attr.as_flat_symbol_ref(ctx)),
        |ctx, name, form| Ok(match form {
            AttrForm::SymbolRef => ctx.symbol_ref_attr(name, &[]),
            _ => name.into(),
        });
    Type, true: |ctx, attr| attr.as_type(ctx), |ctx, ty, _| Ok(ctx.type_attr(ty));
    AffineMap, true: |_, attr| attr.as_affine_map(), |_, map, _| Ok(map.into());
    IntegerSet, true: |_, attr| attr.as_integer_set(), |_, set, _| Ok(set.into());
    &'c [Attr], true: |ctx, attr| attr.as_array(ctx), |ctx, items, _| ctx.array_attr(items);
    &'c [i32], true: |ctx, attr| signless_array(ctx, attr, Type::I32)?.as_slice().ok(),
        |ctx, items, _| ctx.dense_array(Type::I32, items);
    &'c [i64], true: |ctx, attr| signless_array(ctx, attr, Type::I64)?.as_slice().ok(),
        |ctx, items, _| ctx.dense_array(Type::I64, items);
}

impl<'c, T: DialectAttr> AttrValue<'c> for AttrOf<T> {
    #[inline]
    fn from_attr(ctx: &'c Context, attr: Attr) -> Option<Self> {
        Self::cast(ctx, attr)
    }

    fn into_attr(self, _: &Context, _: AttrForm) -> Result<Attr> {
        Ok(self.attr())
    }
}

#[inline]
fn signless_array(ctx: &Context, attr: Attr, element: Type) -> Option<&DenseArray> {
    attr.as_dense_array(ctx).filter(|array| array.element_type() == element)
}
