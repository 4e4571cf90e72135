//! Memref layouts: how indices become positions in a buffer.

mod infer;
mod strided;

pub use strided::StridedLayout;
pub(crate) use strided::parse_strided;

use crate::{AffineMap, Attr, AttrKind, Context, Dim, Error, ErrorKind, MemRefType, Result};

/// An attribute that can be the layout of a memref.
///
/// Affine maps and strided layouts are layouts. Another crate's attribute becomes one by
/// implementing this trait and registering it with [`Context::register_interface`].
///
/// ```
/// use ir_attrs::{AffineMap, Context, DialectAttr, MemRefLayout, Parser, Printer, Result};
///
/// /// A matrix in column-major order, with this many rows.
/// #[derive(Debug, PartialEq, Eq, Hash)]
/// struct Columns(i64);
///
/// impl DialectAttr for Columns {
///     const NAME: &'static str = "demo.columns";
///
///     fn parse(parser: &mut Parser<'_>) -> Result<Self> {
///         parser.delimited("<", ">", |parser| parser.integer()).map(Self)
///     }
///
///     fn print(&self, printer: &mut Printer<'_>) {
///         printer.text("<").integer(self.0).text(">");
///     }
/// #   fn for_each_child(&self, _: &mut dyn FnMut(ir_attrs::Entity)) {}
/// }
///
/// impl MemRefLayout for Columns {
///     fn affine_map(&self, ctx: &Context) -> Result<AffineMap> {
///         let [row, column] = ctx.affine_dims();
///         ctx.affine_map(2, 0, &[(row + column * self.0).finish()?])
///     }
/// }
///
/// let mut ctx = Context::new();
/// ctx.register_attr::<Columns>();
/// ctx.register_interface::<Columns, dyn MemRefLayout>(|layout| layout);
///
/// let matrix = ctx.parse_type("memref<3x5xf32, #demo.columns<3>>")?.as_memref(&ctx).unwrap();
/// assert_eq!(matrix.strides_and_offset(&ctx)?.to_string(), "strided<[1, 3]>");
/// assert!(ctx.parse_type("memref<3xf32, #demo.columns<3>>").is_err());
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "MemRefLayoutAttrInterface")]
pub trait MemRefLayout {
    /// The layout as a map from indices to positions.
    fn affine_map(&self, ctx: &Context) -> Result<AffineMap>;

    /// Checks that the layout suits a memref of this shape.
    #[doc(alias("verifyLayout", "verifyAffineMapAsLayout"))]
    fn verify(&self, ctx: &Context, shape: &[Dim]) -> Result<()> {
        check_rank(self.affine_map(ctx)?.dim_count(ctx) as usize, shape)
    }

    /// Whether its map is the identity, which stands for contiguous row-major order.
    fn is_identity(&self, ctx: &Context) -> bool {
        self.affine_map(ctx).is_ok_and(|map| map.is_identity(ctx))
    }

    /// The strides and offset under this shape, or the reason why there are none.
    #[doc(alias("getStridesAndOffset", "getAffineMapStridesAndOffset"))]
    fn strides_and_offset(&self, ctx: &Context, shape: &[Dim]) -> Result<StridedLayout> {
        infer::strides_of_map(ctx, self.affine_map(ctx)?, shape)
    }
}

impl MemRefLayout for AffineMap {
    fn affine_map(&self, _: &Context) -> Result<AffineMap> {
        Ok(*self)
    }
}

fn check_rank(dims: usize, shape: &[Dim]) -> Result<()> {
    match shape.len() {
        rank if rank == dims => Ok(()),
        rank => Err(Error::invalid(format!(
            "the layout has rank {dims}, but the memref has rank {rank}"
        ))),
    }
}

/// Calls `ask` on the layout that `attr` is.
fn with_layout<T>(
    ctx: &Context,
    attr: Attr,
    ask: impl FnOnce(&dyn MemRefLayout) -> Result<T>,
) -> Result<T> {
    if let Some(map) = attr.as_affine_map() {
        ask(&map)
    } else if let Some(strided) = attr.as_strided(ctx) {
        ask(strided)
    } else if let Some(layout) = attr.interface::<dyn MemRefLayout>(ctx) {
        ask(layout)
    } else {
        let message = format!("{} is not a known memref layout", attr.display(ctx).brief());
        Err(Error::new(ErrorKind::Unsupported, message))
    }
}

/// Checks `layout` against `shape`. An unknown dialect's attribute gets the benefit of the doubt.
pub(crate) fn verify_layout(ctx: &Context, layout: Attr, shape: &[Dim]) -> Result<()> {
    if layout.kind() == AttrKind::Opaque {
        return Ok(());
    }
    with_layout(ctx, layout, |layout| layout.verify(ctx, shape))
}

/// Whether `layout` is what a memref of this rank has when it names none.
pub(crate) fn is_default_layout(ctx: &Context, layout: Attr, rank: usize) -> bool {
    layout
        .as_affine_map()
        .is_some_and(|map| map.is_identity(ctx) && map.dim_count(ctx) as usize == rank)
}

impl Attr {
    /// Whether this is an affine map, a strided layout, or a registered [`MemRefLayout`].
    pub fn is_memref_layout(self, ctx: &Context) -> bool {
        self.as_affine_map().is_some()
            || self.as_strided(ctx).is_some()
            || self.interface::<dyn MemRefLayout>(ctx).is_some()
    }
}

impl MemRefType {
    fn ranked_shape(&self) -> Result<&[Dim]> {
        let unranked = || Error::new(ErrorKind::Unsupported, "an unranked memref has no layout");
        self.shape().ok_or_else(unranked)
    }

    /// The strides and the offset, in elements.
    ///
    /// ```
    /// let ctx = ir_attrs::Context::new();
    /// let ty = ctx.parse_type("memref<4x8xf32, affine_map<(i, j)[s] -> (j * s + i + 2)>>")?;
    /// let layout = ty.as_memref(&ctx).unwrap().strides_and_offset(&ctx)?;
    /// assert_eq!(layout.to_string(), "strided<[1, ?], offset: 2>");
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the memref is unranked or its layout is not strided; the message says why.
    #[doc(alias("getStridesAndOffset", "isStrided"))]
    pub fn strides_and_offset(&self, ctx: &Context) -> Result<StridedLayout> {
        let shape = self.ranked_shape()?;
        match self.layout() {
            None => Ok(StridedLayout::row_major(shape)),
            Some(attr) => with_layout(ctx, attr, |layout| layout.strides_and_offset(ctx, shape)),
        }
    }

    /// The layout as an affine map.
    ///
    /// # Errors
    /// If the memref is unranked, or its layout belongs to an unknown dialect.
    #[doc(alias = "getAffineMap")]
    pub fn layout_map(&self, ctx: &Context) -> Result<AffineMap> {
        match self.layout() {
            None => ctx.identity_map(u32::try_from(self.ranked_shape()?.len()).unwrap_or(u32::MAX)),
            Some(attr) => with_layout(ctx, attr, |layout| layout.affine_map(ctx)),
        }
    }

    /// Whether the memref names no layout, or one whose map is the identity.
    #[doc(alias = "isIdentity")]
    pub fn has_identity_layout(&self, ctx: &Context) -> bool {
        let is_identity = |attr| with_layout(ctx, attr, |layout| Ok(layout.is_identity(ctx)));
        self.layout().is_none_or(|attr| is_identity(attr).unwrap_or(false))
    }
}
