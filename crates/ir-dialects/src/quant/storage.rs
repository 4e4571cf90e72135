//! The integers that hold quantized values.

use std::ops::RangeInclusive;

use ir_attrs::{Error, Parser, Printer, Result, Signedness, Type};

const WIDTHS: RangeInclusive<u32> = 1..=32;

/// The integers that hold quantized values, written as `i8`, `u4` or `i8<-127:127>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Storage {
    width: u32,
    is_signed: bool,
    /// That of the integer type, which `si8` and `ui8` have and `i8` and `u8` lack.
    signedness: Signedness,
    min: i64,
    max: i64,
}

impl Storage {
    /// All integers of `width` bits.
    ///
    /// # Errors
    ///
    /// Unless that is 1 to 32.
    pub fn new(width: u32, is_signed: bool) -> Result<Self> {
        if !WIDTHS.contains(&width) {
            return Err(Error::invalid(format!("quantized values have 1 to 32 bits, not {width}")));
        }
        let (min, max) = bounds(width, is_signed).into_inner();
        Ok(Self { width, is_signed, signedness: Signedness::Signless, min, max })
    }

    /// The same integers, of which only `min` to `max` are used.
    ///
    /// # Errors
    ///
    /// If a bound does not fit, or `min` is not below `max`.
    pub fn with_range(self, min: i64, max: i64) -> Result<Self> {
        let (low, high) = bounds(self.width, self.is_signed).into_inner();
        if min < low || max > high || min >= max {
            let message = format!("the range {min}:{max} must rise, and lie within {low}:{high}");
            return Err(Error::invalid(message));
        }
        Ok(Self { min, max, ..self })
    }

    /// The same integers, written with a type of this signedness.
    pub(crate) fn written_as(self, signedness: Signedness) -> Result<Self> {
        if signedness != Signedness::Signless
            && self.is_signed != (signedness == Signedness::Signed)
        {
            return Err(Error::invalid("a storage type and its values differ in sign"));
        }
        Ok(Self { signedness, ..self })
    }

    /// The number of bits.
    #[doc(alias = "getStorageTypeIntegralWidth")]
    pub fn width(self) -> u32 {
        self.width
    }

    /// Whether the bits are read as a signed number.
    pub fn is_signed(self) -> bool {
        self.is_signed
    }

    /// The values that are used.
    #[doc(alias = "getStorageTypeMin", alias = "getStorageTypeMax")]
    pub fn range(self) -> RangeInclusive<i64> {
        self.min..=self.max
    }

    /// The signless integer type of its width.
    #[doc(alias = "getStorageType")]
    pub fn ty(self) -> Type {
        Type::integer(self.width, Signedness::Signless).expect("`new` has checked the width")
    }

    /// The integer type as it was written, which is [`Storage::ty`] but for `si8` and `ui8`.
    pub fn written_type(self) -> Type {
        Type::integer(self.width, self.signedness).expect("`new` has checked the width")
    }

    /// The bits of `value`, read as signed or not. One that has too many bits stays as it is.
    pub(super) fn reread(self, value: i64, as_signed: bool) -> i64 {
        let (wanted, modulus) = (bounds(self.width, as_signed), 1 << self.width);
        match bounds(self.width, !as_signed).contains(&value) && !wanted.contains(&value) {
            true if as_signed => value - modulus,
            true => value + modulus,
            false => value,
        }
    }

    pub(super) fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let start = p.offset();
        let unsigned = p.peek_identifier().and_then(|word| word.strip_prefix('u')?.parse().ok());
        let storage = if let Some(width) = unsigned {
            p.identifier()?;
            Self::new(width, false)
        } else {
            let ty = p.ty()?;
            // Later releases of MLIR also store floats of up to a byte.
            if let Some(format) = ty.as_float().filter(|format| format.width() <= 8) {
                let description = format!("`{format}` is no storage type of the `quant` dialect");
                return Err(p.unknown_name(description, format.name(), []).at(start));
            }
            let integer = ty.as_integer();
            let integer = integer.ok_or_else(|| p.error_at(start, "expected an integer type"))?;
            let signedness = integer.signedness();
            Self::new(integer.width(), signedness != Signedness::Unsigned)
                .map(|storage| Self { signedness, ..storage })
        };
        let storage = storage.map_err(|error| error.at(start))?;
        if !p.eat("<") {
            return Ok(storage);
        }
        let min = p.integer()?;
        let max = p.delimited(":", ">", Parser::integer)?;
        storage.with_range(min, max).map_err(|error| error.at(start))
    }

    pub(super) fn print(self, p: &mut Printer<'_>) {
        // MLIR 22 drops the `s` or the `i`, and so reads back another type. Later releases keep it.
        let prefix = match (self.signedness, self.is_signed) {
            (Signedness::Signless, true) => "i",
            (Signedness::Signless, false) => "u",
            (_, true) => "si",
            (_, false) => "ui",
        };
        p.text(prefix).integer(self.width);
        if self.range() != bounds(self.width, self.is_signed) {
            p.text("<").integer(self.min).text(":").integer(self.max).text(">");
        }
    }
}

fn bounds(width: u32, is_signed: bool) -> RangeInclusive<i64> {
    let half = 1 << (width - 1);
    if is_signed { -half..=half - 1 } else { 0..=2 * half - 1 }
}
