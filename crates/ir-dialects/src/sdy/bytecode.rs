//! The binary encodings of the dialect's attributes.

use std::hash::Hasher;

use ir_attrs::{Attr, DialectAttr, Result};
use ir_bytecode::{Codec, Reader, Writer};

use super::parts::{MeshAxis, SubAxis};
use super::*;
use crate::stablehlo::bytecode::{read_numbers, write_numbers};

pub static CODEC: Codec = Codec::new("sdy").read_attr(read_attr).write_attr(write_attr);

const MANUAL_AXES: u64 = 0;
const MESH_AXIS: u64 = 1;
const MESH: u64 = 2;
const SUB_AXIS: u64 = 3;
const AXIS_REF: u64 = 4;
const DIMENSION_SHARDING: u64 = 5;
const SHARDING: u64 = 6;
const SHARDING_PER_VALUE: u64 = 7;
const DIMENSION_MAPPING: u64 = 8;
const TENSOR_MAPPING: u64 = 9;
const RULE: u64 = 10;
const UNREDUCED_SHARDING: u64 = 15;

fn read_attr(r: &mut Reader<'_, '_>, code: u64) -> Result<Option<Attr>> {
    let ctx = r.context();
    let attr = match code {
        MANUAL_AXES => ctx.intern_attr(ManualAxes(r.list(Reader::string_attr)?)),
        MESH_AXIS => ctx.intern_attr(MeshAxis((r.name()?, r.signed()?))),
        MESH => {
            let axes = read_parts(r)?.into_iter().map(|MeshAxis(axis)| axis).collect();
            ctx.intern_attr(Mesh { axes, device_ids: read_numbers(r)? })
        }
        SUB_AXIS => ctx.intern_attr(SubAxis((r.signed()?, r.signed()?))),
        AXIS_REF => {
            let (name, sub_axis) = (r.name()?, r.optional_attr()?);
            let sub_axis =
                sub_axis.map(|it| part(r, it).map(|SubAxis(sizes)| sizes)).transpose()?;
            ctx.intern_attr(AxisRef { name, sub_axis })
        }
        DIMENSION_SHARDING => {
            let (axes, is_closed, flagged) = (read_parts(r)?, r.bool()?, r.varint::<u64>()?);
            let priority = (flagged & 1 == 1).then_some(flagged >> 1);
            ctx.intern_attr(DimensionSharding { axes, is_closed, priority })
        }
        SHARDING | UNREDUCED_SHARDING => ctx.intern_attr(Sharding {
            mesh: r.attr_as("a mesh or its symbol", |mesh| {
                let is_inline = mesh.downcast::<Mesh>(ctx).is_some();
                (is_inline || mesh.as_flat_symbol_ref(ctx).is_some()).then_some(mesh)
            })?,
            dimensions: read_parts(r)?,
            replicated: read_parts(r)?,
            unreduced: if code == SHARDING { Vec::new() } else { read_parts(r)? },
        }),
        SHARDING_PER_VALUE => ctx.intern_attr(ShardingPerValue(read_parts(r)?)),
        DIMENSION_MAPPING => ctx.intern_attr(DimensionMapping(read_factors(r)?)),
        TENSOR_MAPPING => ctx.intern_attr(TensorMapping(read_parts(r)?)),
        RULE => ctx.intern_attr(ShardingRule {
            factor_sizes: read_numbers(r)?,
            operands: read_parts(r)?,
            results: read_parts(r)?,
            reduction: read_factors(r)?,
            need_replication: read_factors(r)?,
            permutation: read_factors(r)?,
            blocked_propagation: read_factors(r)?,
            is_custom: r.bool()?,
        }),
        _ => return Ok(None),
    };
    attr.map(Some)
}

fn write_attr(w: &mut Writer<'_, '_>, attr: Attr) -> Result<bool> {
    let ctx = w.context();
    if let Some(ManualAxes(names)) = attr.downcast(ctx) {
        w.varint(MANUAL_AXES).attrs(names);
    } else if let Some(&MeshAxis((name, size))) = attr.downcast(ctx) {
        w.varint(MESH_AXIS).name(name).signed(size);
    } else if let Some(Mesh { axes, device_ids }) = attr.downcast(ctx) {
        write_parts(w.varint(MESH), &Vec::from_iter(axes.iter().copied().map(MeshAxis)))?;
        write_numbers(w, &[device_ids]);
    } else if let Some(&SubAxis((before, size))) = attr.downcast(ctx) {
        w.varint(SUB_AXIS).signed(before).signed(size);
    } else if let Some(&AxisRef { name, sub_axis }) = attr.downcast(ctx) {
        let sub_axis = sub_axis.map(|sizes| ctx.intern_attr(SubAxis(sizes))).transpose()?;
        w.varint(AXIS_REF).name(name).optional_attr(sub_axis);
    } else if let Some(DimensionSharding { axes, is_closed, priority }) = attr.downcast(ctx) {
        if priority.is_some_and(|it| it > u64::MAX >> 1) {
            return Ok(false);
        }
        write_parts(w.varint(DIMENSION_SHARDING), axes)?;
        w.bool(*is_closed).varint(priority.map_or(0, |it| it << 1 | 1));
    } else if let Some(Sharding { mesh, dimensions, replicated, unreduced }) = attr.downcast(ctx) {
        w.varint(if unreduced.is_empty() { SHARDING } else { UNREDUCED_SHARDING }).attr(*mesh);
        write_parts(w, dimensions)?;
        write_parts(w, replicated)?;
        if !unreduced.is_empty() {
            write_parts(w, unreduced)?;
        }
    } else if let Some(ShardingPerValue(shardings)) = attr.downcast(ctx) {
        write_parts(w.varint(SHARDING_PER_VALUE), shardings)?;
    } else if let Some(DimensionMapping(factors)) = attr.downcast(ctx) {
        write_factors(w.varint(DIMENSION_MAPPING), factors);
    } else if let Some(TensorMapping(dimensions)) = attr.downcast(ctx) {
        write_parts(w.varint(TENSOR_MAPPING), dimensions)?;
    } else if let Some(rule) = attr.downcast::<ShardingRule>(ctx) {
        write_numbers(w.varint(RULE), &[&rule.factor_sizes]);
        write_parts(w, &rule.operands)?;
        write_parts(w, &rule.results)?;
        rule.sets().into_iter().for_each(|set| write_factors(w, set));
        w.bool(rule.is_custom);
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn part<T: DialectAttr + Clone>(r: &Reader<'_, '_>, attr: Attr) -> Result<T> {
    let part = attr.downcast::<T>(r.context()).cloned();
    part.ok_or_else(|| r.damaged(format_args!("an attribute is no `#{}`", T::NAME)))
}

/// A count, and that many attributes of one kind. They are copied, so their size is counted.
fn read_parts<T: DialectAttr + Clone>(r: &mut Reader<'_, '_>) -> Result<Vec<T>> {
    let attrs = r.attrs()?;
    let copy = |attr| {
        let (part, mut size) = (part::<T>(r, attr)?, Size(0));
        part.hash(&mut size);
        r.charge(size.0).map(|()| part)
    };
    attrs.into_iter().map(copy).collect()
}

/// Counts the bytes of whatever is hashed, lists and all.
struct Size(usize);

impl Hasher for Size {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}

fn write_parts<T: DialectAttr + Clone>(w: &mut Writer<'_, '_>, parts: &[T]) -> Result<()> {
    let attrs = parts.iter().map(|part| w.context().intern_attr(part.clone()));
    let attrs = attrs.collect::<Result<Vec<_>>>()?;
    w.attrs(&attrs);
    Ok(())
}

fn read_factors(r: &mut Reader<'_, '_>) -> Result<Vec<u32>> {
    r.list(|r| r.signed()?.try_into().map_err(|_| r.damaged("a factor is out of range")))
}

fn write_factors(w: &mut Writer<'_, '_>, factors: &[u32]) {
    w.list(factors, |w, &factor| w.signed(factor.into()));
}
