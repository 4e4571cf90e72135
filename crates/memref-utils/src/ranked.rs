//! A memref type that is known to have a rank.

use ir_attrs::{Attr, Context, Dim, Error, MemRefType, Result, StridedLayout, Type};
use ir_ops::{Op, Value};

/// A ranked memref type with its context. It dereferences to the type's data.
#[derive(Clone, Copy)]
pub(crate) struct Ranked<'c> {
    pub ctx: &'c Context,
    pub ty: Type,
    pub shape: &'c [Dim],
    data: &'c MemRefType,
}

impl<'c> Ranked<'c> {
    #[inline]
    pub fn cast(ctx: &'c Context, ty: Type) -> Option<Self> {
        let data = ty.as_memref(ctx)?;
        Some(Self { ctx, ty, shape: data.shape()?, data })
    }

    #[inline]
    pub fn new(ctx: &'c Context, ty: Type) -> Result<Self> {
        Self::cast(ctx, ty).ok_or_else(|| {
            Error::invalid(format!("{} is not a ranked memref", ty.display(ctx).brief()))
        })
    }

    /// The type of an operand or a result of `op`.
    #[inline]
    pub fn of(op: Op<'c>, value: Value) -> Result<Self> {
        let (ctx, ty) = (op.context(), op.module().value_type(value));
        Self::cast(ctx, ty).ok_or_else(|| {
            op.error(format_args!("needs a ranked memref, not {}", ty.display(ctx).brief()))
        })
    }

    pub fn rank(self) -> usize {
        self.shape.len()
    }

    pub fn dynamic_sizes(self) -> usize {
        self.shape.iter().filter(|size| size.is_dynamic()).count()
    }

    pub fn is_identity(self) -> bool {
        self.data.has_identity_layout(self.ctx)
    }

    pub fn strided(self) -> Result<StridedLayout> {
        self.data.strides_and_offset(self.ctx)
    }

    /// A memref of the same elements in the same memory space.
    pub fn reshaped(self, shape: &[Dim], layout: Option<Attr>) -> Result<Type> {
        self.ctx.memref_type(shape, self.element_type(), layout, self.memory_space())
    }

    pub fn restrided(self, shape: &[Dim], layout: &StridedLayout) -> Result<Type> {
        self.reshaped(shape, Some(self.ctx.strided_attr(layout.strides(), layout.offset())))
    }
}

impl std::ops::Deref for Ranked<'_> {
    type Target = MemRefType;

    fn deref(&self) -> &MemRefType {
        self.data
    }
}
