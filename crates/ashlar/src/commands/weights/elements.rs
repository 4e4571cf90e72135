//! How the elements of a weight are kept in a format that may lack their type.

use std::borrow::Cow;
use std::io::{self, Write};

use ir_attrs::{Context, Dim, Float, FloatFormat, Signedness, Type};

use super::{Container, npy, safetensors};

/// The name in a format, and in MLIR, of each type that both have.
pub(super) type Table<T> = &'static [(T, &'static str)];

/// A tensor that was read from a file.
pub(super) struct Tensor<'a> {
    pub(super) name: String,
    pub(super) shape: Vec<u64>,
    /// As MLIR spells it, where signless integers stand for signed ones.
    pub(super) element: String,
    pub(super) bytes: Cow<'a, [u8]>,
}

/// The form that a weight has in one format.
pub(super) struct Form {
    pub(super) shape: Vec<u64>,
    /// As in [`Tensor::element`].
    pub(super) element: String,
    /// The weight's own element type, if that is another.
    pub(super) original: Option<String>,
    /// The bytes of one number in the weight, and in the format.
    pub(super) sizes: (usize, usize),
    widening: Widening,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Widening {
    None,
    Integer { width: u32, is_signed: bool },
    ToF32(FloatFormat),
}

impl Container {
    fn has(self, element: &str) -> bool {
        match self {
            Self::Safetensors => safetensors::TYPES.iter().any(|row| row.1 == element),
            Self::Npy => npy::TYPES.iter().any(|row| row.1 == element),
        }
    }
}

impl Form {
    /// `ty` is that of a weight: it has a static shape, and numbers as elements.
    pub(super) fn of(ctx: &Context, ty: Type, container: Container) -> Self {
        let dims = ty.as_shaped(ctx).and_then(|shaped| shaped.shape()).unwrap_or_default();
        let mut shape = Vec::from_iter(dims.iter().map(|size| Dim::to_raw(*size).unsigned_abs()));
        let (whole, own) =
            (ty.element_type_or_self(ctx), ty.element_type_or_self(ctx).display(ctx).to_string());
        let part = whole.as_complex(ctx).unwrap_or(whole);
        let width = part.bit_width().unwrap_or(64);
        let size = width.div_ceil(8) as usize;
        let is_complex = part != whole;
        if container.has(&own) && width != 1 {
            let size = size << usize::from(is_complex);
            return Self {
                shape,
                element: own,
                original: None,
                sizes: (size, size),
                widening: Widening::None,
            };
        }
        shape.extend(is_complex.then_some(2));
        let (element, wide_size, widening) = match part.as_float() {
            Some(format) if container.has(format.name()) => {
                (format.name().to_owned(), size, Widening::None)
            }
            Some(format) if width <= 32 => ("f32".to_owned(), 4, Widening::ToF32(format)),
            None if part == Type::I1 => {
                ("i1".to_owned(), 1, Widening::Integer { width, is_signed: false })
            }
            None if width <= 64 => {
                let is_signed =
                    part.as_integer().is_none_or(|it| it.signedness() != Signedness::Unsigned);
                let wide = width.next_power_of_two().max(8);
                let widening = if wide == width {
                    Widening::None
                } else {
                    Widening::Integer { width, is_signed }
                };
                (
                    format!("{}{wide}", if is_signed { "i" } else { "ui" }),
                    wide as usize / 8,
                    widening,
                )
            }
            // No number of the format is wide enough, so each becomes a row of bytes.
            _ => {
                shape.push(size as u64);
                let (element, original) = ("ui8".to_owned(), Some(own));
                return Self { shape, element, original, sizes: (1, 1), widening: Widening::None };
            }
        };
        Self {
            shape,
            original: (own != element).then_some(own),
            element,
            sizes: (size, wide_size),
            widening,
        }
    }

    /// The bytes of the whole in the format.
    pub(super) fn size(&self) -> u64 {
        self.shape.iter().fold(self.sizes.1 as u64, |all, &size| all.saturating_mul(size))
    }

    fn widen(&self, bits: u64) -> u64 {
        match self.widening {
            Widening::None => bits,
            Widening::Integer { width: 0, .. } => 0,
            Widening::Integer { width, is_signed } => {
                let (spare, raised) = (64 - width, bits << (64 - width));
                if is_signed {
                    (raised.cast_signed() >> spare).cast_unsigned()
                } else {
                    raised >> spare
                }
            }
            Widening::ToF32(format) => {
                let bits = u128::from(bits) & ((1 << format.width()) - 1);
                match format {
                    // Its NaNs keep their bits this way.
                    FloatFormat::BF16 => (bits << 16) as u64,
                    _ => Float::from_bits(format, bits).to_f32().to_bits().into(),
                }
            }
        }
    }

    /// `None` if the weight's type cannot hold the number exactly.
    fn narrow(&self, wide: u64) -> Option<u64> {
        let (bits, is_nan) = match self.widening {
            Widening::None => (wide, false),
            Widening::Integer { width, .. } => (wide & ((1 << width) - 1), false),
            Widening::ToF32(FloatFormat::BF16) if wide.is_multiple_of(1 << 16) => {
                (wide >> 16, false)
            }
            Widening::ToF32(format) => {
                let value = Float::from(f32::from_bits(wide as u32));
                let narrow = value.convert(format);
                (narrow.to_bits() as u64, value.is_nan() && narrow.is_nan())
            }
        };
        let differing = (self.widen(bits) ^ wide) << (64 - 8 * self.sizes.1);
        (differing == 0 || is_nan).then_some(bits)
    }

    /// Has `write` write the weight's elements, and gives `out` those of the format.
    pub(super) fn write(
        &self,
        out: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match (self.widening, self.sizes) {
            (Widening::None, _) => write(out),
            (_, (0, _)) => io::copy(&mut io::Read::take(io::repeat(0), self.size()), out).map(drop),
            _ => write(&mut Widener { form: self, out, pending: Vec::new(), wide: Vec::new() }),
        }
    }

    /// The weight's elements, from those of the format. The error is the index of one that does not fit.
    pub(super) fn narrowed<'a>(&self, wide: &'a [u8]) -> Result<Cow<'a, [u8]>, usize> {
        if self.widening == Widening::None {
            return Ok(wide.into());
        }
        let mut narrow = Vec::with_capacity(wide.len() / self.sizes.1 * self.sizes.0);
        for (index, number) in wide.chunks_exact(self.sizes.1).enumerate() {
            narrow.extend(
                &self.narrow(little_endian(number)).ok_or(index)?.to_le_bytes()[..self.sizes.0],
            );
        }
        Ok(narrow.into())
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte))
}

struct Widener<'a> {
    form: &'a Form,
    out: &'a mut dyn Write,
    /// A write may end inside a number.
    pending: Vec<u8>,
    wide: Vec<u8>,
}

impl Write for Widener<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (size, wide_size) = self.form.sizes;
        self.pending.extend_from_slice(bytes);
        self.wide.clear();
        for number in self.pending.chunks_exact(size) {
            self.wide.extend_from_slice(
                &self.form.widen(little_endian(number)).to_le_bytes()[..wide_size],
            );
        }
        self.pending.drain(..self.pending.len() / size * size);
        self.out.write_all(&self.wide).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
