//! Resources: named blobs that are kept outside the attributes that use them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::buffer::Buffer;
use super::element::{Element, ElementType};
use super::{ElementStorage, ElementsAttr};
use crate::{Attr, Context, Error, ErrorKind, Name, Result, SharedBytes, Type};

/// The bytes of a resource, and the alignment that their consumer needs.
///
/// In memory they are aligned for every native number, whatever that alignment is, unless they
/// are [shared](Blob::shared).
#[doc(alias = "AsmResourceBlob")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    pub(super) bytes: Buffer,
    pub(super) alignment: u32,
}

impl Blob {
    /// A copy of `bytes`. Fails unless `alignment` is a power of two, or 0 with no bytes.
    pub fn new(bytes: &[u8], alignment: u32) -> Result<Self> {
        Self::from_buffer(Buffer::copy_of(bytes), alignment)
    }

    /// As [`Blob::new`], with no copy unless the bytes are few. They stay aligned as they are, and
    /// [`Elements::as_slice`](crate::Elements::as_slice) copies them if that is not enough.
    pub fn shared(bytes: SharedBytes, alignment: u32) -> Result<Self> {
        Self::from_buffer(Buffer::sharing(bytes), alignment)
    }

    pub(super) fn from_buffer(bytes: Buffer, alignment: u32) -> Result<Self> {
        // As in MLIR, an empty blob has no alignment.
        if !alignment.is_power_of_two() && (alignment != 0 || !bytes.is_empty()) {
            return Err(Error::invalid(format!(
                "a blob's alignment must be a power of two, not {alignment}"
            )));
        }
        Ok(Self { alignment: if bytes.is_empty() { 0 } else { alignment }, bytes })
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The alignment in bytes: a power of two, or 0 if there are no bytes.
    pub fn alignment(&self) -> u32 {
        self.alignment
    }
}

/// A key that is unique in its context, and the blob that it stands for, which may be missing.
///
/// ```
/// use ir_attrs::{Blob, Context};
///
/// let ctx = Context::new();
/// let weights = ctx.resource("weights", Some(Blob::new(&[1, 0, 2, 0], 2)?));
/// let attr = ctx.resource_elements(ctx.parse_type("tensor<2xi16>")?, weights)?;
/// assert_eq!(attr.display(&ctx).to_string(), "dense_resource<weights> : tensor<2xi16>");
/// assert_eq!(attr.as_elements(&ctx).unwrap().as_slice::<i16>()?, [1, 2]);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "DenseResourceElementsHandle")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    key: Name,
    slot: usize,
}

impl Resource {
    /// The key that text refers to it by.
    pub fn key(self) -> Name {
        self.key
    }

    /// The blob, unless it was elided or never given.
    pub fn blob(self, ctx: &Context) -> Option<&Blob> {
        ctx.resources.blobs.get(self.slot(ctx).load(Ordering::Acquire))
    }

    /// Gives the resource a blob. One that it had stays allocated, as someone may be reading it.
    pub fn set_blob(self, ctx: &Context, blob: Blob) {
        self.slot(ctx).store(ctx.resources.blobs.push(blob), Ordering::Release);
    }

    fn slot(self, ctx: &Context) -> &AtomicUsize {
        assert!(ctx.owns(Attr::from(self.key)), "the resource belongs to another context");
        &ctx.resources.slots[self.slot]
    }
}

/// The resources of a context.
#[derive(Default)]
pub(crate) struct ResourceTable {
    /// For each resource, an index into `blobs`, which is out of bounds if it has none.
    slots: boxcar::Vec<AtomicUsize>,
    blobs: boxcar::Vec<Blob>,
    keys: Mutex<FxHashMap<Name, Claim>>,
}

/// What holds a key.
#[derive(Default)]
struct Claim {
    /// What the key means in text that has no resource section.
    shared: Option<Resource>,
    /// The last number that was added to the key to make a new one.
    suffix: u64,
}

/// Who may refer to a new resource by its key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Only the text that defines it, so that no other file picks up its blob by accident.
    File,
    /// Any text with no resource section. A resource that such text can refer to is reused.
    Shared,
    /// Any text with no resource section.
    New,
}

impl Context {
    /// A new resource. If `key` is taken, it gets a suffix: `key_1`, `key_2` and so on.
    pub fn resource(&self, key: impl AsRef<[u8]>, blob: Option<Blob>) -> Resource {
        let resource = self.claim_resource(key.as_ref(), Scope::New);
        if let Some(blob) = blob {
            resource.set_blob(self, blob);
        }
        resource
    }

    /// Frees every key, so that a text that is read a second time keeps those of its resources.
    /// Earlier resources stay readable, but must not be printed together with later ones.
    pub fn release_resource_keys(&self) {
        self.resources.keys.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// As [`Context::resource`], for one that a file defines: no other text can refer to it.
    #[doc(hidden)]
    pub fn file_resource(&self, key: &[u8]) -> Resource {
        self.claim_resource(key, Scope::File)
    }

    pub(super) fn claim_resource(&self, text: &[u8], scope: Scope) -> Resource {
        let mut keys = self.resources.keys.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = self.name(text);
        if let (Scope::Shared, Some(Claim { shared: Some(resource), .. })) =
            (scope, keys.get(&wanted))
        {
            return *resource;
        }
        let mut key = wanted;
        while keys.contains_key(&key) {
            let claim = keys.entry(wanted).or_default();
            claim.suffix += 1;
            key = self.name([text, format!("_{}", claim.suffix).as_bytes()].concat());
        }
        let resource =
            Resource { key, slot: self.resources.slots.push(AtomicUsize::new(usize::MAX)) };
        keys.insert(key, Claim { shared: (scope != Scope::File).then_some(resource), suffix: 0 });
        if scope == Scope::Shared {
            keys.entry(wanted).or_default().shared = Some(resource);
        }
        resource
    }

    /// Elements of the shaped type `ty` whose bytes are the blob of `resource`.
    pub fn resource_elements(&self, ty: Type, resource: Resource) -> Result<Attr> {
        let check = |_: &ResourceElements| {
            if ty.as_shaped(self).is_none() {
                return Err(Error::invalid(format!(
                    "elements need a shaped type, not {}",
                    ty.display(self).brief()
                )));
            }
            Ok(self.measure(16, [ty.0, Attr::from(resource.key).0])?.named())
        };
        self.intern_value(ResourceElements { ty, resource }, check).map(Attr)
    }
}

/// `dense_resource<key> : tensor<2xi32>`. [`Attr::as_elements`] reads its values, if the blob is
/// there and has their size.
#[doc(alias = "DenseResourceElementsAttr")]
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ResourceElements {
    ty: Type,
    resource: Resource,
}

impl ResourceElements {
    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The resource that holds the elements.
    pub fn resource(&self) -> Resource {
        self.resource
    }
}

impl ElementsAttr for ResourceElements {
    fn ty(&self) -> Type {
        self.ty
    }

    fn element<'c>(&'c self, ctx: &'c Context, index: u64) -> Element<'c> {
        let bytes = self.resource.blob(ctx).map(Blob::bytes).unwrap_or_default();
        ElementType::of(ctx, self.ty.element_type_or_self(ctx)).load(bytes, index)
    }

    fn storage<'c>(&'c self, ctx: &'c Context) -> Result<ElementStorage<'c>> {
        self.resource.blob(ctx).map(|blob| ElementStorage::Contiguous(blob.bytes())).ok_or_else(
            || {
                let key = Attr::from(self.resource.key).display(ctx).brief();
                Error::new(ErrorKind::Unsupported, format!("resource {key} has no blob"))
            },
        )
    }

    fn aligned_bytes<'c>(&'c self, ctx: &'c Context) -> Option<&'c [u8]> {
        Some(self.resource.blob(ctx)?.bytes.aligned())
    }
}

impl Attr {
    /// The type and resource, if this is a `dense_resource` attribute.
    pub fn as_resource_elements(self, ctx: &Context) -> Option<&ResourceElements> {
        ctx.try_resolve(self.0)
    }
}
