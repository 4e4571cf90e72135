//! One number, between its text and its stored bytes.

use crate::elements::element::Scalar;
use crate::number::{Literal, LiteralError, Range, load_le, max_integer_bits, write_float};
use crate::{Float, FloatFormat, Parser, Result, Type, WideInt};

/// Stores a literal in [`Scalar::size`] bytes.
#[inline(always)]
fn store(
    literal: Literal<'_>,
    scalar: Scalar,
    slot: &mut [u8],
    max_bits: u64,
) -> Result<(), LiteralError> {
    let bits = match scalar {
        Scalar::Float(format) => literal.to_float(format)?.to_bits(),
        Scalar::Integer(width @ ..=128, range) => literal.to_bits(width, range)?,
        Scalar::Integer(width, range) => {
            return literal.to_wide(width, range, max_bits).map(|value| value.store(slot));
        }
    };
    // A copy of a known length is one move, and of an unknown length a call.
    let bytes = bits.to_le_bytes();
    match slot.len() {
        1 => slot.copy_from_slice(&bytes[..1]),
        2 => slot.copy_from_slice(&bytes[..2]),
        4 => slot.copy_from_slice(&bytes[..4]),
        8 => slot.copy_from_slice(&bytes[..8]),
        len => slot.copy_from_slice(&bytes[..len]),
    }
    Ok(())
}

/// Reads a number of the type `ty`, or `true` or `false` for one bit, into `slot`.
pub(super) fn read_one(
    p: &mut Parser<'_>,
    ty: Type,
    scalar: Scalar,
    slot: &mut [u8],
) -> Result<()> {
    let start = p.offset();
    if let (Scalar::Integer(1, _), Some(value)) = (scalar, read_bool(p)) {
        slot.fill(value.into());
        return Ok(());
    }
    p.seek(start);
    let literal = p.number()?;
    store(literal, scalar, slot, max_integer_bits(p.context().limits()))
        .map_err(|error| error.at(p.context(), ty, start))
}

pub(super) fn read_bool(p: &mut Parser<'_>) -> Option<bool> {
    if p.eat_keyword("true") { Some(true) } else { p.eat_keyword("false").then_some(false) }
}

/// Reads as many valid numbers as `bytes` holds, while nothing but `,` or `, ` is between them, and
/// says how many. Whatever is unusual is left for [`read_one`].
pub(super) fn read_run(p: &mut Parser<'_>, scalar: Scalar, bytes: &mut [u8]) -> usize {
    const F32: Scalar = Scalar::Float(FloatFormat::F32);
    const F64: Scalar = Scalar::Float(FloatFormat::F64);
    let (text, start) = (p.source(), p.offset());
    // Naming the format lets the compiler fold its parameters into each copy of the loop.
    let (count, end) = match scalar {
        F32 => run(text, start, F32, bytes),
        F64 => run(text, start, F64, bytes),
        Scalar::Float(format) => run(text, start, Scalar::Float(format), bytes),
        Scalar::Integer(width @ 1..=128, range) => {
            run(text, start, Scalar::Integer(width, range), bytes)
        }
        Scalar::Integer(..) => (0, start),
    };
    p.seek(end);
    count
}

#[inline(always)]
fn run(text: &[u8], mut at: usize, scalar: Scalar, bytes: &mut [u8]) -> (usize, usize) {
    let (mut count, mut end) = (0, at);
    for slot in bytes.chunks_exact_mut(scalar.size()) {
        let negative = text.get(at) == Some(&b'-');
        let Some((literal, after)) = Literal::scan(text, at + usize::from(negative), negative)
        else {
            break;
        };
        if store(literal, scalar, slot, 0).is_err() {
            break;
        }
        (count, end) = (count + 1, after);
        at = match text.get(end..end + 2) {
            Some(b", ") => end + 2,
            Some([b',', _]) => end + 1,
            _ => break,
        };
    }
    (count, end)
}

/// Appends the number in `bytes`.
#[inline]
pub(super) fn write_one(out: &mut Vec<u8>, scalar: Scalar, bytes: &[u8]) {
    match scalar {
        Scalar::Float(format) => _ = write_float(out, Float::from_bits(format, load_le(bytes))),
        Scalar::Integer(1, _) => {
            out.extend_from_slice(if load_le(bytes) & 1 == 1 { b"true" } else { b"false" })
        }
        Scalar::Integer(width, range) => {
            WideInt::from_le_bytes(width, bytes).write(out, range == Range::Unsigned)
        }
    }
}
