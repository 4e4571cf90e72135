//! The context: the owner of every uniqued value, and of what dialects register.

mod cell;
mod extent;
mod handle;
mod places;
mod store;
mod thresholds;

use std::any::{Any, TypeId};
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxBuildHasher;

pub use cell::AttrCell;
pub(crate) use extent::{Extent, Measure};
pub(crate) use handle::{Handle, Tag};
use store::{Interner, Lane};
pub use thresholds::Thresholds;

use crate::dialect::Registry;
use crate::{Error, ErrorKind, Limits, Result};

/// A kind of value that has a store of its own in the context.
pub(crate) trait Stored: PartialEq + Sized {
    const TAG: Tag;
    fn store(stores: &Stores) -> &Interner<Self>;
}

macro_rules! stores {
    ($($tag:ident => $field:ident: $ty:ty,)*) => {
        #[derive(Default)]
        pub(crate) struct Stores { $($field: Interner<$ty>,)* pages: Interner<places::Page> }

        $(impl Stored for $ty {
            const TAG: Tag = Tag::$tag;
            #[inline]
            fn store(stores: &Stores) -> &Interner<Self> { &stores.$field }
        })*

        impl Stores {
            #[inline]
            fn extent(&self, handle: Handle) -> Extent {
                match handle.tag() {
                    Tag::Location if let Some(page) = handle.page() => self.pages.extent(page),
                    $(Tag::$tag => self.$field.extent(handle.index()),)*
                    _ => Extent::INLINE,
                }
            }
        }
    };
}

stores! {
    ComplexType => complex_types: crate::types::ComplexData,
    TupleType => tuple_types: crate::types::TupleData,
    FunctionType => function_types: crate::types::FunctionType,
    VectorType => vector_types: crate::types::VectorType,
    TensorType => tensor_types: crate::types::TensorType,
    MemRefType => memref_types: crate::types::MemRefType,
    OpaqueType => opaque_types: crate::dialect::OpaqueType,
    DialectType => dialect_types: crate::dialect::StoredType,
    Integer => integers: crate::number::IntegerData,
    Float => floats: crate::number::Float,
    Name => names: crate::attrs::NameData,
    TypedString => typed_strings: crate::attrs::TypedString,
    TypeAttr => type_attrs: crate::attrs::TypeAttrData,
    Array => arrays: crate::attrs::ArrayData,
    DenseArray => dense_arrays: crate::elements::DenseArray,
    Dictionary => dictionaries: crate::attrs::DictionaryData,
    SymbolRef => symbol_refs: crate::attrs::SymbolRef,
    AffineMap => affine_maps: crate::affine::AffineMapData,
    IntegerSet => integer_sets: crate::affine::IntegerSetData,
    Strided => strided_layouts: crate::layout::StridedLayout,
    Dense => dense: crate::elements::DenseElements,
    Sparse => sparse: crate::elements::SparseElements,
    ResourceElements => resource_elements: crate::elements::ResourceElements,
    Distinct => distinct: crate::attrs::DistinctData,
    Location => locations: crate::attrs::LocationData,
    OpaqueAttr => opaque_attrs: crate::dialect::OpaqueAttr,
    DialectAttr => dialect_attrs: crate::dialect::StoredAttr,
    AffineConstant => affine_constants: crate::affine::WideConstant,
    AffineBinary => affine_binaries: crate::affine::Binary,
}

/// Owns attributes and types, and makes equal values the same handle.
///
/// Values are made through `&self`, from any thread, and live as long as the context. Dialects are
/// registered through `&mut self`, before it is shared.
///
/// ```
/// use ir_attrs::{Context, Dim, Type};
///
/// let ctx = Context::new();
/// let built = ctx.tensor_type(&[Dim::new(4), Dim::DYNAMIC], Type::F32, None)?;
/// assert_eq!(built, ctx.parse_type("tensor<4x?xf32>")?);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
///
/// # Panics
///
/// Using a handle with a context other than the one that made it is a bug in the caller, like an
/// index out of bounds, and panics. [`Context::owns`] tells whether a handle belongs here.
#[doc(alias = "MLIRContext")]
pub struct Context {
    id: u32,
    /// That of the thread that made it.
    first_lane: Lane,
    limits: Limits,
    thresholds: Thresholds,
    stores: Arc<Stores>,
    pub(crate) registry: Registry,
    extensions: Vec<(TypeId, Box<dyn Any + Send + Sync>)>,
    serial: AtomicU32,
    pub(crate) resources: crate::elements::ResourceTable,
    pub(crate) booleans: crate::elements::BooleanSpellings,
}

impl Context {
    /// An empty context with the default [`Limits`].
    pub fn new() -> Self {
        Self::with_limits(Limits::default())
    }

    /// An empty context with the given limits.
    pub fn with_limits(limits: Limits) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed) & Handle::CONTEXT_ID_MASK;
        Self::around(Arc::default(), id, Lane::current(), limits)
    }

    /// A second way into this context's builtin values, for what must intern one later on its own.
    /// It knows no dialects or resources.
    pub(crate) fn with_same_stores(&self) -> Self {
        Self::around(self.stores.clone(), self.id, self.first_lane, self.limits.clone())
    }

    fn around(stores: Arc<Stores>, id: u32, first_lane: Lane, limits: Limits) -> Self {
        Self {
            id,
            first_lane,
            limits,
            thresholds: Thresholds::default(),
            stores,
            registry: Registry::default(),
            extensions: Vec::new(),
            serial: AtomicU32::new(0),
            resources: Default::default(),
            booleans: Default::default(),
        }
    }

    /// The limits that every value made here is held to.
    #[inline]
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The sizes at which reading, verifying and printing use caches and threads.
    #[inline]
    pub fn thresholds(&self) -> Thresholds {
        self.thresholds
    }

    /// Changes [`Context::thresholds`].
    pub fn set_thresholds(&mut self, thresholds: Thresholds) {
        self.thresholds = thresholds;
    }

    /// Whether an attribute or type can be used with this context.
    pub fn owns(&self, entity: impl Into<crate::Entity>) -> bool {
        let handle = entity.into().handle();
        handle.is_inline() || handle.context_id() == self.id
    }

    /// The state that another crate keeps here, such as its op definitions.
    #[inline]
    pub fn extension<T: Any>(&self) -> Option<&T> {
        self.extensions.iter().find(|(id, _)| *id == TypeId::of::<T>())?.1.downcast_ref()
    }

    /// The state that another crate keeps here, created on first use.
    pub fn extension_mut<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        let present = self.extensions.iter().position(|(id, _)| *id == TypeId::of::<T>());
        let position = present.unwrap_or_else(|| {
            self.extensions.push((TypeId::of::<T>(), Box::new(T::default())));
            self.extensions.len() - 1
        });
        self.extensions[position].1.downcast_mut().expect("extensions are keyed by their type")
    }

    /// A number that this context has not given out before, for values with an identity.
    pub(crate) fn next_serial(&self) -> u32 {
        self.serial.fetch_add(1, Ordering::Relaxed)
    }

    /// The handle of the stored value that `matches`, if there is one.
    #[inline]
    pub(crate) fn find<T: Stored>(
        &self,
        hash: u64,
        matches: impl FnMut(&T) -> bool,
    ) -> Option<Handle> {
        let (index, named) = T::store(&self.stores).find(hash, matches)?;
        Some(Handle::stored(T::TAG, self.id, index, named))
    }

    /// Looks a value up by a borrowed key. Only on a miss does `make` check and allocate it.
    #[inline]
    pub(crate) fn intern<T: Stored>(
        &self,
        hash: u64,
        matches: impl FnMut(&T) -> bool,
        make: impl FnOnce() -> Result<(T, Extent)>,
    ) -> Result<Handle> {
        match self.find(hash, matches) {
            Some(handle) => Ok(handle),
            None => make().and_then(|(value, extent)| self.insert(hash, value, extent)),
        }
    }

    /// Interns a value that is already built. Only on a miss does `check` run.
    #[inline]
    pub(crate) fn intern_value<T: Stored + Hash>(
        &self,
        value: T,
        check: impl FnOnce(&T) -> Result<Extent>,
    ) -> Result<Handle> {
        let hash = hash_of(&value);
        match self.find(hash, |present: &T| *present == value) {
            Some(handle) => Ok(handle),
            None => check(&value).and_then(|extent| self.insert(hash, value, extent)),
        }
    }

    /// Stores a value that [`Context::find`] did not find.
    #[inline(never)]
    pub(crate) fn insert<T: Stored>(&self, hash: u64, value: T, extent: Extent) -> Result<Handle> {
        let lane = Lane::current().counted_from(self.first_lane);
        match T::store(&self.stores).insert(lane, hash, value, extent) {
            Some((index, named)) => Ok(Handle::stored(T::TAG, self.id, index, named)),
            None => Err(Error::new(ErrorKind::Overflow, "the context has no room for more values")),
        }
    }

    /// The value behind a stored handle of `T`'s tag.
    #[inline]
    pub(crate) fn resolve<T: Stored>(&self, handle: Handle) -> &T {
        debug_assert!(handle.is(T::TAG) && !handle.is_inline());
        self.check_owner(handle);
        T::store(&self.stores).get(handle.index())
    }

    /// Like [`Context::resolve`], for a handle inside a stored value, whose owner has been checked.
    #[inline]
    pub(crate) fn resolve_inner<T: Stored>(&self, handle: Handle) -> &T {
        T::store(&self.stores).get(handle.index())
    }

    /// The value behind a handle, if it is a stored `T`.
    #[inline]
    pub(crate) fn try_resolve<T: Stored>(&self, handle: Handle) -> Option<&T> {
        (handle.is(T::TAG) && !handle.is_inline()).then(|| self.resolve(handle))
    }

    #[inline]
    pub(crate) fn extent(&self, handle: Handle) -> Extent {
        if handle.is_inline() {
            return Extent { named: handle.is(Tag::Location), ..Extent::INLINE };
        }
        self.check_owner(handle);
        self.stores.extent(handle)
    }

    pub(crate) fn set_extent<T: Stored>(&self, handle: Handle, extent: Extent) {
        T::store(&self.stores).set_extent(handle.index(), extent);
    }

    #[inline]
    fn check_owner(&self, handle: Handle) {
        assert!(handle.context_id() == self.id, "the handle belongs to another context");
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("limits", &self.limits).finish_non_exhaustive()
    }
}

#[inline]
pub(crate) fn hash_of(key: &(impl Hash + ?Sized)) -> u64 {
    FxBuildHasher.hash_one(key)
}

/// Unwraps the interning of a value with no children. That fails only at 2^31 values of one kind,
/// which is treated as running out of memory is.
#[inline]
pub(crate) fn leaf_handle(interned: Result<Handle>) -> Handle {
    interned.expect("a context holds up to 2^31 values of one kind")
}
