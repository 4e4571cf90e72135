//! Reads `dense`, `sparse`, `dense_resource` and `array`, each after its keyword.

use smallvec::SmallVec;

use super::hex;
use super::literal::{Reader, Shape, find_end};
use super::numbers::{read_bool, read_one};
use crate::elements::array::array_scalar;
use crate::elements::buffer::Buffer;
use crate::elements::dense::{Data, count_in_bytes, wrong_byte_count};
use crate::elements::element::{ElementType, Scalar};
use crate::elements::interface::static_shape;
use crate::number::Range;
use crate::{Attr, Dim, Error, Parser, PrintOptions, Result, Type};

fn type_after(p: &mut Parser<'_>, given: Option<Type>) -> Result<Type> {
    p.expect(">")?;
    given.map_or_else(|| p.expect(":").and_then(|()| p.ty()), Ok)
}

/// What is known about a literal before it is read.
#[derive(Clone, Copy)]
struct Ahead<'c> {
    ty: Type,
    shape: &'c [Dim],
    element: Type,
    len: u64,
    /// The offset of the closing `>`.
    end: usize,
}

/// Reads `<literal> : type`, the type first.
fn with_type_ahead<'a>(
    p: &mut Parser<'a>,
    given: Option<Type>,
    read: impl FnOnce(&mut Parser<'a>, Ahead<'a>) -> Result<Attr>,
) -> Result<Attr> {
    p.expect("<")?;
    let start = p.offset();
    let end = find_end(p.source(), start)
        .ok_or_else(|| p.error_at(start, "this literal has no closing `>`"))?;
    p.seek(end);
    let ty = type_after(p, given).map_err(|error| unclosed(p, start, end).unwrap_or(error))?;
    let after = p.offset();
    let (shape, element, len) = static_shape(p.context(), ty).map_err(|error| error.at(end))?;
    p.seek(start);
    let attr = read(p, Ahead { ty, shape, element, len: len.unwrap_or(u64::MAX), end })
        .map_err(|error| error.at(start))?;
    if p.offset() != end {
        return Err(p.expected("`>`"));
    }
    p.seek(after);
    Ok(attr)
}

/// The better error when the `>` that was found belongs to something after the literal.
fn unclosed(p: &Parser<'_>, start: usize, end: usize) -> Option<Error> {
    let plain = p.source()[start..end].iter().take_while(|byte| !b"\"/".contains(byte));
    let stray = plain.into_iter().position(|byte| b":<{}%".contains(byte))?;
    Some(p.error_at(start + stray, "expected `>` to close the literal"))
}

fn at_hex_string(p: &Parser<'_>, element: ElementType) -> bool {
    element.scalar.is_some() && p.peek() == b'"'
}

/// Reads the hex string of the elements of `ty`.
fn read_hex(p: &mut Parser<'_>, ty: Type, element: ElementType, len: u64) -> Result<Attr> {
    let start = p.offset();
    let digits = hex::digits(p)?;
    let bytes = hex::decode(p, digits, start)?;
    let size = bytes.len();
    let data = if element.is_bit() {
        p.context().booleans.read(bytes, len)
    } else {
        count_in_bytes(element, len, size).map(|count| Data::numbers(count, bytes))
    };
    let mut data = data.ok_or_else(|| wrong_byte_count(p.context(), ty, size))?;
    // MLIR prints the spare bits of an `i4` or the like back in hex. They are kept only where that
    // happens, so that what is printed reads back as the same attribute.
    data.collapse();
    if PrintOptions::default().hex_elements_above.is_some_and(|most| data.count <= most) {
        element.scalar.inspect(|scalar| scalar.normalize(&mut data.bytes));
    }
    p.context().dense(ty, data)
}

/// Reads a literal of at most `len` elements, and checks that its lists have `shape`, if given.
fn read_list(p: &mut Parser<'_>, ahead: Ahead<'_>, shape: Option<&[Dim]>) -> Result<(Shape, Data)> {
    let ctx = p.context();
    let mut reader = Reader::new(p, ElementType::of(ctx, ahead.element), ahead.len, ahead.end)?;
    let found = reader.read(p)?;
    let ty = ahead.ty.display(ctx).brief();
    if !found.is_empty() && shape.is_some_and(|shape| *found != *shape) {
        let sizes: Vec<_> = found.iter().take(16).map(|size| size.to_string()).collect();
        return Err(Error::invalid(format!(
            "a literal of shape {} does not fit {ty}",
            sizes.join("x")
        )));
    }
    // MLIR counts the values and ignores how they are paired.
    let listed = found.iter().map(|size| size.to_raw() as u64).fold(1, u64::saturating_mul);
    let data = reader.finish().filter(|data| data.count == listed || found.is_empty());
    let unpaired = || {
        Error::invalid(format!(
            "the literal needs a pair for each complex element of {ty}, and no other"
        ))
    };
    Ok((found, data.ok_or_else(unpaired)?))
}

fn no_values() -> Data {
    Data::numbers(0, Buffer::default())
}

pub(crate) fn parse_dense(p: &mut Parser<'_>, given: Option<Type>) -> Result<Attr> {
    with_type_ahead(p, given, |p, ahead| {
        let element = ElementType::of(p.context(), ahead.element);
        if at_hex_string(p, element) {
            return read_hex(p, ahead.ty, element, ahead.len);
        }
        let data = if p.offset() == ahead.end {
            no_values()
        } else {
            read_list(p, ahead, Some(ahead.shape))?.1
        };
        p.context().dense(ahead.ty, data)
    })
}

pub(crate) fn parse_sparse(p: &mut Parser<'_>, given: Option<Type>) -> Result<Attr> {
    with_type_ahead(p, given, |p, ahead| {
        let (ctx, rank) = (p.context(), Dim::new(ahead.shape.len() as i64));
        let tensor = |shape: &[Dim], element| ctx.tensor_type(shape, element, None);
        if p.offset() == ahead.end {
            let indices = ctx.dense(tensor(&[Dim::new(0), rank], Type::I64)?, no_values())?;
            let values = ctx.dense(tensor(&[Dim::new(0)], ahead.element)?, no_values())?;
            return ctx.sparse_elements(ahead.ty, indices, values);
        }
        // Either part may be a lone value, which takes its shape from the other.
        let part = |p: &mut Parser<'_>, element, lone: &[Dim]| {
            let (shape, data) = read_list(p, Ahead { element, len: u64::MAX, ..ahead }, None)?;
            let shape = if shape.is_empty() { lone } else { &shape };
            Ok::<_, Error>((ctx.dense(tensor(shape, element)?, data)?, shape[0]))
        };
        let (indices, rows) = part(p, Type::I64, &[Dim::new(1), rank])?;
        p.expect(",")?;
        let element = ElementType::of(ctx, ahead.element);
        let values = if at_hex_string(p, element) {
            read_hex(p, tensor(&[rows], ahead.element)?, element, rows.to_raw() as u64)?
        } else {
            part(p, ahead.element, &[rows])?.0
        };
        ctx.sparse_elements(ahead.ty, indices, values)
    })
}

pub(crate) fn parse_resource(p: &mut Parser<'_>, given: Option<Type>) -> Result<Attr> {
    p.expect("<")?;
    let (resource, end) = (p.resource()?, p.offset());
    let ty = type_after(p, given)?;
    p.context().resource_elements(ty, resource).map_err(|error| error.at(end))
}

pub(crate) fn parse_dense_array(p: &mut Parser<'_>, _: Option<Type>) -> Result<Attr> {
    p.expect("<")?;
    let start = p.offset();
    let element = p.ty()?;
    let scalar = match array_scalar(p.context(), element).map_err(|error| error.at(start))? {
        // Here alone, MLIR lets a negative number wrap around in an unsigned type.
        Scalar::Integer(width, Range::Unsigned) => Scalar::Integer(width, Range::Either),
        scalar => scalar,
    };
    let (mut bytes, mut len) = (SmallVec::<[u8; 128]>::new(), 0);
    while p.eat(if len == 0 { ":" } else { "," }) {
        if let Scalar::Integer(1, _) = scalar {
            bytes.push(read_bool(p).ok_or_else(|| p.expected("`true` or `false`"))?.into());
        } else {
            p.count_expansion(scalar.size(), 2)?;
            bytes.resize((len + 1) * scalar.size(), 0);
            read_one(p, element, scalar, &mut bytes[len * scalar.size()..])?;
        }
        len += 1;
    }
    p.expect(">")?;
    p.context().array_of_bytes(element, len, &bytes)
}
