//! Bytes as a `"0x..."` string.

use crate::elements::buffer::Buffer;
use crate::{Parser, Result};

/// Reads a hex string and gives its digits, unchecked.
pub(super) fn digits<'a>(p: &mut Parser<'a>) -> Result<&'a [u8]> {
    let rest = p.rest().strip_prefix(b"\"0x");
    let digits = rest.and_then(|rest| Some(&rest[..memchr::memchr(b'"', rest)?]));
    let digits = digits.ok_or_else(|| p.expected("bytes in hex, as in \"0x00FF\""))?;
    p.advance(digits.len() + 4);
    Ok(digits)
}

/// The bytes of the hex string that starts at `offset`.
pub(super) fn decode(p: &Parser<'_>, digits: &[u8], offset: usize) -> Result<Buffer> {
    let mut bytes = Buffer::zeroed(digits.len() as u64 / 2, 1).map_err(|error| error.at(offset))?;
    // The decoder would skip a second prefix.
    if digits.get(1).is_some_and(|second| second | 0x20 == b'x')
        || const_hex::decode_to_slice(digits, &mut bytes).is_err()
    {
        return Err(p.error_at(offset, "a hex string needs two hex digits for each byte"));
    }
    Ok(bytes)
}

/// Appends the hex string of `parts`, one after another.
pub(super) fn write(out: &mut Vec<u8>, parts: &[&[u8]]) {
    out.reserve(parts.iter().map(|part| 2 * part.len()).sum::<usize>() + 256);
    out.extend_from_slice(b"\"0x");
    // In pieces, so that the zeros are overwritten while they are still in the cache.
    for piece in parts.iter().flat_map(|part| part.chunks(4096)) {
        let start = out.len();
        out.resize(start + 2 * piece.len(), 0);
        let encoded = const_hex::encode_to_slice_upper(piece, &mut out[start..]);
        debug_assert!(encoded.is_ok(), "there are two digits for each byte");
    }
    out.push(b'"');
}
