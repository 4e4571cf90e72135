//! The binary encodings of the dialect's attributes and types.

use ir_attrs::{Attr, DialectAttr, DialectType, FloatFormat, Result};
use ir_bytecode::{Codec, File, KindCode, Reader, Writer};
use ir_ops::Module;

use super::*;

pub static CODEC: Codec = Codec::new("stablehlo")
    .type_kinds(&[KindCode::new(0, TokenType::NAME), KindCode::new(1, FutureType::NAME)])
    .attr_kinds(&[
        KindCode::new(1, ChannelHandle::NAME),
        KindCode::new(2, ComparisonDirection::NAME),
        KindCode::new(3, ComparisonType::NAME),
        KindCode::new(6, FftType::NAME),
        KindCode::new(8, Precision::NAME),
        KindCode::new(9, RngAlgorithm::NAME),
        KindCode::new(10, RngDistribution::NAME),
        KindCode::new(12, <Transpose as DialectAttr>::NAME),
        KindCode::new(14, OutputOperandAlias::NAME),
        KindCode::new(15, DotAlgorithm::NAME),
        KindCode::new(16, ResultAccuracyMode::NAME),
        KindCode::new(18, ReplicaGroupMeshAxes::NAME),
        KindCode::new(19, SubAxisInfo::NAME),
        KindCode::new(21, MeshAxis::NAME),
    ])
    .read_attr(read_attr)
    .write_attr(write_attr)
    .upgrade(note_reader)
    .weights_in(holds_weight);

/// Has booleans printed as JAX reads them, unless the name of the file's producer tells how.
fn note_reader(module: &mut Module<'_>, file: &File) -> Result<()> {
    if !["MLIR", "Ashlar"].iter().any(|name| file.producer().starts_with(name)) {
        module.context().note_unpacked_booleans();
    }
    Ok(())
}

/// Paddings, layouts and lists of devices are dense too, but say how an op works.
pub(super) fn holds_weight(_: &str, attribute: &str) -> bool {
    let settings =
        ["operand_layouts", "padding", "replica_groups", "result_layouts", "source_target_pairs"];
    !settings.contains(&attribute)
}

const CONVOLUTION: u64 = 4;
const DOT: u64 = 5;
const GATHER: u64 = 7;
const SCATTER: u64 = 11;
const BOUNDS: u64 = 13;
const ACCURACY: u64 = 17;
const AXIS_REF: u64 = 20;
const MESH: u64 = 22;

fn read_attr(r: &mut Reader<'_, '_>, code: u64) -> Result<Option<Attr>> {
    let ctx = r.context();
    let attr = match code {
        CONVOLUTION => ctx.intern_attr(ConvDimensionNumbers {
            input: read_layout(r)?,
            kernel: read_layout(r).map(swap_features)?,
            output: read_layout(r)?,
        }),
        DOT => ctx.intern_attr(DotDimensionNumbers {
            lhs_batching_dimensions: read_numbers(r)?,
            rhs_batching_dimensions: read_numbers(r)?,
            lhs_contracting_dimensions: read_numbers(r)?,
            rhs_contracting_dimensions: read_numbers(r)?,
        }),
        GATHER => ctx.intern_attr(GatherDimensionNumbers {
            offset_dims: read_numbers(r)?,
            collapsed_slice_dims: read_numbers(r)?,
            operand_batching_dims: read_numbers(r)?,
            start_indices_batching_dims: read_numbers(r)?,
            start_index_map: read_numbers(r)?,
            index_vector_dim: r.signed()?,
        }),
        SCATTER => ctx.intern_attr(ScatterDimensionNumbers {
            update_window_dims: read_numbers(r)?,
            inserted_window_dims: read_numbers(r)?,
            input_batching_dims: read_numbers(r)?,
            scatter_indices_batching_dims: read_numbers(r)?,
            scatter_dims_to_operand_dims: read_numbers(r)?,
            index_vector_dim: r.signed()?,
        }),
        BOUNDS => ctx.intern_attr(Bounds(r.shape()?)),
        ACCURACY => ctx.intern_attr(read_accuracy(r)?),
        AXIS_REF => ctx.intern_attr(AxisRef { name: r.name()?, sub_axis_info: read_optional(r)? }),
        MESH => ctx.intern_attr(Mesh { axes: read_array(r)?, device_ids: read_optional(r)? }),
        _ => return Ok(None),
    };
    attr.map(Some)
}

fn write_attr(w: &mut Writer<'_, '_>, attr: Attr) -> Result<bool> {
    let ctx = w.context();
    if let Some(ConvDimensionNumbers { input, kernel, output }) = attr.downcast(ctx) {
        w.varint(CONVOLUTION);
        for layout in [input, &swap_features(kernel.clone()), output] {
            write_numbers(w.signed(layout.batch).signed(layout.feature), &[&layout.spatial]);
        }
    } else if let Some(dot) = attr.downcast::<DotDimensionNumbers>(ctx) {
        w.varint(DOT);
        write_numbers(w, &[&dot.lhs_batching_dimensions, &dot.rhs_batching_dimensions]);
        write_numbers(w, &[&dot.lhs_contracting_dimensions, &dot.rhs_contracting_dimensions]);
    } else if let Some(gather) = attr.downcast::<GatherDimensionNumbers>(ctx) {
        write_numbers(w.varint(GATHER), &[&gather.offset_dims, &gather.collapsed_slice_dims]);
        write_numbers(w, &[&gather.operand_batching_dims, &gather.start_indices_batching_dims]);
        write_numbers(w, &[&gather.start_index_map]);
        w.signed(gather.index_vector_dim);
    } else if let Some(scatter) = attr.downcast::<ScatterDimensionNumbers>(ctx) {
        w.varint(SCATTER);
        write_numbers(w, &[&scatter.update_window_dims, &scatter.inserted_window_dims]);
        write_numbers(w, &[&scatter.input_batching_dims, &scatter.scatter_indices_batching_dims]);
        write_numbers(w, &[&scatter.scatter_dims_to_operand_dims]);
        w.signed(scatter.index_vector_dim);
    } else if let Some(Bounds(bounds)) = attr.downcast(ctx) {
        w.varint(BOUNDS).shape(bounds);
    } else if let Some(&ResultAccuracy { atol, rtol, ulps, mode }) = attr.downcast(ctx) {
        let mode = ctx.intern_attr(mode)?;
        w.varint(ACCURACY).float(atol.get()).float(rtol.get()).signed(ulps).attr(mode);
    } else if let Some(&AxisRef { name, sub_axis_info }) = attr.downcast(ctx) {
        write_optional(w.varint(AXIS_REF).name(name), sub_axis_info);
    } else if let Some(Mesh { axes, device_ids }) = attr.downcast(ctx) {
        let axes = ctx.array_attr(axes)?;
        write_optional(w.varint(MESH).attr(axes), *device_ids);
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// A count, and that many signed numbers.
pub(crate) fn read_numbers(r: &mut Reader<'_, '_>) -> Result<Vec<i64>> {
    r.list(Reader::signed)
}

pub(crate) fn write_numbers(w: &mut Writer<'_, '_>, lists: &[&[i64]]) {
    for list in lists {
        w.list(list, |w, &number| w.signed(number));
    }
}

fn read_layout(r: &mut Reader<'_, '_>) -> Result<ConvLayout> {
    Ok(ConvLayout { batch: r.signed()?, feature: r.signed()?, spatial: read_numbers(r)? })
}

/// A kernel's input features are stored before its output features.
fn swap_features(layout: ConvLayout) -> ConvLayout {
    ConvLayout { batch: layout.feature, feature: layout.batch, ..layout }
}

pub(super) fn read_accuracy(r: &mut Reader<'_, '_>) -> Result<ResultAccuracy> {
    let ctx = r.context();
    let mut tolerance = || r.float(FloatFormat::F64).map(|it| Tolerance::new(it.to_f64()));
    let (atol, rtol) = (tolerance()?, tolerance()?);
    let ulps = r.signed()?;
    Ok(ResultAccuracy { atol, rtol, ulps, mode: *r.attr_as("a mode", |it| it.downcast(ctx))? })
}

/// The items of an array attribute.
pub(super) fn read_array(r: &mut Reader<'_, '_>) -> Result<Vec<Attr>> {
    let ctx = r.context();
    let items = r.attr_as("an array", |attr| attr.as_array(ctx))?;
    r.charge(size_of_val(items)).map(|()| items.to_vec())
}

fn read_optional(r: &mut Reader<'_, '_>) -> Result<Option<Attr>> {
    r.bool()?.then(|| r.attr()).transpose()
}

fn write_optional(w: &mut Writer<'_, '_>, attr: Option<Attr>) {
    w.bool(attr.is_some());
    if let Some(attr) = attr {
        w.attr(attr);
    }
}
