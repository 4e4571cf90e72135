//! What `ashlar memref` finds out about a type.

use ir_attrs::{Context, Dim, Error, Result, StridedLayout, Type};
use memref_utils::index::{self, Bounds, Integers, Packing, Place, Strided};

use crate::failure::Failure;

pub(super) struct Facts {
    pub(super) ty: String,
    pub(super) shape: Vec<Dim>,
    pub(super) layout: StridedLayout,
    pub(super) is_contiguous: bool,
    /// `None` if the element type has no width of its own.
    pub(super) packing: Option<Packing>,
    /// Each of these is `None` unless all that it depends on is static.
    pub(super) count: Option<i64>,
    pub(super) extent: Option<i64>,
    pub(super) words: Option<Bounds<i64>>,
}

/// Where one element is.
pub(super) struct Element {
    pub(super) index: Vec<i64>,
    pub(super) position: i64,
    pub(super) place: Option<Place<i64>>,
}

fn known(dims: &[Dim]) -> Option<Vec<i64>> {
    dims.iter().map(|dim| dim.get()).collect()
}

impl Facts {
    pub(super) fn of(ctx: &Context, ty: Type, storage_bits: Option<u32>) -> Result<Self> {
        let not_memref = || Error::invalid(format!("{} is not a memref", ty.display(ctx).brief()));
        let memref = ty.as_memref(ctx).ok_or_else(not_memref)?;
        let (layout, shape) = (memref.strides_and_offset(ctx)?, memref.shape().unwrap_or_default());
        let packing = packing(ctx, memref.element_type(), storage_bits)?;
        let sizes = known(shape);
        let count =
            sizes.as_ref().map(|sizes| index::element_count(&mut Integers, sizes)).transpose()?;
        // The strides of an empty memref may be dynamic, and do not matter.
        let strides =
            if count == Some(0) { Some(vec![0; shape.len()]) } else { known(layout.strides()) };
        let (mut extent, mut words) = (None, None);
        if let Some((sizes, strides)) = sizes.as_ref().zip(strides.as_ref()) {
            extent = Some(index::extent(&mut Integers, Strided { offset: 0, sizes, strides })?);
            if let Some((offset, packing)) = layout.offset().get().zip(packing) {
                words = Some(index::word_bounds(
                    &mut Integers,
                    packing,
                    Strided { offset, sizes, strides },
                )?);
            }
        }
        let (ty, is_contiguous) =
            (ty.display(ctx).to_string(), index::is_static_contiguous(ctx, memref));
        Ok(Self { ty, shape: shape.to_vec(), layout, is_contiguous, packing, count, extent, words })
    }

    /// The bytes of the words from the first element's to the last's.
    pub(super) fn bytes(&self) -> Option<u128> {
        let (words, packing) = self.words.zip(self.packing)?;
        Some(
            (u128::from(words.end.abs_diff(words.start)) * u128::from(packing.word_bits()))
                .div_ceil(8),
        )
    }

    pub(super) fn element(&self, index: &[i64]) -> Result<Element, Failure> {
        let (rank, given) = (self.shape.len(), index.len());
        if rank != given {
            return Err(Failure::new(format!(
                "the memref has rank {rank}, but --index has {given} entries"
            )));
        }
        for (dim, (&at, size)) in index.iter().zip(&self.shape).enumerate() {
            if at < 0 || size.get().is_some_and(|size| at >= size) {
                return Err(Failure::new(format!(
                    "index {at} is outside dimension {dim}, whose size is {size}"
                )));
            }
        }
        let strides = self
            .layout
            .strides()
            .iter()
            .zip(index)
            .map(|(stride, &at)| stride.get().or((at == 0).then_some(0)));
        let Some((offset, strides)) =
            self.layout.offset().get().zip(strides.collect::<Option<Vec<_>>>())
        else {
            return Err(Failure::new("the element's place depends on a dynamic stride or offset"));
        };
        let layout = Strided { offset, sizes: &[], strides: &strides };
        let position = index::position(&mut Integers, layout, index).map_err(Error::from)?;
        let place =
            self.packing.map(|packing| index::locate(&mut Integers, packing, layout, index));
        Ok(Element {
            index: index.to_vec(),
            position,
            place: place.transpose().map_err(Error::from)?,
        })
    }

    /// Every element in row-major order, if the layout is static and there are at most `limit`.
    pub(super) fn elements(&self, limit: i64) -> Option<Vec<Element>> {
        let (sizes, count) = (known(&self.shape)?, self.count.filter(|&count| count <= limit)?);
        let element = |flat| {
            let index =
                index::through_collapse(&mut Integers, &sizes, &[sizes.len()], &[flat], true);
            self.element(&index.ok()?).ok()
        };
        (0..count).map(element).collect()
    }
}

fn packing(ctx: &Context, element: Type, storage_bits: Option<u32>) -> Result<Option<Packing>> {
    let Some(bits) = width(ctx, element).filter(|&bits| bits > 0) else {
        let element = element.display(ctx).brief();
        let unknown = |_| Err(Error::invalid(format!("{element} has no width to pack into words")));
        return storage_bits.map_or(Ok(None), unknown);
    };
    // Other odd widths are padded, as they are in memory.
    let padded = if bits <= 8 && bits.is_power_of_two() {
        Some(bits)
    } else {
        bits.max(8).checked_next_power_of_two()
    };
    let packing = match storage_bits {
        Some(word_bits) => Some(Packing::new(bits, word_bits)),
        None => padded.map(|bits| Packing::new(bits, bits.max(8))),
    };
    Ok(packing.transpose()?)
}

/// `index` has 64 bits, as under the default data layout.
fn width(ctx: &Context, ty: Type) -> Option<u32> {
    if let Some(part) = ty.as_complex(ctx) {
        return width(ctx, part)?.checked_mul(2);
    }
    if let Some(vector) = ty.as_vector(ctx).filter(|vector| !vector.is_scalable()) {
        let times = |bits: u32, size: &Dim| bits.checked_mul(size.get()?.try_into().ok()?);
        return vector.shape().iter().try_fold(width(ctx, vector.element_type())?, times);
    }
    if ty == Type::INDEX { Some(64) } else { ty.bit_width() }
}
