//! Offsets and strides for the types in a buffer, so that nobody has to count them.
//!
//! ```
//! use spirv_attrs::layout::BlockLayout;
//!
//! let mut ctx = ir_attrs::Context::new();
//! spirv_attrs::register(&mut ctx);
//! let light = ctx.parse_type("!spirv.struct<(f32, vector<3xf32>, !spirv.array<2 x f32>), Block>")?;
//! let placed = BlockLayout::Std140.apply(&ctx, light)?;
//! assert_eq!(
//!     placed.ty.display(&ctx).to_string(),
//!     "!spirv.struct<(f32 [0], vector<3xf32> [16], !spirv.array<2 x f32, stride=16> [32]), Block>"
//! );
//! assert_eq!((placed.size, placed.alignment), (64, 16));
//! assert_eq!(BlockLayout::Scalar.apply(&ctx, light)?.size, 24);
//! # Ok::<(), ir_attrs::Error>(())
//! ```

use std::num::NonZeroU32;

use ir_attrs::{Context, Error, ErrorKind, Limit, Result, Type};
use rustc_hash::FxHashMap;

use crate::enums::{Decoration, StorageClass};
use crate::types::{
    ArrayType, Decorated, MatrixType, PointerType, RuntimeArrayType, StructType, is_scalar,
    is_spirv_type, member_count,
};

/// The alignment of a vector of four floats, to which `std140` rounds up.
const VEC4: u32 = 16;
const ADDRESS_BYTES: u32 = 8;

/// A set of rules for placing the members of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "VulkanLayoutUtils")]
pub enum BlockLayout {
    /// For uniform buffers: as `Std430`, but arrays, matrices and structs align to 16 bytes or more.
    Std140,
    /// For storage buffers and push constants: a vector aligns to its size, and one of three to
    /// that of four.
    Std430,
    /// Everything aligns to its scalars. The device needs `scalarBlockLayout`.
    Scalar,
}

/// A type with its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placed {
    /// The type, with every offset and stride set.
    pub ty: Type,
    /// Its bytes. A runtime array counts as empty.
    pub size: u32,
    /// What its offset must be a multiple of.
    pub alignment: u32,
    /// If it is a matrix or an array of them, the `MatrixStride` for the member that holds it.
    pub matrix_stride: Option<u32>,
}

impl BlockLayout {
    /// `std140`, `std430` or `scalar`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Std140 => "std140",
            Self::Std430 => "std430",
            Self::Scalar => "scalar",
        }
    }

    /// Lays out `ty` and all that it holds. Earlier offsets and strides are replaced, and other
    /// decorations stay. A matrix is column-major unless its member is `RowMajor`. A named struct
    /// can have only one body, so one that changes gets a suffix such as `_std430`.
    ///
    /// # Errors
    ///
    /// If `ty` holds what has no layout, such as a boolean or an image, has a runtime array before
    /// its end, or takes 4 GiB or more.
    #[doc(alias = "decorateType")]
    pub fn apply(self, ctx: &Context, ty: Type) -> Result<Placed> {
        let mut placer = Placer { ctx, rules: self, done: FxHashMap::default(), depth: 0 };
        placer.place(ty, false).map(|part| part.placed)
    }
}

#[derive(Clone, Copy)]
struct Part {
    placed: Placed,
    /// Whether it ends in a runtime array.
    is_open: bool,
}

struct Placer<'c> {
    ctx: &'c Context,
    rules: BlockLayout,
    done: FxHashMap<(Type, bool), Part>,
    depth: u32,
}

impl Placer<'_> {
    fn place(&mut self, ty: Type, is_row_major: bool) -> Result<Part> {
        if let Some(&part) = self.done.get(&(ty, is_row_major)) {
            return Ok(part);
        }
        if self.depth >= self.ctx.limits().max_depth {
            return Err(Error::limit(Limit::Depth, self.ctx.limits()));
        }
        self.depth += 1;
        let part = self.place_anew(ty, is_row_major)?;
        self.depth -= 1;
        self.done.insert((ty, is_row_major), part);
        Ok(part)
    }

    fn place_anew(&mut self, ty: Type, is_row_major: bool) -> Result<Part> {
        let ctx = self.ctx;
        if let Some(record) = ty.downcast::<StructType>(ctx) {
            return self.place_struct(ty, record);
        }
        let array = ty.downcast::<ArrayType>(ctx).map(|it| (it.element, Some(it.length)));
        let array = array.or_else(|| Some((ty.downcast::<RuntimeArrayType>(ctx)?.element, None)));
        if let Some((element, length)) = array {
            return self.place_array(element, length, is_row_major);
        }
        let (size, alignment, matrix_stride) = if let Some(matrix) = ty.downcast::<MatrixType>(ctx)
        {
            let (rows, columns) = (matrix.rows(ctx), matrix.columns);
            let (length, count) = if is_row_major { (columns, rows) } else { (rows, columns) };
            let (size, alignment) = self.vector(matrix.element_type(ctx), length)?;
            let (stride, alignment) = self.stride(size, alignment)?;
            (stride * count, alignment, Some(stride))
        } else if ty
            .downcast::<PointerType>(ctx)
            .is_some_and(|it| it.storage_class == StorageClass::PhysicalStorageBuffer)
        {
            (ADDRESS_BYTES, ADDRESS_BYTES, None)
        } else {
            let vector = ty.as_vector(ctx).filter(|_| is_spirv_type(ctx, ty));
            let length = vector.and_then(|_| member_count(ctx, ty)).unwrap_or(1) as u32;
            let (size, alignment) =
                self.vector(vector.map_or(ty, |it| it.element_type()), length)?;
            (size, alignment, None)
        };
        Ok(Part { placed: Placed { ty, size, alignment, matrix_stride }, is_open: false })
    }

    /// The size and alignment of `length` scalars.
    fn vector(&self, scalar: Type, length: u32) -> Result<(u32, u32)> {
        let Some(bytes @ 1..) =
            scalar.bit_width().filter(|_| is_scalar(scalar)).map(|bits| bits / 8)
        else {
            let shown = scalar.display(self.ctx).brief();
            return Err(
                Error::invalid(format!("{shown} has no layout in a block")).with_types([scalar])
            );
        };
        let spanned =
            if self.rules == BlockLayout::Scalar { 1 } else { length.next_power_of_two() };
        Ok((bytes * length, bytes * spanned))
    }

    /// The stride and the alignment of an array of such elements.
    fn stride(&self, size: u32, alignment: u32) -> Result<(u32, u32)> {
        let alignment =
            if self.rules == BlockLayout::Std140 { alignment.max(VEC4) } else { alignment };
        Ok((fitting(size.checked_next_multiple_of(alignment))?, alignment))
    }

    fn place_array(
        &mut self,
        element: Type,
        length: Option<u32>,
        is_row_major: bool,
    ) -> Result<Part> {
        let Part { placed: inner, is_open } = self.place(element, is_row_major)?;
        let (bytes, alignment) = self.stride(inner.size, inner.alignment)?;
        let stride = NonZeroU32::new(bytes).filter(|_| !is_open);
        if stride.is_none() {
            return Err(Error::invalid("the elements of an array need a fixed size that is not 0"));
        }
        // With scalar alignment, the next member may lie in the padding of the last element.
        let last = if self.rules == BlockLayout::Scalar { inner.size } else { bytes };
        let (ty, size) = match length {
            Some(length) => (
                self.ctx.intern_type(ArrayType { element: inner.ty, length, stride })?,
                fitting(bytes.checked_mul(length - 1).and_then(|before| before.checked_add(last)))?,
            ),
            None => (self.ctx.intern_type(RuntimeArrayType { element: inner.ty, stride })?, 0),
        };
        Ok(Part { placed: Placed { ty, size, alignment, ..inner }, is_open: length.is_none() })
    }

    fn place_struct(&mut self, ty: Type, record: &StructType) -> Result<Part> {
        let (ctx, mut body) = (self.ctx, record.body().cloned().unwrap_or_default());
        let (mut end, mut alignment, mut is_open) = (0u32, 1, false);
        for member in &mut body.members {
            if is_open {
                return Err(Error::invalid("a runtime array can only be the last member"));
            }
            let has =
                |all: &[Decorated], decoration| all.iter().any(|it| it.decoration == decoration);
            let is_row_major = has(&member.decorations, Decoration::RowMajor);
            let part = self.place(member.ty, is_row_major)?;
            let offset = fitting(end.checked_next_multiple_of(part.placed.alignment))?;
            (member.ty, member.offset) = (part.placed.ty, Some(offset));
            let is_replaced = |it: &Decorated| {
                matches!(it.decoration, Decoration::Offset | Decoration::MatrixStride)
            };
            member.decorations.retain(|it| !is_replaced(it));
            if let Some(stride) = part.placed.matrix_stride {
                let value = Some(ctx.i64_attr(stride.into()));
                member
                    .decorations
                    .insert(0, Decorated { decoration: Decoration::MatrixStride, value });
                if !is_row_major && !has(&member.decorations, Decoration::ColMajor) {
                    member.decorations.push(Decoration::ColMajor.into());
                }
            }
            end = fitting(offset.checked_add(part.placed.size))?;
            (alignment, is_open) = (alignment.max(part.placed.alignment), part.is_open);
        }
        let (padded, alignment) = self.stride(end, alignment)?;
        let size = if self.rules == BlockLayout::Scalar || is_open { end } else { padded };
        let ty = match record.name() {
            None => ctx.intern_type(StructType::literal(body))?,
            Some(_) if record.body() == Some(&body) => ty,
            Some(name) => {
                let name = [name.as_bytes(ctx), b"_", self.rules.as_str().as_bytes()].concat();
                StructType::define(ctx, ctx.name(name), body)?
            }
        };
        Ok(Part { placed: Placed { ty, size, alignment, matrix_stride: None }, is_open })
    }
}

fn fitting(bytes: Option<u32>) -> Result<u32> {
    bytes.ok_or_else(|| Error::new(ErrorKind::Overflow, "a block must be smaller than 4 GiB"))
}
