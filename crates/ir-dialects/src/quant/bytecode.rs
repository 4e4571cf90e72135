//! The quantized types in bytecode.

use ir_attrs::{Attr, Context, Dim, Element, Error, FloatFormat, Limit, Result, Type, WideInt};
use ir_bytecode::{Codec, Reader, Writer};

use super::types::expressed_format;
use super::{AnyType, CalibratedType, Granularity, Quantized, Scaling, Storage, UniformType};

pub(super) static CODEC: Codec = Codec::new("quant").read_type(read).write_type(write);

const ANY: u64 = 1;
const ANY_EXPRESSED: u64 = 2;
const CALIBRATED: u64 = 3;
const PER_TENSOR: u64 = 4;
const PER_AXIS: u64 = 5;
const SUB_CHANNEL: u64 = 6;

/// The fewest bytes that a scaling prints as.
const SCALING_TEXT: u64 = 12;

fn read(r: &mut Reader<'_, '_>, code: u64) -> Result<Option<Type>> {
    let ctx = r.context();
    if code == CALIBRATED {
        let (expressed, min, max) =
            (r.ty()?, r.float(FloatFormat::F64)?, r.float(FloatFormat::F64)?);
        return ctx.intern_type(CalibratedType { expressed, min, max }).map(Some);
    }
    if !(ANY..=SUB_CHANNEL).contains(&code) {
        return Ok(None);
    }
    let is_signed = r.varint::<u32>()? & 1 == 1;
    let integer = r.ty()?.as_integer();
    let integer =
        integer.ok_or_else(|| Error::invalid("quantized values must be stored as integers"))?;
    let whole = Storage::new(integer.width(), is_signed)?.written_as(integer.signedness())?;
    let read_range = |r: &mut Reader<'_, '_>| whole.with_range(r.signed()?, r.signed()?);
    let read_scale = |r: &mut Reader<'_, '_>| Ok(r.float(FloatFormat::F64)?.to_f64());
    if let ANY | ANY_EXPRESSED = code {
        let expressed = (code == ANY_EXPRESSED).then(|| r.ty()).transpose()?;
        return ctx.intern_type(AnyType { storage: read_range(r)?, expressed }).map(Some);
    }
    let expressed = r.ty()?;
    let (storage, granularity, scalings) = match code {
        PER_TENSOR => {
            let scaling = Scaling::new(read_scale(r)?, r.signed()?);
            (read_range(r)?, Granularity::PerTensor, vec![scaling])
        }
        PER_AXIS => {
            let (axis, storage) = (r.varint()?, read_range(r)?);
            let scalings = paired(r.list(read_scale)?, r.list(Reader::signed)?, Scaling::new)?;
            (storage, Granularity::PerAxis(axis), scalings)
        }
        _ => {
            let storage = read_range(r)?;
            let axes = r.list(|r| {
                r.signed()?.try_into().map_err(|_| r.damaged("an axis is out of range"))
            })?;
            let block_sizes = paired(axes, r.list(Reader::signed)?, |axis, size| (axis, size))?;
            let (block_counts, scalings) = blocks(ctx, storage, r.attr()?, r.attr()?)?;
            (storage, Granularity::SubChannel { block_sizes, block_counts }, scalings)
        }
    };
    ctx.intern_type(UniformType { storage, expressed, granularity, scalings }).map(Some)
}

fn paired<A, B, T>(first: Vec<A>, second: Vec<B>, pair: fn(A, B) -> T) -> Result<Vec<T>> {
    if first.len() != second.len() {
        return Err(Error::invalid("two lists of a quantized type differ in length"));
    }
    Ok(first.into_iter().zip(second).map(|(a, b)| pair(a, b)).collect())
}

/// The shape of two dense attributes, and the scalings in them.
fn blocks(
    ctx: &Context,
    storage: Storage,
    scales: Attr,
    zeros: Attr,
) -> Result<(Vec<usize>, Vec<Scaling>)> {
    let fault = || Error::invalid("scales and zero points must be dense numbers of one shape");
    let both = scales.as_elements(ctx).zip(zeros.as_elements(ctx));
    let (scales, zeros) = both.filter(|(a, b)| a.shape() == b.shape()).ok_or_else(fault)?;
    if scales.len() > u64::from(ctx.limits().max_expanded_size) / SCALING_TEXT {
        return Err(Error::limit(Limit::ExpandedSize, ctx.limits()));
    }
    let scalings = scales.values()?.zip(zeros.values()?).map(|pair| match pair {
        (Element::Float(scale), Element::Integer(zero)) => {
            let zero = storage.reread(zero.to_i64().ok_or_else(fault)?, storage.is_signed());
            Ok(Scaling::new(scale.to_f64(), zero))
        }
        _ => Err(fault()),
    });
    let counts = scales.shape().iter().map(|size| size.to_raw() as usize);
    Ok((counts.collect(), scalings.collect::<Result<_>>()?))
}

fn write(w: &mut Writer<'_, '_>, ty: Type) -> Result<bool> {
    let start = |w: &mut Writer<'_, '_>, code: u64, storage: Storage, expressed: Option<Type>| {
        w.varint(code).varint(storage.is_signed()).ty(storage.written_type());
        expressed.into_iter().for_each(|ty| _ = w.ty(ty));
    };
    match Quantized::of(w.context(), ty) {
        None => return Ok(false),
        Some(Quantized::Calibrated(it)) => {
            _ = w.varint(CALIBRATED).ty(it.expressed).float(it.min).float(it.max)
        }
        Some(Quantized::Any(it)) => {
            start(
                w,
                if it.expressed.is_some() { ANY_EXPRESSED } else { ANY },
                it.storage,
                it.expressed,
            );
            write_range(w, it.storage);
        }
        Some(Quantized::Uniform(it)) => match &it.granularity {
            Granularity::PerTensor => {
                start(w, PER_TENSOR, it.storage, Some(it.expressed));
                w.float(it.scalings[0].scale()).signed(it.scalings[0].zero_point());
                write_range(w, it.storage);
            }
            Granularity::PerAxis(axis) => {
                start(w, PER_AXIS, it.storage, Some(it.expressed));
                write_range(w.varint(*axis), it.storage);
                w.list(&it.scalings, |w, scaling| w.float(scaling.scale()));
                w.list(&it.scalings, |w, scaling| w.signed(scaling.zero_point()));
            }
            Granularity::SubChannel { block_sizes, block_counts } => {
                let [scales, zeros] = dense_blocks(w.context(), it, block_counts)?;
                start(w, SUB_CHANNEL, it.storage, Some(it.expressed));
                write_range(w, it.storage);
                w.list(block_sizes, |w, &(axis, _)| w.signed(axis.into()));
                w.list(block_sizes, |w, &(_, size)| w.signed(size)).attr(scales).attr(zeros);
            }
        },
    }
    Ok(true)
}

fn write_range(w: &mut Writer<'_, '_>, storage: Storage) {
    w.signed(*storage.range().start()).signed(*storage.range().end());
}

/// The scales and the zero points.
fn dense_blocks(ctx: &Context, ty: &UniformType, counts: &[usize]) -> Result<[Attr; 2]> {
    let shape = Vec::from_iter(counts.iter().map(|&count| Dim::new(count as i64)));
    let dense = |element, value: &dyn Fn(&Scaling) -> Element<'static>| {
        let values = Vec::from_iter(ty.scalings.iter().map(value));
        ctx.dense_elements(ctx.tensor_type(&shape, element, None)?, &values)
    };
    let (format, width) = (expressed_format(ctx, ty.expressed)?, ty.storage.width());
    Ok([
        dense(ty.expressed, &|it| Element::Float(ir_attrs::Float::from_f64(format, it.scale())))?,
        dense(ty.storage.written_type(), &|it| {
            Element::Integer(WideInt::from_i64(width, it.zero_point()))
        })?,
    ])
}
