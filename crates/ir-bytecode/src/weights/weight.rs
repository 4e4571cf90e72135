//! One weight: what it is, where it is used and where its elements lie.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use ir_attrs::{Attr, Context, Dim, Error, ErrorKind, Limit, Resource, Result, Signedness, Type};

/// How many bytes are written at a time.
pub(super) const CHUNK: usize = 1 << 20;

/// A dense constant of one op, or a resource.
#[derive(Clone, Debug)]
pub struct Weight {
    pub(super) name: String,
    declared: Option<Type>,
    /// That of the elements as they are given and taken.
    pub(super) ty: Type,
    element_size: usize,
    count: u64,
    pub(super) is_splat: bool,
    pub(super) is_resource: bool,
    /// Whether it is a resource with no blob, whose uses differ in how many bytes they want.
    pub(super) has_no_one_size: bool,
    pub(super) uses: Vec<Use>,
    pub(super) data: Data,
    /// Its number among the constants, or the resources, that its walk has met.
    pub(super) origin: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Data {
    Missing,
    Dense(Attr),
    Resource(Resource),
    InFile(Range<usize>),
}

/// A place where a weight is used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Use {
    /// The name of the op.
    pub op: Arc<str>,
    /// The op's symbol, or else the nearest around it, after those around that. It may be empty.
    pub symbol: Arc<str>,
    /// Whether the symbol is the op's own.
    pub is_own_symbol: bool,
}

/// The elements to put in place of a weight's.
#[derive(Clone, Copy, Debug)]
pub struct NewWeight<'a> {
    /// The name of the weight.
    pub name: &'a str,
    /// A shaped type, which must have the shape and the elements of [`Weight::ty`].
    pub ty: Type,
    /// All elements, as [`Weight::write_to`] gives them.
    pub bytes: &'a [u8],
}

/// The bytes of one element of the shaped type `ty`, and how many there are.
pub(super) fn dimensions(ctx: &Context, ty: Type) -> Option<(usize, u64)> {
    let shaped = ty.as_shaped(ctx)?;
    let (element, count) = (shaped.element_type(), shaped.element_count().ok()?);
    let (part, parts) = element.as_complex(ctx).map_or((element, 1), |part| (part, 2));
    let width = part.bit_width().or((part == Type::INDEX).then_some(64))?;
    Some((width.div_ceil(8) as usize * parts, count))
}

/// Whether a resource of this key that has no blob is what printing leaves of large constants. The
/// key gets a suffix in a context that has read it before.
pub(super) fn is_placeholder(key: &[u8]) -> bool {
    key.starts_with(b"__elided__")
}

impl Weight {
    /// `held` counts a byte for each boolean. Bytes that `declared` does not explain are just bytes.
    pub(super) fn new(
        ctx: &Context,
        declared: Option<Type>,
        held: Option<usize>,
        is_splat: bool,
        data: Data,
    ) -> Result<Self> {
        let explains = |&(_, (size, count)): &(Type, (usize, u64))| {
            let stored = if is_splat { 1 } else { count };
            held.is_none_or(|held| stored.checked_mul(size as u64) == Some(held as u64))
        };
        let explained = declared.and_then(|ty| Some((ty, dimensions(ctx, ty)?))).filter(explains);
        let (ty, (element_size, count), is_splat) = match explained {
            Some((ty, dimensions)) => (ty, dimensions, is_splat),
            None => {
                let (len, byte) = (held.unwrap_or(0), Type::integer(8, Signedness::Unsigned)?);
                (ctx.tensor_type(&[Dim::new(len as i64)], byte, None)?, (1, len as u64), false)
            }
        };
        let (name, uses, is_resource) = (String::new(), Vec::new(), false);
        Ok(Self {
            name,
            declared,
            ty,
            element_size,
            count,
            is_splat,
            is_resource,
            has_no_one_size: false,
            uses,
            data,
            origin: 0,
        })
    }

    /// Its [name](super#names).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its shaped type. Bytes that the declared type does not explain, such as packed `i4`
    /// elements in a resource, have the type `tensor<Nxui8>`.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The type that its attribute has, if that can be read.
    pub fn declared_type(&self) -> Option<Type> {
        self.declared
    }

    /// The bytes that it takes in memory: those of one element for a splat, and 0 with no data.
    pub fn size(&self) -> u64 {
        match self.data {
            Data::Missing => 0,
            _ if self.is_splat => self.element_size as u64,
            _ => self.expanded_size(),
        }
    }

    /// The bytes of all its elements.
    pub fn expanded_size(&self) -> u64 {
        self.count.saturating_mul(self.element_size as u64)
    }

    /// Whether one value is stored for all its elements.
    pub fn is_splat(&self) -> bool {
        self.is_splat
    }

    /// Whether it is a resource, which several ops may use.
    pub fn is_resource(&self) -> bool {
        self.is_resource
    }

    /// False for a constant or a resource whose elements were left out.
    pub fn has_data(&self) -> bool {
        !matches!(self.data, Data::Missing)
    }

    /// The ops that use it, in the order of the file.
    pub fn uses(&self) -> &[Use] {
        &self.uses
    }

    /// Whether its elements can be written.
    ///
    /// # Errors
    ///
    /// If it has no data, or is a splat of more elements than the context's limits allow.
    pub fn check_data(&self, ctx: &Context) -> Result<()> {
        if !self.has_data() {
            let kind = if self.is_resource { "resource" } else { "constant" };
            let message = format!("the {kind} `{}` has no data in this file", self.name);
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        if self.is_splat && self.count > ctx.limits().max_expanded_elements {
            return Err(Error::limit(Limit::ExpandedElements, ctx.limits()));
        }
        Ok(())
    }

    /// Writes all elements of a module's weight, in row-major order. Each number takes whole bytes
    /// and is little-endian, with any unused bits at its top.
    ///
    /// # Errors
    ///
    /// Those of `out`, or as [`Weight::check_data`]. A weight of a file needs
    /// [`StoredWeights::write_to`](super::StoredWeights::write_to).
    pub fn write_to(&self, ctx: &Context, mut out: impl Write) -> io::Result<()> {
        self.check_data(ctx).map_err(io::Error::other)?;
        let held = match self.data {
            Data::Dense(attr) => attr.as_dense_elements(ctx).and_then(|dense| dense.as_bytes()),
            Data::Resource(resource) => resource.blob(ctx).map(|blob| blob.bytes()),
            Data::InFile(_) | Data::Missing => None,
        };
        self.expand(held.ok_or_else(|| io::Error::other("the weight is not in memory"))?, &mut out)
    }

    /// Writes what is held, which for a splat is one element.
    pub(super) fn expand(&self, held: &[u8], out: &mut dyn Write) -> io::Result<()> {
        if !self.is_splat || held.is_empty() {
            return held.chunks(CHUNK).try_for_each(|chunk| out.write_all(chunk));
        }
        let mut left = self.expanded_size();
        let chunk = held.repeat((left.min(CHUNK as u64) as usize).div_ceil(held.len()));
        while left > 0 {
            let len = left.min(chunk.len() as u64);
            out.write_all(&chunk[..len as usize])?;
            left -= len;
        }
        Ok(())
    }

    /// Notes the type that another use of a resource gives it.
    pub(super) fn used_as(&mut self, ctx: &Context, ty: Type) {
        let size = dimensions(ctx, ty).map(|(size, count)| count.saturating_mul(size as u64));
        self.has_no_one_size |=
            !self.has_data() && size.is_some_and(|it| it != self.expanded_size());
    }

    /// Fails unless `new` can take its place.
    pub(super) fn check_new(&self, ctx: &Context, new: &NewWeight<'_>) -> Result<()> {
        let (name, ours, theirs) =
            (&self.name, self.ty.display(ctx).brief(), new.ty.display(ctx).brief());
        if self.has_no_one_size {
            return Err(Error::invalid(format!(
                "`{name}` is used as {ours} and with another size, so no tensor fits all its uses"
            )));
        }
        if self.ty.as_shaped(ctx) != new.ty.as_shaped(ctx) {
            let message =
                format!("`{name}` is {ours} in the model, but the new tensor is {theirs}");
            return Err(Error::invalid(message).with_types([new.ty, self.ty]));
        }
        if self.declared != Some(self.ty) && !self.is_resource {
            return Err(Error::invalid(format!(
                "`{name}` has a type whose elements are not known here"
            )));
        }
        if new.bytes.len() as u64 != self.expanded_size() {
            let (wanted, given) = (self.expanded_size(), new.bytes.len());
            return Err(Error::invalid(format!(
                "`{name}` is {ours}, of {wanted} bytes, but {given} are given"
            )));
        }
        Ok(())
    }

    /// One element of `bytes` if all are equal, and else all.
    pub(super) fn collapse<'b>(&self, bytes: &'b [u8]) -> &'b [u8] {
        let size = self.element_size.min(bytes.len());
        if bytes[size..] == bytes[..bytes.len() - size] { &bytes[..size] } else { bytes }
    }

    /// What a blob that had none gets: enough for any of its numbers.
    pub(super) fn natural_alignment(&self) -> u32 {
        self.element_size.clamp(1, 16).next_power_of_two() as u32
    }
}
