//! Attributes that only hold other values: types, arrays, symbol references and distinct ones.

use smallvec::SmallVec;

use super::{Attr, Name};
use crate::context::hash_of;
use crate::{Context, Result, Type};

#[derive(PartialEq, Hash)]
pub(crate) struct TypeAttrData(pub(super) Type);

#[derive(PartialEq)]
pub(crate) struct ArrayData(pub(super) SmallVec<[Attr; 4]>);

#[derive(PartialEq, Hash)]
pub(crate) struct DistinctData {
    serial: u32,
    pub(super) inner: Attr,
}

/// A path through nested symbol tables: `@root::@nested::@leaf`.
#[doc(alias("SymbolRefAttr", "FlatSymbolRefAttr"))]
#[derive(Debug, PartialEq, Eq)]
pub struct SymbolRef {
    root: Name,
    nested: SmallVec<[Name; 2]>,
}

impl SymbolRef {
    /// The first name.
    #[inline]
    pub fn root(&self) -> Name {
        self.root
    }

    /// The names after the first.
    #[inline]
    pub fn nested(&self) -> &[Name] {
        &self.nested
    }

    /// The last name.
    #[inline]
    pub fn leaf(&self) -> Name {
        self.nested.last().copied().unwrap_or(self.root)
    }
}

impl Context {
    /// A type as an attribute.
    #[doc(alias = "TypeAttr")]
    pub fn type_attr(&self, ty: Type) -> Attr {
        // It prints as the type does, so it is no deeper and no larger.
        let interned = self.intern_value(TypeAttrData(ty), |_| Ok(self.extent(ty.0)));
        Attr(crate::context::leaf_handle(interned))
    }

    /// `[items...]`.
    #[doc(alias = "ArrayAttr")]
    pub fn array_attr(&self, items: &[Attr]) -> Result<Attr> {
        let make = || {
            let extent = self.measure(2 + 2 * items.len(), items.iter().map(|item| item.0))?;
            Ok((ArrayData(SmallVec::from_slice(items)), extent))
        };
        self.intern(hash_of(items), |array: &ArrayData| *array.0 == *items, make).map(Attr)
    }

    /// `@root::@nested...`.
    pub fn symbol_ref_attr(&self, root: Name, nested: &[Name]) -> Attr {
        let matches = |path: &SymbolRef| path.root == root && *path.nested == *nested;
        let make = || {
            let names = nested.iter().chain([&root]).map(|name| name.as_bytes(self).len() + 3);
            let extent = crate::context::Extent::leaf(names.fold(0, usize::saturating_add));
            Ok((SymbolRef { root, nested: SmallVec::from_slice(nested) }, extent))
        };
        Attr(crate::context::leaf_handle(self.intern(hash_of(&(root, nested)), matches, make)))
    }

    /// A new attribute around `inner` that is equal to no other.
    #[doc(alias = "DistinctAttr")]
    pub fn distinct_attr(&self, inner: Attr) -> Result<Attr> {
        let value = DistinctData { serial: self.next_serial(), inner };
        self.intern_value(value, |_| Ok(self.measure(14, [inner.0])?.named())).map(Attr)
    }
}

impl Attr {
    /// The type, if this is a type used as an attribute.
    #[inline]
    pub fn as_type(self, ctx: &Context) -> Option<Type> {
        ctx.try_resolve::<TypeAttrData>(self.0).map(|attr| attr.0)
    }

    /// The items, if this is an array.
    #[inline]
    pub fn as_array(self, ctx: &Context) -> Option<&[Attr]> {
        ctx.try_resolve::<ArrayData>(self.0).map(|array| &*array.0)
    }

    /// The path, if this is a symbol reference.
    #[inline]
    pub fn as_symbol_ref(self, ctx: &Context) -> Option<&SymbolRef> {
        ctx.try_resolve(self.0)
    }

    /// The name, if this is a symbol reference with nothing nested.
    #[inline]
    pub fn as_flat_symbol_ref(self, ctx: &Context) -> Option<Name> {
        self.as_symbol_ref(ctx).filter(|path| path.nested.is_empty()).map(SymbolRef::root)
    }
}
