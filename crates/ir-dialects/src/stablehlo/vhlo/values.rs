//! The attributes and types of an artifact.

use ir_attrs::{Attr, DialectAttr, DialectType, FloatFormat, NamedAttr, Result, Signedness, Type};
use ir_bytecode::{KindCode, Reader};

use crate::quant::{Granularity, Scaling, Storage, UniformType};
use crate::stablehlo::bytecode::{read_accuracy, read_array, read_numbers};
use crate::stablehlo::*;

pub const ATTR_KINDS: &[KindCode] = &[
    KindCode::new(3, ComparisonDirection::NAME),
    KindCode::new(4, ComparisonType::NAME),
    KindCode::new(7, FftType::NAME),
    KindCode::new(10, OutputOperandAlias::NAME),
    KindCode::new(11, Precision::NAME),
    KindCode::new(12, RngAlgorithm::NAME),
    KindCode::new(13, RngDistribution::NAME),
    KindCode::new(16, <Transpose as DialectAttr>::NAME),
    KindCode::new(19, ResultAccuracyMode::NAME),
    KindCode::new(21, SubAxisInfo::NAME),
];

pub const ARRAY: u64 = 1;
const BOOLEAN: u64 = 2;
const API_VERSION: u64 = 5;
pub const DICTIONARY: u64 = 6;
const FLOAT: u64 = 8;
const INTEGER: u64 = 9;
pub const STRING: u64 = 14;
pub const DENSE: u64 = 15;
const TYPE: u64 = 17;
const BOUNDS: u64 = 18;
const ACCURACY: u64 = 20;
const AXIS_REF: u64 = 22;
const REPLICA_GROUPS: u64 = 23;
const MESH_AXIS: u64 = 24;
const MESH: u64 = 25;

pub fn read_attr(r: &mut Reader<'_, '_>, code: u64) -> Result<Option<Attr>> {
    let ctx = r.context();
    Ok(Some(match code {
        ARRAY => ctx.array_attr(&r.attrs()?)?,
        BOOLEAN => Attr::bool(read_flag(r)?),
        API_VERSION => ctx.integer_attr(Type::I32, r.varint::<i32>()?.into())?,
        DICTIONARY => {
            let entries = r.attr_pairs()?.into_iter().map(|[key, value]| {
                let name = key.as_string(ctx).ok_or_else(|| r.damaged("a key is no string"))?;
                Ok(NamedAttr { name, value })
            });
            ctx.dictionary(&entries.collect::<Result<Vec<_>>>()?)?.into()
        }
        FLOAT => {
            let format = r.ty()?.as_float().ok_or_else(|| r.damaged("a float has another type"))?;
            ctx.float_attr(r.float(format)?)
        }
        INTEGER => {
            let ty = r.ty()?;
            let width = ty.as_integer().map(|it| it.width()).or((ty == Type::INDEX).then_some(64));
            let width = width.ok_or_else(|| r.damaged("an integer has another type"))?;
            ctx.wide_integer_attr(ty, r.integer(width)?)?
        }
        STRING => r.name()?.into(),
        DENSE => r.ty().and_then(|ty| r.dense_elements(ty))?,
        TYPE => ctx.type_attr(r.ty()?),
        BOUNDS => ctx.intern_attr(Bounds(r.shape()?))?,
        ACCURACY => ctx.intern_attr(read_accuracy(r)?)?,
        AXIS_REF => {
            let name = r.string_attr()?;
            let sub_axis_info = read_flag(r)?.then(|| r.attr()).transpose()?;
            ctx.intern_attr(AxisRef { name, sub_axis_info })?
        }
        REPLICA_GROUPS => {
            let mesh = r.attr()?;
            let mesh = mesh.as_string(ctx).map_or(mesh, |name| ctx.symbol_ref_attr(name, &[]));
            ctx.intern_attr(ReplicaGroupMeshAxes { mesh, axes: read_array(r)? })?
        }
        MESH_AXIS => {
            let name = r.attr_as("a string in UTF-8", |name| name.as_str(ctx))?.to_owned();
            r.charge(name.len())?;
            ctx.intern_attr(MeshAxis { name, size: r.signed()? })?
        }
        MESH => ctx.intern_attr(Mesh { axes: read_array(r)?, device_ids: r.optional_attr()? })?,
        _ => return Ok(None),
    }))
}

/// A number that is 0 or 1.
fn read_flag(r: &mut Reader<'_, '_>) -> Result<bool> {
    match r.varint::<u64>()? {
        flag @ (0 | 1) => Ok(flag == 1),
        other => Err(r.damaged(format_args!("{other} is neither true nor false"))),
    }
}

pub const TYPE_KINDS: &[KindCode] =
    &[KindCode::new(22, TokenType::NAME), KindCode::new(42, FutureType::NAME)];

const COMPLEX: u64 = 1;
const FUNCTION: u64 = 8;
const INDEX: u64 = 9;
const TENSOR: u64 = 20;
const ENCODED_TENSOR: u64 = 21;
const TUPLE: u64 = 23;
const QUANTIZED: u64 = 24;
const UNRANKED_TENSOR: u64 = 25;
const WITNESS: u64 = 26;
const QUANTIZED_PER_AXIS: u64 = 30;
const NONE: u64 = 33;
const BUFFER: u64 = 41;

/// The codes of integer types, with their widths.
const SIGNLESS: [(u64, u32); 7] = [(0, 1), (31, 2), (10, 4), (11, 8), (12, 16), (13, 32), (14, 64)];
const UNSIGNED: [(u64, u32); 6] = [(32, 2), (15, 4), (16, 8), (17, 16), (18, 32), (19, 64)];

#[rustfmt::skip]
const FLOATS: [(u64, &str); 16] = [
    (2, "bf16"), (3, "f16"), (4, "f32"), (5, "f64"), (6, "f8E4M3FN"), (7, "f8E5M2"), (27, "f8E4M3FNUZ"),
    (28, "f8E5M2FNUZ"), (29, "f8E4M3B11FNUZ"), (34, "tf32"), (35, "f8E4M3"), (36, "f8E3M4"), (37, "f4E2M1FN"),
    (38, "f6E2M3FN"), (39, "f6E3M2FN"), (40, "f8E8M0FNU"),
];

pub fn read_type(r: &mut Reader<'_, '_>, code: u64) -> Result<Option<Type>> {
    let ctx = r.context();
    Ok(Some(match code {
        COMPLEX => ctx.complex_type(r.ty()?)?,
        FUNCTION => ctx.function_type(&r.types()?, &r.types()?)?,
        INDEX => Type::INDEX,
        TENSOR | ENCODED_TENSOR => {
            let encoding = (code == ENCODED_TENSOR).then(|| r.attr()).transpose()?;
            ctx.tensor_type(&r.shape()?, r.ty()?, encoding)?
        }
        TUPLE => ctx.tuple_type(&r.types()?)?,
        QUANTIZED => ctx.intern_type(read_quantized(r)?)?,
        UNRANKED_TENSOR => ctx.unranked_tensor_type(r.ty()?)?,
        WITNESS => ctx.parse_type("!shape.witness")?,
        QUANTIZED_PER_AXIS => ctx.intern_type(read_quantized_per_axis(r)?)?,
        NONE => Type::NONE,
        BUFFER => ctx.memref_type(&r.shape()?, r.ty()?, None, None)?,
        _ => return Ok(number_type(code)),
    }))
}

fn number_type(code: u64) -> Option<Type> {
    let integer = |table: &[(u64, u32)], signedness| {
        Type::integer(table.iter().find(|it| it.0 == code)?.1, signedness).ok()
    };
    let float = FLOATS.iter().find(|it| it.0 == code).and_then(|it| FloatFormat::from_name(it.1));
    let signless = integer(&SIGNLESS, Signedness::Signless);
    float.map(Type::float).or(signless).or(integer(&UNSIGNED, Signedness::Unsigned))
}

/// The storage of a quantized type, as yet with no range, and the type that it expresses.
fn read_storage(r: &mut Reader<'_, '_>) -> Result<(Storage, Type)> {
    let is_signed = read_flag(r)?;
    let integer = r.ty()?.as_integer().ok_or_else(|| r.damaged("a storage type is no integer"))?;
    Ok((Storage::new(integer.width(), is_signed)?.written_as(integer.signedness())?, r.ty()?))
}

fn read_scale(r: &mut Reader<'_, '_>) -> Result<f64> {
    r.float(FloatFormat::F64).map(|scale| scale.to_f64())
}

fn read_quantized(r: &mut Reader<'_, '_>) -> Result<UniformType> {
    let (storage, expressed) = read_storage(r)?;
    let scalings = vec![Scaling::new(read_scale(r)?, r.signed()?)];
    let storage = storage.with_range(r.signed()?, r.signed()?)?;
    Ok(UniformType { storage, expressed, granularity: Granularity::PerTensor, scalings })
}

fn read_quantized_per_axis(r: &mut Reader<'_, '_>) -> Result<UniformType> {
    let (storage, expressed) = read_storage(r)?;
    let granularity = Granularity::PerAxis(r.varint()?);
    let storage = storage.with_range(r.signed()?, r.signed()?)?;
    let (scales, zero_points) = (r.list(read_scale)?, read_numbers(r)?);
    if scales.len() != zero_points.len() {
        return Err(r.damaged("a quantized type needs a zero point for each scale"));
    }
    let scalings = scales.into_iter().zip(zero_points).map(|(scale, at)| Scaling::new(scale, at));
    Ok(UniformType { storage, expressed, granularity, scalings: scalings.collect() })
}
