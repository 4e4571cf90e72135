//! The strided layout and its text.

use std::fmt;

use smallvec::SmallVec;

use super::{MemRefLayout, check_rank};
use crate::context::{Extent, hash_of, leaf_handle};
use crate::{AffineExpr, AffineMap, Attr, Context, Dim, Parser, Printer, Result};

/// A stride for each dimension and an offset, in elements: `strided<[8, 1], offset: ?>`.
///
/// The element at `index` is at `offset + sum(index[i] * strides[i])`.
#[doc(alias = "StridedLayoutAttr")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StridedLayout {
    strides: SmallVec<[Dim; 6]>,
    offset: Dim,
}

impl StridedLayout {
    /// The layout with these strides and this offset.
    pub fn new(strides: impl IntoIterator<Item = Dim>, offset: Dim) -> Self {
        Self { strides: strides.into_iter().collect(), offset }
    }

    /// The contiguous layout of `shape`, in which the last index varies fastest.
    ///
    /// A stride is dynamic if it overflows, or if a later size is dynamic or, as in MLIR, zero.
    pub fn row_major(shape: &[Dim]) -> Self {
        let mut strides = SmallVec::from_elem(Dim::DYNAMIC, shape.len());
        let mut next = Some(1i64);
        for (stride, size) in strides.iter_mut().zip(shape).rev() {
            *stride = next.into();
            next =
                next.zip(size.get().filter(|&size| size > 0)).and_then(|(a, b)| a.checked_mul(b));
        }
        Self { strides, offset: Dim::new(0) }
    }

    /// How far apart neighbours are, along each dimension.
    #[inline]
    pub fn strides(&self) -> &[Dim] {
        &self.strides
    }

    /// Where the first element is.
    #[inline]
    pub fn offset(&self) -> Dim {
        self.offset
    }

    /// Whether the offset and all strides are static.
    #[doc(alias = "hasStaticLayout")]
    pub fn is_static(&self) -> bool {
        !self.offset.is_dynamic() && !self.strides.contains(&Dim::DYNAMIC)
    }

    /// Gives the text as pieces, each with the number that follows it, if one does.
    #[inline]
    fn for_each_piece(&self, mut emit: impl FnMut(&'static str, Option<Dim>)) {
        emit("strided<[", self.strides.first().copied());
        self.strides.iter().skip(1).for_each(|&stride| emit(", ", Some(stride)));
        if self.offset.get() == Some(0) {
            return emit("]>", None);
        }
        emit("], offset: ", Some(self.offset));
        emit(">", None);
    }

    pub(crate) fn print(&self, printer: &mut Printer<'_>) {
        self.for_each_piece(|text, number| {
            number.into_iter().fold(printer.text(text), Printer::dim);
        });
    }
}

impl fmt::Display for StridedLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = Ok(());
        self.for_each_piece(|text, number| {
            written = written.and_then(|()| match number {
                Some(number) => write!(f, "{text}{number}"),
                None => f.write_str(text),
            });
        });
        written
    }
}

impl MemRefLayout for StridedLayout {
    /// Each dynamic value becomes a symbol, the offset first.
    #[doc(alias = "makeStridedLinearLayoutMap")]
    fn affine_map(&self, ctx: &Context) -> Result<AffineMap> {
        let (mut dims, mut symbols) = (0, 0);
        let mut term = |value: Dim| match value.get() {
            Some(value) => AffineExpr::constant(ctx, value),
            None => {
                symbols += 1;
                AffineExpr::symbol(symbols - 1)
            }
        };
        let mut position = ctx.affine(term(self.offset));
        for &stride in &self.strides {
            position = position + ctx.affine(AffineExpr::dim(dims)) * term(stride);
            dims += 1;
        }
        ctx.affine_map(dims, symbols, &[position.finish()?])
    }

    fn verify(&self, _: &Context, shape: &[Dim]) -> Result<()> {
        check_rank(self.strides.len(), shape)
    }

    fn is_identity(&self, _: &Context) -> bool {
        self.offset == Dim::new(0) && *self.strides == [Dim::new(1)]
    }

    fn strides_and_offset(&self, ctx: &Context, shape: &[Dim]) -> Result<StridedLayout> {
        self.verify(ctx, shape).map(|()| self.clone())
    }
}

impl Context {
    /// The attribute `strided<[strides], offset: offset>`.
    pub fn strided_attr(&self, strides: &[Dim], offset: Dim) -> Attr {
        let matches =
            |layout: &StridedLayout| layout.offset == offset && *layout.strides == *strides;
        let make = || {
            let layout = StridedLayout { strides: strides.into(), offset };
            Ok((layout, Extent::leaf(24 + 4 * strides.len())))
        };
        Attr(leaf_handle(self.intern(hash_of(&(strides, offset)), matches, make)))
    }
}

impl Attr {
    /// The strides and offset, if this is a strided layout.
    #[inline]
    pub fn as_strided(self, ctx: &Context) -> Option<&StridedLayout> {
        ctx.try_resolve(self.0)
    }
}

/// Reads what follows the keyword `strided`.
pub(crate) fn parse_strided(parser: &mut Parser<'_>) -> Result<Attr> {
    parser.expect("<")?;
    let mut strides = SmallVec::<[Dim; 6]>::new();
    parser.list("[", "]", |parser| parse_value(parser).map(|stride| strides.push(stride)))?;
    let mut offset = Dim::new(0);
    if parser.eat(",") {
        parser.expect_keyword("offset")?;
        parser.expect(":")?;
        offset = parse_value(parser)?;
    }
    parser.expect(">")?;
    Ok(parser.context().strided_attr(&strides, offset))
}

fn parse_value(parser: &mut Parser<'_>) -> Result<Dim> {
    if parser.eat("?") {
        return Ok(Dim::DYNAMIC);
    }
    let negative = parser.eat("-");
    if !parser.peek().is_ascii_digit() {
        return Err(parser.expected("an integer or `?`"));
    }
    let magnitude = parser.integer::<i64>()?;
    Ok(Dim::new(if negative { -magnitude } else { magnitude }))
}
