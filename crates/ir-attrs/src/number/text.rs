//! The text of integer and float attributes.

use super::decimal::{Spelling, write_float};
use super::literal::{Digits, Literal, LiteralError};
use super::{Float, FloatFormat, WideInt, integer_shape, max_integer_bits};
use crate::{Attr, Context, Error, ErrorKind, Limit, Parser, Printer, Result, Type, TypeSuffix};

impl LiteralError {
    /// The error for a literal at `offset` that is no value of `ty`.
    #[cold]
    pub(crate) fn at(self, ctx: &Context, ty: Type, offset: usize) -> Error {
        match self {
            Self::TooLong => Error::limit(Limit::IntegerDigits, ctx.limits()),
            _ => Error::invalid(format!("{self} of {}", ty.display(ctx).brief())),
        }
        .at(offset)
    }
}

impl<'a> Parser<'a> {
    /// A float of `format` with no type after it: a decimal with a point, or its bits in hex.
    pub fn float(&mut self, format: FloatFormat) -> Result<Float> {
        let start = self.offset();
        self.number()?
            .to_float(format)
            .map_err(|error| error.at(self.context(), format.into(), start))
    }

    /// An integer of any size with no type after it, as a value of the integer or index type `ty`.
    pub fn wide_integer(&mut self, ty: Type) -> Result<WideInt> {
        let start = self.offset();
        let literal = self.number()?;
        integer_value(self.context(), literal, ty)
            .map_err(|error| error.at(self.context(), ty, start))
    }

    #[inline]
    pub(crate) fn number(&mut self) -> Result<Literal<'a>> {
        let negative = self.eat("-");
        let (literal, end) = Literal::scan(self.source(), self.offset(), negative)
            .ok_or_else(|| self.expected("a number"))?;
        self.seek(end);
        Ok(literal)
    }
}

impl Printer<'_> {
    /// A float with no type after it, as [`Parser::float`] reads it.
    pub fn float(&mut self, value: impl Into<Float>) -> &mut Self {
        write_float(&mut self.out, value.into());
        self
    }
}

#[inline]
fn integer_value(ctx: &Context, literal: Literal<'_>, ty: Type) -> Result<WideInt, LiteralError> {
    let (width, range) = integer_shape(ty).ok_or(LiteralError::NotNumberType)?;
    literal.to_wide(width, range, max_integer_bits(ctx.limits()))
}

/// Reads a number, and then `: type` unless the type is given.
pub(crate) fn parse_number_attr(p: &mut Parser<'_>, ty: Option<Type>) -> Result<Attr> {
    let (ctx, start) = (p.context(), p.offset());
    let literal = p.number()?;
    let ty = match ty {
        Some(ty) => ty,
        None if p.eat(":") => p.ty()?,
        None if matches!(literal.digits, Digits::Float(_)) => Type::F64,
        None => Type::I64,
    };
    let attr = match ty.as_float() {
        Some(format) => literal.to_float(format).map(|value| ctx.float_attr(value)),
        None => integer_value(ctx, literal, ty).map(|value| ctx.checked_integer_attr(ty, value)),
    };
    attr.map_err(|error| {
        // MLIR blames a float of the wrong type on the line of what follows it.
        let mistyped = matches!(literal.digits, Digits::Float(_)) && ty.as_float().is_none();
        let moves = mistyped && p.source()[start..p.offset()].contains(&b'\n');
        error.at(ctx, ty, if moves { p.offset() } else { start })
    })
}

/// Prints an integer or float attribute, with its type as `suffix` asks.
pub(crate) fn print_number_attr(p: &mut Printer<'_>, attr: Attr, suffix: TypeSuffix) {
    let ctx = p.context();
    let (ty, implied) = if let Some(value) = attr.as_bool() {
        p.text(if value { "true" } else { "false" });
        return;
    } else if let Some(integer) = attr.as_integer(ctx) {
        integer.value().write(&mut p.out, integer.is_unsigned());
        (integer.ty(), integer.ty() == Type::I64)
    } else if let Some(value) = attr.as_float(ctx) {
        let decimal = write_float(&mut p.out, value) == Spelling::Decimal;
        (value.format().into(), decimal && value.format() == FloatFormat::F64)
    } else {
        return;
    };
    if suffix == TypeSuffix::Always || (suffix != TypeSuffix::Never && !implied) {
        p.text(" : ").ty(ty);
    }
}

impl Float {
    /// Reads a float as MLIR writes it: a decimal with a point, or its bits in hex. A decimal is
    /// rounded once, straight to `format`.
    ///
    /// ```
    /// use ir_attrs::{Float, FloatFormat};
    ///
    /// let third = Float::parse(FloatFormat::F128, "0.3")?;
    /// assert_eq!(third.to_bits(), 0x3FFD3333333333333333333333333333);
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    pub fn parse(format: FloatFormat, text: &str) -> Result<Self> {
        whole_literal(text)?
            .to_float(format)
            .map_err(|error| Error::invalid(format!("{error} of {format}")))
    }
}

impl WideInt {
    /// Reads a decimal or `0x` integer that fits `width` bits, as signed or as unsigned.
    pub fn parse(width: u32, text: &str) -> Result<Self> {
        let limits = crate::Limits::default();
        whole_literal(text)?
            .to_wide(width, super::Range::Either, max_integer_bits(&limits))
            .map_err(|error| match error {
                LiteralError::TooLong => Error::limit(Limit::IntegerDigits, &limits),
                _ => Error::invalid(format!("{error} of i{width}")),
            })
    }
}

fn whole_literal(text: &str) -> Result<Literal<'_>> {
    let negative = text.starts_with('-');
    match Literal::scan(text.as_bytes(), negative.into(), negative) {
        Some((literal, end)) if end == text.len() => Ok(literal),
        _ => Err(Error::new(ErrorKind::Syntax, "expected a number and nothing else")),
    }
}
