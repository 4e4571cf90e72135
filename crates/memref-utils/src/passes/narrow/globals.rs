//! Globals and their initial values.

use std::collections::BTreeMap;

use ir_attrs::{Attr, Blob, Context, Dim, Error, Limit, Resource, Result, SparseElements, Type};
use ir_ops::{Op, OpId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Packer;
use super::types::Lowered;
use crate::index::{self, Integers, Packing, Strided};
use crate::ops::GlobalOp;
use crate::ranked::Ranked;

/// How many times its elements' bytes an initial value may take, with the gaps of its layout.
const MAX_SPREAD: usize = 1024;

/// Packs a resource once, however many globals start with it.
#[derive(Default)]
pub(super) struct SharedResources {
    uses: FxHashMap<Resource, usize>,
    packed: FxHashMap<(Resource, Placement), Attr>,
    /// The resources that have been packed, and the elements of those packed again in another layout.
    seen: FxHashSet<Resource>,
    repacked: u64,
}

/// All that decides the words that some elements make.
#[derive(PartialEq, Eq, Hash)]
struct Placement {
    element_bits: u32,
    tensor: Type,
    offset: i64,
    /// Sizes and strides, in their shortest form.
    dims: Vec<(i64, i64)>,
}

impl SharedResources {
    pub(super) fn count(&mut self, op: Op<'_>) {
        let value = GlobalOp::cast(op).and_then(|global| global.initial_value().ok()?);
        if let Some(resource) = value.and_then(|value| resource_of(op.context(), value)) {
            *self.uses.entry(resource).or_default() += 1;
        }
    }

    fn pack(&mut self, value: Attr, target: &Target<'_>) -> Result<Attr> {
        let ctx = target.ctx;
        let is_shared = |it: &Resource| self.uses.get(it).is_some_and(|&uses| uses > 1);
        let Some(resource) = resource_of(ctx, value).filter(is_shared) else {
            return target.pack_dense(bytes_of(ctx, value)?);
        };
        let key = (resource, target.placement());
        if let Some(&known) = self.packed.get(&key) {
            return Ok(known);
        }
        if !self.seen.insert(resource) {
            self.repacked += resource.blob(ctx).map_or(0, |blob| blob.bytes().len() as u64);
            if self.repacked > ctx.limits().max_expanded_elements {
                return Err(Error::limit(Limit::ExpandedElements, ctx.limits()));
            }
        }
        let mut packed = target.pack_dense(bytes_of(ctx, value)?)?;
        // Dense words would be printed for each global. One word for all is as short as a name.
        let bytes = packed.as_dense_elements(ctx).and_then(|dense| dense.as_bytes());
        if let Some(bytes) = bytes.filter(|bytes| bytes.len() > target.word_bytes()) {
            let blob = Blob::new(bytes, target.packing.word_bits() / 8)?;
            let name = [resource.key().as_bytes(ctx), b"_packed"].concat();
            packed = ctx.resource_elements(target.tensor, ctx.resource(name, Some(blob)))?;
        }
        self.packed.insert(key, packed);
        Ok(packed)
    }
}

fn resource_of(ctx: &Context, value: Attr) -> Option<Resource> {
    Some(value.as_resource_elements(ctx)?.resource())
}

impl Packer<'_, '_> {
    pub(super) fn pack_global(&mut self, op: OpId) -> Result<()> {
        let Some(global) = GlobalOp::cast(self.work.op(op)) else { return Ok(()) };
        let memref = Ranked::new(self.work.ctx, global.type_()?)?;
        let lowered = self.types.lower(memref.ty)?;
        if lowered.dynamic > 0 {
            return Err(global.error("needs a static layout for its elements to be packed"));
        }
        let value = global.initial_value()?.filter(|&value| value != Attr::UNIT);
        let value = value.map(|value| self.pack_value(value, memref, lowered)).transpose()?;
        let mut editor = GlobalOp::edit(&mut self.work.rewriter, op)?;
        editor.set(GlobalOp::TYPE, lowered.words)?;
        value.map_or(Ok(()), |value| editor.set(GlobalOp::INITIAL_VALUE, value).map(drop))
    }

    fn pack_value(&mut self, value: Attr, memref: Ranked<'_>, lowered: Lowered) -> Result<Attr> {
        let (ctx, words) = (self.work.ctx, Ranked::new(self.work.ctx, lowered.words)?);
        let packing = self.options.packing(memref.element_type())?;
        let (typed, raw) =
            (memref.strided()?, |dims: &[Dim]| dims.iter().map(|dim| dim.to_raw()).collect());
        let target = Target {
            ctx,
            packing,
            word: words.element_type(),
            tensor: ctx.tensor_type(words.shape, words.element_type(), None)?,
            length: words.shape[0].to_raw(),
            offset: typed.offset().to_raw() - lowered.start * i64::from(packing.per_word()),
            sizes: raw(memref.shape),
            strides: raw(typed.strides()),
        };
        match value.as_sparse_elements(ctx) {
            _ if target.length == 0 => ctx.dense_elements_from_bytes(target.tensor, &[]),
            Some(sparse) => target.pack_sparse(sparse),
            None => self.resources.pack(value, &target),
        }
    }
}

/// A byte for each element, or one for them all.
fn bytes_of(ctx: &Context, value: Attr) -> Result<&[u8]> {
    let dense = value.as_elements(ctx).ok_or_else(unreadable)?.to_dense()?;
    dense.as_dense_elements(ctx).and_then(|dense| dense.as_bytes()).ok_or_else(unreadable)
}

fn unreadable() -> Error {
    Error::invalid("the initial value's elements cannot be read, so they cannot be packed")
}

/// The words of a global, and where its elements go among them.
struct Target<'c> {
    ctx: &'c Context,
    packing: Packing,
    word: Type,
    tensor: Type,
    length: i64,
    offset: i64,
    sizes: Vec<i64>,
    strides: Vec<i64>,
}

impl Target<'_> {
    fn placement(&self) -> Placement {
        let mut dims: Vec<(i64, i64)> = Vec::new();
        for (&size, &stride) in self.sizes.iter().zip(&self.strides).filter(|dim| *dim.0 != 1) {
            match dims.last_mut() {
                Some(outer) if size.checked_mul(stride) == Some(outer.1) => {
                    *outer = (outer.0.saturating_mul(size), stride);
                }
                _ => dims.push((size, stride)),
            }
        }
        let element_bits = self.packing.element_bits();
        Placement { element_bits, tensor: self.tensor, offset: self.offset, dims }
    }

    fn mask(&self) -> u8 {
        (1 << self.packing.element_bits()) - 1
    }

    fn word_bytes(&self) -> usize {
        self.packing.word_bits() as usize / 8
    }

    /// The word and the bit of the element at `position`.
    fn place(&self, position: i64) -> Result<(i64, usize)> {
        if position < 0 {
            return Err(Error::invalid("an element lies before the start of the global"));
        }
        let per_word = i64::from(self.packing.per_word());
        let slot = (position % per_word) as usize;
        Ok((position / per_word, slot * self.packing.element_bits() as usize))
    }

    /// Puts `element` at `bit` of a little-endian word.
    fn put(&self, word: &mut [u8], bit: usize, element: u8) {
        let (byte, shift) = (&mut word[bit / 8], bit % 8);
        *byte = *byte & !(self.mask() << shift) | (element & self.mask()) << shift;
    }

    fn pack_dense(&self, elements: &[u8]) -> Result<Attr> {
        let (mask, word_bytes) = (self.mask(), self.word_bytes());
        if let &[splat] = elements {
            // 0xFF / mask has a 1 at the bottom of each element.
            let word = vec![(splat & mask) * (0xFF / mask); word_bytes];
            return self.ctx.dense_elements_from_bytes(self.tensor, &word);
        }
        let length =
            usize::try_from(self.length).ok().and_then(|length| length.checked_mul(word_bytes));
        let length = length.filter(|&length| length / MAX_SPREAD <= elements.len());
        let length = length
            .ok_or_else(|| Error::invalid("the layout spreads the initial value too thinly"))?;
        let mut bytes = vec![0; length];

        // Without the unit dimensions, the rank is at most the logarithm of the number of elements.
        let dims = self.sizes.iter().copied().zip(self.strides.iter().copied());
        let (sizes, strides): (Vec<_>, Vec<_>) = dims.filter(|&(size, _)| size != 1).unzip();
        let layout = Strided { offset: self.offset, sizes: &sizes, strides: &strides };
        let mut at = vec![0; sizes.len()];
        for &element in elements {
            let (word, bit) = self.place(index::position(&mut Integers, layout, &at)?)?;
            self.put(&mut bytes[word as usize * word_bytes..], bit, element);
            for (index, &size) in at.iter_mut().zip(&sizes).rev() {
                *index = if *index + 1 < size { *index + 1 } else { 0 };
                if *index != 0 {
                    break;
                }
            }
        }
        self.ctx.dense_elements_from_bytes(self.tensor, &bytes)
    }

    /// The words stay sparse, so the cost does not depend on the size of the global.
    fn pack_sparse(&self, sparse: &SparseElements) -> Result<Attr> {
        let (ctx, rank) = (self.ctx, self.sizes.len());
        let [indices, values] =
            [sparse.indices(), sparse.values()].map(|part| part.as_elements(ctx));
        let (indices, values) = indices.zip(values).ok_or_else(unreadable)?;
        let rows = if indices.is_splat() || rank == 0 { values.len().min(1) } else { values.len() };
        let (mut indices, values) = (indices.values::<i64>()?, bytes_of(ctx, sparse.values())?);
        // Where a position is listed twice, the first value counts.
        let mut elements = BTreeMap::new();
        for &element in values.iter().cycle().take(rows as usize) {
            elements.entry(indices.by_ref().take(rank).collect::<Vec<_>>()).or_insert(element);
        }

        let layout = Strided { offset: self.offset, sizes: &self.sizes, strides: &self.strides };
        let mut words = BTreeMap::<i64, [u8; 8]>::new();
        for (at, element) in elements {
            let (word, bit) = self.place(index::position(&mut Integers, layout, &at)?)?;
            self.put(words.entry(word).or_default(), bit, element);
        }
        let count = Dim::new(words.len() as i64);
        let positions: Vec<i64> = words.keys().copied().collect();
        let bytes: Vec<u8> =
            words.values().flat_map(|word| &word[..self.word_bytes()]).copied().collect();
        ctx.sparse_elements(
            self.tensor,
            ctx.dense_elements(
                ctx.tensor_type(&[count, Dim::new(1)], Type::I64, None)?,
                &positions,
            )?,
            ctx.dense_elements_from_bytes(ctx.tensor_type(&[count], self.word, None)?, &bytes)?,
        )
    }
}
