//! Builtin types.

use ir_attrs::{Attr, FloatFormat, Result, Signedness, Type, TypeView};

use crate::{Reader, Writer};

const INTEGER: u64 = 0;
const INDEX: u64 = 1;
const FUNCTION: u64 = 2;
const FIRST_FLOAT: u64 = 3;
const COMPLEX: u64 = 9;
const MEMREF: u64 = 10;
const MEMREF_IN_SPACE: u64 = 11;
const NONE: u64 = 12;
const TENSOR: u64 = 13;
const ENCODED_TENSOR: u64 = 14;
const TUPLE: u64 = 15;
const UNRANKED_MEMREF: u64 = 16;
const UNRANKED_MEMREF_IN_SPACE: u64 = 17;
const UNRANKED_TENSOR: u64 = 18;
const VECTOR: u64 = 19;
const SCALABLE_VECTOR: u64 = 20;
const FIRST_LATER_FLOAT: u64 = 21;

const FLOATS: &[&str] = &["bf16", "f16", "f32", "f64", "f80", "f128"];

/// MLIR 23 has codes for these. They are written as text, which MLIR 22 reads too.
#[rustfmt::skip]
const LATER_FLOATS: &[&str] = &[
    "tf32", "f8E5M2", "f8E4M3", "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E3M4",
    "f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E8M0FNU",
];

const SIGNEDNESS: [Signedness; 3] =
    [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];

pub(super) fn read(r: &mut Reader<'_, '_>, code: u64) -> Result<Option<Type>> {
    let ctx = r.context();
    let float = |names: &[&str], first: u64| {
        FloatFormat::from_name(names.get(usize::try_from(code - first).ok()?)?).map(Type::float)
    };
    let has_leading_attr =
        matches!(code, MEMREF_IN_SPACE | UNRANKED_MEMREF_IN_SPACE | ENCODED_TENSOR);
    let attr = has_leading_attr.then(|| r.attr()).transpose()?;
    Ok(Some(match code {
        INTEGER => {
            let both: u32 = r.varint()?;
            let signedness = SIGNEDNESS.get(both as usize & 3);
            Type::integer(both >> 2, *signedness.ok_or_else(|| r.damaged("3 is no signedness"))?)?
        }
        INDEX => Type::INDEX,
        FUNCTION => ctx.function_type(&r.types()?, &r.types()?)?,
        FIRST_FLOAT..COMPLEX => return Ok(float(FLOATS, FIRST_FLOAT)),
        COMPLEX => ctx.complex_type(r.ty()?)?,
        MEMREF | MEMREF_IN_SPACE => ctx.memref_type(&r.shape()?, r.ty()?, Some(r.attr()?), attr)?,
        NONE => Type::NONE,
        TENSOR | ENCODED_TENSOR => ctx.tensor_type(&r.shape()?, r.ty()?, attr)?,
        TUPLE => ctx.tuple_type(&r.types()?)?,
        UNRANKED_MEMREF | UNRANKED_MEMREF_IN_SPACE => ctx.unranked_memref_type(r.ty()?, attr)?,
        UNRANKED_TENSOR => ctx.unranked_tensor_type(r.ty()?)?,
        VECTOR => ctx.vector_type(&r.shape()?, r.ty()?)?,
        SCALABLE_VECTOR => {
            let scalable = r.list(Reader::bool)?;
            ctx.scalable_vector_type(&r.shape()?, &scalable, r.ty()?)?
        }
        FIRST_LATER_FLOAT.. => return Ok(float(LATER_FLOATS, FIRST_LATER_FLOAT)),
    }))
}

pub(super) fn write(w: &mut Writer<'_, '_>, ty: Type) -> Result<bool> {
    let ctx = w.context();
    match ty.view(ctx) {
        TypeView::Integer(it) => {
            let signedness = SIGNEDNESS.iter().position(|&known| known == it.signedness());
            w.varint(INTEGER).varint(it.width() << 2 | signedness.unwrap_or(0) as u32)
        }
        TypeView::Index => w.varint(INDEX),
        TypeView::Function(it) => w.varint(FUNCTION).types(it.inputs()).types(it.results()),
        TypeView::Float(format) => match FLOATS.iter().position(|&name| name == format.name()) {
            Some(place) => w.varint(FIRST_FLOAT + place as u64),
            None => return Ok(false),
        },
        TypeView::Complex(part) => w.varint(COMPLEX).ty(part),
        TypeView::None => w.varint(NONE),
        TypeView::Tuple(members) => w.varint(TUPLE).types(members),
        TypeView::Tensor(it) => match it.shape() {
            Some(shape) => {
                start(w, [TENSOR, ENCODED_TENSOR], it.encoding());
                w.shape(shape).ty(it.element_type())
            }
            None => w.varint(UNRANKED_TENSOR).ty(it.element_type()),
        },
        TypeView::MemRef(it) => match it.shape() {
            Some(shape) => {
                let identity = || ctx.identity_map(shape.len() as u32).map(Attr::from);
                let layout = it.layout().map_or_else(identity, Ok)?;
                start(w, [MEMREF, MEMREF_IN_SPACE], it.memory_space());
                w.shape(shape).ty(it.element_type()).attr(layout)
            }
            None => {
                start(w, [UNRANKED_MEMREF, UNRANKED_MEMREF_IN_SPACE], it.memory_space());
                w.ty(it.element_type())
            }
        },
        TypeView::Vector(it) => {
            match it.is_scalable() {
                true => w.varint(SCALABLE_VECTOR).list(it.scalable_dims(), |w, &is| w.bool(is)),
                false => w.varint(VECTOR),
            };
            w.shape(it.shape()).ty(it.element_type())
        }
        _ => return Ok(false),
    };
    Ok(true)
}

/// Writes the code, and the attribute if there is one.
fn start(w: &mut Writer<'_, '_>, [without, with]: [u64; 2], attr: Option<Attr>) {
    match attr {
        Some(attr) => w.varint(with).attr(attr),
        None => w.varint(without),
    };
}
